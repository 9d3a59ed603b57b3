import type { Bytes } from './bytes.js';
import { integer, refuse } from './internal/check.js';
import { INNER, wasm } from './internal/module.js';
import { Family, readable, reading, Saved } from './internal/saved.js';

/** A delta of more bytes than this may exhaust the memory, so it is read in a way that can be undone. */
const LARGE_DELTA = 2 ** 17;

/** The whole state of a world at one tick. It needs no freeing. */
export class Snapshot {
  readonly #saved: Saved;

  private constructor(saved: Saved) {
    if (!(saved instanceof Saved)) throw new TypeError('use `world.snapshot()` or `Snapshot.fromBytes`');
    this.#saved = saved;
  }

  /** Reads what `toBytes` wrote, on any platform. It throws a `ReadError` for anything else. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Snapshot {
    const raw = reading(() => wasm().RawSnapshot.fromBytes(readable(bytes, 'snapshot')));
    return new Snapshot(new Saved(raw, new Family()));
  }

  get tick(): number {
    return this.#saved.tick;
  }

  toBytes(): Bytes {
    return this.#raw.toBytes() as Bytes;
  }

  /** What `world.hash()` was. */
  hash(): string {
    return this.#raw.hash();
  }

  /** The hash that a package of this `rulesVersion()` gave the same state, to compare with one that it stored. */
  hashUnder(rules: number): string {
    return this.#raw.hashUnder(integer(rules, 'rules', 1));
  }

  /** What `world.checksum()` was. */
  checksum(): bigint {
    return this.#raw.checksum();
  }

  /** The bytes that turn `base` into exactly this snapshot. */
  deltaFrom(base: Snapshot): Bytes {
    return this.#raw.deltaFrom(savedOf(base).owned.raw) as Bytes;
  }

  /** The snapshot that a delta leads to. It throws a `ReadError` if the delta is damaged or from another base. */
  applyDelta(delta: Uint8Array | ArrayBuffer): Snapshot {
    const [bytes, base] = [readable(delta, 'delta'), this.#raw];
    const isLarge = bytes.length > LARGE_DELTA;
    const raw = reading(() => (isLarge ? wasm().RawSnapshot.fromDelta(bytes, base.toBytes()) : base.applyDelta(bytes)));
    return new Snapshot(new Saved(raw, this.#saved.family));
  }

  /** The fields in which two snapshots differ, a line for each. */
  diff(other: Snapshot): string[] {
    return this.#raw.diff(savedOf(other).owned.raw);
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
