import type { Body } from '../body.js';
import type { Vector } from '../options.js';
import type { World } from '../world.js';
import { heap } from './module.js';

/** Reads one of the engine's flat arrays from front to back. */
export class Reader {
  #numbers: Float64Array;
  readonly #world: World | undefined;
  #at: number;
  readonly #end: number;

  /** It needs the world only to read bodies. */
  constructor(numbers: Float64Array, world?: World, start = 0, end = numbers.length) {
    this.#numbers = numbers;
    this.#world = world;
    this.#at = start;
    this.#end = end;
  }

  get isDone(): boolean {
    return this.#at >= this.#end;
  }

  /** Every record of an array. */
  static list<Item>(numbers: Float64Array, read: (reader: Reader) => Item, world?: World): Item[] {
    return new Reader(numbers, world).rest(read);
  }

  /** Every record that is left. */
  rest<Item>(read: (reader: Reader) => Item): Item[] {
    const items: Item[] = [];
    while (!this.isDone) items.push(read(this));
    return items;
  }

  number(): number {
    return this.#numbers[this.#at++];
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  /** 64 bits, from their high and their low half. */
  wide(): bigint {
    return (BigInt(this.number()) << 32n) | BigInt(this.number());
  }

  vector(): Vector {
    return { x: this.number(), y: this.number() };
  }

  body(): Body {
    const body = this.#world!.body(this.number())!;
    // That call may have grown the memory that an answer lies in.
    if (this.#numbers.length === 0) this.#numbers = heap();
    return body;
  }
}
