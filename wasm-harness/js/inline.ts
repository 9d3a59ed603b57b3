// The entry point `isostep/inline`, with the module inside the script. Development servers get it too, since some
// move a package's scripts away from its files.

import { moduleText } from '../wasm/base64.js';
import { decode } from './load/base64.js';
import { load } from './load/load.js';
import type { ModuleSource } from './runtime.js';

export * from './api.js';

export function init(source?: ModuleSource): Promise<void> {
  return load(source, () => decode(moduleText()));
}
