import { Handle } from '../handle.js';

/** Gives one handle for each id, so that handles can be compared and used as keys. */
export class Handles<Kind extends Handle> {
  readonly #known = new Map<number, Kind>();
  readonly #make: (id: number) => Kind;
  #sweepAt = 1024;

  constructor(make: (id: number) => Kind) {
    this.#make = make;
  }

  /** The handle of an id that exists. */
  of(id: number): Kind {
    const known = this.#known.get(id);
    return known && (Handle.isCurrent(known) || known.exists) ? known : this.fresh(id);
  }

  /** The handle of an id that has just been made. */
  fresh(id: number): Kind {
    if (this.#known.size >= this.#sweepAt) {
      for (const handle of this.#known.values()) if (!handle.exists) this.#known.delete(handle.id);
      this.#sweepAt = 2 * this.#known.size + 1024;
    }
    const handle = this.#make(id);
    this.#known.set(id, handle);
    return handle;
  }
}
