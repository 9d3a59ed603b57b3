// Reads every value out of an adapter's state, in an order that depends only on the content.

import { childrenOf } from './children.js';

/** Deeper than any real state, so only a cycle gets here. */
export const DEPTH_LIMIT = 32;

export type Leaf = number | string | boolean | bigint | null | undefined;

/** Told of each key on the way down, of each value, and of each return from a key. */
export interface Visitor {
  enter(key: string): void;
  leaf(value: Leaf): void;
  leave(): void;
}

export function walk(value: unknown, visitor: Visitor, path: string[] = []): void {
  const kind = typeof value;
  if (value === null || !(kind === 'object' || kind === 'function' || kind === 'symbol')) {
    return visitor.leaf(value as Leaf);
  }
  if (path.length > DEPTH_LIMIT) throw new Error(`state() contains itself, at ${path.slice(0, 6).join('.')}...`);
  // What cannot be read must not pass as equal.
  const children = kind === 'object' ? childrenOf(value as object) : `it is a ${kind}`;
  if (typeof children === 'string') {
    throw new Error(`state() has a value that cannot be compared at ${path.join('.')}: ${children}; use plain data`);
  }
  for (const [key, child] of children) {
    path.push(key);
    visitor.enter(key);
    walk(child, visitor, path);
    visitor.leave();
    path.pop();
  }
}

/** Text that tells any two different leaves apart. */
function show(value: Leaf): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return Object.is(value, -0) ? '-0' : typeof value === 'bigint' ? `${value}n` : String(value);
}

/** Each value's path and text. */
export function listFields(state: unknown): [string[], string][] {
  const path: string[] = [];
  const fields: [string[], string][] = [];
  walk(state, {
    enter: (key) => void path.push(key),
    leaf: (value) => void fields.push([[...path], show(value)]),
    leave: () => void path.pop(),
  });
  return fields;
}

const DIGITS = new TextEncoder().encode('0123456789abcdef');

export function toHex(bytes: Uint8Array): string {
  const text = new Uint8Array(2 * bytes.length);
  bytes.forEach((byte, i) => {
    text[2 * i] = DIGITS[byte >> 4];
    text[2 * i + 1] = DIGITS[byte & 15];
  });
  return new TextDecoder().decode(text);
}

export function fromHex(hex: string): Uint8Array {
  // The low four bits of a letter are 9 short of its value, and only letters have bit 6.
  const digit = (at: number) => (hex.charCodeAt(at) & 15) + 9 * (hex.charCodeAt(at) >> 6);
  return new Uint8Array(hex.length / 2).map((_, i) => 16 * digit(2 * i) + digit(2 * i + 1));
}

/** The SHA-256 of the state's structure and of the bits of its numbers. Baselines store it, so it never changes. */
export async function digest(state: unknown): Promise<string> {
  const numbers: number[] = [];
  let structure = '';
  walk(state, {
    enter: (key) => void (structure += `(${key.length}:${key}`),
    leaf(value) {
      // The bits of a NaN differ between processors and mean nothing to JavaScript.
      if (typeof value === 'number' && !Number.isNaN(value)) {
        numbers.push(value);
        structure += '#';
      } else {
        structure += `=${show(value)}`;
      }
    },
    leave: () => void (structure += ')'),
  });
  const text = new TextEncoder().encode(structure);
  const bytes = new Uint8Array(text.length + 8 * numbers.length);
  const view = new DataView(bytes.buffer, text.length);
  bytes.set(text);
  numbers.forEach((value, i) => view.setFloat64(8 * i, value, true));
  return toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
}
