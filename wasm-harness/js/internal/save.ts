// The saved form of a room: its text, and the bytes around that and a snapshot. docs/rooms.md describes both.

import { type Bytes, ReadError } from '../bytes.js';
import { type WorldEvent, writeEvents } from '../events.js';
import { integer, list, record, refuse, text } from './check.js';
import { MOTION_KEYS } from './member.js';
import { wasm } from './module.js';
import { checkPlain } from './plain.js';
import { MAX_BYTES, readable } from './saved.js';

const MAGIC = 'ISOROOM';
const VERSION = 1;
const HEADER = MAGIC.length + 1 + 4;
const SEAL = 8;
/** Parsed JSON can take twenty times the memory of its text. */
const MAX_TEXT = 32 * 2 ** 20;
const TEXT_LIMIT = `a room's state and entities are at most ${MAX_TEXT / 2 ** 20} MiB of JSON`;

export interface SavedCollection {
  /** The last id that the collection chose itself. */
  added: number;
  entities: { id: string }[];
}

export interface RoomText {
  state: unknown;
  collections: Record<string, SavedCollection>;
  events: WorldEvent[];
}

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
  view.setBigUint64(end, wasm().checksum(bytes.subarray(0, end)), true);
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
  if (end <= MAGIC.length || view.getBigUint64(end, true) !== wasm().checksum(bytes.subarray(0, end))) {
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

/** Reads and checks all of a room's text that does not depend on its world. The events come as the engine's. */
export function readText(json: string): Omit<RoomText, 'events'> & { events: Float64Array } {
  if (text(json, "a room's text").length > MAX_TEXT) throw new ReadError('damaged', TEXT_LIMIT);
  try {
    const saved = record(JSON.parse(json), 'room');
    checkPlain(saved, 'room');
    const collections = record(saved.collections, 'room.collections');
    for (const [name, collection] of Object.entries(collections)) checkCollection(collection, name);
    const events = writeEvents(list(saved.events as unknown[], 'room.events'));
    return { state: saved.state, collections: collections as RoomText['collections'], events };
  } catch (error) {
    throw impossible((error as Error).message);
  }
}

export function impossible(why: string): ReadError {
  return new ReadError('impossible', `the saved room holds an impossible state: ${why}`);
}

function checkCollection(collection: unknown, name: string): void {
  const { added, entities } = record(collection, name);
  integer(added, `${name}.added`, 0, 2 ** 52);
  const ids = new Set<string>();
  for (const item of list(entities as unknown[], `${name}.entities`)) {
    const entity = record(item, `an entity of ${name}`);
    const id = text(entity.id, `an id in ${name}`);
    if (ids.has(id)) refuse(`each id in ${name}`, 'used once', id);
    ids.add(id);
    const taken = MOTION_KEYS.find((key) => key in entity);
    if (taken) throw new Error(`${name}.${id} has its own ${taken}`);
  }
}
