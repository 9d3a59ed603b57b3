import type { Body } from './body.js';
import { readCastHit, readFound, readMovement, readSurface, writeFilter, writeMove } from './generated/readers.js';
import { SHAPE_DEF } from './generated/tables.js';
import { idIn } from './handle.js';
import { answer } from './internal/answer.js';
import { fixed, flag, integer, knownKeys, vector } from './internal/check.js';
import { encode } from './internal/declared.js';
import { INNER } from './internal/module.js';
import type { ShapeOptions, Vector, VectorLike } from './options.js';
import type { World } from './world.js';

/** Which shapes a query sees. By default, all but sensors. */
export interface QueryFilter {
  /** Sees only shapes whose category has one of these bits. */
  mask?: number;
  /** Sees only shapes whose mask has one of these bits. */
  category?: number;
  /** Never sees the shapes of this group if it is negative, and always if it is positive. */
  group?: number;
  sensors?: boolean;
  /** Leaves out one body, such as the one that shoots. */
  ignore?: Body;
}

/** A shape that a query found. */
export interface Found {
  body: Body;
  /** Its index on the body. */
  shape: number;
}

export interface Surface extends Found {
  /** On the shape, in the world. */
  point: Vector;
  /** Out of the shape. */
  normal: Vector;
}

export interface CastHit extends Surface {
  /** How much of the way had been covered, from 0 to 1. */
  fraction: number;
  distance: number;
}

export interface MoverOptions {
  /** Away from the ground. By default against gravity. Without gravity no direction is up, and nothing is ground. */
  up?: VectorLike;
  /** The steepest ground, in radians. Default 50 degrees. */
  maxSlope?: number;
  /** The tallest ledge that it walks up. Default 0.3 m, in the world's units. */
  stepHeight?: number;
  /** The deepest drop that it walks down without leaving the ground. Default 0.3 m. */
  snapDistance?: number;
  /** Ignores one-way platforms. Hold it until the character has sunk into the platform. */
  dropThrough?: boolean;
  /** With a mass it pushes dynamic bodies, and weighs on those that it stands on. Default 0: they block it. */
  mass?: number;
}

/** What came of a character's move. */
export interface Movement {
  position: Vector;
  /** The velocity that was asked for, less what was blocked. Add gravity to it for the next tick. */
  velocity: Vector;
  /** The velocity of the ground under it. Add it to a jump to keep a platform's momentum. */
  groundVelocity: Vector;
  /** It is inside a static or kinematic body, or will be after the next step, and has no room to move out. */
  crushed: boolean;
  /** What it stands on. */
  ground: Surface | undefined;
  /** What it ran into on the way, in order, and then the debris that it kicked aside. */
  hits: Surface[];
}

const bits = (value: number | undefined, name: string) =>
  value === undefined ? undefined : integer(value, name, -(2 ** 31)) >>> 0;

/** @internal */
export const FILTER_KEYS = ['mask', 'category', 'group', 'sensors', 'ignore'];

/** @internal */
export function filterNumbers(world: World, filter: QueryFilter | undefined, keys = FILTER_KEYS): number[] | undefined {
  if (filter === undefined) return undefined;
  knownKeys(filter, keys, 'a query');
  const mask = bits(filter.mask, 'mask');
  const category = bits(filter.category, 'category');
  const group = filter.group === undefined ? 0 : integer(filter.group, 'group', -(2 ** 31), 2 ** 31 - 1);
  const sensors = Number(filter.sensors !== undefined && flag(filter.sensors, 'sensors'));
  const ignore = filter.ignore === undefined ? undefined : idIn(world, filter.ignore, 'ignore');
  return writeFilter({ mask, category, group, sensors, ignore });
}

function pathOf(world: World, from: VectorLike, to: VectorLike, filter: QueryFilter | undefined) {
  const start = vector(from, 'from');
  const end = vector(to, 'to');
  return { x: start[0], y: start[1], toX: end[0], toY: end[1], seen: filterNumbers(world, filter) };
}

