import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'isostep';
import { near, pile, run } from './fixtures.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const energy = (bodies) =>
  bodies.reduce(
    (sum, { mass, velocity, inertia, angularVelocity }) =>
      sum + mass * (velocity.x ** 2 + velocity.y ** 2) + inertia * angularVelocity ** 2,
    0,
  );

/** The share of its energy that a room of 25 elastic bodies has, every ten seconds for three minutes. */
function gas(outline, options) {
  const world = new World(options);
  const corners = [[-5, -5], [-5, 5], [5, 5], [5, -5]];
  world.spawn({ type: 'static', shapes: [{ chain: corners, loop: true, friction: 0 }] });
  const bodies = times(25, (i) =>
    world.spawn({
      position: [(i % 5) * 1.5 - 3, Math.floor(i / 5) * 1.5 - 3],
      velocity: [((i * 7) % 11) - 5, ((i * 5) % 9) - 4],
      shapes: [{ ...outline, restitution: 1, friction: 0 }],
    }),
  );
  const start = energy(bodies);
  return times(18, () => {
    run(world, 600);
    return energy(bodies) / start;
  });
}

test('elastic boxes gain no energy, and without a threshold balls lose none', () => {
  for (const share of gas({ box: [0.6, 0.6] })) assert.ok(share <= 1.001, `the share is ${share}`);
  for (const share of gas({ circle: 0.3 }, { bounceThreshold: 0 })) near(share, 1, 0.005);
});

test('rolling resistance and a conveyor act, and can be edited in play', () => {
  const world = pile(0);
  const ball = world.spawn({
    position: [0, 0.5],
    velocity: [4, 0],
    angularVelocity: -8,
    shapes: [{ circle: 0.5, rollingResistance: 0.1 }],
  });
  run(world, 180);
  near(ball.velocity.x, 2, 0.05);
  world.body('ground').setMaterial({ surfaceSpeed: -3, rollingResistance: 0.5 });
  run(world, 240);
  near(ball.velocity.x, -3, 0.01);
});

test('a stated mass, a locked axis and the solver settings act, and roll back', () => {
  const world = new World({ gravity: [0, -10], substeps: 8, contactHertz: 60 });
  const lift = world.spawn({ mass: 70, lockY: true, canSleep: false, shapes: [{ box: [2, 1] }] });
  lift.applyImpulse([140, 140]);
  const saved = run(world, 60).snapshot();
  near(lift.position.x, 2);
  assert.equal(lift.position.y, 0);

  const expected = run(world, 30).hash();
  lift.edit({ lockY: false, mass: null });
  world.edit({ substeps: 1 });
  run(world, 30);
  near(lift.velocity.y, -5, 0.001);
  near(lift.mass, 2);
  world.restore(saved);
  assert.equal(run(world, 30).hash(), expected);
});

test('a body has the centre of mass that it is given, until that is taken away', () => {
  const body = new World().spawn({ position: [5, 0], centerOfMass: [0.5, -0.25], shapes: [{ box: [2, 1] }] });
  assert.deepEqual([body.centerOfMass, body.settings.centerOfMass], [{ x: 5.5, y: -0.25 }, { x: 0.5, y: -0.25 }]);
  body.edit({ centerOfMass: null });
  assert.deepEqual(body.centerOfMass, { x: 5, y: 0 });
});

test("a hitbox finds a hurtbox, and reads that shape's user data", () => {
  const world = new World();
  const fist = world.spawn({ type: 'kinematic', shapes: [{ circle: 1, sensor: true, seesSensors: true }] });
  const victim = world.spawn({ shapes: [{ circle: 1, sensor: true, userData: 2n ** 64n - 1n }] });
  world.step();
  const [{ visitor, visitorShape }, ...others] = fist.sensorOverlaps();
  assert.deepEqual([visitor.shapes().get(visitorShape).userData, others], [2n ** 64n - 1n, []]);
  victim.setMaterial({ userData: 7 }, 0);
  assert.equal({ ...victim.shapes().get(0) }.userData, 7n);

  const plain = fist.shapes().get(0);
  assert.equal(plain.userData, 0n);
  assert.equal(JSON.parse(JSON.stringify(plain)).circle, 1);
});
