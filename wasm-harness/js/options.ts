// Option objects. They have the keys and defaults of a scene file, except that a scene's `id` is `name` here.

import type { Body } from './body.js';

export interface Vector {
  x: number;
  y: number;
}

/** Any object with `x` and `y`, or an array of two numbers. */
export type VectorLike = Readonly<Vector> | readonly number[];

/** A name, an id, or the key that a body or joint was made with. */
export type Lookup = string | number | { key: number };

export interface WorldOptions {
  /** Units per second squared. Default none. */
  gravity?: VectorLike;
  /** Steps per second, from 10 to 240. Default 60. */
  tickRate?: number;
  /** Scales every tolerance and limit, such as 40 for a world in pixels. Default 1. */
  unitsPerMeter?: number;
  /** Whether bodies at rest fall asleep. Default true. */
  sleep?: boolean;
  /** Seeds `world.random()`. Default 0. */
  seed?: number | bigint;
}

export type Geometry =
  /** The radius. */
  | { circle: number }
  /** The whole width and height. */
  | { box: VectorLike }
  /** Convex or not, in either winding. */
  | { polygon: readonly VectorLike[] }
  /** The centres of the two ends. */
  | { capsule: readonly VectorLike[]; radius: number }
  | { segment: readonly VectorLike[] }
  /** It collides on the right of the direction of travel, with y up. */
  | { chain: readonly VectorLike[]; loop?: boolean };

/** What a shape is made of, and what it meets. */
export interface Material {
  /** Mass per square unit. Default 1. */
  density?: number;
  /** Two shapes use the geometric mean of theirs. Default 0.6. */
  friction?: number;
  /** Two shapes use the larger of theirs. Default 0. */
  restitution?: number;
  /** It reports overlaps and pushes nothing. */
  sensor?: boolean;
  /** Two shapes meet only if each one's category has a bit of the other's mask. Default 1. */
  category?: number;
  /** Default all 32 bits. */
  mask?: number;
  /** Makes a one-way platform: the direction in which its solid face points. */
  oneWay?: VectorLike;
}

export interface Placement {
  /** Where the shape's origin is on the body. */
  offset?: VectorLike;
  /** Turns the shape about its own origin. */
  angle?: number;
}

export type ShapeOptions = Geometry & Placement & Material;

export type BodyType = 'dynamic' | 'kinematic' | 'static';

export interface BodyOptions {
  /** Default `dynamic`. */
  type?: BodyType;
  /** Unique in the world. `world.body(name)` finds it, on any peer and after any restore. */
  name?: string;
  /** Fixes the id, so that the order of spawning does not matter. Below 2^31. `world.body({ key })` finds it. */
  key?: number;
  position?: VectorLike;
  /** In radians. */
  angle?: number;
  /** Per second. */
  velocity?: VectorLike;
  angularVelocity?: number;
  /** Speed decays as `exp(-damping * seconds)`. */
  linearDamping?: number;
  angularDamping?: number;
  /** Multiplies gravity. Default 1. */
  gravityScale?: number;
  fixedRotation?: boolean;
  /** When fast, it is swept against moving bodies as well as static ones. */
  bullet?: boolean;
  /** The game's own 64-bit number, which rolls back with the body. */
  userData?: number | bigint;
  shapes?: readonly ShapeOptions[];
}

export type JointType = 'revolute' | 'distance' | 'prismatic' | 'weld' | 'wheel' | 'motor';

export interface Motor {
  /** Units or radians per second. */
  speed?: number;
  /** The most force or torque that it uses. */
  max: number;
}

export interface Spring {
  hertz: number;
  /** The damping ratio: 1 settles without overshoot. Default 0.7. */
  damping?: number;
}

/** A joint without its bodies. Anchors and the axis are in world space, at the moment that it is made. */
export interface JointSettings {
  type: JointType;
  name?: string;
  key?: number;
  /** The point on both bodies. Or give `anchorA` and `anchorB`, as a distance joint needs. */
  anchor?: VectorLike;
  anchorA?: VectorLike;
  anchorB?: VectorLike;
  /** The direction of travel of a prismatic or wheel joint. */
  axis?: VectorLike;
  /** Of a distance joint. By default the distance between its anchors. */
  length?: number;
  /** The angle or travel at which another joint's spring settles. */
  rest?: number;
  /** The lowest and highest angle, travel or length. */
  limits?: readonly number[];
  motor?: Motor;
  spring?: Spring;
  /** The most torque that a motor joint uses. */
  maxTorque?: number;
  /** Whether the two bodies still collide. Default false. */
  collide?: boolean;
}

export interface JointOptions extends JointSettings {
  bodyA: Body;
  bodyB: Body;
}
