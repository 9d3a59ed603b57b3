// Generated from the declarations in core/src by core/tests/generated. Do not edit.

import type { BodyType, BodyOptions, ShapeOptions, WorldChanges, BodyChanges, JointChanges, ShapeChanges, Explosion, Spring, Motor, VectorLike } from '../options.js';

/** One edit, as an input of a scene has it. */
export type WorldEdit =
  /** Adds a body. Give it a name or a key, to find it afterwards. */
  | { spawn: BodyOptions }
  /** Sets gravity. */
  | { gravity: VectorLike }
  /** Allows or forbids sleep. */
  | { sleep: boolean }
  /** Puts the random generator where a new world with this seed has it. */
  | { seed: number | bigint }
  /** Changes some of the world's settings. */
  | { editWorld: WorldChanges }
  /** Pushes what is near a point away from it. */
  | { explode: Explosion };

/** One edit, as an input of a scene has it. */
export type BodyEdit =
  /** Removes the body and its joints. */
  | { remove: true }
  /** Wakes the body. */
  | { wake: true }
  /** Teleports the body. */
  | { position: VectorLike }
  /** Sets the angle. */
  | { angle: number }
  /** Sets the velocity. */
  | { velocity: VectorLike }
  /** Sets the spin. */
  | { angularVelocity: number }
  /** Strikes the body. */
  | { impulse: VectorLike; point?: VectorLike | null }
  /** Changes the angular momentum. */
  | { angularImpulse: number }
  /** Pushes the body throughout the step. */
  | { force: VectorLike; point?: VectorLike | null }
  /** Turns the body throughout the step. */
  | { torque: number }
  /** Changes what moves the body. */
  | { type: BodyType }
  /** Sets the gravity scale. */
  | { gravityScale: number }
  /** Forbids or allows turning. */
  | { fixedRotation: boolean }
  /** Sets whether the body is a bullet. */
  | { bullet: boolean }
  /** Sets the game's own number. */
  | { userData: number | bigint }
  /** Adds a shape. */
  | { addShape: ShapeOptions }
  /** Removes the shape with this index. */
  | { removeShape: number }
  /** Replaces a shape. */
  | { setShape: ShapeOptions; shape?: number }
  /** Sets a shape's friction. */
  | { friction: number; shape?: number }
  /** Sets a shape's restitution. */
  | { restitution: number; shape?: number }
  /** Sets a shape's density. */
  | { density: number; shape?: number }
  /** Sets what a shape meets. */
  | { filter: Filter; shape?: number }
  /** Changes some of the body's settings. */
  | { editBody: BodyChanges }
  /** Changes some fields of a shape. */
  | { editShape: ShapeChanges; shape?: number }
  /** Moves a kinematic body as a character. */
  | { move: MoveDef };

/** One edit, as an input of a scene has it. */
export type JointEdit =
  /** Removes the joint. */
  | { removeJoint: true }
  /** Sets or removes the motor. */
  | { motor: Motor | null }
  /** Sets or removes the limits. */
  | { limits: readonly number[] | null }
  /** Sets or removes the spring. */
  | { spring: Spring | null }
  /** Sets the length, travel or angle of rest. */
  | { rest: number }
  /** Moves body A's anchor: a motor joint's target. */
  | { target: VectorLike }
  /** Changes some of the joint's settings. */
  | { editJoint: JointChanges };

export interface MoveDef {
  /** Per second, relative to the ground. Gravity is not added to it. */
  velocity: VectorLike;
  /** Away from the ground. By default against gravity; without gravity no direction is up. */
  up?: VectorLike;
  /** The steepest ground, in radians. Default 50 degrees. */
  maxSlope?: number;
  /** The tallest ledge that it walks up. Default 0.3 m. */
  stepHeight?: number;
  /** The deepest drop that it walks down without leaving the ground. Default 0.3 m. */
  snapDistance?: number;
  /** Ignores one-way platforms. */
  dropThrough?: boolean;
  /** Above 0 it pushes dynamic bodies, and weighs on those that it stands on. */
  mass?: number;
}

export interface Filter {
  /** Bits that say what the shape is. Two shapes meet only if each one's category has a bit of the other's mask. Default 1. */
  category?: number;
  /** The categories that it meets. Default all 32 bits. */
  mask?: number;
  /** Shapes of one negative group never meet, and of one positive group always, whatever their categories and masks. 0 is no group. */
  group?: number;
}
