// Loads the WebAssembly module, and guards the way to it.

import load, * as glue from '../wasm/isostep.js';

/** Where the module comes from, for hosts that cannot fetch it from beside the package. */
export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;
let memory: WebAssembly.Memory | undefined;

/** @internal Loads once, however often it is called. A failed load can be tried again. */
export function loadOnce(find: () => Promise<ModuleSource | undefined>): Promise<void> {
  return (loading ??= (async () => {
    try {
      const source = await find();
      memory = (await load(source === undefined ? undefined : { module_or_path: source })).memory;
    } catch (error) {
      loading = undefined;
      throw error;
    }
  })());
}

/** Loads the engine. Await it before anything else; further calls do nothing. */
export function init(source?: ModuleSource): Promise<void> {
  return loadOnce(async () => source);
}

/** The size of the engine's memory in bytes, for all worlds together. */
export function memoryBytes(): number {
  return memory?.buffer.byteLength ?? 0;
}

/** @internal */
export function wasm(): typeof glue {
  if (!memory) throw new Error('isostep is not loaded: call `await init()` first');
  return glue;
}

/** @internal An object in wasm memory. Using it after `free` is an error, and freeing it again is not. */
export class Owned<Raw extends { free(): void }> {
  #raw: Raw | undefined;
  readonly #noun: string;

  constructor(raw: Raw, noun: string) {
    [this.#raw, this.#noun] = [raw, noun];
  }

  get raw(): Raw {
    if (!this.#raw) throw new Error(`this ${this.#noun} has been freed`);
    return this.#raw;
  }

  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }
}
