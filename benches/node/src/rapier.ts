// Rapier's deterministic build, with its default settings and its own snapshots.

import type * as R from '@dimforge/rapier2d-deterministic-compat';

import { type Calls, place } from './calls.js';
import type { Body, Contestant, Edit, Point, Setup, Shape } from './contestant.js';

type Rapier = typeof R;

const vector = ([x, y]: Point) => ({ x, y });

function outline({ ColliderDesc }: Rapier, shape: Shape) {
  const [x, y] = shape.offset ?? [0, 0];
  if ('circle' in shape) return ColliderDesc.ball(shape.circle).setTranslation(x, y);
  if ('box' in shape) return ColliderDesc.cuboid(shape.box[0] / 2, shape.box[1] / 2).setTranslation(x, y);
  const [[x0, y0], [x1, y1]] = shape.capsule;
  return ColliderDesc.capsule(Math.hypot(x1 - x0, y1 - y0) / 2, shape.radius)
    .setTranslation(x + (x0 + x1) / 2, y + (y0 + y1) / 2)
    .setRotation(Math.atan2(x0 - x1, y1 - y0));
}

function spawn(rapier: Rapier, world: R.World, def: Body, canSleep: boolean) {
  const kinds = { dynamic: 'dynamic', static: 'fixed', kinematic: 'kinematicVelocityBased' } as const;
  const desc = rapier.RigidBodyDesc[kinds[def.type ?? 'dynamic']]()
    .setTranslation(...def.position)
    .setLinvel(...(def.velocity ?? [0, 0]))
    .setAngvel(def.angularVelocity ?? 0)
    .setCanSleep(canSleep);
  const body = world.createRigidBody(def.fixedRotation ? desc.lockRotations() : desc);
  for (const shape of def.shapes) {
    const collider = outline(rapier, shape).setDensity(shape.density ?? 1).setFriction(shape.friction);
    // In these scenes the minimum equals the geometric mean that the other engines take.
    world.createCollider(collider.setFrictionCombineRule(rapier.CoefficientCombineRule.Min), body);
  }
  return body.handle;
}

/** What isostep's `shapes()` tells of a shape. */
const describe = (collider: R.Collider) => ({
  halfExtents: collider.halfExtents(),
  offset: collider.translationWrtParent(),
  angle: collider.rotationWrtParent(),
  density: collider.density(),
  friction: collider.friction(),
  restitution: collider.restitution(),
  sensor: collider.isSensor(),
  groups: collider.collisionGroups(),
});

function calls({ Ball, ColliderDesc, JointData, Ray, RigidBodyDesc }: Rapier, world: R.World): Calls {
  const [ball, down] = [new Ball(0.3), { x: 0, y: -10 }];
  const crates = world.bodies.getAll().filter((body) => body.isDynamic());
  const crate = (i: number) => crates[i % crates.length];
  const [bodies, joints] = [[] as R.RigidBody[], [] as R.ImpulseJoint[]];
  const found = (query: (note: (collider: R.Collider) => boolean) => void) => {
    const all: unknown[] = [];
    query((collider) => all.push(collider.parent()) > 0);
    return all.length;
  };
  return {
    spawn(i) {
      const { x, y } = place(i, 100);
      const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y));
      world.createCollider(ColliderDesc.cuboid(0.25, 0.25), body);
      return bodies.push(body);
    },
    addJoint: (i) => joints.push(world.createImpulseJoint(JointData.revolute(place(i, 0), place(i, 0)), crate(i), crate(i + 1), true)),
    castRay(i) {
      const ray = new Ray(place(i, 10), down);
      const hit = world.castRayAndGetNormal(ray, 1, true);
      return hit && ray.pointAt(hit.timeOfImpact) && hit.collider.parent();
    },
    castShape: (i) => world.castShape(place(i, 10), 0, down, ball, 0, 1, true)?.collider.parent(),
    overlapShape: (i) => found((note) => world.intersectionsWithShape(place(i, 1.1), 0, ball, note)),
    overlapPoint: (i) => found((note) => world.intersectionsWithPoint(place(i, 1.1), note)),
    position: (i) => crate(i).translation().y,
    shapes: (i) => Array.from({ length: crate(i).numColliders() }, (_, index) => describe(crate(i).collider(index)))[0],
    undo() {
      joints.splice(0).forEach((joint) => world.removeImpulseJoint(joint, true));
      bodies.splice(0).forEach((body) => world.removeRigidBody(body));
    },
  };
}

export async function rapier({ scene, spawns }: Setup): Promise<Contestant<Uint8Array>> {
  const library = await import('@dimforge/rapier2d-deterministic-compat');
  await library.init();
  let world = new library.World(vector(scene.gravity));
  const handles: R.RigidBodyHandle[] = [];
  const body = (slot: number) => world.getRigidBody(handles[slot]);

  function apply(edit: Edit): void {
    if (edit.do === 'spawn') {
      handles[edit.slot] = spawn(library, world, edit.body, scene.sleep);
    } else if (edit.do === 'join') {
      const [[a, anchorA], [b, anchorB]] = edit.ends;
      const data = library.JointData.revolute(vector(anchorA), vector(anchorB));
      const joint = world.createImpulseJoint(data, body(a), body(b), true) as R.UnitImpulseJoint;
      joint.setContactsEnabled(false);
      if (edit.limits) joint.setLimits(...edit.limits);
    } else if (edit.do === 'remove') {
      world.removeRigidBody(body(edit.slot));
    } else if (edit.do === 'gravity') {
      world.gravity = vector(edit.gravity);
    } else {
      throw new Error('Rapier is not set up for this edit');
    }
  }

  spawns.forEach(apply);
  return {
    step: () => world.step(),
    pose: (slot) => [body(slot).translation().x, body(slot).translation().y, body(slot).rotation()],
    apply,
    saves: {
      save: () => world.takeSnapshot(),
      restore(saved) {
        world.free();
        world = library.World.restoreSnapshot(saved);
      },
      bytes: () => world.takeSnapshot(),
    },
    calls: () => calls(library, world),
  };
}
