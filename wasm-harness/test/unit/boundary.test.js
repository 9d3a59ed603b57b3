// What crosses to the engine and back.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'isostep';
import { pile } from './fixtures.js';

test('the order of the keys of a definition does not matter', () => {
  const shape = { mask: 6, radius: 0.25, friction: 0.5, category: 2, capsule: [[0, 0], [1, 0]], group: -1 };
  const body = { bullet: true, position: [1, 2], name: 'rod', type: 'kinematic' };
  const reversed = (object) => Object.fromEntries(Object.entries(object).reverse());
  const [one, other] = [new World(), new World()];
  const rod = one.spawn({ ...body, shapes: [shape] });
  other.spawn(reversed({ ...body, shapes: [reversed(shape)] }));
  assert.equal(other.hash(), one.hash());
  const { mask, category, group, radius, friction } = rod.shapes().get(0);
  assert.deepEqual([mask, category, group, radius, friction], [6, 2, -1, 0.25, 0.5]);
});

test('reads are copies, and stay right as the memory grows', () => {
  const world = pile(1);
  const box = world.bodies()[1];
  const read = () => [box.position, box.motion, box.shapes(), world.castRay([0, 9], [0, -9]).point];
  const before = read();
  const kept = structuredClone(before);
  const shapes = Array.from({ length: 20_000 }, (_, at) => ({ box: [1, 1], offset: [at % 200, Math.floor(at / 200)] }));
  const terrain = world.spawn({ type: 'static', position: [500, 0], shapes });
  assert.deepEqual(terrain.shapes().get(19_999).offset, { x: 199, y: 99 });
  assert.deepEqual([before, read()], [kept, kept]);
});

test('every read of a body that is gone throws, and works again after a restore', () => {
  const world = pile(1);
  const [box, saved] = [world.bodies()[1], world.snapshot()];
  const late = world.spawn({});
  box.remove();
  const reads = [(body) => body.position, (body) => body.angle, (body) => body.shapes(), (body) => body.contacts()];
  reads.forEach((read) => assert.throws(() => read(box), /has been removed/));
  world.restore(saved);
  assert.equal(world.spawn({}).id, late.id);
  assert.deepEqual(box.position, { x: 0, y: 1 });
  // Twice, since the first read finds out that the handle is stale.
  [...reads, ...reads].forEach((read) => assert.throws(() => read(late), /is stale/));
});

test('a panic arrives with its message and line, costs only its own world, and can happen again', () => {
  const other = pile(3);
  const inner = Object.getOwnPropertySymbols(World.prototype)[0];
  for (let round = 0; round < 2; round++) {
    const world = pile(1);
    const saved = world.snapshot();
    // The package never sends this: a definition has no 99th field.
    const panic = () => world[inner].use((raw) => raw.spawn([99]));
    assert.throws(panic, /isostep panicked at .*declared\.rs:\d+:\d+: index out of bounds/);
    assert.throws(() => world.step(), /this world was discarded when isostep panicked/);
    assert.equal(World.fromSnapshot(saved).bodyCount, 2);
    other.step();
  }
});
