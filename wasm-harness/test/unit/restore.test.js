import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Snapshot, World } from 'isostep';
import { pile, run } from './fixtures.js';

const ball = (options) => ({ shapes: [{ circle: 1, friction: 0.5 }], ...options });

for (const [how, carry] of [
  ['in memory', (saved) => saved],
  ['through bytes', (saved) => Snapshot.fromBytes(saved.toBytes())],
]) {
  test(`save, spawn B, remove A, change a friction, restore ${how}`, () => {
    const world = new World();
    const [a, c] = [world.spawn(ball()), world.spawn(ball({ position: [5, 0] }))];
    const saved = carry(world.snapshot());
    const b = world.spawn(ball());
    a.remove();
    c.setMaterial({ friction: 0.25 });
    assert.throws(() => a.position, /has been removed/);

    world.restore(saved);
    a.setVelocity([1, 0]);
    assert.deepEqual(a.velocity, { x: 1, y: 0 });
    assert.equal(c.shapes().get(0).friction, 0.5);
    const heir = world.spawn(ball());
    assert.equal(heir.id, b.id);
    assert.throws(() => b.setVelocity([9, 9]), /body #3 is stale/);
    assert.deepEqual([b.exists, heir.velocity, world.body(b.id) === heir], [false, { x: 0, y: 0 }, true]);
  });
}

test('a handle never comes to mean a body of another timeline', () => {
  const world = new World();
  const start = world.snapshot();
  const first = world.spawn(ball());
  const withFirst = world.snapshot();
  world.restore(start);
  const second = world.spawn(ball());
  world.restore(withFirst);
  assert.deepEqual([first.exists, second.exists], [false, false]);
  const again = world.body(first.id);
  world.restore(withFirst);
  assert.ok(again.exists);
});

test('names tell bodies apart in a snapshot from another world', () => {
  const [here, there] = [new World(), new World()];
  const handles = ['shared', 'mine'].map((name) => here.spawn(ball({ name })));
  for (const name of ['shared', 'theirs']) there.spawn(ball({ name }));
  here.restore(there.snapshot());
  assert.deepEqual(
    handles.map((body) => body.exists),
    [true, false],
  );
});

test('deltas are exact, and refuse another base', () => {
  const world = pile(10);
  const [wrong, base, next] = [1, 2, 3].map(() => run(world, 20).snapshot());
  const delta = next.deltaFrom(base);
  assert.ok(delta.length < next.toBytes().length);
  assert.deepEqual(base.applyDelta(delta).toBytes(), next.toBytes());
  assert.deepEqual([next.hash(), next.checksum(), next.tick], [world.hash(), world.checksum(), 60]);
  assert.throws(() => wrong.applyDelta(delta), { name: 'ReadError', code: 'mismatch', message: /another snapshot/ });
  assert.throws(() => Snapshot.fromBytes(next.toBytes().subarray(0, 50)), { code: 'damaged', message: /^not a/ });
  assert.match(base.diff(next).join('\n'), /position/);
});

test('saveInto reuses a snapshot, and a freed one says so', () => {
  const world = pile(3);
  const slot = world.snapshot();
  run(world, 5).saveInto(slot);
  assert.deepEqual([slot.tick, slot.hash()], [5, world.hash()]);
  slot.free();
  assert.throws(() => world.restore(slot), /snapshot has been freed/);
});
