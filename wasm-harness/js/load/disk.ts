import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { notRead } from './errors.js';
import { isAddress } from './load.js';

/** The bytes of a path or a `file:` URL. Any other source is returned as it is. */
export async function readIfFile(source: unknown): Promise<unknown> {
  // `readFile` is missing where a bundler has taken the CommonJS build for a browser.
  if (!isAddress(source) || !readFile) return source;
  const address = String(source);
  const isFileUrl = address.startsWith('file:');
  if (!isFileUrl && (typeof source !== 'string' || /^(https?|data|blob):/.test(address))) return source;
  try {
    return await readFile(isFileUrl ? fileURLToPath(address) : address);
  } catch (error) {
    throw notRead(address, error);
  }
}
