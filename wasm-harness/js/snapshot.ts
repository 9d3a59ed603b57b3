import type { Bytes } from './bytes.js';
import { integer, refuse } from './internal/check.js';
import { INNER } from './internal/module.js';
import { applyDelta, bytesOfSnapshot, deltaBetween, Family, readable, reading, readSnapshot, Saved } from './internal/saved.js';

/** The whole state of a world at one tick. It needs no freeing. */
export class Snapshot {
  readonly #saved: Saved;

  private constructor(saved: Saved) {
    if (!(saved instanceof Saved)) throw new TypeError('use `world.snapshot()` or `Snapshot.fromBytes`');
    this.#saved = saved;
  }

  /** Reads what `toBytes` wrote, on any platform. It throws a `ReadError` for anything else. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Snapshot {
    const raw = reading(() => readSnapshot(readable(bytes, 'snapshot')));
    return new Snapshot(new Saved(raw, new Family()));
  }

  get tick(): number {
    return this.#saved.tick;
  }

  toBytes(): Bytes {
    return bytesOfSnapshot(this.#raw);
  }

  /** What `world.hash()` was. */
  hash(): string {
    return this.#saved.owned.use((raw) => raw.hash());
  }

  /** The hash that a package of this `rulesVersion()` gave the same state, to compare with one that it stored. */
  hashUnder(rules: number): string {
    return this.#saved.owned.use((raw) => raw.hashUnder(integer(rules, 'rules', 1)));
  }

  /** What `world.checksum()` was. */
  checksum(): bigint {
    return this.#saved.owned.use((raw) => raw.checksum());
  }

  /** The bytes that turn `base` into exactly this snapshot. */
  deltaFrom(base: Snapshot): Bytes {
    return deltaBetween(savedOf(base).owned.raw, this.#raw);
  }

  /** The snapshot that a delta leads to. It throws a `ReadError` if the delta is damaged or from another base. */
  applyDelta(delta: Uint8Array | ArrayBuffer): Snapshot {
    const raw = reading(() => applyDelta(this.#raw, readable(delta, 'delta')));
    return new Snapshot(new Saved(raw, this.#saved.family));
  }

  /** The fields in which two snapshots differ, a line for each. */
  diff(other: Snapshot): string[] {
    return this.#saved.owned.use((raw) => raw.diff(savedOf(other).owned.raw));
  }

  /** Discards it. This is optional, and spares the work of moving it to the JavaScript heap later. */
  free(): void {
    this.#saved.owned.free();
  }

  /** @internal */
  static [INNER](saved: Saved): Snapshot {
    return new Snapshot(saved);
  }

  /** @internal */
  get [INNER](): Saved {
    return this.#saved;
  }

  get #raw() {
    return this.#saved.owned.raw;
  }
}

/** @internal */
export function savedOf(snapshot: Snapshot): Saved {
  return snapshot instanceof Snapshot ? snapshot[INNER] : refuse('the snapshot', 'a Snapshot', snapshot);
}
