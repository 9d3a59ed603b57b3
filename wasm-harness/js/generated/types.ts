// Generated from the declarations in core/src by core/tests/generated. Do not edit.

import type { Vector, VectorLike } from '../options.js';

export type BodyType = 'dynamic' | 'kinematic' | 'static';

export type JointType = 'revolute' | 'distance' | 'prismatic' | 'weld' | 'wheel' | 'motor' | 'filter';

/** A world to make. */
export interface WorldOptions {
  /** Seeds the world's random generator. */
  seed?: number | bigint;
  /** Steps per second, from 10 to 240. Default 60. */
  tickRate?: number;
  /** Units per second squared. */
  gravity?: VectorLike;
  /** Scales every tolerance and limit, such as 40 for a world in pixels. From 1/64 to 1,024. Default 1. */
  unitsPerMeter?: number;
  /** Whether bodies at rest fall asleep. Default true. */
  sleep?: boolean;
  /** Substeps in a tick, from 1 to 64. More cost more, and hold heavy loads and long chains better. Default: the fewest that make 240 a second. */
  substeps?: number;
  /** The stiffness of contacts. It counts as at most an eighth of the substeps in a second. Default 30. */
  contactHertz?: number;
  /** Slower hits do not bounce. In units per second, and may be 0. Default 1 m/s. */
  bounceThreshold?: number;
}

/** A body to spawn. */
export interface BodyOptions {
  /** What moves the body. Default dynamic. */
  type?: BodyType;
  /** Of the body's origin, from which its shapes are placed. */
  position?: VectorLike;
  /** Radians, from the x axis toward the y axis. */
  angle?: number;
  /** Of the centre of mass, in units per second. */
  velocity?: VectorLike;
  /** Radians per second. */
  angularVelocity?: number;
  /** Speed decays as `exp(-damping * seconds)`. */
  linearDamping?: number;
  /** Spin decays as `exp(-damping * seconds)`. */
  angularDamping?: number;
  /** Multiplies gravity. Default 1. */
  gravityScale?: number;
  /** The body does not turn. */
  fixedRotation?: boolean;
  /** When fast, the body is swept against moving bodies as well as static ones. */
  bullet?: boolean;
  /** Replaces the mass of its shapes, and scales the inertia with it. Above zero. */
  mass?: number;
  /** Its centre of mass does not move along the world's x axis. */
  lockX?: boolean;
  /** Its centre of mass does not move along the world's y axis. */
  lockY?: boolean;
  /** Whether it may fall asleep. One that may not keeps its island awake. Default true. */
  canSleep?: boolean;
  /** The game's own 64-bit number, which rolls back with the body. */
  userData?: number | bigint;
  /** Chooses the id, so that the order of creation does not matter. Below 2^31. */
  key?: number;
  /** Unique among the world's bodies. It finds the body on any peer, and reports and diffs show it. */
  name?: string;
  /** They give the body its outline and its mass. */
  shapes?: readonly ShapeOptions[];
}

export type Geometry =
  /** A disc about the origin. */
  | { circle: number }
  /** A rectangle about the origin. */
  | { box: VectorLike }
  /** A simple polygon, convex or not, in either winding. */
  | { polygon: readonly VectorLike[] }
  /** A rod with round ends. */
  | { capsule: readonly VectorLike[]; radius: number }
  /** A line without mass that collides on both sides. */
  | { segment: readonly VectorLike[] }
  /** Joined lines without mass. They collide on the right of the direction of travel, with y up. */
  | { chain: readonly VectorLike[]; loop?: boolean };

/** Where a shape is on its body. */
export interface Placement {
  /** Where the outline's origin is on the body. */
  offset?: VectorLike;
  /** Turns the outline about its own origin. */
  angle?: number;
}

/** What a shape is made of, and what it meets. */
export interface Material {
  /** Mass per square unit. Default 1. */
  density?: number;
  /** Two shapes use the geometric mean of theirs. Default 0.6. */
  friction?: number;
  /** The speed after a bounce over the speed before: above 1 for a bumper. Two shapes use the larger of theirs. */
  restitution?: number;
  /** The shape reports overlaps and pushes nothing. */
  sensor?: boolean;
  /** Bits that say what the shape is. Two shapes meet only if each one's category has a bit of the other's mask. Default 1. */
  category?: number;
  /** The categories that it meets. Default all 32 bits. */
  mask?: number;
  /** Shapes of one negative group never meet, and of one positive group always, whatever their categories and masks. 0 is no group. */
  group?: number;
  /** Makes a one-way platform: the direction, on the body, in which its solid face points. */
  oneWay?: VectorLike;
  /** Opposes rolling with a torque of this, times the radius, times the normal force. Two shapes use the larger of theirs. */
  rollingResistance?: number;
  /** Makes a conveyor. With y up the surface runs clockwise, so a positive speed carries what lies on top toward +x. */
  surfaceSpeed?: number;
  /** Rounds a box or a polygon by growing it this much on every side. Beside `capsule`, the key is half of the capsule's thickness instead. */
  radius?: number;
}

