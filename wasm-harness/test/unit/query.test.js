import assert from 'node:assert/strict';
import { test } from 'node:test';
import { near, pile } from './fixtures.js';

const names = (found) => found.map(({ body }) => body.name);

function range() {
  const world = pile(0);
  const target = (name, x, shape) =>
    world.spawn({ name, type: 'static', position: [x, 5], shapes: [{ box: [2, 2], ...shape }] });
  target('glass', 3, { sensor: true });
  target('near', 6, { category: 2, mask: 8 });
  target('far', 9, { category: 4, mask: 16 });
  return world;
}

test('casts give the nearest hit or all, through a filter', () => {
  const world = range();
  const line = [[0, 5], { x: 20, y: 5 }];
  const { body, ...hit } = world.castRay(...line);
  assert.equal(body, world.body('near'));
  assert.deepEqual(hit, { shape: 0, point: { x: 5, y: 5 }, normal: { x: -1, y: 0 }, fraction: 0.25, distance: 5 });
  assert.deepEqual(names(world.castRayAll(...line, { sensors: true })), ['glass', 'near', 'far']);
  for (const filter of [{ mask: ~2 }, { category: 16 }, { ignore: body }]) {
    assert.deepEqual(names(world.castShapeAll({ circle: 1 }, ...line, filter)), ['far']);
  }
  near(world.castShape({ circle: 1 }, ...line).distance, 4, 0.01);
  assert.equal(world.castRay([0, 9], [20, 9]), undefined);
  assert.throws(() => world.castRay([0, NaN], [1, 1]), /from\.y must be a finite number/);
  assert.throws(() => world.castRay(...line, { sensor: true }), /no option "sensor"/);
});

test('overlaps by point, box and shape', () => {
  const world = range();
  assert.deepEqual(names(world.overlapPoint([6, 5])), ['near']);
  assert.deepEqual(names(world.overlapBox([20, 6], [0, 4])), ['near', 'far']);
  assert.deepEqual(names(world.overlapShape({ circle: 1 }, [4.5, 5], { sensors: true })), ['glass', 'near']);
});

test('a character lands, and a ledge stops it unless it may step up', () => {
  for (const [stepHeight, x] of [
    [0.1, 2.5],
    [0.6, 6],
  ]) {
    const world = pile(0);
    const ledge = world.spawn({ type: 'static', position: [8, 0.25], shapes: [{ box: [10, 0.5] }] });
    const hero = world.spawn({ type: 'kinematic', position: [0, 2], shapes: [{ box: [1, 2] }] });
    let moved = { velocity: { y: 0 } };
    for (let tick = 0; tick < 120; tick++) {
      moved = hero.moveCharacter([3, moved.velocity.y - 10 / 60], { stepHeight });
      world.step();
    }
    near(hero.position.x, x, 0.1);
    assert.equal(moved.ground.body, x > 3 ? ledge : world.body('ground'));
    assert.equal(
      moved.hits.some(({ body, normal }) => body === ledge && normal.x === -1),
      x < 3,
    );
  }
});
