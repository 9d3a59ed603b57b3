import type { Body } from './body.js';
import { refuse } from './internal/check.js';
import type { Core } from './internal/core.js';
import { INNER } from './internal/module.js';
import { type Epoch, FIRST_KEYED_ID } from './internal/timeline.js';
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
  readonly #core: Core;
  readonly #isJoint: boolean;
  #stale = false;
  /** When the id, and the name, were last found good. */
  #idChecked: Epoch;
  #nameChecked: Epoch;

  /** @internal */
  constructor(world: World, id: number, isJoint: boolean) {
    this.world = world;
    this.id = id;
    this.#core = world[INNER];
    this.#isJoint = isJoint;
    this.name = this.#nameNow();
    this.#idChecked = this.#nameChecked = this.#core.timeline.epoch;
  }

  /** @internal */
  static isBody(value: unknown): boolean {
    return value instanceof Handle && !value.#isJoint;
  }

  /** @internal Whether it has been found good since the last restore. Its body may have been removed. */
  static isCurrent(handle: Handle): boolean {
    return handle.#nameChecked === handle.#core.timeline.epoch && !handle.#stale;
  }

  /** @internal The world, for a call that itself finds out whether the handle's body has been removed. */
  static unlessStale(handle: Handle): Core {
    return Handle.isCurrent(handle) ? handle.#core : handle[INNER];
  }

  /** The `key` that it was made with, if any. */
  get key(): number | undefined {
    return this.id >= FIRST_KEYED_ID ? this.id - FIRST_KEYED_ID : undefined;
  }

  /** Whether it is in the world now. All but `world`, `id`, `key` and `name` throw when it is not. */
  get exists(): boolean {
    const { timeline, raw } = this.#core;
    if (this.#idChecked !== timeline.epoch) {
      this.#stale ||= this.#idChecked.hasLost(this.id, this.name !== undefined);
      this.#idChecked = timeline.epoch;
    }
    if (this.#stale || !(this.#isJoint ? raw.hasJoint(this.id) : raw.hasBody(this.id))) return false;
    if (this.#nameChecked !== timeline.epoch) {
      this.#stale = this.#nameNow() !== this.name;
      this.#nameChecked = timeline.epoch;
    }
    return !this.#stale;
  }

  /** @internal The world, if this still exists in it. */
  get [INNER](): Core {
    if (this.exists) return this.#core;
    const what = `${this.#isJoint ? 'joint' : 'body'} ${this.name === undefined ? `#${this.id}` : `"${this.name}"`}`;
    const why = this.#stale ? 'is stale: the world was restored to a state that never had it' : 'has been removed';
    throw new Error(`${what} ${why}`);
  }

  #nameNow(): string | undefined {
    return this.#core.use((raw) => (this.#isJoint ? raw.jointName(this.id) : raw.bodyName(this.id)));
  }
}

/** @internal The id of a body, if it is one of this world's and exists. */
export function idIn(world: World, body: Body, name: string): number {
  if (!Handle.isBody(body)) refuse(name, 'a Body', body);
  if (body[INNER] !== world[INNER]) throw new Error(`${name} belongs to another world`);
  return body.id;
}
