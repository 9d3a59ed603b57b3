// Ordinary JavaScript inside a room's rules.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { deterministic, Room, World } from 'isostep';
import { run } from './fixtures.js';

const captured = { sin: Math.sin, random: Math.random };
const UNARY = 'sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 cbrt'.split(' ');
const BINARY = ['atan2', 'pow', 'hypot'];
const exactly = (calculate) => deterministic(() => 0, calculate);

/** What a function returns in each of a room's four kinds of function. */
function inEachRule(call) {
  const results = [];
  const note = () => void results.push(call());
  const setup = (_, room) => (note(), room.collections.dots.add({ x: 0, y: 0 }));
  const room = new Room({ seed: 3, bodies: { dots: () => (note(), {}) }, setup, tick: note, afterStep: note });
  run(room, 1).collections.dots.add({ x: 0, y: 0 });
  return results;
}

test('Math.random draws from the world in every function of a room, and nowhere else', () => {
  for (const random of [() => Math.random(), captured.random]) {
    const world = new World({ seed: 3 });
    assert.deepEqual(inEachRule(random), Array.from({ length: 5 }, () => world.random()));
  }
  const room = run(new Room({ bodies: {}, tick() {} }), 1);
  const before = room.checksum();
  assert.notEqual(Math.random(), Math.random());
  assert.equal(room.checksum(), before);
});

test('each room inside another has its own generator, and a throw ends only its own rules', () => {
  const inner = new Room({ seed: 2, bodies: {}, tick: ({ state }) => ((state.roll = Math.random()), assert.fail('inner')) });
  const tick = ({ state }) => {
    assert.throws(() => inner.step(), /inner/);
    assert.throws(() => Date.now(), /differs between machines/);
    state.roll = Math.random();
    assert.fail('outer');
  };
  const outer = new Room({ seed: 1, bodies: {}, tick });
  assert.throws(() => outer.step(), /outer/);
  assert.deepEqual([outer.state.roll, inner.state.roll], [1, 2].map((seed) => new World({ seed }).random()));
  assert.ok(Date.now() > 0);
});

test("the rules ignore what a page has put in Math, and the page keeps it", (t) => {
  const [expected] = inEachRule(() => [Math.sin(1), Math.random()]);
  t.mock.method(Math, 'sin', () => 7);
  t.mock.method(Math, 'random', () => 7);
  assert.deepEqual(inEachRule(() => [Math.sin(1), Math.random()])[0], expected);
  assert.deepEqual([Math.sin(1), Math.random()], [7, 7]);
});

const dice = new World({ seed: 1 });
const SAMPLES = Array.from({ length: 2000 }, (_, at) => (dice.random() - 0.3) * [1, 2.5, 40, 1e6, 1e-6][at % 5]);
const results = (name) => SAMPLES.map((value, at) => Math[name](value, SAMPLES[(5 * at) % 2000] * 9));

test("Math is within rounding of the engine's own in the rules, and has the same special cases", () => {
  const special = [0, -0, 1, -1, NaN, Infinity, -Infinity, undefined, null, '1'];
  const isClose = (a, b) => Object.is(a, b) || (a !== 0 && Number.isFinite(a) && Math.abs(a - b) <= 2 * Number.EPSILON * Math.abs(a));
  for (const name of [...UNARY, ...BINARY]) {
    const all = () => [...results(name), ...special.flatMap((a) => special.map((b) => Math[name](a, b)))];
    const [native, exact] = [all(), exactly(all)];
    native.forEach((value, at) => assert.ok(isClose(value, exact[at]), `${name}, case ${at}: ${value} vs ${exact[at]}`));
  }
  const whole = () => [Math.hypot(), Math.hypot(-2), Math.hypot(3, 4, 12), Math.pow(10, 15), Math.log10(1000), Math.log2(8), Math.cbrt(27)];
  assert.deepEqual(exactly(whole), [0, 2, 13, 1e15, 3, 3, 3]);
});

test('its bits never change, since replays depend on them', () => {
  const text = exactly(() => [...UNARY, ...BINARY].map(results).join());
  assert.equal(createHash('sha256').update(text).digest('hex'), 'eea5bebc5e452beb980523d8cee1a7eb3dded56d2ad6f8081e99d5cb0f14dbf3');
  assert.deepEqual(exactly(() => SAMPLES.map(captured.sin)), exactly(() => results('sin')));
});

test('a clock, the locale or secure randomness throws in the rules, and says what to do', () => {
  const reads = {
    'world.tick': [() => Date.now(), () => new Date(), () => Date(), () => performance.now(), () => process.hrtime.bigint(), () => process.uptime()],
    UTC: [() => new Date(0).getHours(), () => `${new Date(0)}`, () => new Date(2020, 1), () => Date.parse('1 May 2020'), () => new Date('2020-05-01T10:00')],
    'format text': [() => 'a'.localeCompare('b'), () => [1234].toLocaleString(), () => 'i'.toLocaleUpperCase(), () => new Intl.Collator()],
    'Math.random': [() => crypto.randomUUID(), () => crypto.getRandomValues(new Uint8Array(1))],
  };
  if (globalThis.navigator?.language) reads['format text'].push(() => navigator.language);
  for (const [advice, all] of Object.entries(reads)) {
    for (const read of all) {
      inEachRule(() => assert.throws(read, new RegExp(`differs between machines.*${advice}`), String(read)));
      read();
    }
  }
  const outside = new Date(0);
  const dates = () => [new Date(86_400_000).toISOString(), new Date('1970-01-02').getUTCDate(), Date.UTC(1970, 0, 2), outside instanceof Date];
  assert.deepEqual(exactly(dates), dates());
});
