import type { Entity, NewEntity, Turning } from './entity.js';
import type { Roster } from './roster.js';

/** The entities of one kind, in the order in which they were added. */
export class Collection<Fields = object> {
  readonly #roster: Roster<Fields>;

  /** @internal */
  constructor(roster: Roster<Fields>) {
    this.#roster = roster;
  }

  /** Makes an entity, with its body at `x`, `y`. If that fails, the room is as it was. */
  add(fields: NewEntity<Fields>): Entity<Fields>;
  add(fields: NewEntity<Fields> & Turning): Entity<Fields>;
  add(fields: NewEntity<Fields>): Entity<Fields> {
    return this.#roster.add(fields);
  }

  get(id: string): Entity<Fields> | undefined {
    return this.#roster.get(id);
  }

  /** Removes an entity with its body and joints, and says whether there was one. */
  remove(id: string): boolean {
    return this.#roster.remove(id);
  }

  get size(): number {
    return this.#roster.size;
  }

  [Symbol.iterator](): IterableIterator<Entity<Fields>> {
    return this.#roster.entities();
  }
}
