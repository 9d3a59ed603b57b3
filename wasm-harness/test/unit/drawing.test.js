import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawWorld, World } from 'isostep';
import { canvas, near, pile, run } from './fixtures.js';

/** The least and greatest x and y of the lines on a canvas. */
function extent({ context }) {
  const along = (axis) => context.lines.flatMap(({ ends }) => [ends[axis], ends[axis + 2]]);
  return [Math.min(...along(0)), Math.min(...along(1)), Math.max(...along(0)), Math.max(...along(1))].map(Math.round);
}

function oneBox(gravity) {
  const world = new World({ gravity });
  world.spawn({ position: [10, 5], shapes: [{ box: [4, 2] }] });
  return world;
}

test('debugLines gives both ends and a colour for each line', () => {
  const { vertices, colors, bodies } = oneBox().debugLines();
  assert.deepEqual(vertices, Float32Array.of(8, 4, 12, 4, 12, 4, 12, 6, 12, 6, 8, 6, 8, 6, 8, 4));
  assert.deepEqual(colors, new Uint32Array(4).fill(0x3b82f6));
  assert.deepEqual(bodies, new Uint32Array(4).fill(1));
  assert.equal(new World().debugLines().vertices.length, 0);
});

test('each layer can be chosen, and a view leaves out what is outside it', () => {
  const world = run(pile(1), 120);
  world.addJoint({ type: 'revolute', bodyA: world.body('ground'), bodyB: world.body(2), anchor: [0, 3] });
  const count = (options) => world.debugLines(options).colors.length;
  const none = { shapes: false, joints: false };
  assert.deepEqual(['shapes', 'contacts', 'bounds'].map((layer) => count({ ...none, [layer]: true })), [8, 3, 8]);
  assert.ok(count({ shapes: false }) >= 5);
  assert.deepEqual([count(none), count({ view: [[20, -1], [30, 9]] }), count({ view: [[0, 9], [9, 20]] })], [0, 4, 0]);
});

test('drawWorld fits a world to a canvas, and its result holds the picture still', () => {
  const [world, target] = [oneBox([0, -10]), canvas(400, 400)];
  const camera = drawWorld(target, world);
  assert.deepEqual(camera, { center: { x: 10, y: 5 }, scale: 95, yDown: false });
  assert.deepEqual(extent(target), [10, 105, 390, 295]);
  world.body(1).setPosition([10, 6]);
  drawWorld(target.context, world, camera);
  assert.deepEqual(extent(target), [10, 10, 390, 200]);
  assert.deepEqual([target.context.depth, target.context.lines[0].color], [0, '#3b82f6']);
});

test('y points down the canvas if gravity is toward +y', () => {
  const target = canvas(400, 400);
  drawWorld(target, oneBox([0, 10]), { center: [0, 0], scale: 10 });
  assert.deepEqual(extent(target), [280, 240, 320, 260]);
  near(drawWorld(target, oneBox(), { center: [0, 0] }).scale, 190 / 12);
});

test('the caller can choose where a body is drawn, and its colour', () => {
  const [world, target] = [oneBox(), canvas(400, 400)];
  const wall = world.spawn({ type: 'static', shapes: [{ box: [1, 1] }] });
  world.addJoint({ type: 'distance', bodyA: wall, bodyB: world.body(1), anchorA: [0, 0], anchorB: [10, 5] });
  const pose = (body) => (body === wall ? undefined : { x: -5, y: 0, angle: Math.PI / 2 });
  drawWorld(target, world, { center: [0, 0], scale: 10, pose, color: (body) => (body === wall ? undefined : 'red') });
  const { lines } = target.context;
  assert.deepEqual(new Set(lines.map(({ color }) => color)), new Set(['red', '#768190', '#b455e0']));
  assert.deepEqual(extent({ context: { lines: lines.filter(({ color }) => color === 'red') } }), [140, 180, 160, 220]);
  assert.throws(() => drawWorld(target, world, { color: 'red' }), /color must be a function/);
});

test('drawWorld draws every line once, and only clears if asked to', () => {
  const [world, target] = [pile(200), canvas(300, 150)];
  drawWorld(target, world);
  drawWorld(target, world, { clear: false });
  assert.equal(target.context.lines.length, 2 * 4 * 201);
  assert.equal(drawWorld(target, new World()).scale, 1);
  assert.deepEqual(target.context.lines, []);
  assert.throws(() => drawWorld(null, world), /the target must be a canvas or its 2D context/);
  assert.throws(() => drawWorld(target, world, { scale: 0 }), /scale must be above zero/);
});
