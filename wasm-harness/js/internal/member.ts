import type { Body } from '../body.js';
import type { Entity, Kinematics } from '../room/entity.js';
import { angleTo2d, type Heading } from '../room/heading.js';

export const AT_REST: Kinematics = { x: 0, y: 0, vx: 0, vy: 0, wz: 0, qz: 0, qw: 1 };
export const MOTION_KEYS = Object.keys(AT_REST);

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
