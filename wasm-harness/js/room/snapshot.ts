import type { Bytes } from '../bytes.js';
import { refuse } from '../internal/check.js';
import { INNER } from '../internal/module.js';
import { Snapshot } from '../snapshot.js';
import { World } from '../world.js';
import { checksumOf, differences, type SavedGame } from './game.js';
import { readSave, writeSave } from './save.js';
import { readText, writeText } from './text.js';

/** @internal */
export interface Parts {
  readonly world: Snapshot;
  game: SavedGame;
}

/** A whole room at one tick: its world, entities, `state` and events. It needs no freeing. */
export class RoomSnapshot {
  readonly #parts: Parts;

  private constructor(parts: Parts) {
    if (!(parts?.world instanceof Snapshot)) throw new TypeError('use `room.snapshot()` or `RoomSnapshot.fromBytes`');
    this.#parts = parts;
  }

  /** Reads what `toBytes` or `room.sleep` wrote. It throws a `ReadError` for anything else. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): RoomSnapshot {
    const { json, snapshot } = readSave(bytes);
    const world = Snapshot.fromBytes(snapshot);
    const bodies = World.fromSnapshot(world);
    try {
      return new RoomSnapshot({ world, game: readText(json, bodies) });
    } catch (error) {
      world.free();
      throw error;
    } finally {
      bodies.free();
    }
  }

  get tick(): number {
    return this.world.tick;
  }

  /** The snapshot of its world. It changes with this one, and is freed with it. */
  get world(): Snapshot {
    return this.#parts.world;
  }

  /** What `room.sleep()` would have given. */
  toBytes(): Bytes {
    return writeSave(writeText(this.#parts.game, this.tick), this.world.toBytes());
  }

  /** What `room.checksum()` was. */
  checksum(): bigint {
    return checksumOf(this.#parts.game, this.world.checksum());
  }

  /** The fields in which two snapshots differ, a line for each: the game's, and then the world's. */
  diff(other: RoomSnapshot): string[] {
    const { game, world } = partsOf(other);
    return [...differences(this.#parts.game, game), ...this.world.diff(world)];
  }

  /** Discards it. This is optional. */
  free(): void {
    this.world.free();
  }

  /** @internal */
  static [INNER](parts: Parts): RoomSnapshot {
    return new RoomSnapshot(parts);
  }

  /** @internal */
  get [INNER](): Parts {
    return this.#parts;
  }
}

/** @internal */
export function partsOf(snapshot: RoomSnapshot): Parts {
  return snapshot instanceof RoomSnapshot ? snapshot[INNER] : refuse('the snapshot', 'a RoomSnapshot', snapshot);
}
