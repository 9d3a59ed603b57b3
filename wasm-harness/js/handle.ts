import type { RawWorld } from '../wasm/isostep.js';
import type { World } from './world.js';

/**
 * Stands for a body or a joint. If a restore goes back to before that was made, the handle is stale for good.
 * If a restore brings back one that was removed, its handle works again.
 */
export abstract class Handle {
  readonly world: World;
  /** The same on every peer. After a restore it can be given to another body, so keep the handle or the name. */
  readonly id: number;
  readonly name: string | undefined;
  readonly #isJoint: boolean;
  #stale = false;
  /** The world's count of restores when the id, and the name, were last found good. */
  #idChecked: number;
  #nameChecked: number;

  /** @internal */
  constructor(world: World, id: number, isJoint: boolean) {
    [this.world, this.id, this.#isJoint] = [world, id, isJoint];
    this.name = world.raw.name(id, isJoint);
    this.#idChecked = this.#nameChecked = world.timeline.restores;
  }

  /** Whether it is in the world now. All else throws when it is not. */
  get exists(): boolean {
    const { timeline, raw } = this.world;
    if (this.#idChecked !== timeline.restores) {
      this.#stale ||= timeline.hasLost(this.id, this.name !== undefined, this.#idChecked);
      this.#idChecked = timeline.restores;
    }
    if (this.#stale || !raw.has(this.id, this.#isJoint)) return false;
    if (this.#nameChecked !== timeline.restores) {
      this.#stale = raw.name(this.id, this.#isJoint) !== this.name;
      this.#nameChecked = timeline.restores;
    }
    return !this.#stale;
  }

  /** @internal The world, if this still exists in it. */
  get raw(): RawWorld {
    if (this.exists) return this.world.raw;
    const what = `${this.#isJoint ? 'joint' : 'body'} ${this.name === undefined ? `#${this.id}` : `"${this.name}"`}`;
    const why = this.#stale ? 'is stale: the world was restored to a state that never had it' : 'has been removed';
    throw new Error(`${what} ${why}`);
  }
}

/** @internal Gives one handle for each id, so that handles can be compared and used as keys. */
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
    return known?.exists ? known : this.fresh(id);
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
