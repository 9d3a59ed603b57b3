// Makes a panic, or running out of wasm memory, an error of the object that did it. src/memory has the other half.

import * as glue from '../../wasm/isostep.js';

/** The owner of the object that a call is made on. */
export interface Callee {
  /** It is blamed for the memory that its calls take. */
  readonly isWorld: boolean;
  /** Hears that a call on it trapped, or took too much memory. */
  fail(cause: Failure): void;
}

export type Failure = 'ran out of memory' | 'panicked';

/** When memory is short a world may still grow by this many bytes, so that a small one is not blamed for a large. */
const ALLOWANCE = 2 ** 20;
/** With less input and less memory than this, the headroom is enough for any one call. */
const [LARGE_INPUT, LARGE_MEMORY] = [2 ** 16, 2 ** 25];
/** The size in bytes of the digests that reading a state may leave in it. */
const DIGEST_BYTES = 32;
/** Stands for all new worlds and snapshots in `growth`. */
const NEW_OBJECTS = {};

let memory: WebAssembly.Memory;
/** Undefined until the engine is loaded. */
let stackPointer: WebAssembly.Global | undefined;
let stackBase: number;
/** How many guarded calls are under way. A match calls back into JavaScript. */
let depth = 0;
/** The bytes that each world has grown by since memory became short. */
let growth = new WeakMap<object, number>();

/** A server's watchdog, and the calls left until it is asked again. Reading a clock costs more than most calls. */
let isLate: (() => boolean) | undefined;
let callsUnasked = 0;
const CALLS_PER_QUESTION = 64;

export function refuseCallsWhen(question: (() => boolean) | undefined): void {
  [isLate, callsUnasked] = [question, CALLS_PER_QUESTION];
}

/** Follows calls that were ended from outside, while they were calling back into JavaScript. */
export function unwindCalls(): void {
  depth = 0;
  stackPointer!.value = stackBase;
  glue.closeJournal(false);
  glue.endBorrows();
}

/** Takes the exports of the module's instance. build.rs has the linker export the stack pointer. */
export function startGuarding(exports: object): void {
  ({ memory, __stack_pointer: stackPointer } = exports as { memory: WebAssembly.Memory; __stack_pointer: WebAssembly.Global });
  stackBase = stackPointer.value as number;
  glue.installPanicHook();
}

/** Calls the engine. Every call that allocates or calls back into JavaScript goes through here. */
export function guard<Result>(call: () => Result): Result;
export function guard<Raw, Result>(call: (raw: Raw) => Result, raw: Raw, callee: Callee): Result;
export function guard<Raw, Result>(call: (raw?: Raw) => Result, raw?: Raw, callee?: Callee): Result {
  if (isLate !== undefined && --callsUnasked <= 0) {
    if (isLate()) throw new Error('this room has run for too long');
    callsUnasked = CALLS_PER_QUESTION;
  }
  let result: Result;
  depth++;
  try {
    result = call(raw);
  } catch (error) {
    depth--;
    if (!stackPointer) throw error;
    // A trap leaves its frames on the stack. An outer call pops them as it returns.
    if (depth === 0) stackPointer.value = stackBase;
    throw explain(error, callee);
  }
  depth--;
  const bytes = glue.growthPastHeadroom();
  if (bytes !== 0) blame(bytes, callee, result);
  return result;
}

/**
 * Goes inside `guard`, around a call that builds something large and changes nothing. If it runs out of memory, what
 * it allocated is freed. A call that `readsState` may have cached digests in that state, which must stay.
 */
export function building<Result>(call: () => Result, { input, readsState }: { input?: Uint8Array; readsState?: true }): Result {
  if ((input?.length ?? 0) <= LARGE_INPUT && memory.buffer.byteLength <= LARGE_MEMORY) return call();
  glue.openJournal(readsState ? DIGEST_BYTES + 1 : 1);
  let isDone = false;
  try {
    const result = call();
    isDone = true;
    return result;
  } finally {
    glue.closeJournal(!isDone && glue.allocationFailed());
  }
}

/** The error to throw for one that came out of a call. */
function explain(error: unknown, callee: Callee | undefined): unknown {
  if (glue.allocationFailed()) {
    glue.endBorrows();
    return outOfMemory(callee);
  }
  const panic = glue.takePanic();
  if (panic === undefined) return error;
  glue.endBorrows();
  callee?.fail('panicked');
  return new Error(`isostep ${panic.replace('\n', ' ')}. This is a bug in isostep: please report it`, { cause: error });
}

function outOfMemory(callee: Callee | undefined): RangeError {
  callee?.fail('ran out of memory');
  glue.resetHeadroom();
  growth = new WeakMap();
  return new RangeError(`isostep is out of memory${callee?.isWorld ? ': the world that needed more has been discarded' : ''}`);
}

/** Follows a call that ended, but took `bytes` out of the headroom. */
function blame(bytes: number, callee: Callee | undefined, result: unknown): void {
  const made = result instanceof glue.RawWorld || result instanceof glue.RawSnapshot ? result : undefined;
  const world = callee?.isWorld ? callee : undefined;
  if (!world && !made) return;
  const total = (growth.get(world ?? NEW_OBJECTS) ?? 0) + bytes;
  growth.set(world ?? NEW_OBJECTS, total);
  if (total <= ALLOWANCE) return;
  made?.free();
  throw outOfMemory(world);
}
