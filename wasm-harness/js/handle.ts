import type { RawWorld } from '../wasm/isostep.js';
import { INNER } from './internal/module.js';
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
    this.name = world[INNER].raw.name(id, isJoint);
    this.#idChecked = this.#nameChecked = world[INNER].timeline.restores;
  }

  /** Whether it is in the world now. All but `world`, `id` and `name` throw when it is not. */
  get exists(): boolean {
    const { timeline, raw } = this.world[INNER];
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
  get [INNER](): RawWorld {
    if (this.exists) return this.world[INNER].raw;
    const what = `${this.#isJoint ? 'joint' : 'body'} ${this.name === undefined ? `#${this.id}` : `"${this.name}"`}`;
    const why = this.#stale ? 'is stale: the world was restored to a state that never had it' : 'has been removed';
    throw new Error(`${what} ${why}`);
  }
}
