// Checks of what callers pass. The glue would turn NaN into 0 and a misspelt option into nothing.

import type { Vector, VectorLike } from './options.js';

/** Fixed-point numbers have 32 integer bits. */
const FIXED_LIMIT = 2 ** 31;

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new (typeof value === 'number' ? RangeError : TypeError)(`${name} must be ${wanted}, not ${show(value)}`);
}

export function finite(value: unknown, name: string): number {
  if (typeof value !== 'number' || !Number.isFinite(value)) refuse(name, 'a finite number', value);
  return value;
}

/** A number that the engine can hold. */
export function fixed(value: unknown, name: string): number {
  if (Math.abs(finite(value, name)) >= FIXED_LIMIT) refuse(name, `less than ${FIXED_LIMIT} in size`, value);
  return value as number;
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

export function vector(value: VectorLike, name: string): [number, number] {
  const isPair = Array.isArray(value) && value.length === 2;
  if (typeof value !== 'object' || value === null || (Array.isArray(value) && !isPair)) {
    refuse(name, '{ x, y } or [x, y]', value);
  }
  const [x, y] = isPair ? (value as number[]) : [(value as Vector).x, (value as Vector).y];
  return [fixed(x, `${name}.x`), fixed(y, `${name}.y`)];
}

export function bytesOf(value: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer ? new Uint8Array(value) : refuse(name, 'a Uint8Array or an ArrayBuffer', value);
}

export function knownKeys(options: unknown, known: readonly string[], name: string): void {
  if (typeof options !== 'object' || options === null) refuse(`the options of ${name}`, 'an object', options);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`${name} has no option ${show(unknown)}; it has ${known.join(', ')}`);
  }
}

export function flag(value: unknown, name: string): boolean {
  return typeof value === 'boolean' ? value : refuse(name, 'true or false', value);
}
