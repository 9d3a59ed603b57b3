import type { Body } from '../body.js';
import type { BodyOptions, JointKind } from '../options.js';
import { angleTo2d, type Heading } from './heading.js';

/** The fields that a room writes from an entity's body. To change them, edit the body. */
export interface Kinematics extends Heading {
  x: number;
  y: number;
  vx: number;
  vy: number;
  /** Angular velocity, in radians a second. */
  wz: number;
}

/** A plain object with a body: its `Fields`, which are the game's, and its motion. */
export type Entity<Fields = object> = Fields & Readonly<Kinematics> & { readonly id: string };

/** What `add` takes. Without an `id` the room numbers the entity. */
export type NewEntity<Fields = object> = Fields & Partial<Kinematics> & { id?: string; x: number; y: number };

/** A joint from an entity's body, as body B, to `to`, as body A. It goes when either does. */
export type EntityJoint = JointKind & {
  /** Another entity, or the name of a body that `setup` made. */
  to: { collection: string; id: string } | string;
};

/** An entity's body. Its name, pose and velocity come from the entity. */
export interface EntityBody
  extends Omit<BodyOptions, 'name' | 'position' | 'angle' | 'velocity' | 'angularVelocity'> {
  joints?: EntityJoint[];
}

export const AT_REST: Kinematics = { x: 0, y: 0, vx: 0, vy: 0, wz: 0, qz: 0, qw: 1 };

/** The game's own fields, and the id. */
export function ownFields(entity: object): object {
  const { x, y, vx, vy, wz, qz, qw, ...own } = entity as Kinematics;
  return own;
}

/** An entity and its body. */
export class Member<Fields> {
  #angle = NaN;
  #heading: Heading = AT_REST;

  constructor(
    readonly entity: Entity<Fields>,
    public body: Body,
  ) {}

  /** Copies the body's motion into the entity. */
  refresh(): void {
    const { x, y, angle, vx, vy, angularVelocity } = this.body.motion;
    if (angle !== this.#angle) [this.#angle, this.#heading] = [angle, angleTo2d(angle)];
    Object.assign(this.entity, { x, y, vx, vy, wz: angularVelocity, qz: this.#heading.qz, qw: this.#heading.qw });
  }
}
