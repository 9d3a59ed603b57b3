import type { Entity, NewEntity, Turning } from './entity.js';
import type { Members } from './members.js';

/** The entities of one kind, in the order in which they were added. */
export class Collection<Fields = object> {
  readonly #members: Members<Fields>;

  /** @internal */
  constructor(members: Members<Fields>) {
    this.#members = members;
  }

  /** Makes an entity, with its body at `x`, `y`. If that fails, the room is as it was. */
  add(fields: NewEntity<Fields>): Entity<Fields>;
  add(fields: NewEntity<Fields> & Turning): Entity<Fields>;
  add(fields: NewEntity<Fields>): Entity<Fields> {
    return this.#members.add(fields);
  }

  get(id: string): Entity<Fields> | undefined {
    return this.#members.get(id);
  }

  /** Removes an entity with its body and joints, and says whether there was one. */
  remove(id: string): boolean {
    return this.#members.remove(id);
  }

  get size(): number {
    return this.#members.size;
  }

  [Symbol.iterator](): IterableIterator<Entity<Fields>> {
    return this.#members.entities();
  }
}