export type ShapeOptions = Geometry & Placement & Material;

/** A joint without its bodies. Anchors and the axis are in world space, at the moment that it is made. */
export interface JointSettings {
  /** What the joint holds. */
  type: JointType;
  /** The most torque that a motor joint uses. At 0 the body swings freely. */
  maxTorque?: number;
  /** Whether the two bodies still collide. */
  collide?: boolean;
  /** The lowest and highest angle, travel or length. Angles may span many turns, up to 8,000 radians. */
  limits?: readonly number[];
  /** Drives the joint. */
  motor?: Motor;
  /** Pulls the joint toward its rest. */
  spring?: Spring;
  /** Lets the anchors of a weld part, and pulls them together. */
  linearSpring?: Spring;
  /** Chooses the id. Below 2^31. */
  key?: number;
  /** Unique among the world's joints. */
  name?: string;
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
}

export type Outline =
  /** A disc about the origin. */
  | { circle: number }
  /** A rectangle about the origin. */
  | { box: Vector }
  /** A simple polygon, convex or not, in either winding. */
  | { polygon: Vector[] }
  /** A rod with round ends. */
  | { capsule: Vector[]; radius: number }
  /** A line without mass that collides on both sides. */
  | { segment: Vector[] }
  /** Joined lines without mass. They collide on the right of the direction of travel, with y up. */
  | { chain: Vector[]; loop: boolean };

/** A shape's fields, as read back. */
export interface ShapeProperties {
  /** Where the outline's origin is on the body. */
  offset: Vector;
  /** Turns the outline about its own origin. */
  angle: number;
  /** Mass per square unit. Default 1. */
  density: number;
  /** Two shapes use the geometric mean of theirs. Default 0.6. */
  friction: number;
  /** The speed after a bounce over the speed before: above 1 for a bumper. Two shapes use the larger of theirs. */
  restitution: number;
  /** The shape reports overlaps and pushes nothing. */
  sensor: boolean;
  /** Bits that say what the shape is. Two shapes meet only if each one's category has a bit of the other's mask. Default 1. */
  category: number;
  /** The categories that it meets. Default all 32 bits. */
  mask: number;
  /** Shapes of one negative group never meet, and of one positive group always, whatever their categories and masks. 0 is no group. */
  group: number;
  /** Makes a one-way platform: the direction, on the body, in which its solid face points. */
  oneWay?: Vector;
  /** Opposes rolling with a torque of this, times the radius, times the normal force. Two shapes use the larger of theirs. */
  rollingResistance: number;
  /** Makes a conveyor. With y up the surface runs clockwise, so a positive speed carries what lies on top toward +x. */
  surfaceSpeed: number;
  /** Rounds a box or a polygon by growing it this much on every side. Beside `capsule`, the key is half of the capsule's thickness instead. */
  radius: number;
}

/** A world's settings, as read back. */
export interface WorldProperties {
  /** Steps per second, from 10 to 240. Default 60. */
  tickRate: number;
  /** Units per second squared. */
  gravity: Vector;
  /** Scales every tolerance and limit, such as 40 for a world in pixels. From 1/64 to 1,024. Default 1. */
  unitsPerMeter: number;
  /** Whether bodies at rest fall asleep. Default true. */
  sleep: boolean;
  /** Substeps in a tick, from 1 to 64. More cost more, and hold heavy loads and long chains better. Default: the fewest that make 240 a second. */
  substeps?: number;
  /** The stiffness of contacts. It counts as at most an eighth of the substeps in a second. Default 30. */
  contactHertz: number;
  /** Slower hits do not bounce. In units per second, and may be 0. Default 1 m/s. */
  bounceThreshold?: number;
}

/** New values for some of a world's settings. Null takes one away. */
export interface WorldChanges {
  /** Units per second squared. */
  gravity?: VectorLike;
  /** Whether bodies at rest fall asleep. Default true. */
  sleep?: boolean;
  /** Substeps in a tick, from 1 to 64. More cost more, and hold heavy loads and long chains better. Default: the fewest that make 240 a second. */
  substeps?: number | null;
  /** The stiffness of contacts. It counts as at most an eighth of the substeps in a second. Default 30. */
  contactHertz?: number;
  /** Slower hits do not bounce. In units per second, and may be 0. Default 1 m/s. */
  bounceThreshold?: number | null;
}

