import type { Bytes } from '../bytes.js';
import { refuse } from '../internal/check.js';
import { INNER } from '../internal/module.js';
import { thaw } from '../internal/plain.js';
import { Snapshot } from '../snapshot.js';
import { World } from '../world.js';
import { collectionsOf, type SavedEntities } from './contents.js';
import { checksumOf, differences, type SavedGame } from './game.js';
import { readSave, writeSave } from './save.js';
import { readText, writeText } from './text.js';

/** @internal */
export interface Parts {
  readonly world: Snapshot;
  game: SavedGame;
}

/** A whole room at one tick: its world, entities, `state` and events. It needs no freeing. */
export class RoomSnapshot<Kinds = unknown, State = unknown> {
  readonly #parts: Parts;
  #read: { game: SavedGame; state?: unknown; collections?: unknown } | undefined;

  private constructor(parts: Parts) {
    if (!(parts?.world instanceof Snapshot)) throw new TypeError('use `room.snapshot()` or `RoomSnapshot.fromBytes`');
    this.#parts = parts;
  }

  /** Reads what `toBytes` or `room.sleep` wrote. It throws a `ReadError` for anything else. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): RoomSnapshot {
    const { json, snapshot } = readSave(bytes);
    return new RoomSnapshot(partsFrom(Snapshot.fromBytes(snapshot), json));
  }

  get tick(): number {
    return this.world.tick;
  }

  /** The snapshot of its world. It changes with this one, and is freed with it. */
  get world(): Snapshot {
    return this.#parts.world;
  }

  /** A copy of `room.state` as it was saved. Changing it changes no room. */
  get state(): State {
    return (this.#copies.state ??= thaw(this.#parts.game.state)) as State;
  }

  /** Copies of the entities as they were saved. */
  get collections(): { readonly [Name in keyof Kinds]: SavedEntities<Kinds[Name]> } {
    return (this.#copies.collections ??= collectionsOf(this.#parts.game, this.world)) as never;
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

  /** The copies that were made since it was last saved into. */
  get #copies() {
    const { game } = this.#parts;
    return this.#read?.game === game ? this.#read : (this.#read = { game });
  }

  /** @internal */
  static [INNER]<Kinds, State>(parts: Parts): RoomSnapshot<Kinds, State> {
    return new RoomSnapshot(parts);
  }

  /** @internal */
  get [INNER](): Parts {
    return this.#parts;
  }
}

/** @internal Reads a room's text against its world, which is freed if that fails. */
export function partsFrom(world: Snapshot, json: string): Parts {
  const bodies = World.fromSnapshot(world);
  try {
    return { world, game: readText(json, bodies) };
  } catch (error) {
    world.free();
    throw error;
  } finally {
    bodies.free();
  }
}

/** @internal */
export function partsOf(snapshot: RoomSnapshot): Parts {
  return snapshot instanceof RoomSnapshot ? snapshot[INNER] : refuse('the snapshot', 'a RoomSnapshot', snapshot);
}
