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
  assert.throws(() => filter.edit({ limits: [0, 1] }), /a filter joint takes no limits/);
});

test('`addJoint` makes the joint that a scene with the same keys does, and refuses what it refuses', () => {
  const bodies = ['a', 'b'].map((id, x) => ({ id, position: [3 * x, 0], shapes: [{ circle: 1 }] }));
  const anchors = [{ anchor: [1, 2] }, { anchorA: [0, 1], anchorB: [3, 1] }, { anchor: [1, 2], anchorB: [3, 1] }];
  const extras = [
    ...[{}, { axis: [3, 4] }, { length: 2.5 }, { rest: 0.25 }, { rest: null }, { collide: true }, { limits: null }],
    ...[{ limits: [0.5, 4] }, { motor: { max: 9 } }, { motor: { speed: 1 } }, { spring: { hertz: 2 } }, { maxTorque: 3 }],
    ...[{ anker: [0, 0] }, { axis: [1] }, { maxForce: 2 }],
  ];
  const hashOf = (make) => {
    try {
      return make().hash();
    } catch {
      return 'refused';
    }
  };
  let accepted = 0;
  for (const type of ['revolute', 'distance', 'prismatic', 'weld', 'wheel', 'motor', 'friction', 'filter', 'hinge']) {
    for (const keys of anchors.flatMap((anchor) => extras.map((extra) => ({ type, ...anchor, ...extra })))) {
      const inScene = hashOf(() => World.fromScene(JSON.stringify({ bodies, joints: [{ id: 'j', bodyA: 'a', bodyB: 'b', ...keys }] })));
      const added = hashOf(() => {
        const world = World.fromScene(JSON.stringify({ bodies }));
        return world.addJoint({ name: 'j', bodyA: world.body('a'), bodyB: world.body('b'), ...keys }).world;
      });
      assert.equal(added, inScene, JSON.stringify(keys));
      accepted += Number(added !== 'refused');
    }
  }
  assert.ok(accepted > 60, `only ${accepted} were accepted`);
});

test('`addJoint` says which key is wrong', () => {
  const world = new World();
  const pair = { bodyA: world.spawn({}), bodyB: world.spawn({ position: [1, 0] }) };
  for (const [keys, message] of [
    [{ type: 'weld' }, /a weld joint needs `anchor`/],
    [{ type: 'distance', anchorA: [0, 0] }, /`anchorA` and `anchorB`/],
    [{ type: 'distance', anchor: [0, 0], rest: 1 }, /takes `length`, not `rest`/],
    [{ type: 'weld', anchor: [0, NaN] }, /joint\.anchor\.y must be a finite number/],
    [{ type: 'weld', anchor: [0, 0], anker: 1 }, /no option "anker"; it has .*anchor, length/],
    [{ type: 'toString', anchor: [0, 0] }, /joint\.type must be one of revolute/],
  ]) {
    assert.throws(() => world.addJoint({ ...pair, ...keys }), message);
  }
  assert.equal(world.joints().length, 0);
});

test('a friction joint slows a body with the force and torque that it is given', () => {
  const world = new World();
  const floor = world.spawn({ type: 'static' });
  const puck = world.spawn({ mass: 2, velocity: [6, 0], angularVelocity: 1, shapes: [{ circle: 0.5 }] });
  const joint = world.addJoint({ type: 'friction', bodyA: floor, bodyB: puck, anchor: [0, 0], maxForce: 6 });
  const run = () => Array.from({ length: 60 }, () => world.step());
  run();
  assert.ok(Math.abs(puck.velocity.x - 3) < 0.01 && Math.abs(joint.state.force.x + 6) < 0.01);
  assert.equal(puck.angularVelocity, 1);
  joint.edit({ maxForce: 0 });
  joint.setMaxTorque(1);
  run();
  assert.ok(Math.abs(puck.velocity.x - 3) < 0.01 && Math.abs(puck.angularVelocity) < 0.001);
});
