import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'isostep';
import { near, pile, run } from './fixtures.js';

test('hinge limits hold at half a turn and beyond', () => {
  for (const limit of [Math.PI, 5, 9]) {
    const world = new World();
    const [bodyA, bodyB] = [world.spawn({ type: 'static' }), world.spawn({ shapes: [{ box: [2, 0.2] }] })];
    const drive = { limits: [-limit, limit], motor: { speed: 1, max: 5 } };
    const hinge = world.addJoint({ type: 'revolute', bodyA, bodyB, anchor: [0, 0], ...drive });
    let turned = 0;
    for (let tick = 0; tick < 600; tick++) turned += run(world, 1).body(bodyB.id).angularVelocity / 60;
    near(turned, limit, 0.1);
    near(hinge.state.angle, limit, 0.01);
  }
});

test('a weld sags on its linear spring, which can be edited', () => {
  const world = pile(0);
  const bodyB = world.spawn({ position: [0, 5], shapes: [{ box: [1, 1] }] });
  const linearSpring = { hertz: 1, damping: 1 };
  const weld = world.addJoint({ type: 'weld', bodyA: world.body('ground'), bodyB, anchor: [0, 5], linearSpring });
  run(world, 180);
  near(bodyB.position.y, 5 - 10 / (2 * Math.PI) ** 2, 0.01);
  assert.deepEqual(weld.settings.linearSpring, linearSpring);
  weld.edit({ linearSpring: null });
  run(world, 60);
  near(bodyB.position.y, 5, 0.01);
});

test('a filter joint needs no anchor, and lets its bodies pass', () => {
  const world = pile(1);
  const [bodyA, bodyB] = run(world, 120).bodies();
  const filter = world.addJoint({ type: 'filter', bodyA, bodyB });
  run(world, 60);
  assert.deepEqual([filter.state.type, bodyB.position.y < -3], ['filter', true]);
  assert.throws(() => filter.setLimits([0, 1]), /a filter joint takes no limits/);
});
