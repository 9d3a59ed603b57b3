// Checks of what callers pass. The glue would turn NaN into 0 and a misspelt option into nothing.

import type { Vector, VectorLike } from '../options.js';

/** Fixed-point numbers have 32 integer bits. */
const FIXED_LIMIT = 2 ** 31;
/** As many as a world has bodies. */
export const MAX_ITEMS = 2 ** 20;
/** Of a name or a key, in UTF-16 units. The engine holds its own names to less. */
const MAX_NAME = 1024;

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new (typeof value === 'number' ? RangeError : TypeError)(`${name} must be ${wanted}, not ${show(value)}`);
}

export function finite(value: unknown, name: string): number {
  if (typeof value !== 'number' || !Number.isFinite(value)) refuse(name, 'a finite number', value);
  return value;
}

const isFixed = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) < FIXED_LIMIT;

/** A number that the engine can hold. */
export function fixed(value: unknown, name: string): number {
  return isFixed(value) ? value : refuse(name, `less than ${FIXED_LIMIT} in size`, finite(value, name));
}

export function between(value: unknown, name: string, low: number, high = FIXED_LIMIT - 1): number {
  const fits = typeof value === 'number' && value >= low && value <= high;
  return fits ? value : refuse(name, `a number from ${low} to ${high}`, value);
}

export function integer(value: unknown, name: string, low = 0, high = 2 ** 32 - 1): number {
  const fits = typeof value === 'number' && Number.isInteger(value) && value >= low && value <= high;
  return fits ? value : refuse(name, `a whole number from ${low} to ${high}`, value);
}

export function tickOf(value: unknown, name = 'tick'): number {
  return integer(value, name, 0, Number.MAX_SAFE_INTEGER);
}

export function milliseconds(value: unknown, name: string): number {
  return finite(value, name) >= 0 ? (value as number) : refuse(name, 'zero or more milliseconds', value);
}

export function text(value: unknown, name: string): string {
  return typeof value === 'string' ? value : refuse(name, 'a string', value);
}

export function shortText(value: unknown, name: string): string {
  if (text(value, name).length > MAX_NAME) throw new RangeError(`${name} is longer than ${MAX_NAME} characters`);
  return value as string;
}

/** A copy, without holes. */
export function list<Item>(value: readonly Item[], name: string): Item[] {
  if (!Array.isArray(value) || value.length > MAX_ITEMS) refuse(name, `an array of at most ${MAX_ITEMS}`, value);
  return [...value];
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function record(value: unknown, name: string): Record<string, unknown> {
  return isRecord(value) ? value : refuse(name, 'an object', value);
}

export function callable(value: unknown, name: string): void {
  if (typeof value !== 'function') refuse(name, 'a function', value);
}

export function vector(value: VectorLike, name: string): [number, number] {
  const isPair = Array.isArray(value) && value.length === 2;
  if (typeof value !== 'object' || value === null || (Array.isArray(value) && !isPair)) {
    refuse(name, '{ x, y } or [x, y]', value);
  }
  const x = isPair ? (value as number[])[0] : (value as Vector).x;
  const y = isPair ? (value as number[])[1] : (value as Vector).y;
  // The names cost more to make than all the rest.
  return isFixed(x) && isFixed(y) ? [x, y] : [fixed(x, `${name}.x`), fixed(y, `${name}.y`)];
}

export function bytesOf(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // Not `instanceof`, which refuses a buffer of another realm.
  const isBuffer = Object.prototype.toString.call(value) === '[object ArrayBuffer]';
  return isBuffer ? new Uint8Array(value as ArrayBuffer) : refuse(name, 'a Uint8Array or an ArrayBuffer', value);
}

export function knownKeys(options: unknown, known: readonly string[], name: string): void {
  const given = isRecord(options) ? options : record(options, `the options of ${name}`);
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`${name} has no option ${show(unknown)}; it has ${known.join(', ')}`);
  }
}

export function flag(value: unknown, name: string): boolean {
  return typeof value === 'boolean' ? value : refuse(name, 'true or false', value);
}
