// What is behind a `World`.

import type { RawWorld } from '../../wasm/isostep.js';
import { building, guard } from './guard.js';
import { Owned, type Park, Pool } from './memory.js';
import { wasm } from './module.js';
import { Family } from './saved.js';
import { Timeline } from './timeline.js';

const worlds = new Pool(16);

export function readScene(input: Uint8Array): RawWorld {
  return guard(() => building(() => wasm().RawWorld.fromScene(input), { input }));
}

function parker(family: Family, scene: Uint8Array | undefined): Park<RawWorld> {
  return (raw) => {
    const [events, snapshot] = [raw.events(), raw.snapshot()];
    const read = family.park(snapshot);
    snapshot.free();
    return () => {
      const state = read();
      const world = scene ? readScene(scene) : wasm().RawWorld.fromSnapshot(state);
      if (scene) world.restore(state);
      state.free();
      world.carryEvents(events);
      return world;
    };
  };
}

export class Core {
  readonly timeline = new Timeline();
  readonly family: Family;
  readonly owned: Owned<RawWorld>;
  /** How often the engine's world has been reached for. While this stays the same, so does the world. */
  uses = 0;
  /** It is a match's, and neither the match nor its rules are running. */
  isLocked = false;
  /** While it may only be read, this says when that is, for the error. */
  #readOnlyTime: string | undefined;

  constructor(raw: RawWorld, { scene, family }: { scene?: Uint8Array; family?: Family } = {}) {
    this.family = family ?? new Family();
    this.owned = new Owned(raw, 'world', { pool: worlds, park: parker(this.family, scene) });
  }

  /** For an argument, or a call that allocates nothing. */
  get raw(): RawWorld {
    this.uses = (this.uses + 1) | 0;
    return this.owned.raw;
  }

  /** Calls the engine for what leaves the world's state as it is. */
  use<Result>(call: (raw: RawWorld) => Result): Result {
    this.uses = (this.uses + 1) | 0;
    return this.owned.use(call);
  }

  /** Calls the engine to change the world. */
  edit<Result>(call: (raw: RawWorld) => Result): Result {
    this.checkUnlocked();
    return this.use(call);
  }

  /** Refuses every edit during a call. `time` completes "the world cannot be changed". */
  readOnly<Result>(time: string, call: () => Result): Result {
    const outer = this.#readOnlyTime;
    this.#readOnlyTime = time;
    try {
      return call();
    } finally {
      this.#readOnlyTime = outer;
    }
  }

  checkUnlocked(): void {
    if (this.#readOnlyTime !== undefined) throw new Error(`the world cannot be changed ${this.#readOnlyTime}`);
    if (this.isLocked) throw outsideTheRules("a match's room cannot be changed from outside its rules");
  }

  /** Makes several edits, or none if one of them throws. */
  atomically<Result>(edit: () => Result): Result {
    const [events, mark] = [this.edit((raw) => raw.events()), this.timeline.mark];
    const before = new Owned(this.use((raw) => raw.snapshot()), 'snapshot');
    try {
      return edit();
    } catch (error) {
      this.use((raw) => {
        raw.restore(before.raw);
        raw.carryEvents(events);
      });
      this.timeline.restored(this.raw.nextId(), mark);
      throw error;
    } finally {
      before.free();
    }
  }
}

export function outsideTheRules(what: string): Error {
  return new Error(`${what}, since the other machines would not follow: send an input or a command, and act on it in \`tick\``);
}
