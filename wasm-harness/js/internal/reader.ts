import type { Motion } from '../motion.js';
import type { Vector } from '../options.js';

/** Reads one of the engine's flat arrays from front to back. */
export class Reader {
  readonly #numbers: Float64Array;
  #at = 0;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  /** Every record of an array. */
  static list<Item>(numbers: Float64Array, read: (reader: Reader) => Item): Item[] {
    const [reader, items] = [new Reader(numbers), [] as Item[]];
    while (reader.#at < numbers.length) items.push(read(reader));
    return items;
  }

  number(): number {
    return this.#numbers[this.#at++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  vector(): Vector {
    return { x: this.number(), y: this.number() };
  }

  optional(): Vector | undefined {
    const [isThere, pair] = [this.flag(), this.vector()];
    return isThere ? pair : undefined;
  }

  motion(): Motion {
    const next = () => this.number();
    return { x: next(), y: next(), angle: next(), vx: next(), vy: next(), angularVelocity: next() };
  }
}
