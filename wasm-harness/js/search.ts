// Queries that call back into the game: nearest searches with a test, and visitors.

import type { Body } from './body.js';
import { readNearHit } from './generated/readers.js';
import { answer } from './internal/answer.js';
import { fixed, integer, vector } from './internal/check.js';
import { INNER } from './internal/module.js';
import type { Vector, VectorLike } from './options.js';
import type { Found, QueryFilter } from './query.js';
import { FILTER_KEYS, filterNumbers } from './query.js';
import type { World } from './world.js';

/** A shape near a point. */
export interface NearHit extends Found {
  /** The shape's nearest point, in the world. */
  point: Vector;
  /** To the shape's surface. Zero if the shape holds the point. */
  distance: number;
}

export interface NearestFilter extends QueryFilter {
  /** Whether a shape counts. It is asked about the nearest first, until enough have passed. It must not edit the world. */
  accept?: (body: Body, shape: number) => boolean;
}

/** Is given a body, and the index of one of its shapes. */
export type ShapeVisitor = (body: Body, shape: number) => void;

const NEAREST_KEYS = [...FILTER_KEYS, 'accept'];
/** More shapes than fit in memory. */
const ALL = 2 ** 30;

function checkFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') throw new TypeError(`${name} must be a function`);
}

/** @internal */
export function kNearest(world: World, point: VectorLike, maxDistance: number, count: number, filter?: NearestFilter): NearHit[] {
  const at = vector(point, 'a point of the query');
  const reach = fixed(maxDistance, 'maxDistance');
  const wanted = Math.min(integer(count, 'count', 0), ALL);
  const seen = filterNumbers(world, filter, NEAREST_KEYS);
  const fetch = (most: number, skipped: number) =>
    answer(world[INNER].use((raw) => raw.nearest(at[0], at[1], reach, most, skipped, seen)), world).rest(readNearHit);
  const accept = filter?.accept;
  if (accept === undefined) return fetch(wanted, 0);
  checkFunction(accept, 'accept');

  // The engine asks its own test in an order that differs between peers. So fetch ever more, and ask here.
  const found: NearHit[] = [];
  for (let asked = 0, most = Math.min(2 * wanted + 2, ALL); ; most = Math.min(8 * most, ALL)) {
    for (const hit of fetch(most, asked)) {
      if (found.length < wanted && accept(hit.body, hit.shape)) found.push(hit);
      asked++;
    }
    if (found.length === wanted || asked < most) return found;
  }
}

/** The ids and shape indexes of the visits under way. A visitor may make queries, whose answers replace the engine's. */
let pending = new Uint32Array(256);
let pendingCount = 0;

function visitAnswer(world: World, address: number, visit: ShapeVisitor): void {
  const start = pendingCount;
  for (const reader = answer(address); !reader.isDone; ) {
    if (pendingCount === pending.length) {
      const larger = new Uint32Array(2 * pending.length);
      larger.set(pending);
      pending = larger;
    }
    pending[pendingCount++] = reader.number();
  }
  try {
    for (let at = start, end = pendingCount; at < end; at += 2) {
      // An earlier visit may have removed it.
      const body = world.body(pending[at]);
      if (body !== undefined) visit(body, pending[at + 1]);
    }
  } finally {
    pendingCount = start;
  }
}

/** @internal */
export function forEachInCircle(world: World, center: VectorLike, radius: number, visit: ShapeVisitor, filter?: QueryFilter): void {
  const at = vector(center, 'a point of the query');
  const reach = fixed(radius, 'radius');
  const seen = filterNumbers(world, filter);
  checkFunction(visit, 'visit');
  visitAnswer(world, world[INNER].use((raw) => raw.overlapCircle(at[0], at[1], reach, seen)), visit);
}

/** @internal */
export function forEachInBox(world: World, corner: VectorLike, opposite: VectorLike, visit: ShapeVisitor, filter?: QueryFilter): void {
  const first = vector(corner, 'a point of the query');
  const second = vector(opposite, 'a point of the query');
  const seen = filterNumbers(world, filter);
  checkFunction(visit, 'visit');
  visitAnswer(world, world[INNER].use((raw) => raw.overlapBox(first[0], first[1], second[0], second[1], seen)), visit);
}
