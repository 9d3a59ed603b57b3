import { memorySize, wasm } from './internal/module.js';

/**
 * Where the module comes from, if not from beside the package: a URL, a path in Node, a `Response`, its bytes or
 * a `WebAssembly.Module`.
 */
export type ModuleSource = string | object;

/** The size of the engine's memory in bytes, for all worlds together. */
export function memoryBytes(): number {
  return memorySize();
}

/** The version of all that decides a result. Peers agree only if theirs are equal, so compare it on joining. */
export function rulesVersion(): number {
  return wasm().rulesVersion();
}
