import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { angleFrom2d, angleTo2d, cos, Room, sin } from 'isostep';
import { near, run } from './fixtures.js';
import { furnished, trace, warehouse } from './rooms.js';

test('add places an entity, and each step writes its motion', () => {
  const room = new Room(warehouse);
  const crate = room.collections.crates.add({ x: 2, y: 9, vx: 3, wz: 1, ...angleTo2d(0.5) });
  const body = room.body('crates', crate.id);
  assert.deepEqual([body.position, room.entityOf(body)], [{ x: 2, y: 9 }, { collection: 'crates', entity: crate }]);
  run(room, 30);
  assert.deepEqual(Object.keys(crate), ['id', 'x', 'y', 'vx', 'vy', 'wz', 'qz', 'qw']);
  for (const [field, value] of Object.entries({ x: 5, y: 4, vx: 3, vy: -10, wz: 1 })) near(crate[field], value, 0.05);
  near(angleFrom2d(crate.qz, crate.qw), 1.5, 1e-3);
  assert.equal(room.body('crates', 'nobody'), undefined);
  assert.throws(() => room.body('crate', '1'), /no collection "crate"/);
});

test('headings and angles convert both ways', () => {
  for (let angle = -3.14; angle < 3.15; angle += 0.02) {
    const { qz, qw } = angleTo2d(angle);
    near(qz, Math.sin(angle / 2), 1e-8);
    near(angleFrom2d(qz, qw), angle, 1e-8);
    near(angleFrom2d(-qz, -qw), angle, 1e-8);
  }
  near(angleFrom2d(1, 0), Math.PI, 1e-8);
});

test('joints come and go with either of their entities', () => {
  for (const [collection, id] of [['lamps', '1'], ['hooks', 'beam']]) {
    const room = run(furnished(), 20);
    const lamp = room.collections.lamps.get('1');
    near(Math.hypot(lamp.x + 8, lamp.y - 6), 2, 0.02);
    assert.ok(room.collections[collection].remove(id));
    assert.deepEqual([room.world.joints(), room.collections[collection].size], [[], 0]);
  }
});

test('an entity goes with its body', () => {
  const room = furnished();
  room.body('crates', '5').remove();
  assert.deepEqual([room.collections.crates.get('5'), run(room, 1).collections.crates.size], [undefined, 4]);
});

test('an add that fails leaves the room as it was', () => {
  const room = furnished();
  assert.ok(run(room, 1).world.events().length > 0);
  const before = room.sleep();
  const { crates, hooks, lamps } = room.collections;
  assert.throws(() => lamps.add({ x: 0, y: 0, hook: 'none' }), /leads to "hooks\/none"/);
  assert.throws(() => crates.add({ x: NaN, y: 0 }), /x of the new entity in crates must be a finite number/);
  assert.throws(() => crates.add({ x: 0, y: 0, side: 0 }), /must be/);
  assert.throws(() => crates.add({ x: 0, y: 0, tags: new Set() }), /crates\.6\.tags is Set/);
  assert.throws(() => hooks.add({ id: 'beam', x: 0, y: 0 }), /already has an entity "beam"/);
  assert.deepEqual(room.sleep(), before);
});

test('a room wakes in another process bit-exactly', () => {
  const room = run(furnished(), 100);
  room.body('lamps', '1').applyImpulse([0.1, 0]);
  const script = `
    import { readFileSync } from 'node:fs';
    import { init, Room } from 'isostep';
    import { trace, warehouse } from './rooms.js';
    await init();
    console.log(JSON.stringify(trace(Room.wake(warehouse, readFileSync(0)), 150)));`;
  const options = { input: room.sleep(), cwd: import.meta.dirname };
  const there = JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], options));
  assert.deepEqual(there, trace(room, 150));
});

test('a resting stack wakes without a jolt or a new contact', () => {
  const room = Room.wake(warehouse, run(furnished(), 100).sleep());
  const top = room.collections.crates.get('5');
  const height = top.y;
  assert.ok(Object.is(room.state.sign, -0));
  room.step();
  near(top.y, height, 1e-5);
  near(top.vy, 0, 1e-3);
  assert.deepEqual(room.world.events().filter(({ a }) => room.world.body(a).position.x < 5), []);
});

