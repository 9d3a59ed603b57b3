// Holds the running WebAssembly module, and guards the way to it.

import instantiate, * as glue from '../../wasm/isostep.js';
import { startGuarding } from './guard.js';

/** Set on the global object by any copy of the package that has loaded. */
const SOME_COPY_LOADED = Symbol.for('isostep.loaded');

let loading: Promise<void> | undefined;
let failure: unknown;
let memory: WebAssembly.Memory | undefined;
let numbers = new Float64Array(0);

/** Starts the engine on a module that is known to be this package's. */
export async function start(module: WebAssembly.Module): Promise<void> {
  const exports = await instantiate({ module_or_path: module });
  startGuarding(exports);
  [memory, numbers] = [exports.memory, new Float64Array(0)];
  Reflect.defineProperty(globalThis, SOME_COPY_LOADED, { value: true, configurable: true });
}

/** Starts once, however often it is called. A failed start can be tried again. */
export function startOnce(find: () => Promise<WebAssembly.Module>): Promise<void> {
  // Not `find()`: the minifier of webpack 5.114 inlines that, and loses the functions that it calls.
  return (loading ??= Promise.resolve()
    .then(find)
    .then(start)
    .catch((error: unknown) => {
      [loading, failure] = [undefined, error];
      throw error;
    }));
}

export function memorySize(): number {
  return memory?.buffer.byteLength ?? 0;
}

/** All of wasm memory. It is good until the next call to the engine. */
export function heap(): Float64Array {
  // Growing the memory empties every view of it.
  return numbers.length > 0 ? numbers : (numbers = new Float64Array(memory!.buffer));
}

function notLoaded(): Error {
  const advice = 'isostep is not loaded: call `await init()` first';
  if (loading) return new Error(`${advice}. It was called, but has not finished: is the \`await\` missing?`);
  if (failure) return new Error(`${advice}. It was called, but failed with ${String(failure)}`, { cause: failure });
  if (!(SOME_COPY_LOADED in globalThis)) return new Error(advice);
  return new Error(
    `${advice}. Another copy of the package is loaded, and copies share nothing: ` +
      'look for a second one with `npm ls isostep`, or in another bundle.',
  );
}

export function wasm(): typeof glue {
  if (!memory) throw notLoaded();
  return glue;
}

/** The key of what the package's classes show only to one another. No game can reach it or clash with it. */
export const INNER = Symbol('isostep');
