import type { Body } from '../body.js';
import type { Vector } from '../options.js';
import type { World } from '../world.js';

/** Reads one of the engine's flat arrays from front to back. */
export class Reader {
  readonly #numbers: ArrayLike<number>;
  readonly #world: World | undefined;
  #at = 0;

  /** It needs the world only to read bodies. */
  constructor(numbers: ArrayLike<number>, world?: World) {
    this.#numbers = numbers;
    this.#world = world;
  }

  /** Every record of an array. */
  static list<Item>(numbers: ArrayLike<number>, read: (reader: Reader) => Item, world?: World): Item[] {
    return new Reader(numbers, world).rest(read);
  }

  /** Every record that is left. */
  rest<Item>(read: (reader: Reader) => Item): Item[] {
    const items: Item[] = [];
    while (this.#at < this.#numbers.length) items.push(read(this));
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

  body(): Body {
    return this.#world!.body(this.number())!;
  }
}
