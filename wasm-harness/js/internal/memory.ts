// Objects in wasm memory.
//
// The garbage collector cannot see that memory, and runs no finalizers inside a loop, so forgotten worlds and
// snapshots would pile up there. Only the most recently used stay. The others are parked as bytes on the
// JavaScript heap, where they are collected like anything else, and come back when they are needed.

import { type Callee, type Failure, guard } from './guard.js';

interface Raw {
  free(): void;
  /** Worlds and snapshots have it. */
  clear?(): void;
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
class Slot<Kind extends Raw> implements Callee {
  readonly isWorld: boolean;
  revive: (() => Kind) | undefined;
  /** Why the object was discarded. */
  failure: Failure | undefined;
  readonly park: () => void;

  constructor(
    public raw: Kind | undefined,
    readonly noun: string,
    readonly pool: Pool | undefined,
    park: Park<Kind> | undefined,
  ) {
    this.isWorld = noun === 'world';
    this.park = () => {
      const revive = guard(park!, this.raw!, this);
      this.empty();
      this.revive = revive;
    };
  }

  /** No call on a snapshot changes it, so it outlives one that fails. */
  fail(cause: Failure): void {
    if (this.noun !== 'snapshot') this.discard(cause);
  }

  discard(cause: Failure): void {
    this.empty();
    this.failure = cause;
  }

  empty(): void {
    const { raw } = this;
    collected?.unregister(this);
    this.pool?.drop(this);
    this.raw = this.revive = undefined;
    if (!raw) return;
    try {
      guard(() => {
        raw.clear?.();
        raw.free();
      });
    } catch {
      // The glue never frees an object that a trapped call was using. Once it is cleared, little is lost.
    }
  }
}

/** Owns an object. Using it after `free` is an error, and freeing it again is not. */
export class Owned<Kind extends Raw> {
  readonly #slot: Slot<Kind>;
  #isPinned = false;

  /** Without a pool it is never parked, and its glue frees it when it is collected. */
  constructor(raw: Kind, noun: string, parking?: { pool: Pool; park: Park<Kind> }) {
    this.#slot = new Slot(raw, noun, parking?.pool, parking?.park);
    if (!parking) return;
    collected?.register(this, this.#slot, this.#slot);
    parking.pool.touch(this.#slot);
  }

  /** Calls the engine with the object. If that runs out of memory or panics, the object is discarded. */
  use<Result>(call: (raw: Kind) => Result): Result {
    return guard(call, this.raw, this.#slot);
  }

  /** For an argument, or a call that allocates nothing. It is good until others of its pool have been used. */
  get raw(): Kind {
    const slot = this.#slot;
    if (slot.revive) {
      [slot.raw, slot.revive] = [guard(slot.revive), undefined];
      collected?.register(this, slot, slot);
      slot.pool?.grow();
    }
    if (slot.failure) throw new RangeError(`this ${slot.noun} was discarded when isostep ${slot.failure}`);
    if (!slot.raw) throw new Error(`this ${slot.noun} has been freed`);
    if (!this.#isPinned) slot.pool?.touch(slot);
    return slot.raw;
  }

  /** Keeps it from being parked, or allows that again. */
  pin(isPinned: boolean): void {
    this.#isPinned = isPinned;
    this.#slot.pool?.drop(this.#slot);
  }

  /** Discards it too if `other` has been discarded. */
  failWith(other: Owned<Raw>): void {
    if (other.#slot.failure) this.#slot.discard(other.#slot.failure);
  }

  free(): void {
    this.#slot.empty();
  }
}
