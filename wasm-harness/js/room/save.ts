// The bytes of a saved room, around its text and its world's snapshot. docs/internals/room-saves.md describes them.

import { type Bytes, ReadError } from '../bytes.js';
import { checksum } from '../internal/checksum.js';
import { MAX_BYTES, readable } from '../internal/saved.js';

const MAGIC = 'ISOROOM';
/** Version 2 added `links`, which a reader of version 1 would ignore. */
const VERSION = 2;
const HEADER = MAGIC.length + 1 + 4;
const SEAL = 8;
/** Parsed JSON can take twenty times the memory of its text. */
export const MAX_TEXT = 32 * 2 ** 20;
export const TEXT_LIMIT = `a room's state and entities are at most ${MAX_TEXT / 2 ** 20} MiB of JSON`;

export function writeSave(json: string, snapshot: Uint8Array): Bytes {
  const encoded = new TextEncoder().encode(json);
  const end = HEADER + encoded.length + snapshot.length;
  // What could not be woken is refused now, while the room still exists.
  if (encoded.length > MAX_TEXT) throw new RangeError(TEXT_LIMIT);
  if (end + SEAL > MAX_BYTES) throw new RangeError(`a saved room is at most ${MAX_BYTES / 2 ** 20} MiB`);
  const bytes = new Uint8Array(end + SEAL);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(MAGIC));
  view.setUint8(MAGIC.length, VERSION);
  view.setUint32(MAGIC.length + 1, encoded.length, true);
  bytes.set(encoded, HEADER);
  bytes.set(snapshot, HEADER + encoded.length);
  view.setBigUint64(end, checksum(bytes.subarray(0, end)), true);
  return bytes;
}

export function readSave(source: Uint8Array | ArrayBuffer): { json: string; snapshot: Uint8Array } {
  const bytes = readable(source, 'saved room');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = bytes.length - SEAL;
  const damaged = (why: string) => new ReadError('damaged', `the saved room ${why}`);
  if (String.fromCharCode(...bytes.subarray(0, MAGIC.length)) !== MAGIC) {
    throw new ReadError('damaged', 'these bytes are not a saved room');
  }
  if (end <= MAGIC.length || view.getBigUint64(end, true) !== checksum(bytes.subarray(0, end))) {
    throw damaged('is cut short or damaged');
  }
  const version = view.getUint8(MAGIC.length);
  if (version > VERSION) {
    const known = `this build knows only up to ${VERSION}: update isostep`;
    throw new ReadError('newer', `the saved room has format version ${version}, and ${known}`);
  }
  const length = view.getUint32(MAGIC.length + 1, true);
  if (version === 0 || HEADER + length > end) throw damaged('has a damaged header');
  if (length > MAX_TEXT) throw new ReadError('damaged', TEXT_LIMIT);
  try {
    const json = new TextDecoder('utf-8', { fatal: true }).decode(bytes.subarray(HEADER, HEADER + length));
    return { json, snapshot: bytes.subarray(HEADER + length, end) };
  } catch {
    throw damaged('has text that is not UTF-8');
  }
}
