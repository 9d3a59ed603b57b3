// Trigonometry for game logic. `Math.sin`, `Math.cos` and `Math.atan2` differ between JavaScript engines in the
// last bit, which is enough to split a game; these do not. Results are multiples of 2^-32.

import { finite, fixed } from './internal/check.js';
import { wasm } from './internal/module.js';

export function sin(radians: number): number {
  return wasm().sine(fixed(radians, 'the angle'));
}

export function cos(radians: number): number {
  return wasm().cosine(fixed(radians, 'the angle'));
}

/** The angle of the vector (x, y), from -pi to pi. It is 0 for (0, 0). */
export function atan2(y: number, x: number): number {
  // Only the ratio matters, so any finite vector is scaled to where fixed point is precise.
  const size = Math.max(Math.abs(finite(y, 'y')), Math.abs(finite(x, 'x')));
  return size === 0 ? 0 : wasm().arctangent((y / size) * 2 ** 20, (x / size) * 2 ** 20);
}
