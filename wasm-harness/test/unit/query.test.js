import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'isostep';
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

function row(count) {
  const world = new World();
  return [world, Array.from({ length: count }, (_, i) => world.spawn({ position: [count - i, 0], shapes: [{ circle: 0.25 }] }))];
}

test('a nearest search asks about each shape once, nearest first, until enough have passed', () => {
  const [world, bodies] = row(200);
  assert.deepEqual(world.nearest([0, 0], 5), { body: bodies[199], shape: 0, point: { x: 0.75, y: 0 }, distance: 0.75 });
  assert.equal(world.nearest([0, 0], 0.5), undefined);
  const asked = [];
  const accept = (body) => asked.push(body.position.x) % 50 === 0;
  assert.deepEqual(world.kNearest([0, 0], 500, 2, { accept }).map((hit) => hit.distance), [49.75, 99.75]);
  assert.deepEqual(asked, Array.from({ length: 100 }, (_, i) => i + 1));
  assert.equal(world.nearest([0, 0], 500, { accept: () => false }), undefined);
  assert.equal(world.kNearest([0, 0], 500, 1000, { ignore: bodies[0] }).length, 199);
  assert.throws(() => world.nearest([0, 0], -1), /distance is -1/);
});

test('a visitor goes in order of id, and may query and remove', () => {
  const [world, bodies] = row(200);
  const seen = [];
  world.forEachInCircle([0, 0], 500, (body) => {
    let left = 0;
    world.forEachInBox([0, -1], [500, 1], () => left++);
    assert.equal(left, 200 - seen.length);
    seen.push(body.id);
    bodies[bodies.indexOf(body) + 1].remove();
  });
  assert.deepEqual(seen, bodies.filter((_, i) => i % 2 === 0).map((body) => body.id));
});
