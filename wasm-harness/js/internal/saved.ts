// What is behind a `Snapshot`.

import type { RawSnapshot } from '../../wasm/isostep.js';
import { ReadError, type ReadErrorCode } from '../bytes.js';
import { bytesOf } from './check.js';
import { Owned, Pool } from './memory.js';
import { wasm } from './module.js';
import type { Mark } from './timeline.js';

/** The most that is read as a snapshot, a delta or a room. Wasm memory never shrinks after holding it. */
export const MAX_BYTES = 256 * 2 ** 20;
/** A base grows stale, and its deltas long, so it is replaced after so many. */
const DELTAS_PER_BASE = 256;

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
    const delta = raw.deltaFrom(base.raw);
    return () => base.raw.applyDelta(delta);
  }
}

function parkWhole(raw: RawSnapshot): () => RawSnapshot {
  const bytes = raw.toBytes();
  return () => wasm().RawSnapshot.fromBytes(bytes);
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

/** Runs one of the engine's readers, whose messages begin with a code. */
export function reading(read: () => RawSnapshot): RawSnapshot {
  try {
    return read();
  } catch (error) {
    const [, code, message] = /^(damaged|newer|impossible|mismatch) (.*)/s.exec((error as Error).message) ?? [];
    throw code ? new ReadError(code as ReadErrorCode, message) : error;
  }
}
