// Every argument of every call, and every field inside one, is replaced in turn by each kind of bad value.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryBytes, Predictor, Snapshot, World } from 'isostep';
import { stage } from './calls.js';
import { callsWithArguments } from './public-types.js';
import { pile } from './fixtures.js';

const cycle = {};
cycle.shapes = [cycle];
const [removed, foreign] = pile(1).bodies();
removed.remove();
const freed = new World().snapshot();
freed.free();

const NOT_FINITE = [NaN, Infinity, -Infinity];
const BAD = [
  ...NOT_FINITE,
  ...[0, -1, 0.5, 1e-9, 65_536, 2 ** 31 - 1, 1 - 2 ** 31, 2 ** 32 - 1, 2 ** 53 - 1, 1e300, 2n ** 64n],
  ...[undefined, null, true, '1', '\ud800', 'x'.repeat(5000), Symbol('bad'), () => {}, {}, [], [NaN], cycle],
  ...[new Array(2 ** 32 - 1), new Uint8Array(9), Object.create(null), removed, foreign, freed],
];

const isPlain = (value) => Array.isArray(value) || (value && Object.getPrototypeOf(value) === Object.prototype);

/** The path to every value inside `value`. */
function paths(value) {
  if (!isPlain(value)) return [];
  return Object.keys(value).flatMap((key) => [[key], ...paths(value[key]).map((path) => [key, ...path])]);
}

function replaced(value, [key, ...rest], bad) {
  if (key === undefined) return bad;
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: replaced(value[key], rest, bad) });
}

test('the calls that are tried are all that take arguments', () => {
  const tried = stage().calls.map(({ name }) => name);
  const ofCanvas = ['clearRect', 'lineTo', 'moveTo'].map((name) => `DrawingContext#${name}`);
  const expected = [...ofCanvas, 'GameState#deserialize', 'View#entity', 'View#predicted', 'init', 'new ReadError'];
  assert.deepEqual(callsWithArguments().filter((name) => !tried.includes(name)).sort(), expected);
});

for (const [index, { name, options }] of stage().calls.entries()) {
  test(`${name} never traps, and changes nothing when it throws`, () => {
    let scene = stage();
    scene.calls[index].call(...scene.calls[index].options);
    scene = stage();
    for (const path of paths(options)) {
      const wasNumber = typeof path.reduce((value, key) => value[key], options) === 'number';
      for (const [which, bad] of BAD.entries()) {
        const [{ call, options: good }, before, place] = [scene.calls[index], scene.state(), `${path} as BAD[${which}]`];
        try {
          call(...replaced(good, path, bad));
        } catch (error) {
          assert.ok(error instanceof Error && !(error instanceof WebAssembly.RuntimeError), `${place}: ${error}`);
          assert.doesNotMatch(error.stack.split('\n', 2).join(), /rust|Cannot |is not a function|not iterable|Invalid /, place);
          assert.equal(scene.state(), before, place);
          continue;
        }
        assert.ok(!(wasNumber && NOT_FINITE.includes(bad)), `${place} was accepted`);
        scene.goOn();
        scene = stage();
      }
    }
  });
}

test('huge input is refused without a huge allocation', () => {
  const [world, before] = [pile(1), memoryBytes()];
  const wide = Array(60_000).fill({ chain: Array(30_000).fill([0, 0]) });
  assert.throws(() => world.spawn({ shapes: wide }), /more than 1048576 values/);
  assert.throws(() => world.spawn({ name: 'x'.repeat(2 ** 28) }), /longer than/);
  assert.throws(() => Snapshot.fromBytes(new Uint8Array(2 ** 29)), { code: 'damaged', message: /at most 256 MiB/ });
  assert.ok(memoryBytes() - before < 2 ** 20);
  assert.throws(() => World.fromScene(new Uint8Array(2 ** 29).fill(32, 0, 9)), /at most 32 MiB/);
});

test('a step that drives its own predictor is refused, and the game goes on', () => {
  const world = pile(1);
  const predictor = new Predictor({ world, step: (again) => (again ? predictor.predict(false) : world.step()) });
  assert.throws(() => predictor.predict(true), /inside its own/);
  assert.ok(predictor.predict(false));
  assert.equal(world.tick, 1);
});
