// The entry point in Node and Bun, which read the module from disk. The CommonJS build is made from it.

import { moduleUrl } from '../wasm/url.js';
import { importModule } from './load/chunk.js';
import { readIfFile } from './load/disk.js';
import { load } from './load/load.js';
import type { ModuleSource } from './runtime.js';

export * from './api.js';

async function findOwn(): Promise<unknown> {
  try {
    return await readIfFile(moduleUrl());
  } catch {
    // A bundler has moved this script away from the file.
    return importModule();
  }
}

export function init(source?: ModuleSource): Promise<void> {
  return load(source, findOwn, readIfFile);
}
