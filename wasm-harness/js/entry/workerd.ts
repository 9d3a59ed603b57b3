// The entry point on Cloudflare Workers, which compile no WebAssembly at run time: a worker imports it ready made.

import { notBundled } from '../load/errors.js';
import { load } from '../load/load.js';
import type { ModuleSource } from '../runtime.js';

export * from '../api.js';

async function findOwn(): Promise<unknown> {
  try {
    return (await import('../../wasm/isostep_bg.wasm')).default;
  } catch (error) {
    throw notBundled(error);
  }
}

export function init(source?: ModuleSource): Promise<void> {
  return load(source, findOwn);
}
