// What the worker needs of an engine, and what it is sent (see ../../src/scene.rs and script.rs).

import type { Point } from '../../../harness/js/engines/adapter.js';
import type { Calls } from './calls.js';

export type { Point };
export type Pose = [x: number, y: number, angle: number];

export type Shape = ({ circle: number } | { box: Point } | { capsule: [Point, Point]; radius: number }) & {
  offset?: Point;
  friction: number;
  density?: number;
};

/** It starts at angle 0. */
export interface Body {
  id: string;
  type?: 'dynamic' | 'static' | 'kinematic';
  position: Point;
  velocity?: Point;
  angularVelocity?: number;
  fixedRotation?: boolean;
  shapes: Shape[];
}

/** A hinge, with its anchor in the world and in the frame of each of its bodies. */
export interface Link {
  ends: [slot: number, anchor: Point][];
  anchor: Point;
  limits: [number, number] | null;
}

/** A slot names a body: its index in the scene, or a later number that its spawn gave it. */
export type Edit =
  | { do: 'spawn'; slot: number; body: Body }
  | ({ do: 'join' } & Link)
  | { do: 'remove'; slot: number }
  | { do: 'removeShape'; slot: number; shape: number }
  | { do: 'velocity'; slot: number; velocity: Point }
  | { do: 'gravity'; gravity: Point };

export interface Setup {
  /** A scene file. */
  scene: { name: string; gravity: Point; sleep: boolean; bodies: Body[] };
  /** The same bodies and its joints, as edits. */
  spawns: Edit[];
}

/** An engine leaves out what it does not have, or is not measured on. */
export interface Contestant<Save = unknown> {
  step(): void;
  pose(slot: number): Pose;
  apply?(edit: Edit): void;
  checksum?(): void;
  /** Whether it hits. */
  castRay?(from: Point, to: Point): boolean;
  awakeBodies?(): number;
  saves?: {
    /** Takes the save that the new one replaces. */
    save(old?: Save): Save;
    restore(saved: Save): void;
    delta?(from: Save, to: Save): void;
    /** What another process could load. */
    bytes(): Uint8Array;
  };
  calls?(): Calls;
}
