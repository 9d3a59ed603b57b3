// What the server and a client say to each other. Any message may be lost, late or overtaken.

import type { Orders } from './game.js';

/** The server sends an update on every third tick. */
export const TICKS_PER_UPDATE = 3;
/** How many past updates each side keeps as bases for deltas. */
export const KEPT_UPDATES = 48;
export const MAX_INPUTS_PER_REPORT = 64;
export const MAX_REPORT_BYTES = 512;

/** From a client, as JSON text. */
export interface Report {
  /** The number of the first of `keys`. */
  first: number;
  /** The inputs that the server has not acknowledged. */
  keys: number[];
  /** The tick of the newest update that the client holds. */
  have: number | null;
}

/** From the server, as bytes: the length of a JSON header, the header, and `world`. */
export interface Update {
  you: string;
  tick: number;
  acknowledged: number;
  hash: string;
  /** The tick that this update builds on, or null if it stands alone. */
  base: number | null;
  /** The orders of the ticks since `base` that had any. */
  orders: [tick: number, Orders][];
  /** The entities' fields, unless they are the same as at `base`. */
  game: string | null;
  /** A delta from `base`, or else a whole snapshot. */
  world: Uint8Array;
}

export function encodeUpdate({ world, ...header }: Update): Uint8Array {
  const text = new TextEncoder().encode(JSON.stringify(header));
  const bytes = new Uint8Array(4 + text.length + world.length);
  new DataView(bytes.buffer).setUint32(0, text.length);
  bytes.set(text, 4);
  bytes.set(world, 4 + text.length);
  return bytes;
}

export function decodeUpdate(buffer: ArrayBuffer): Update {
  const length = new DataView(buffer).getUint32(0);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length))) as Omit<Update, 'world'>;
  return { ...header, world: new Uint8Array(buffer, 4 + length) };
}

function isCount(value: unknown, most: number): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= most;
}

/** The report in `text`, or `undefined` if anything about it is wrong. */
export function parseReport(text: string): Report | undefined {
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {
    return undefined;
  }
  const { first, keys, have } = (message ?? {}) as Record<string, unknown>;
  if (!isCount(first, 2 ** 31) || !(have === null || isCount(have, Number.MAX_SAFE_INTEGER))) return undefined;
  if (!Array.isArray(keys) || keys.length > MAX_INPUTS_PER_REPORT) return undefined;
  return keys.every((held) => isCount(held, 15)) ? { first, keys, have } : undefined;
}
