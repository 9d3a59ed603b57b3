// The entry point for pages with no bundler, and for bundlers that copy the module's file. Its types serve every
// entry point. package.json chooses among them, and docs/deployment.md tells how.

import { moduleUrl } from '../wasm/url.js';
import { noAddress } from './load/errors.js';
import { load } from './load/load.js';
import type { ModuleSource } from './runtime.js';

export * from './api.js';

function findOwn(): URL {
  try {
    return moduleUrl();
  } catch (error) {
    throw noAddress(error);
  }
}

/** Loads the engine. Await it before anything else; further calls do nothing, unless the load failed. */
export function init(source?: ModuleSource): Promise<void> {
  return load(source, findOwn);
}
