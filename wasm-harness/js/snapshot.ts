import type { RawSnapshot } from '../wasm/isostep.js';
import { bytesOf, refuse } from './check.js';
import { wasm } from './runtime.js';
import type { Mark } from './timeline.js';

// The garbage collector cannot see wasm memory, and runs no finalizers inside a loop, so forgotten snapshots
// would pile up there. Only the most recently used stay in it. Older ones become bytes on the JavaScript heap,
// which are collected like any others, and come back when they are needed.
const MAX_RESIDENT = 128;
const resident = new Set<Snapshot>();

/** The whole state of a world at one tick. It needs no freeing. */
export class Snapshot {
  /** @internal */
  mark: Mark | undefined;
  #state: RawSnapshot | Uint8Array | undefined;
  #tick: number;

  /** @internal */
  constructor(raw: RawSnapshot, mark?: Mark) {
    [this.#state, this.#tick, this.mark] = [raw, raw.tick(), mark];
    this.#use();
  }

  /** Reads what `toBytes` wrote, on any platform. Damaged bytes are an error. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Snapshot {
    return new Snapshot(wasm().RawSnapshot.fromBytes(bytesOf(bytes, 'a snapshot')));
  }

  get tick(): number {
    return this.#tick;
  }

  toBytes(): Uint8Array {
    return this.#state instanceof Uint8Array ? this.#state.slice() : this.#use().toBytes();
  }

  /** What `world.hash()` was. */
  hash(): string {
    return this.#use().hash();
  }

  /** What `world.checksum()` was. */
  checksum(): bigint {
    return this.#use().checksum();
  }

  /** The bytes that turn `base` into exactly this snapshot. */
  deltaFrom(base: Snapshot): Uint8Array {
    return this.#use().deltaFrom(Snapshot.raw(base));
  }

  /** The snapshot that a delta leads to. It is an error if the delta was made from another base. */
  applyDelta(delta: Uint8Array | ArrayBuffer): Snapshot {
    return new Snapshot(this.#use().applyDelta(bytesOf(delta, 'a delta')));
  }

  /** The fields in which two snapshots differ, a line for each. */
  diff(other: Snapshot): string[] {
    return this.#use().diff(Snapshot.raw(other));
  }

  /** Discards it. This is optional, and spares the work of moving it to the JavaScript heap later. */
  free(): void {
    if (resident.delete(this)) (this.#state as RawSnapshot).free();
    this.#state = undefined;
  }

  /** @internal */
  static raw(snapshot: Snapshot): RawSnapshot {
    return snapshot instanceof Snapshot ? snapshot.#use() : refuse('the snapshot', 'a Snapshot', snapshot);
  }

  /** @internal */
  overwritten(tick: number, mark: Mark): void {
    [this.#tick, this.mark] = [tick, mark];
  }

  #use(): RawSnapshot {
    if (!this.#state) throw new Error('this snapshot has been freed');
    if (this.#state instanceof Uint8Array) this.#state = wasm().RawSnapshot.fromBytes(this.#state);
    resident.delete(this);
    resident.add(this);
    if (resident.size > MAX_RESIDENT) resident.values().next().value!.#evict();
    return this.#state;
  }

  #evict(): void {
    const bytes = (this.#state as RawSnapshot).toBytes();
    this.free();
    this.#state = bytes;
  }
}
