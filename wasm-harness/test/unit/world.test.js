import assert from 'node:assert/strict';
import { test } from 'node:test';
import { atan2, cos, POSE_STRIDE, sin, World } from 'isostep';
import { near, pile, RAMP, run } from './fixtures.js';

test('a step applies the inputs of the scene, also after a restore', () => {
  const world = run(World.fromScene(RAMP), 29);
  const saved = world.snapshot();
  assert.equal(world.body('ball').velocity.x, 0);
  const hash = run(world, 1).hash();
  near(world.body('ball').velocity.x, 2 / world.body('ball').mass);
  world.restore(saved);
  assert.equal(run(world, 1).hash(), hash);
});

test('a scene is read from text or bytes, and its faults are placed', () => {
  const hash = World.fromScene(RAMP).hash();
  assert.equal(World.fromScene(`\ufeff${RAMP}`).hash(), hash);
  assert.equal(World.fromScene(Buffer.from(`\ufeff${RAMP}`, 'utf16le')).hash(), hash);
  assert.throws(() => World.fromScene('{\n"gravty": [0, 1]}'), /2:1: .*gravity/);
  assert.throws(() => World.fromScene(JSON.parse(RAMP)), /scene/);
});

test('an input that the world refuses is reported, and does not hold the world up', () => {
  const world = run(World.fromScene(RAMP), 29);
  world.body('ball').remove();
  assert.throws(() => world.step(), /tick 30 went without an input.*ball/);
  assert.equal(run(world, 1).tick, 31);
});

test('option objects make the same world as a scene', () => {
  const world = new World({ gravity: { x: 0, y: -10 } });
  world.spawn({ name: 'ball', position: { x: 0, y: 4 }, shapes: [{ circle: 0.5, restitution: 0.8 }] });
  world.spawn({ name: 'ground', type: 'static', position: [0, -1], shapes: [{ box: [40, 2] }] });
  assert.equal(world.hash(), World.fromScene(RAMP).hash());
  assert.deepEqual([world.tickRate, world.settings.unitsPerMeter, world.gravity, world.bodyCount], [60, 1, { x: 0, y: -10 }, 2]);
});

test('all poses come in one typed array', () => {
  const world = run(pile(7), 40);
  const poses = world.poses();
  assert.ok(poses instanceof Float64Array);
  const moving = world.bodies().filter((body) => body.type !== 'static');
  assert.equal(poses.length, 7 * POSE_STRIDE);
  assert.deepEqual(
    [...poses],
    moving.flatMap(({ id, position, angle }) => [id, position.x, position.y, angle]),
  );
});

test('each edit of a body reads back', () => {
  const world = new World();
  const body = world.spawn({ shapes: [{ box: [2, 1] }], userData: 2n ** 64n - 1n });
  assert.deepEqual([body.mass, body.userData], [2, 2n ** 64n - 1n]);
  body.setPose([3, 4], Math.PI / 2);
  near(body.worldPoint([1, 0]).y, 5);
  near(body.localPoint([3, 5]).x, 1);
  assert.deepEqual(body.centerOfMass, { x: 3, y: 4 });
  body.setVelocity([1, 0]);
  body.applyImpulse([0, 4]);
  body.setAngularVelocity(1);
  body.applyAngularImpulse(body.inertia);
  body.applyImpulse([0, body.inertia], [4, 4]);
  near(body.angularVelocity, 3);
  near(body.velocityAt([3, 5]).x, -2);
  body.applyForce([120, 0]);
  body.applyForce([0, 60 * body.inertia], [4, 4]);
  body.applyTorque(60 * body.inertia);
  world.step();
  near(body.velocity.x, 2, 1e-3);
  near(body.angularVelocity, 5, 1e-3);

  body.edit({ linearDamping: 0.5, angularDamping: 0.25, gravityScale: 2, fixedRotation: true, bullet: true });
  body.setType('kinematic');
  body.setUserData(7);
  const { type, linearDamping, settings: { angularDamping, gravityScale, fixedRotation, bullet } } = body;
  assert.deepEqual([type, linearDamping, angularDamping, gravityScale], ['kinematic', 0.5, 0.25, 2]);
  assert.deepEqual([fixedRotation, bullet], [true, true]);
  assert.equal(body.userData, 7n);
});

