import { guard } from './guard.js';
import { wasm } from './module.js';

/** The 64-bit XXH3 hash. */
export function checksum(bytes: Uint8Array): bigint {
  return guard(() => wasm().checksum(bytes));
}
