import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'isostep';
import './fixtures.js';

test('an explosion is that of a scene, and pushes what is in reach', () => {
  const explode = { position: [0, 0], radius: 5, falloff: 1, impulsePerLength: 2 };
  const bodies = [-3, 9].map((x, index) => ({ id: `ball${index}`, position: [x, 0], shapes: [{ box: [1, 1] }] }));
  const [world, scripted] = [[], [{ tick: 1, explode }]].map((inputs) => World.fromScene(JSON.stringify({ bodies, inputs })));
  world.explode(explode);
  assert.deepEqual(world.bodies().map(({ velocity }) => velocity.x), [-2, 0]);
  for (const each of [world, scripted]) each.step();
  assert.equal(world.hash(), scripted.hash());
  assert.throws(() => world.explode({ position: [0, 0], radius: 5 }), /impulsePerLength must be a finite number/);
});
