// Makes running out of wasm memory an error of the world that did it. Every call of the glue is wrapped here, so no
// binding needs to know. src/memory/mod.rs has the other half.

import * as glue from '../../wasm/isostep.js';
import { readAnswersFrom } from './answer.js';

/** The module's exports that the glue does not wrap. */
interface Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  isostep_memory_overdraft(): number;
  isostep_memory_has_failed(): number;
  isostep_memory_relieved(): void;
  isostep_memory_release(address: number, isWorld: number): void;
  isostep_journal_open(leastSize: number): void;
  isostep_journal_close(sweep: number): void;
}

/** An object of the glue. */
interface Raw {
  __wbg_ptr: number;
  /** Forgets the object without freeing it. */
  __destroy_into_raw(): number;
  free(): void;
}

type Call = (this: unknown, ...options: unknown[]) => unknown;

/** When memory is short a world may still grow by this many bytes, so that a small one is not blamed for a large. */
const ALLOWANCE = 2 ** 20;
/** Calls that allocate nothing and are made for every entity. */
const UNGUARDED = ['constructor', 'free', '__wrap', '__unwrap', '__destroy_into_raw', 'has', 'position', 'tick', 'nextId'];
/**
 * The calls that can build something large and keep nothing else, with the least size in bytes of the blocks that
 * are garbage if they trap. Those that read a state may leave it a digest of 32 bytes, which must stay.
 */
const BUILDERS: Record<string, number | undefined> = {
  fromBytes: 1, fromScene: 1, fromDelta: 1, applyDelta: 33, toBytes: 33, deltaFrom: 33, replay: 33,
};
/** With less input and less memory than this, the headroom is enough for any of them. */
const [LARGE_INPUT, LARGE_MEMORY] = [2 ** 16, 2 ** 25];

let engine: Exports;
let stackBase: number;
/** How many guarded calls are under way. A match calls back into JavaScript. */
let depth = 0;
/** The bytes that each world has grown by since memory became short. New objects count as the glue's. */
let debts = new WeakMap<object, number>();

/** Whether the object went when memory ran out. */
export function isDiscarded(raw: object): boolean {
  return (raw as Raw).__wbg_ptr === 0;
}

const isWorld = (value: unknown): value is Raw => value instanceof glue.RawWorld;
const isSnapshot = (value: unknown): value is Raw => value instanceof glue.RawSnapshot;

function discard(objects: Raw[], isWorldLost: boolean): RangeError {
  for (const raw of objects) if (!isDiscarded(raw)) raw.free();
  engine.isostep_memory_relieved();
  debts = new WeakMap();
  return new RangeError(`isostep is out of memory${isWorldLost ? ': the world that needed more has been discarded' : ''}`);
}

/** Follows a call that ended, but took `bytes` out of the headroom. */
function charge(bytes: number, self: unknown, result: unknown): void {
  const isNew = isWorld(result) || isSnapshot(result);
  if (!isWorld(self) && !isNew) return;
  const debtor = isWorld(self) ? self : glue;
  const debt = (debts.get(debtor) ?? 0) + bytes;
  debts.set(debtor, debt);
  if (debt > ALLOWANCE) throw discard([...(isNew ? [result] : []), ...(isWorld(self) ? [self] : [])], isWorld(self));
}

/** Follows a call that trapped. What it was changing is half changed, and what it was reading is still borrowed. */
function recover(name: string, self: unknown, options: unknown[]): RangeError {
  const used = [...new Set([self, ...options])];
  const [worlds, snapshots] = [used.filter(isWorld), used.filter(isSnapshot)];
  for (const raw of [...worlds, ...snapshots]) engine.isostep_memory_release(raw.__wbg_ptr, Number(isWorld(raw)));
  // Any other object cannot be freed, and its finalizer would throw.
  if (!isWorld(self) && !isSnapshot(self)) (self as Partial<Raw> | undefined)?.__destroy_into_raw?.();
  return discard(name === 'saveInto' ? [...worlds, ...snapshots] : worlds, worlds.length > 0);
}

function guarded(name: string, call: Call, leastGarbage?: number): Call {
  return function (...options) {
    const isJournaled = typeof leastGarbage === 'number' && isLarge(options[0]);
    let result: unknown;
    if (isJournaled) engine.isostep_journal_open(leastGarbage);
    depth++;
    try {
      result = call.apply(this, options);
    } catch (error) {
      // An outer call puts the stack pointer back as it returns.
      if (--depth === 0) engine.__stack_pointer.value = stackBase;
      const hasFailed = engine.isostep_memory_has_failed();
      if (isJournaled) engine.isostep_journal_close(hasFailed);
      throw hasFailed ? recover(name, this, options) : error;
    }
    depth--;
    if (isJournaled) engine.isostep_journal_close(0);
    const overdraft = engine.isostep_memory_overdraft();
    if (overdraft !== 0) charge(overdraft >>> 0, this, result);
    return result;
  };
}

function isLarge(input: unknown): boolean {
  return (ArrayBuffer.isView(input) && input.byteLength > LARGE_INPUT) || engine.memory.buffer.byteLength > LARGE_MEMORY;
}

/** Guards a class's methods in place, and returns a stand-in that guards its constructor. */
function guardClass(Class: new (...options: unknown[]) => object): Call {
  const builders = [glue.RawWorld, glue.RawSnapshot].includes(Class as never) ? BUILDERS : {};
  for (const owner of [Class, Class.prototype]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (typeof value !== 'function' || UNGUARDED.includes(name)) continue;
      owner[name] = guarded(name, value as Call, builders[name]);
    }
  }
  return Object.setPrototypeOf(guarded('constructor', (...options) => new Class(...options)), Class) as Call;
}

/** The glue, with its classes and the one function that takes bytes guarded. */
export function guard(exports: object): typeof glue {
  engine = exports as Exports;
  readAnswersFrom(engine.memory);
  stackBase = engine.__stack_pointer.value as number;
  const all: Record<string, unknown> = { ...glue, checksum: guarded('checksum', glue.checksum as Call) };
  for (const [name, value] of Object.entries(all)) {
    if (typeof value === 'function' && value.prototype?.free) all[name] = guardClass(value as never);
  }
  return all as typeof glue;
}