test('a tick sees the events of the step before, after a sleep or a rollback too', () => {
  const listening = { ...warehouse, tick: (room) => room.state.log.push(...room.world.events()) };
  const room = new Room(listening);
  room.collections.crates.add({ x: 0, y: 1, vy: -5 });
  while (!room.world.events().some(({ type }) => type === 'hit')) room.step();
  const [bytes, snapshot, text] = [room.sleep(), room.world.snapshot(), room.serialize()];
  const future = trace(room, 3);
  assert.deepEqual(trace(Room.wake(listening, bytes), 3), future);
  room.world.restore(snapshot);
  room.deserialize(text);
  assert.deepEqual(trace(room, 3), future);
});

test('a rollback keeps the objects of entities that live on', () => {
  const room = run(furnished(), 30);
  const [lamp, snapshot, text] = [room.collections.lamps.get('1'), room.world.snapshot(), room.serialize()];
  const future = trace(room, 20);
  lamp.mood = 'added later';
  room.collections.crates.remove('1');
  room.world.restore(snapshot);
  room.deserialize(text);
  assert.equal(room.collections.lamps.get('1'), lamp);
  assert.deepEqual(trace(room, 20), future);
});

test('a heading is the sine and cosine of the engine, to the last bit', () => {
  const angles = [0, -0, 2 ** -32, -(2 ** -33), Math.PI, -Math.PI, Math.PI / 2, 4, -100];
  for (let step = -100_000; step <= 100_000; step++) angles.push(step * 3.14159e-5);
  for (const angle of angles) {
    const { qz, qw } = angleTo2d(angle);
    assert.ok(Object.is(qz, sin(angle / 2)) && Object.is(qw, cos(angle / 2)), String(angle));
  }
});

test('add takes an angle and an angular velocity, unless it is given the fields that they stand for', () => {
  const room = new Room(warehouse);
  const turning = (fields) => {
    const { angle, angularVelocity } = room.body('crates', room.collections.crates.add({ x: 0, y: 9, ...fields }).id);
    return [angle, angularVelocity].map((value) => Number(value.toFixed(4)));
  };
  assert.deepEqual(turning({ angle: 0.5, angularVelocity: 2 }), [0.5, 2]);
  assert.deepEqual(turning({ angle: 0.5, angularVelocity: 2, ...angleTo2d(1), wz: 3 }), [1, 3]);
  assert.deepEqual(turning({ angle: 'north' }), [0, 0]);
  const first = room.collections.crates.get('1');
  near(angleFrom2d(first.qz, first.qw), 0.5);
  near(first.angle, 0.5);
  assert.equal(room.collections.crates.get('3').angle, 'north');
});

test("a body's and a joint's key can be read", () => {
  const { world } = new Room(warehouse);
  const [bodyA, bodyB] = [world.spawn({ key: 0 }), world.spawn({})];
  const joint = world.addJoint({ type: 'weld', bodyA, bodyB, anchor: [0, 0], key: 2 ** 31 - 1 });
  assert.deepEqual([bodyA.key, bodyB.key, joint.key], [0, undefined, 2 ** 31 - 1]);
});

test("a write to an entity's motion or id is refused, in a collection of any size and through any reference", () => {
  const room = new Room({ bodies: { posts: () => ({ type: 'static', shapes: [{ circle: 0.1 }] }) } });
  const last = Array.from({ length: 600 }, (_, x) => room.collections.posts.add({ x, y: 0 })).at(-1);
  const before = run(room, 1).sleep();
  for (const post of [last, Room.wake({ bodies: { posts: () => ({}) } }, before).collections.posts.get('600')]) {
    for (const key of ['x', 'y', 'vx', 'vy', 'wz', 'qz', 'qw', 'angle', 'angularVelocity']) {
      assert.throws(() => (post[key] = -1), new RegExp(`posts\\.600\\.${key} is read-only: call room\\.body\\("posts", id\\)\\.set`));
    }
    assert.throws(() => (post.id = 'other'), /id is read-only/);
    assert.throws(() => delete post.x, TypeError);
    assert.equal(Object.assign(post, { ...post }).x, 599);
  }
  assert.deepEqual(room.sleep(), before);
});

