import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near, pile, run } from './fixtures.js';

test('a box rests on its rounding, which can change in play', () => {
  const world = pile(0);
  const crate = world.spawn({ position: [0, 2], shapes: [{ box: [2, 1], radius: 0.25 }] });
  run(world, 90);
  near(crate.position.y, 0.75, 0.01);
  near(crate.mass, 2 + 6 * 0.25 + Math.PI * 0.25 ** 2, 0.001);
  crate.setMaterial({ radius: 0.5 });
  run(world, 90);
  near(crate.position.y, 1, 0.01);
  assert.equal(crate.shapes().get(0).radius, 0.5);
  near(world.castShape({ box: [1, 1], radius: 0.5 }, [5, 3], [5, 0]).distance, 2, 0.001);
  assert.throws(() => world.spawn({ shapes: [{ circle: 1, radius: 1 }] }), /rounds only a box or a polygon/);
});

test("a capsule's radius is still its own", () => {
  const capsule = [{ x: -1, y: 0 }, { x: 1, y: 0 }];
  assert.equal(pile(0).spawn({ shapes: [{ capsule, radius: 0.5 }] }).shapes().get(0).radius, 0.5);
});

test('groups override categories and masks, in contacts and in queries', () => {
  const world = pile(0);
  const shelf = world.spawn({ type: 'static', position: [0, 3], shapes: [{ box: [9, 1], mask: 0, group: 4 }] });
  const crate = world.spawn({ position: [0, 4], shapes: [{ box: [1, 1], group: 4 }] });
  const seen = (filter) => world.castRay([3, 9], [3, 2], filter)?.body;
  run(world, 60);
  near(crate.position.y, 4, 0.01);
  assert.equal(seen({ category: 1 }), undefined);
  assert.equal(seen({ category: 1, group: 4 }), shelf);
  shelf.setMaterial({ group: -4 });
  run(world, 90);
  near(crate.position.y, 0.5, 0.01);
  assert.equal(seen({ group: -3 }), shelf);
  assert.equal(seen({ group: -4 }), undefined);
  assert.throws(() => seen({ group: 2 ** 31 }), /group/);
});

test('casts see flush tiles as one floor, and a chain may repeat a point', () => {
  const world = pile(0);
  for (let x = -4.5; x < 5; x++) world.spawn({ type: 'static', position: [x, 9.5], shapes: [{ box: [1, 1] }] });
  assert.deepEqual(world.castRay([1, 11], [-1, 9]).normal, { x: 0, y: 1 });
  assert.equal(world.castShape({ box: [1, 1] }, [-3.5, 10.5], [3, 10.5]), undefined);
  world.spawn({ type: 'static', position: [0, 20], shapes: [{ chain: [[4, 0], [2, 0], [2, 0], [0, 0]] }] });
  near(world.castRay([1, 21], [1, 19]).point.y, 20, 0.001);
});
