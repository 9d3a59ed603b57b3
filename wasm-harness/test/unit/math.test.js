import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as isostep from 'isostep';
import { near } from './fixtures.js';

const STEP = 2 ** -32;

test('each function of numbers is within a step of its namesake', () => {
  for (const value of [1 / 64, 0.375, 0.75]) {
    for (const name of ['asin', 'acos', 'exp']) near(isostep[name](value), Math[name](value), STEP);
    for (const name of ['pow', 'hypot']) near(isostep[name](value, -2.5), Math[name](value, -2.5), STEP);
    near(isostep.tan(value), Math.tan(value), 2 * STEP);
    near(isostep.ln(value), Math.log(value), STEP);
  }
  assert.deepEqual([isostep.pow(-10, 9), isostep.acos(1.01), isostep.exp(-99)], [-1e9, 0, 0]);
});

test('a result that does not exist or does not fit is an error', () => {
  const { clampLength, exp, hypot, ln, pow } = isostep;
  assert.throws(() => exp(22), /the result of exp must be less than/);
  assert.throws(() => pow(0, -1), /the result of pow must be less than/);
  assert.throws(() => pow(-2, 33), /the result of pow must be less than/);
  assert.throws(() => hypot(2e9, 2e9), /the result of hypot must be less than/);
  assert.throws(() => pow(-8, 1 / 3), /negative base must be a whole number/);
  for (const value of [0, -1, 1e-12]) assert.throws(() => ln(value), /at least 2\^-32/);
  assert.throws(() => clampLength([1, 1], -1), /max must be a number from 0/);
});

test('the vector helpers take either form of vector', () => {
  for (const [name, input, [x, y]] of [
    ['normalize', [[0, -7]], [0, -1]],
    ['withLength', [{ x: 3, y: 4 }, 10], [6, 8]],
    ['clampLength', [[30, 40], 10], [6, 8]],
    ['clampLength', [[3, 4], 10], [3, 4]],
    ['moveTowards', [[1, 1], { x: 7, y: 9 }, 5], [4, 5]],
    ['rotate', [[2, 1], Math.PI / 2], [-1, 2]],
    ['fromAngle', [Math.PI], [-1, 0]],
    ['projectOnto', [[2, 3], [0, 9]], [0, 3]],
    ['reflect', [[2, -3], [0, 9]], [2, 3]],
  ]) {
    assert.deepEqual(isostep[name](...input), { x, y }, name);
  }
  assert.equal(isostep.distance([1, 1], { x: 4, y: 5 }), 5);
  near(isostep.angleTo([0, 2], [3, 0]), -Math.PI / 2, STEP);
});
