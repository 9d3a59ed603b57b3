// What is behind a `World`.

import type { RawWorld } from '../../wasm/isostep.js';
import { Owned, type Park, Pool } from './memory.js';
import { wasm } from './module.js';
import { Family } from './saved.js';
import { Timeline } from './timeline.js';

const worlds = new Pool(16);

function parker(family: Family, scene: Uint8Array | undefined): Park<RawWorld> {
  return (raw) => {
    const [events, snapshot] = [raw.events(), raw.snapshot()];
    const read = family.park(snapshot);
    snapshot.free();
    return () => {
      const state = read();
      const world = scene ? wasm().RawWorld.fromScene(scene) : wasm().RawWorld.fromSnapshot(state);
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

  constructor(raw: RawWorld, { scene, family }: { scene?: Uint8Array; family?: Family } = {}) {
    this.family = family ?? new Family();
    this.owned = new Owned(raw, 'world', { pool: worlds, park: parker(this.family, scene) });
  }

  get raw(): RawWorld {
    this.uses = (this.uses + 1) | 0;
    return this.owned.raw;
  }

  /** Makes several edits, or none if one of them throws. */
  atomically<Result>(edit: () => Result): Result {
    const [before, events, mark] = [this.raw.snapshot(), this.raw.events(), this.timeline.mark];
    try {
      return edit();
    } catch (error) {
      this.raw.restore(before);
      this.raw.carryEvents(events);
      this.timeline.restored(this.raw.nextId(), mark);
      throw error;
    } finally {
      before.free();
    }
  }
}
