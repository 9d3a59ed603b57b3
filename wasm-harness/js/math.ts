// The engine's fixed-point maths, which gives the same results as in Rust, inside a room's rules or not. Arguments are
// rounded to multiples of 2^-32, and results are such multiples. docs/determinism.md has the error bounds.

import { finite, fixed, refuse } from './internal/check.js';
import { wasm } from './internal/module.js';

export function sin(radians: number): number {
  return wasm().fixedSin(fixed(radians, 'the angle'));
}

export function cos(radians: number): number {
  return wasm().fixedCos(fixed(radians, 'the angle'));
}

/** At a right angle it is at most 2^31 in size. */
export function tan(radians: number): number {
  return wasm().fixedTan(fixed(radians, 'the angle'));
}

/** From -pi/2 to pi/2. A sine beyond -1 or 1, as rounding can give, counts as -1 or 1. */
export function asin(sine: number): number {
  return wasm().fixedAsin(fixed(sine, 'the sine'));
}

/** From 0 to pi. A cosine beyond -1 or 1, as rounding can give, counts as -1 or 1. */
export function acos(cosine: number): number {
  return wasm().fixedAcos(fixed(cosine, 'the cosine'));
}

/** The angle of the vector (x, y), from -pi to pi. It is 0 for (0, 0). */
export function atan2(y: number, x: number): number {
  // Only the ratio matters, so any finite vector is scaled to where fixed point is precise.
  const size = Math.max(Math.abs(finite(y, 'y')), Math.abs(finite(x, 'x')));
  return size === 0 ? 0 : wasm().fixedAtan2((y / size) * 2 ** 20, (x / size) * 2 ** 20);
}

/** e to this power. It throws if the result is 2^31 or more. */
export function exp(power: number): number {
  return fixed(wasm().fixedExp(fixed(power, 'the power')), 'the result of exp');
}

/** The natural logarithm. It throws unless `value` is at least 2^-32. */
export function ln(value: number): number {
  if (finite(value, 'the argument of ln') < 2 ** -32) refuse('the argument of ln', 'at least 2^-32', value);
  return wasm().fixedLn(fixed(value, 'the argument of ln'));
}

/** It throws if the result is 2^31 or more in size, or if the base is negative and the exponent is not whole. */
export function pow(base: number, exponent: number): number {
  const result = wasm().fixedPow(fixed(base, 'the base'), fixed(exponent, 'the exponent'));
  if (base < 0 && !Number.isInteger(exponent)) refuse('the exponent of a negative base', 'a whole number', exponent);
  return fixed(result, 'the result of pow');
}

/** The length of the vector (x, y). It throws if that is 2^31 or more. */
export function hypot(x: number, y: number): number {
  return fixed(wasm().fixedHypot(fixed(x, 'x'), fixed(y, 'y')), 'the result of hypot');
}
