// What JSON leaves out of an object, though a game can see it: keys whose value is `undefined`, which keep their
// place in the order, and the lack of a prototype.

import { record, refuse, text } from '../internal/check.js';
import { type Frozen, type Path, Tree } from '../internal/plain.js';
import { follow } from './links.js';

export interface Layout {
  /** Leads to the object. */
  path: Path;
  /** All of its keys, in order. */
  keys: readonly string[];
  /** It has no prototype. */
  bare?: true;
}

/** The layouts of the objects in `frozen` that need one. `path` leads to it. */
export function layoutsOf(frozen: Frozen, path: Path): Layout[] {
  if (!(frozen instanceof Tree) || frozen.isJson) return [];
  const { keys, values, prototype } = frozen;
  const inner = values.flatMap((value, at) => layoutsOf(value, [...path, keys?.[at] ?? at]));
  if (!keys || (prototype !== null && !values.includes(undefined))) return inner;
  return [{ path, keys, bare: prototype === null || undefined }, ...inner];
}

/** Lays out the objects of parsed JSON as untrusted `layouts` say. */
export function applyLayouts(root: object, layouts: unknown): void {
  if (!Array.isArray(layouts)) refuse('room.layouts', 'an array', layouts);
  for (const item of layouts) {
    const { path, keys, bare } = record(item, 'a layout');
    const object = record(follow(root, path, 'a layout'), 'what a layout leads to');
    if (!Array.isArray(keys)) refuse("a layout's keys", 'an array', keys);
    const order = new Set(keys.map((key) => text(key, "a layout's key")));
    const fields = new Map(Object.entries(object));
    if (order.has('__proto__')) throw new Error('a layout has a field named __proto__');
    for (const key of fields.keys()) {
      if (!order.has(key)) throw new Error('a layout lacks a key of its object');
      delete object[key];
    }
    if (bare === true) Object.setPrototypeOf(object, null);
    for (const key of order) object[key] = fields.get(key);
  }
}
