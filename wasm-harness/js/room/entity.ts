import type { BodyOptions, JointSettings } from '../options.js';
import type { Heading } from './heading.js';

/** The fields that a room reads from an entity's body. To change them, edit the body. */
export interface Kinematics extends Heading {
  x: number;
  y: number;
  vx: number;
  vy: number;
  /** Angular velocity, in radians a second. */
  wz: number;
}

/** A plain object with a body: its `Fields`, which are the game's, and its motion. */
export type Entity<Fields = object> = Fields & Readonly<Kinematics & Omit<Required<Turning>, keyof Fields>> & { readonly id: string };

/** What `add` takes. Without an `id` the room numbers the entity. */
export type NewEntity<Fields = object> = Fields & Partial<Kinematics> & { id?: string; x: number; y: number };

/** What `add` also takes, in place of `qz` and `qw` and of `wz`. An entity has them too, but not among its keys. */
export interface Turning {
  /** In radians. */
  angle?: number;
  angularVelocity?: number;
}

/** A joint from an entity's body, as body B, to `to`, as body A. It goes when either does. */
export interface EntityJoint extends JointSettings {
  /** Another entity, or the name of a body that `setup` made. */
  to: { collection: string; id: string } | string;
}

/** An entity's body. Its name, pose and velocity come from the entity. */
export interface EntityBody
  extends Omit<BodyOptions, 'name' | 'position' | 'angle' | 'velocity' | 'angularVelocity'> {
  joints?: readonly EntityJoint[];
}
