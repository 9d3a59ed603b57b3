import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Snapshot } from 'isostep';
import { pile, run } from './fixtures.js';

function recorded(options) {
  const world = pile(3);
  world.spawn({ name: 'ball', position: [-5, 3], shapes: [{ circle: 1 }] });
  world.startRecording(options);
  return world;
}

const PLAYS = { 'a draw': (world) => world.random(), 'an edit': (world) => world.body('ball').applyImpulse([1, 0]) };
const CARRIES = { 'in memory': (saved) => saved, 'through bytes': (saved) => Snapshot.fromBytes(saved.toBytes()) };

for (const [what, play] of Object.entries(PLAYS)) {
  for (const [how, carry] of Object.entries(CARRIES)) {
    test(`a restore ${how} after ${what} keeps the recording`, () => {
      const [straight, world] = [run(recorded(), 100), run(recorded(), 100)];
      [straight, world].forEach(play);
      const saved = carry(world.snapshot());
      world.restore(saved);
      assert.deepEqual(world.recording(), straight.recording());
      play(run(world, 3));
      world.restore(saved);
      assert.deepEqual(run(world, 5).recording(), run(straight, 5).recording());
    });
  }
}

test('a window bounds a recording', () => {
  const [whole, windowed] = [run(recorded(), 4000), run(recorded({ window: 100 }), 2000)];
  const size = windowed.recording().length;
  assert.ok(Math.abs(run(windowed, 2000).recording().length - size) < size / 20);
  assert.ok(whole.recording().length > 4 * size);
  assert.throws(() => whole.startRecording({ window: -1 }), /window must be a whole number/);
  assert.throws(() => whole.startRecording({ windows: 1 }), /has no option "windows"/);
});

test('data is attached as JSON, and bytes as they are', () => {
  const [first, second] = [run(recorded(), 1), run(recorded(), 1)];
  first.attach('game', { score: [1, 2] });
  assert.notDeepEqual(first.recording(), second.recording());
  second.attach('game', new TextEncoder().encode('{"score":[1,2]}'));
  assert.deepEqual(first.recording(), second.recording());
  assert.throws(() => first.attach('game', { score: NaN }), /game\.score is NaN/);
});
