// Loads the WebAssembly module, and guards the way to it.

import load, * as glue from '../../wasm/isostep.js';
import { guard } from './guard.js';

let loading: Promise<void> | undefined;
let memory: WebAssembly.Memory | undefined;
let guarded: typeof glue | undefined;

/** Loads once, however often it is called. A failed load can be tried again. */
export function loadOnce(find: () => Promise<unknown>): Promise<void> {
  return (loading ??= (async () => {
    try {
      const source = (await find()) as glue.InitInput | undefined;
      const exports = await load(source === undefined ? undefined : { module_or_path: source });
      [guarded, memory] = [guard(exports), exports.memory];
    } catch (error) {
      loading = undefined;
      throw error;
    }
  })());
}

export function memorySize(): number {
  return memory?.buffer.byteLength ?? 0;
}

/** A view of the numbers that follow their count at `address`. It is good until the next call to the engine. */
export function numbersAt(address: number): Float64Array {
  const length = new DataView(memory!.buffer).getFloat64(address, true);
  return new Float64Array(memory!.buffer, address + 8, length);
}

export function wasm(): typeof glue {
  if (!guarded) throw new Error('isostep is not loaded: call `await init()` first');
  return guarded;
}

/** The key of what the package's classes show only to one another. No game can reach it or clash with it. */
export const INNER = Symbol('isostep');
