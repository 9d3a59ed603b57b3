// What is behind a `Snapshot`.

import type { RawSnapshot } from '../../wasm/isostep.js';
import { type Bytes, ReadError, type ReadErrorCode } from '../bytes.js';
import { bytesOf } from './check.js';
import { building, guard } from './guard.js';
import { Owned, Pool } from './memory.js';
import { wasm } from './module.js';
import type { Mark } from './timeline.js';

/** The most that is read as a snapshot, a delta or a room. Wasm memory never shrinks after holding it. */
export const MAX_BYTES = 256 * 2 ** 20;
/** A base grows stale, and its deltas long, so it is replaced after so many. */
const DELTAS_PER_BASE = 256;
/** A delta of more bytes than this may exhaust the memory, so it is read in a way that can be undone. */
const LARGE_DELTA = 2 ** 17;
const READ_ERROR_CODES: unknown[] = ['damaged', 'newer', 'impossible', 'mismatch'] satisfies ReadErrorCode[];

const snapshots = new Pool(128);
const bases = new Pool(16);

/** Snapshots of one world. They are parked as deltas, so that a big static level costs them nothing. */
export class Family {
  #base: Owned<RawSnapshot> | undefined;
  #deltas = 0;

  park(raw: RawSnapshot): () => RawSnapshot {
    if (this.#deltas++ % DELTAS_PER_BASE === 0) {
      this.#base = new Owned(raw.copy(), 'snapshot', { pool: bases, park: parkWhole });
    }
    const base = this.#base!;
    const delta = deltaBetween(base.raw, raw);
    return () => applyDelta(base.raw, delta);
  }
}

function parkWhole(raw: RawSnapshot): () => RawSnapshot {
  const bytes = bytesOfSnapshot(raw);
  return () => readSnapshot(bytes);
}

export function readSnapshot(bytes: Uint8Array): RawSnapshot {
  return guard(() => building(() => wasm().RawSnapshot.fromBytes(bytes), { input: bytes }));
}

export function bytesOfSnapshot(raw: RawSnapshot): Bytes {
  return guard(() => building(() => raw.toBytes(), { readsState: true })) as Bytes;
}

export function deltaBetween(base: RawSnapshot, raw: RawSnapshot): Bytes {
  return guard(() => building(() => raw.deltaFrom(base), { readsState: true })) as Bytes;
}

export function applyDelta(base: RawSnapshot, input: Uint8Array): RawSnapshot {
  if (input.length <= LARGE_DELTA) return guard(() => building(() => base.applyDelta(input), { input, readsState: true }));
  const baseBytes = bytesOfSnapshot(base);
  return guard(() => building(() => wasm().RawSnapshot.fromDelta(input, baseBytes), { input }));
}

export class Saved {
  readonly owned: Owned<RawSnapshot>;
  tick: number;

  constructor(
    raw: RawSnapshot,
    readonly family: Family,
    public mark?: Mark,
  ) {
    this.tick = raw.tick();
    this.owned = new Owned(raw, 'snapshot', { pool: snapshots, park: family.park.bind(family) });
  }
}

/** The caller's bytes, if they are few enough to read. */
export function readable(source: unknown, noun: string): Uint8Array {
  const bytes = bytesOf(source, `the ${noun}`);
  if (bytes.length > MAX_BYTES) throw new ReadError('damaged', `a ${noun} is at most ${MAX_BYTES / 2 ** 20} MiB`);
  return bytes;
}

/** Runs one of the engine's readers, and makes its refusal a `ReadError`. */
export function reading<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { code, message } = error as ReadError;
    throw READ_ERROR_CODES.includes(code) ? new ReadError(code, message) : error;
  }
}