/** A body's settings, as read back. */
export interface BodyProperties {
  /** Speed decays as `exp(-damping * seconds)`. */
  linearDamping: number;
  /** Spin decays as `exp(-damping * seconds)`. */
  angularDamping: number;
  /** Multiplies gravity. Default 1. */
  gravityScale: number;
  /** The body does not turn. */
  fixedRotation: boolean;
  /** When fast, the body is swept against moving bodies as well as static ones. */
  bullet: boolean;
  /** Replaces the mass of its shapes, and scales the inertia with it. Above zero. */
  mass?: number;
  /** Its centre of mass does not move along the world's x axis. */
  lockX: boolean;
  /** Its centre of mass does not move along the world's y axis. */
  lockY: boolean;
  /** Whether it may fall asleep. One that may not keeps its island awake. Default true. */
  canSleep: boolean;
}

/** New values for some of a body's settings. Null takes one away. */
export interface BodyChanges {
  /** Speed decays as `exp(-damping * seconds)`. */
  linearDamping?: number;
  /** Spin decays as `exp(-damping * seconds)`. */
  angularDamping?: number;
  /** Multiplies gravity. Default 1. */
  gravityScale?: number;
  /** The body does not turn. */
  fixedRotation?: boolean;
  /** When fast, the body is swept against moving bodies as well as static ones. */
  bullet?: boolean;
  /** Replaces the mass of its shapes, and scales the inertia with it. Above zero. */
  mass?: number | null;
  /** Its centre of mass does not move along the world's x axis. */
  lockX?: boolean;
  /** Its centre of mass does not move along the world's y axis. */
  lockY?: boolean;
  /** Whether it may fall asleep. One that may not keeps its island awake. Default true. */
  canSleep?: boolean;
}

/** A joint's settings, as read back. */
export interface JointProperties {
  /** The lowest and highest angle, travel or length. Angles may span many turns, up to 8,000 radians. */
  limits?: [number, number];
  /** Drives the joint. */
  motor?: Required<Motor>;
  /** Pulls the joint toward its rest. */
  spring?: Required<Spring>;
  /** Lets the anchors of a weld part, and pulls them together. */
  linearSpring?: Required<Spring>;
}

/** New values for some of a joint's settings. Null takes one away. */
export interface JointChanges {
  /** The lowest and highest angle, travel or length. Angles may span many turns, up to 8,000 radians. */
  limits?: readonly number[] | null;
  /** Drives the joint. */
  motor?: Motor | null;
  /** Pulls the joint toward its rest. */
  spring?: Spring | null;
  /** Lets the anchors of a weld part, and pulls them together. */
  linearSpring?: Spring | null;
}

/** New values for some fields of a shape. Null takes one away. */
export interface ShapeChanges {
  /** Where the outline's origin is on the body. */
  offset?: VectorLike;
  /** Turns the outline about its own origin. */
  angle?: number;
  /** Mass per square unit. Default 1. */
  density?: number;
  /** Two shapes use the geometric mean of theirs. Default 0.6. */
  friction?: number;
  /** The speed after a bounce over the speed before: above 1 for a bumper. Two shapes use the larger of theirs. */
  restitution?: number;
  /** The shape reports overlaps and pushes nothing. */
  sensor?: boolean;
  /** Bits that say what the shape is. Two shapes meet only if each one's category has a bit of the other's mask. Default 1. */
  category?: number;
  /** The categories that it meets. Default all 32 bits. */
  mask?: number;
  /** Shapes of one negative group never meet, and of one positive group always, whatever their categories and masks. 0 is no group. */
  group?: number;
  /** Makes a one-way platform: the direction, on the body, in which its solid face points. */
  oneWay?: VectorLike | null;
  /** Opposes rolling with a torque of this, times the radius, times the normal force. Two shapes use the larger of theirs. */
  rollingResistance?: number;
  /** Makes a conveyor. With y up the surface runs clockwise, so a positive speed carries what lies on top toward +x. */
  surfaceSpeed?: number;
  /** Rounds a box or a polygon by growing it this much on every side. Beside `capsule`, the key is half of the capsule's thickness instead. */
  radius?: number;
}

export interface Explosion {
  /** Its centre, in the world. */
  position: VectorLike;
  /** Shapes this near get the whole push. */
  radius: number;
  /** The push fades to nothing over this distance beyond the radius. */
  falloff?: number;
  /** The impulse on each unit of the width that a shape turns to the blast. A negative one pulls. */
  impulsePerLength: number;
  /** It reaches only shapes whose category has one of these bits. Default all 32. */
  mask?: number;
}

export interface Spring {
  /** Oscillations per second. */
  hertz: number;
  /** The damping ratio: 1 settles without overshoot. Default 0.7. */
  damping?: number;
}

export interface Motor {
  /** Units or radians per second. */
  speed?: number;
  /** The most force or torque that it uses. */
  max: number;
}