test('shapes read back as options that make the same body', () => {
  const shapes = [
    {
      circle: 0.1,
      offset: [1, 2],
      density: 3,
      friction: 0.3,
      restitution: 0.2,
      sensor: true,
      category: 1 << 31,
      mask: ~2,
    },
    { box: [1, 2], angle: 0.3, oneWay: [0, 1] },
    {
      polygon: [
        [0, 0],
        [2, 0],
        [1, 0.5],
        [0, 2],
      ],
    },
    {
      capsule: [
        [0, 0],
        [1, 0],
      ],
      radius: 0.25,
    },
    {
      segment: [
        { x: 0, y: 0 },
        { x: 1, y: 1 },
      ],
    },
    {
      chain: [
        [0, 0],
        [1, 0],
        [1, 1],
      ],
      loop: true,
    },
  ];
  const [first, second] = [new World(), new World()];
  const body = first.spawn({ type: 'static', shapes });
  second.spawn({ type: 'static', shapes: [...body.shapes().values()] });
  assert.equal(second.hash(), first.hash());
  body.removeShape(5);
  assert.equal(body.addShape({ circle: 2 }), 6);
  body.setMaterial({ friction: 0.25 }, 6);
  assert.deepEqual([body.shapes().get(6).friction, [...body.shapes().keys()]], [0.25, [0, 1, 2, 3, 4, 6]]);
});

test('events, contacts and sensor overlaps name their bodies', () => {
  const world = pile(0);
  const ball = world.spawn({ position: [0, 2], shapes: [{ circle: 0.5 }] });
  const zone = world.spawn({ type: 'static', shapes: [{ box: [2, 2], sensor: true }] });
  const events = Array.from({ length: 120 }, () => run(world, 1).events()).flat();
  assert.deepEqual(
    events.map(({ type, a, b }) => [type, a, b]),
    [
      ['sensorBegin', zone.id, ball.id],
      ['contactBegin', ball.id, world.body('ground').id],
      ['hit', ball.id, world.body('ground').id],
    ],
  );
  near(events[2].speed, Math.sqrt(30), 0.3);
  const [contact] = ball.contacts();
  assert.deepEqual([contact.other, contact.normal, ball.asleep], [world.body('ground'), { x: 0, y: 1 }, true]);
  assert.ok(ball.sensorOverlaps()[0].sensor === zone && ball.sensorOverlaps()[0].visitor === ball);
  ball.wake();
  assert.equal(ball.asleep, false);
});

test('a joint is driven, read and removed with its body', () => {
  const world = new World();
  const frame = world.spawn({ type: 'static' });
  const wheel = world.spawn({ position: [1, 0], shapes: [{ circle: 1 }] });
  const joint = world.addJoint({ name: 'axle', type: 'revolute', bodyA: frame, bodyB: wheel, anchor: [1, 0] });
  joint.edit({ motor: { speed: 2, max: 1000 }, limits: [-1, 0.5] });
  run(world, 60);
  const { type, bodyB, angle, motor, limits, spring } = joint.state;
  near(angle, 0.5, 0.02);
  assert.deepEqual([type, motor, limits, spring], ['revolute', { speed: 2, max: 1000 }, [-1, 0.5], undefined]);
  assert.ok(bodyB === wheel && world.joint('axle') === joint);
  joint.edit({ motor: null, spring: { hertz: 4, damping: 1 } });
  joint.setRest(-0.25);
  near(run(world, 120).joints()[0].state.angle, -0.25, 0.02);
  wheel.remove();
  assert.throws(() => joint.state, /joint "axle" has been removed/);
});

