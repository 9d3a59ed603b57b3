// Objects in wasm memory.
//
// The garbage collector cannot see that memory, and runs no finalizers inside a loop, so forgotten worlds and
// snapshots would pile up there. Only the most recently used stay. The others are parked as bytes on the
// JavaScript heap, where they are collected like anything else, and come back when they are needed.

import { isDiscarded } from './guard.js';

interface Raw {
  free(): void;
}

/** Keeps what it takes to make the object again, and returns the way to do so. It must not hold the owner. */
export type Park<Kind> = (raw: Kind) => () => Kind;

/** The objects of one kind that are in wasm memory, least recently used first. */
export class Pool {
  readonly #slots = new Set<Slot<Raw>>();
  #newest: Slot<Raw> | undefined;
  #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  touch(slot: Slot<Raw>): void {
    if (slot === this.#newest) return;
    this.#slots.delete(slot);
    this.#slots.add((this.#newest = slot));
    if (this.#slots.size <= this.#capacity) return;
    const oldest = this.#slots.values().next().value!;
    try {
      oldest.park();
    } catch {
      // It has been discarded, or there is no memory to park it with. That is no fault of this caller's.
      this.#slots.delete(oldest);
    }
  }

  drop(slot: Slot<Raw>): void {
    this.#slots.delete(slot);
    if (slot === this.#newest) this.#newest = undefined;
  }

  /** A parked object was wanted again, so the game uses more at once than there was room for. */
  grow(): void {
    this.#capacity++;
  }
}

/** Some Cloudflare Workers have no finalizers. There a forgotten object stays in its pool until it is parked. */
const collected =
  typeof FinalizationRegistry === 'function' ? new FinalizationRegistry<Slot<Raw>>((slot) => slot.empty()) : undefined;

/** What the pool holds, so that the owner can still be collected. */
class Slot<Kind extends Raw> {
  revive: (() => Kind) | undefined;
  readonly park: () => void;

  constructor(
    public raw: Kind | undefined,
    readonly pool: Pool | undefined,
    park: Park<Kind> | undefined,
  ) {
    this.park = () => {
      const revive = park!(this.raw!);
      this.empty();
      this.revive = revive;
    };
  }

  empty(): void {
    collected?.unregister(this);
    this.pool?.drop(this);
    if (this.raw && !isDiscarded(this.raw)) this.raw.free();
    this.raw = this.revive = undefined;
  }
}

/** Owns an object. Using it after `free` is an error, and freeing it again is not. */
export class Owned<Kind extends Raw> {
  readonly #slot: Slot<Kind>;
  readonly #noun: string;
  #isPinned = false;

  /** Without a pool it is never parked, and its glue frees it when it is collected. */
  constructor(raw: Kind, noun: string, parking?: { pool: Pool; park: Park<Kind> }) {
    [this.#slot, this.#noun] = [new Slot(raw, parking?.pool, parking?.park), noun];
    if (!parking) return;
    collected?.register(this, this.#slot, this.#slot);
    parking.pool.touch(this.#slot);
  }

  /** Good until others of its pool have been used, so do not keep it. */
  get raw(): Kind {
    const slot = this.#slot;
    if (slot.revive) {
      [slot.raw, slot.revive] = [slot.revive(), undefined];
      collected?.register(this, slot, slot);
      slot.pool?.grow();
    }
    if (!slot.raw) throw new Error(`this ${this.#noun} has been freed`);
    if (isDiscarded(slot.raw)) throw new RangeError(`this ${this.#noun} was discarded when isostep ran out of memory`);
    if (!this.#isPinned) slot.pool?.touch(slot);
    return slot.raw;
  }

  /** Keeps it from being parked, or allows that again. */
  pin(isPinned: boolean): void {
    this.#isPinned = isPinned;
    this.#slot.pool?.drop(this.#slot);
  }

  free(): void {
    this.#slot.empty();
  }
}
