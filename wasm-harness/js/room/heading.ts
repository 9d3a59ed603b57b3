// The one place where a 2D angle and an entity's `qz` and `qw` are converted.
//
// They are the z and w of a unit quaternion that turns about the z axis, as 3D renderers take it:
//
//     qz = sin(angle / 2)      qw = cos(angle / 2)      angle = 2 atan2(qz, qw)

import { finite } from '../internal/check.js';
import { atan2, cos, sin } from '../math.js';

export interface Heading {
  qz: number;
  qw: number;
}

/** The heading of an angle in radians. */
export function angleTo2d(angle: number): Heading {
  if (Math.abs(finite(angle, 'the angle')) > Math.PI) return { qz: sin(angle / 2), qw: cos(angle / 2) };
  return { qz: halfSine(angle), qw: halfCosine(angle) };
}

// The engine's `sin` and `cos` cost more than a body's whole step. They are within 2^-39 of the truth before they
// round to 2^-32, so a Taylor series rounds to the same value unless it is that near a tie, and only then are they
// called. The series uses + and * alone, which are the same in every JavaScript engine.

const ONE = 2 ** 32;
const TIE = 0.5 - 2 ** -7;

/** Half of an angle's size, rounded as the engine rounds it. */
function half(angle: number): number {
  return Math.floor(Math.abs(angle) * (ONE / 2) + 0.5) / ONE;
}

/** `sin(angle / 2)`, for an angle from -pi to pi. */
export function halfSine(angle: number): number {
  const x = half(angle);
  const s = x * x;
  const tail = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800 - s * (1 / 1307674368000 - s * (1 / 355687428096000))));
  const exact = ONE * x * (1 - s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * tail))));
  const rounded = Math.floor(exact + 0.5);
  if (Math.abs(exact - rounded) > TIE) return sin(angle / 2);
  return (angle < 0 ? 0 - rounded : rounded) / ONE;
}

/** `cos(angle / 2)`, for an angle from -pi to pi. */
export function halfCosine(angle: number): number {
  const x = half(angle);
  const s = x * x;
  const tail = 1 / 479001600 - s * (1 / 87178291200 - s * (1 / 20922789888000 - s * (1 / 6402373705728000)));
  const exact = ONE * (1 - s * (1 / 2 - s * (1 / 24 - s * (1 / 720 - s * (1 / 40320 - s * (1 / 3628800 - s * tail))))));
  const rounded = Math.floor(exact + 0.5);
  return Math.abs(exact - rounded) > TIE ? cos(angle / 2) : rounded / ONE;
}

/** The angle of a heading, from -pi to pi. A quaternion and its negative give the same angle. */
export function angleFrom2d(qz: number, qw: number): number {
  const sign = (finite(qw, 'qw') || finite(qz, 'qz')) < 0 ? -1 : 1;
  return 2 * atan2(sign * finite(qz, 'qz'), sign * qw);
}
