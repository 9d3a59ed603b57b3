// Vector helpers for game logic, with the same results everywhere. Sums and products need none: `+ - * /` are exact.

import { vectorAnswer } from './internal/answer.js';
import { between, fixed, vector } from './internal/check.js';
import { wasm } from './internal/module.js';
import { hypot } from './math.js';
import type { Vector, VectorLike } from './options.js';

const parts = (of: VectorLike) => vector(of, 'the vector');

export function distance(from: VectorLike, to: VectorLike): number {
  const [[fromX, fromY], [toX, toY]] = [vector(from, 'from'), vector(to, 'to')];
  return hypot(toX - fromX, toY - fromY);
}

/** The vector of length 1 in the same direction. Zero stays zero. */
export function normalize(of: VectorLike): Vector {
  return vectorAnswer(wasm().normalize(...parts(of)));
}

/** The vector of this length in the same direction, or the opposite one for a negative length. Zero stays zero. */
export function withLength(of: VectorLike, length: number): Vector {
  return vectorAnswer(wasm().withLength(...parts(of), fixed(length, 'length')));
}

/** The same vector, shortened to `max` if it is longer. */
export function clampLength(of: VectorLike, max: number): Vector {
  return vectorAnswer(wasm().clampLength(...parts(of), between(max, 'max', 0)));
}

/** Moves straight toward `target` by at most `step`, and stops on it. */
export function moveTowards(from: VectorLike, target: VectorLike, step: number): Vector {
  return vectorAnswer(wasm().moveTowards(...parts(from), ...vector(target, 'target'), between(step, 'step', 0)));
}

/** The vector turned counter-clockwise, with y up. */
export function rotate(of: VectorLike, radians: number): Vector {
  return vectorAnswer(wasm().rotate(...parts(of), fixed(radians, 'the angle')));
}

/** The vector of length 1 at this angle from the x axis. */
export function fromAngle(radians: number): Vector {
  return rotate([1, 0], radians);
}

/** The angle to turn `from` by to point along `to`, from -pi to pi. It is 0 if either is zero. */
export function angleTo(from: VectorLike, to: VectorLike): number {
  return wasm().angleTo(...parts(from), ...vector(to, 'to'));
}

/** The part of a vector that lies along `direction`, which may have any length. */
export function projectOnto(of: VectorLike, direction: VectorLike): Vector {
  return vectorAnswer(wasm().projectOnto(...parts(of), ...vector(direction, 'direction')));
}

/** The vector as it bounces off a surface with this normal, which may have any length. */
export function reflect(of: VectorLike, normal: VectorLike): Vector {
  return vectorAnswer(wasm().reflect(...parts(of), ...vector(normal, 'normal')));
}
