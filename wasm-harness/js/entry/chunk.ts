// The entry point for browser bundlers that copy no files, such as esbuild.

import { importModule } from '../load/chunk.js';
import { load } from '../load/load.js';
import type { ModuleSource } from '../runtime.js';

export * from '../api.js';

export function init(source?: ModuleSource): Promise<void> {
  return load(source, importModule);
}