function nearest(world: World, address: number): CastHit | undefined {
  const reader = answer(address, world);
  return reader.isDone ? undefined : readCastHit(reader);
}

/** @internal */
export function castRay(world: World, from: VectorLike, to: VectorLike, filter?: QueryFilter): CastHit | undefined {
  const { x, y, toX, toY, seen } = pathOf(world, from, to, filter);
  return nearest(world, world[INNER].use((raw) => raw.castRay(x, y, toX, toY, seen)));
}

/** @internal */
export function castRayAll(world: World, from: VectorLike, to: VectorLike, filter?: QueryFilter): CastHit[] {
  const { x, y, toX, toY, seen } = pathOf(world, from, to, filter);
  return answer(world[INNER].use((raw) => raw.castRayAll(x, y, toX, toY, seen)), world).rest(readCastHit);
}

/** @internal */
export function castShape(world: World, shape: ShapeOptions, from: VectorLike, to: VectorLike, filter?: QueryFilter): CastHit | undefined {
  const numbers = encode(SHAPE_DEF, shape, 'shape');
  const { x, y, toX, toY, seen } = pathOf(world, from, to, filter);
  return nearest(world, world[INNER].use((raw) => raw.castShape(numbers, x, y, toX, toY, seen)));
}

/** @internal */
export function castShapeAll(world: World, shape: ShapeOptions, from: VectorLike, to: VectorLike, filter?: QueryFilter): CastHit[] {
  const numbers = encode(SHAPE_DEF, shape, 'shape');
  const { x, y, toX, toY, seen } = pathOf(world, from, to, filter);
  return answer(world[INNER].use((raw) => raw.castShapeAll(numbers, x, y, toX, toY, seen)), world).rest(readCastHit);
}

/** @internal */
export function overlapBox(world: World, corner: VectorLike, opposite: VectorLike, filter?: QueryFilter): Found[] {
  const first = vector(corner, 'a point of the query');
  const second = vector(opposite, 'a point of the query');
  const seen = filterNumbers(world, filter);
  const address = world[INNER].use((raw) => raw.overlapBox(first[0], first[1], second[0], second[1], seen));
  return answer(address, world).rest(readFound);
}

/** @internal */
export function overlapShape(world: World, shape: ShapeOptions, position: VectorLike, filter?: QueryFilter): Found[] {
  const numbers = encode(SHAPE_DEF, shape, 'shape');
  const place = vector(position, 'a point of the query');
  const seen = filterNumbers(world, filter);
  return answer(world[INNER].use((raw) => raw.overlapShape(numbers, place[0], place[1], seen)), world).rest(readFound);
}

/** @internal */
export function move(body: Body, velocity: VectorLike, options: MoverOptions): Movement {
  const lengths = ['maxSlope', 'stepHeight', 'snapDistance'] as const;
  knownKeys(options, ['up', ...lengths, 'dropThrough', 'mass'], 'a move');
  const [vx, vy] = vector(velocity, 'velocity');
  const [upX, upY] = options.up === undefined ? [] : vector(options.up, 'up');
  const [maxSlope, stepHeight, snapDistance] = lengths.map((key) =>
    options[key] === undefined ? undefined : fixed(options[key], key),
  );
  const mass = fixed(options.mass ?? 0, 'mass');
  const dropThrough = Number(flag(options.dropThrough ?? false, 'dropThrough'));
  const request = writeMove({ vx, vy, upX, upY, maxSlope, stepHeight, snapDistance, mass, dropThrough });
  const reader = answer(body[INNER].edit((raw) => raw.moveCharacter(body.id, request)), body.world);
  const { position, velocity: left, groundVelocity, crushed, isGrounded } = readMovement(reader);
  const ground = isGrounded ? readSurface(reader) : undefined;
  return { position, velocity: left, groundVelocity, crushed, ground, hits: reader.rest(readSurface) };
}
