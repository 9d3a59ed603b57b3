// What a room has beside its world, at one tick: its digest, and how two differ.

import { checksum } from '../internal/checksum.js';
import { type Frozen, type Path, textOf, Tree } from '../internal/plain.js';
import { layoutsOf } from './layouts.js';
import type { Link } from './links.js';

/** A collection's entities in order: their ids, and their bodies' ids. */
export interface Order {
  readonly ids: readonly string[];
  readonly bodies: readonly number[];
}

export interface SavedCollection {
  /** The last id that the collection chose itself. */
  readonly added: number;
  readonly order: Order;
  /** An array, with each entity's id and own fields. */
  readonly entities: Tree;
}

export interface SavedGame {
  readonly state: Frozen;
  readonly collections: ReadonlyMap<string, SavedCollection>;
  readonly links: readonly Link[];
  /** The last step's, as the engine lists them. */
  readonly events: Float64Array;
}

export const EMPTY: SavedCollection = { added: 0, order: { ids: [], bodies: [] }, entities: new Tree(undefined, []) };

const encoder = new TextEncoder();
const digests = new WeakMap<Tree, bigint>();

function digestOf(frozen: Frozen): bigint | string {
  if (!(frozen instanceof Tree)) return textOf(frozen);
  let digest = digests.get(frozen);
  if (digest === undefined) {
    const layouts = frozen.isJson ? '' : JSON.stringify(layoutsOf(frozen, []));
    digests.set(frozen, (digest = checksum(encoder.encode(frozen.text + layouts))));
  }
  return digest;
}

/** Joins a world's checksum with one of the game. An unchanged collection or state is not hashed again. */
export function checksumOf({ state, collections, events }: SavedGame, world: bigint): bigint {
  let parts = `${world} ${checksum(new Uint8Array(events.buffer, events.byteOffset, events.byteLength))}`;
  for (const [name, { added, entities }] of collections) {
    // A definition may gain a collection, and a room that wakes with it is still the same room.
    if (added > 0 || entities.values.length > 0) parts += ` ${name}/${added} ${digestOf(entities)}`;
  }
  return checksum(encoder.encode(`${parts} ${digestOf(state)}`));
}

/** The fields in which two games differ, a line for each. */
export function differences(one: SavedGame, other: SavedGame): string[] {
  const lines: string[] = [];
  compare(one.state, other.state, ['state'], lines);
  for (const name of new Set([...one.collections.keys(), ...other.collections.keys()])) {
    const [a, b] = [one, other].map(({ collections }) => collections.get(name) ?? EMPTY);
    const [byIdA, byIdB] = [a, b].map(({ order, entities }) => new Tree(order.ids, entities.values));
    compare(byIdA, byIdB, [name], lines);
    if (a.added !== b.added) lines.push(`${name}: the last id chosen is ${a.added} vs ${b.added}`);
  }
  if (one.events.join() !== other.events.join()) lines.push("the last step's events differ");
  return lines;
}

/** The same for two values. `path` leads to them. */
export function differingFields(one: Frozen, other: Frozen, path: Path): string[] {
  const lines: string[] = [];
  compare(one, other, path, lines);
  return lines;
}

function show(frozen: Frozen): string {
  const text = textOf(frozen) ?? 'undefined';
  return text.length > 80 ? `${text.slice(0, 80)}...` : text;
}

function compare(a: Frozen, b: Frozen, path: Path, lines: string[]): void {
  if (Object.is(a, b)) return;
  if (!(a instanceof Tree && b instanceof Tree) || !a.keys !== !b.keys) {
    lines.push(`${path.join('.')}: ${show(a)} vs ${show(b)}`);
    return;
  }
  const [first, second] = [a, b].map(({ keys, values }) => new Map(values.map((value, at) => [keys?.[at] ?? at, value])));
  const count = lines.length;
  for (const key of new Set([...first.keys(), ...second.keys()])) {
    if (first.has(key) && second.has(key)) compare(first.get(key), second.get(key), [...path, key], lines);
    else {
      const [left, right] = [first, second].map((fields) => (fields.has(key) ? show(fields.get(key)) : 'absent'));
      lines.push(`${[...path, key].join('.')}: ${left} vs ${right}`);
    }
  }
  if (lines.length > count) return;
  if (a.keys?.some((key, at) => key !== b.keys![at])) lines.push(`${path.join('.')}: the order differs`);
  if ((a.prototype === null) !== (b.prototype === null)) lines.push(`${path.join('.')}: only one has a prototype`);
}
