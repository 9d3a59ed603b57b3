// The entry point `isostep/inline` in Node and Bun, and that of any bundle for them.

import { moduleText } from '../../wasm/base64.js';
import { decode } from '../load/base64.js';
import { readIfFile } from '../load/disk.js';
import { load } from '../load/load.js';
import type { ModuleSource } from '../runtime.js';

export * from '../api.js';

export function init(source?: ModuleSource): Promise<void> {
  return load(source, () => decode(moduleText()), readIfFile);
}
