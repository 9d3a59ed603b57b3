// The bytes of a sleeping room. Numbers are little-endian.
//
//     "ISOROOM"   version: u8   length: u32   entities: UTF-8 JSON of that length   snapshot   xxh3: u64
//
// The checksum covers all that comes before it.

import { bytesOf } from '../check.js';
import { wasm } from '../runtime.js';

const MAGIC = 'ISOROOM';
const VERSION = 1;
const HEADER = MAGIC.length + 1 + 4;
const CHECKSUM = 8;

export interface RoomSave {
  entities: string;
  snapshot: Uint8Array;
}

export function writeSave({ entities, snapshot }: RoomSave): Uint8Array {
  const text = new TextEncoder().encode(entities);
  const end = HEADER + text.length + snapshot.length;
  const bytes = new Uint8Array(end + CHECKSUM);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(MAGIC));
  view.setUint8(MAGIC.length, VERSION);
  view.setUint32(MAGIC.length + 1, text.length, true);
  bytes.set(text, HEADER);
  bytes.set(snapshot, HEADER + text.length);
  view.setBigUint64(end, wasm().checksum(bytes.subarray(0, end)), true);
  return bytes;
}

export function readSave(source: Uint8Array | ArrayBuffer): RoomSave {
  const bytes = bytesOf(source, 'a saved room');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = bytes.length - CHECKSUM;
  if (end < HEADER || new TextDecoder().decode(bytes.subarray(0, MAGIC.length)) !== MAGIC) {
    throw new Error('these bytes are not a saved room');
  }
  const version = view.getUint8(MAGIC.length);
  if (version !== VERSION) {
    throw new Error(`the saved room has format version ${version}, and this isostep reads version ${VERSION}`);
  }
  const textEnd = HEADER + view.getUint32(MAGIC.length + 1, true);
  if (textEnd > end || view.getBigUint64(end, true) !== wasm().checksum(bytes.subarray(0, end))) {
    throw new Error('the saved room is cut short or damaged');
  }
  return {
    entities: new TextDecoder().decode(bytes.subarray(HEADER, textEnd)),
    snapshot: bytes.subarray(textEnd, end),
  };
}
