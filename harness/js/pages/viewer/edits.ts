// What the pointer does to a body.

import type { Body, Vector, World } from '../../../../wasm-harness/js/api.js';

/** Something that the user does to a body. */
export type Action = (body: Body) => void;

/** A pulled point heads for the pointer at this many times its distance each second, up to so many metres a second. */
const [PULL_RATE, FASTEST_PULL] = [12, 40];
/** The share of its spin that a held body keeps on each tick, so that it hangs calmly. */
const SPIN_KEPT = 0.9;

/** Teleports a body so that a point of it is at the target. */
export function move(held: Vector, target: Vector): Action {
  return (body) => {
    const [{ x, y }, point] = [body.position, body.worldPoint(held)];
    body.setPosition([x + target.x - point.x, y + target.y - point.y]);
  };
}

/** Gives a point of a dynamic body the impulse that takes it toward the target. Another body is moved. */
export function pull(held: Vector, target: Vector): Action {
  return (body) => {
    const { world } = body;
    if (body.type !== 'dynamic') return move(held, target)(body);
    body.setAngularVelocity(body.angularVelocity * SPIN_KEPT);
    const [point, center] = [body.worldPoint(held), body.centerOfMass];
    const [dx, dy, now] = [target.x - point.x, target.y - point.y, body.velocityAt(point)];
    const rate = Math.min(PULL_RATE, world.tickRate / 2, (FASTEST_PULL * world.settings.unitsPerMeter) / Math.hypot(dx, dy));
    const [wantX, wantY] = [rate * dx - now.x, rate * dy - now.y];
    // The point's effective mass, as in a mouse joint.
    const [rx, ry, linear] = [point.x - center.x, point.y - center.y, 1 / body.mass];
    const angular = body.settings.fixedRotation || body.inertia === 0 ? 0 : 1 / body.inertia;
    const [xx, xy, yy] = [linear + angular * ry * ry, -angular * rx * ry, linear + angular * rx * rx];
    const determinant = xx * yy - xy * xy;
    body.applyImpulse([(yy * wantX - xy * wantY) / determinant, (xx * wantY - xy * wantX) / determinant], point);
  };
}

/** The body at a point, or within `slack` of it. What can move is preferred, and then what is exactly there. */
export function bodyAt(world: World, point: Vector, slack: number): Body | undefined {
  try {
    const corner = (way: number) => [point.x + way * slack, point.y + way * slack];
    const filter = { sensors: true };
    const found = [...world.overlapPoint(point, filter).reverse(), ...world.overlapBox(corner(-1), corner(1), filter)];
    return (found.find(({ body }) => body.type !== 'static') ?? found[0])?.body;
  } catch {
    // The point is outside the world.
    return undefined;
  }
}