test('bad input throws a clear error and changes nothing', () => {
  const world = run(pile(3), 10);
  const [hash, body, other] = [world.hash(), world.bodies()[1], pile(1).bodies()[1]];
  const attempts = [
    [() => body.setVelocity({ x: NaN, y: 0 }), /velocity\.x must be a finite number, not NaN/],
    [() => body.applyImpulse([0, Infinity]), /impulse\.y must be a finite number, not Infinity/],
    [() => body.setPose([1, 1], NaN), /angle must be a finite/],
    [() => body.setPose([1e8, 0], 1), /position/],
    [() => body.setPosition([1e300, 0]), /position\.x must be less than/],
    [() => body.setVelocity(3), /velocity must be \{ x, y \} or \[x, y\], not 3/],
    [() => body.setAngle('1'), /angle must be a finite number, not "1"/],
    [() => body.setType('fixed'), /type must be one of/],
    [() => body.removeShape(65536), /index must be a whole number/],
    [() => body.setMaterial({ friction: -1 }), /friction/],
    [() => body.setUserData(-1n), /userData/],
    [() => world.spawn({ shapes: [{ circle: NaN }] }), /body\.shapes\[0\]\.circle must be a finite number/],
    [() => world.spawn({ shapes: [{ circle: 0 }] }), /radius/],
    [() => world.spawn({ postion: [0, 0] }), /postion.*position/],
    [() => world.spawn({ name: 'ground' }), /ground.*already/],
    [() => world.spawn({ id: 'a' }), /name/],
    [() => world.addJoint({ type: 'weld', bodyA: body, bodyB: other, anchor: [0, 0] }), /another world/],
    [() => world.edit({ gravity: [0, -Infinity] }), /gravity\.y/],
    [() => world.restore({}), /must be a Snapshot/],
    [() => world.randomInt(3, 3), /high must be/],
    [() => new World({ tickRate: 5 }), /10 to 240/],
    [() => sin(NaN), /finite/],
  ];
  for (const [attempt, message] of attempts) assert.throws(attempt, message);
  assert.equal(world.hash(), hash);
  assert.equal(run(world, 50).hash(), run(pile(3), 60).hash());
});

test('bodies and joints are found by their keys', () => {
  const world = pile(1);
  const [first, second] = [1, 0].map((key) => world.spawn({ key, shapes: [{ circle: 1 }] }));
  const joint = world.addJoint({ key: 1, type: 'weld', bodyA: first, bodyB: second, anchor: [0, 0] });
  assert.ok(world.body({ key: 1 }) === first && world.body({ key: 0 }) === second && world.joint({ key: 1 }) === joint);
  assert.equal(world.body({ key: 2 }), undefined);
});

test('a freed world says so', () => {
  const world = pile(1);
  const [body, saved] = [world.body('ground'), world.snapshot()];
  world.free();
  world.free();
  assert.throws(() => world.step(), /world has been freed/);
  assert.throws(() => body.position, /world has been freed/);
  assert.equal(World.fromSnapshot(saved).bodyCount, 2);
});

test('random numbers follow the seed and roll back', () => {
  const draw = (world) => [world.random(), ...Array.from({ length: 60 }, () => world.randomInt(-1, 2))];
  const world = new World({ seed: 5 });
  const saved = world.snapshot();
  const drawn = draw(world);
  assert.deepEqual(new Set(drawn.slice(1)), new Set([-1, 0, 1]));
  world.restore(saved);
  assert.deepEqual(draw(world), drawn);
  assert.notDeepEqual(draw(new World({ seed: 6 })), drawn);
});

test('trigonometry is accurate for any size of argument', () => {
  for (let angle = -3.1; angle < 3.1; angle += 0.013) {
    near(sin(angle), Math.sin(angle), 1e-8);
    near(cos(angle + 100), Math.cos(angle + 100), 1e-8);
    for (const size of [1e-200, 1, 1e200]) near(atan2(size * Math.sin(angle), size * Math.cos(angle)), angle, 1e-8);
  }
  assert.deepEqual([sin(0), cos(0), atan2(0, 0)], [0, 1, 0]);
});
