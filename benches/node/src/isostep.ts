// isostep, through its npm package.

import type { Body, Snapshot, World } from 'isostep';

import { type Calls, place } from './calls.js';
import type { Contestant, Edit, Setup } from './contestant.js';

function apply(world: World, bodies: Body[], edit: Edit): unknown {
  switch (edit.do) {
    case 'spawn': {
      const { type, position, velocity, angularVelocity, fixedRotation, shapes } = edit.body;
      return (bodies[edit.slot] = world.spawn({ type, position, velocity, angularVelocity, fixedRotation, shapes }));
    }
    case 'join': {
      const [bodyA, bodyB] = edit.ends.map(([slot]) => bodies[slot]);
      return world.addJoint({ type: 'revolute', bodyA, bodyB, anchor: edit.anchor, limits: edit.limits ?? undefined });
    }
    case 'remove':
      return bodies[edit.slot].remove();
    case 'removeShape':
      return bodies[edit.slot].removeShape(edit.shape);
    case 'velocity':
      return bodies[edit.slot].setVelocity(edit.velocity);
    case 'gravity':
      return world.edit({ gravity: edit.gravity });
  }
}

function calls(world: World, crates: Body[]): Calls {
  const ball = { circle: 0.3 };
  const made: { remove(): void }[] = [];
  const crate = (i: number) => crates[i % crates.length];
  return {
    spawn: (i) => made.push(world.spawn({ position: place(i, 100), shapes: [{ box: [0.5, 0.5] }] })),
    addJoint: (i) => made.push(world.addJoint({ type: 'revolute', bodyA: crate(i), bodyB: crate(i + 1), anchor: place(i, 0) })),
    castRay: (i) => world.castRay(place(i, 10), place(i, 0))?.body,
    castShape: (i) => world.castShape(ball, place(i, 10), place(i, 0))?.body,
    overlapShape: (i) => world.overlapShape(ball, place(i, 1.1)).length,
    overlapPoint: (i) => world.overlapPoint(place(i, 1.1)).length,
    position: (i) => crate(i).position.y,
    shapes: (i) => crate(i).shapes().get(0),
    undo: () => made.splice(0).forEach((each) => each.remove()),
  };
}

export async function isostep({ scene }: Setup): Promise<Contestant<Snapshot>> {
  const { init, World } = await import('isostep');
  await init();
  const world = World.fromScene(JSON.stringify(scene));
  const bodies = scene.bodies.map(({ id }) => world.body(id)!);
  return {
    step: () => world.step(),
    pose: (slot) => [bodies[slot].position.x, bodies[slot].position.y, bodies[slot].angle],
    apply: (edit) => apply(world, bodies, edit),
    checksum: () => world.checksum(),
    castRay: (from, to) => world.castRay(from, to) !== undefined,
    awakeBodies: () => bodies.filter((body) => body.exists && body.type !== 'static' && !body.asleep).length,
    saves: {
      save(old) {
        if (old) world.saveInto(old);
        return old ?? world.snapshot();
      },
      restore: (saved) => world.restore(saved),
      delta: (from, to) => to.deltaFrom(from),
      bytes: () => world.snapshot().toBytes(),
    },
    calls: () => calls(world, bodies.filter((body) => body.type === 'dynamic')),
  };
}
