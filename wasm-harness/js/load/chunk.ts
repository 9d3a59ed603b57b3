import { decode } from './base64.js';
import { notImported } from './errors.js';

/** The module from its script. A bundler that splits code leaves that in a chunk, which is loaded only by this. */
export async function importModule(): Promise<Uint8Array> {
  try {
    return decode((await import('../../wasm/base64.js')).moduleText());
  } catch (error) {
    throw notImported(error);
  }
}
