// Objects that a room holds in more than one place. A save has a copy in each place, and a link that makes them one
// again. Links are no part of the checksum: a constant of the game's code that many entities share is one object on
// the machine that made them, and another on a machine that loaded some of them.

import { list } from '../internal/check.js';
import { exactJson, type Frozen, type Path, Tree } from '../internal/plain.js';
import { memberOf } from './member.js';

/** The object at `path` is the very one at `first`. Both lead through a save's JSON. */
export interface Link {
  path: Path;
  first: Path;
}

/** Where an object was found: under a key of another, or at a root's path. */
type Place = { parent: Place; key: string | number } | Path;

const pathOf = (place: Place): Path => (Array.isArray(place) ? place : [...pathOf(place.parent), place.key]);

/** Looks through the state and the entities of one save. */
export class LinkFinder {
  readonly links: Link[] = [];
  readonly #seen = new Map<object, Place>();

  /** `frozen` is the save's copy of `value`. */
  visit(value: unknown, frozen: Frozen, place: Place): void {
    if (!(frozen instanceof Tree)) return;
    const member = memberOf(value as object);
    if (member) {
      const where = pathOf(place).join('.');
      throw new TypeError(`room.${where} is the entity ${member.home.name}.${member.id}, which cannot be saved there: store its id`);
    }
    const first = this.#seen.get(value as object);
    if (first) return void this.links.push({ path: pathOf(place), first: pathOf(first) });
    this.#seen.set(value as object, place);
    this.visitFields(value as object, frozen, place);
  }

  visitFields(object: object, { isFlat, keys, values }: Tree, parent: Place): void {
    if (isFlat) return;
    for (let at = 0; at < values.length; at++) {
      const key = keys ? keys[at] : at;
      if (values[at] instanceof Tree) this.visit(object[key as never], values[at], { parent, key });
    }
  }
}

/** What an untrusted path leads to from `root`. */
export function follow(root: unknown, path: unknown, noun: string): unknown {
  let found = root;
  for (const key of list(path as unknown[], `${noun}'s path`)) {
    const isKey = typeof key === 'string' || typeof key === 'number';
    if (!isKey || typeof found !== 'object' || found === null || !Object.hasOwn(found, key)) {
      throw new Error(`${noun}'s path leads nowhere`);
    }
    found = (found as Record<string, unknown>)[key];
  }
  return found;
}

/** Makes each copy the first object again. `root` is laid out as a save's JSON. */
export function applyLinks(root: object, links: readonly Link[]): void {
  for (const { path, first } of links) {
    (follow(root, path.slice(0, -1), 'a link') as Record<string, unknown>)[path.at(-1)!] = follow(root, first, 'a link');
  }
}

/** Checks untrusted links against the parsed JSON, whose text has `length` characters. */
export function readLinks(root: object, links: unknown, length: number): Link[] {
  let unread = length;
  function textAt(path: Path): string {
    const value = follow(root, path, 'a link');
    const isInEntity = path[0] === 'collections' && path[2] === 'entities' && typeof path[3] === 'number' && path.length > 4;
    if (typeof value !== 'object' || value === null || !(path[0] === 'state' || isInEntity)) {
      throw new Error('a link leads to no object of the game');
    }
    return exactJson(value, 'a link');
  }
  return list(links as Link[], 'room.links').map(({ path, first }) => {
    const copy = textAt(path);
    if (path.length === 1 || copy !== textAt(first)) throw new Error('a link joins objects that differ');
    // True copies never overlap, which bounds the work.
    if ((unread -= copy.length) < 0) throw new Error('its links overlap');
    return { path, first };
  });
}
