// The entry point in Node and Bun, which read the module from disk.

import { readFile } from 'node:fs/promises';
import { loadOnce } from './internal/module.js';
import type { ModuleSource } from './runtime.js';

export * from './index.js';

/** Loads the engine. Await it before anything else; further calls do nothing. */
export function init(source: ModuleSource = new URL('../wasm/isostep_bg.wasm', import.meta.url)): Promise<void> {
  return loadOnce(async () => {
    const isPath = typeof source === 'string' && !/^https?:/.test(source);
    return isPath || (source instanceof URL && source.protocol === 'file:') ? readFile(source) : source;
  });
}