test('an entity is copied, sent and shown as a plain object', () => {
  const crate = new Room(warehouse).collections.crates.add({ x: 1, y: 2, label: 'a' });
  const plain = { id: '1', x: 1, y: 2, vx: 0, vy: 0, wz: 0, qz: 0, qw: 1, label: 'a' };
  for (const copy of [crate, { ...crate }, structuredClone(crate), JSON.parse(JSON.stringify(crate))]) assert.deepEqual(copy, plain);
  assert.equal(inspect(crate), inspect(plain));
});

test("an entity's angle and angular velocity follow its body, after a wake too", () => {
  const definition = { bodies: { discs: () => ({ shapes: [{ circle: 1 }] }) } };
  const room = new Room(definition);
  room.collections.discs.add({ x: 0, y: 0, angle: 0.5, angularVelocity: 1 });
  room.collections.discs.add({ x: 9, y: 0, wz: 1.5 });
  for (const each of [run(room, 60), Room.wake(definition, room.sleep())]) {
    const turning = [...each.collections.discs].flatMap(({ angle, angularVelocity }) => [angle, angularVelocity]);
    [1.5, 1, 1.5, 1.5].forEach((value, at) => near(turning[at], value, 0.01));
  }
});

test('a save in which `angle` is a field of the game keeps it', () => {
  const room = furnished();
  const [saved, crate] = [room.snapshot(), room.collections.crates.get('1')];
  room.deserialize(room.serialize().replace('{"id":"1",', '{"id":"1","angle":7,'));
  crate.angle++;
  assert.equal(Room.wake(warehouse, room.sleep()).collections.crates.get('1').angle, 8);
  room.restore(saved);
  assert.equal(crate.angle, 0);
});

test('an id may have any length, and any characters', () => {
  const ids = ['n'.repeat(250), 'n'.repeat(256), '😀'.repeat(64), `${'n'.repeat(255)}m`, 'n'.repeat(5000), '__proto__', 'a/b', '\0', ''];
  const room = new Room(warehouse);
  for (const [x, id] of ids.entries()) room.collections.hooks.add({ id, x, y: 9 });
  room.collections.lamps.add({ x: 2, y: 9, hook: ids[1], travelled: 0 });
  const woken = Room.wake(warehouse, run(room, 2).sleep());
  assert.deepEqual(ids.map((id) => woken.body('hooks', id).position.x), [...ids.keys()]);
});

test('tick is given the commands of its step, or none', () => {
  const seen = [];
  const room = new Room({ bodies: {}, tick: (_, input, commands) => seen.push([input, commands]) });
  room.step(1);
  room.step(2, [{ player: 'ann', value: 'buy' }]);
  assert.deepEqual(seen, [[1, []], [2, [{ player: 'ann', value: 'buy' }]]]);
});

test("a throw in tick loses neither that step nor its events", () => {
  const room = new Room({
    state: { goals: 0 },
    bodies: {},
    setup(world) {
      world.spawn({ type: 'static', position: [3, 0], shapes: [{ box: [1, 4], sensor: true }] });
      world.spawn({ velocity: [5, 0], shapes: [{ circle: 0.2 }] });
    },
    tick: () => assert.fail('a bug in the rules'),
    afterStep: ({ world, state }) => (state.goals += world.events().filter(({ type }) => type === 'sensorBegin').length),
  });
  for (let tick = 0; tick < 60; tick++) assert.throws(() => room.step(), /a bug in the rules/);
  assert.deepEqual([room.world.tick, room.state.goals], [60, 1]);
});

test("a character's entity has its speed while it runs, after a wake, and none once it stops", () => {
  const definition = {
    ...warehouse,
    bodies: { players: () => ({ type: 'kinematic', shapes: [{ box: [0.8, 1.6] }] }) },
    tick: (room, speed) => speed === undefined || room.body('players', 'a').moveCharacter([speed, -1]),
    afterStep: undefined,
  };
  for (const stop of [0, undefined]) {
    const room = new Room(definition);
    const player = room.collections.players.add({ id: 'a', x: 0, y: 0.81 });
    for (let tick = 0; tick < 10; tick++) room.step(6);
    near(player.vx, 6, 0.01);
    assert.deepEqual(Room.wake(definition, room.sleep()).collections.players.get('a'), player);
    room.step(stop);
    assert.equal(player.vx, 0);
  }
});
