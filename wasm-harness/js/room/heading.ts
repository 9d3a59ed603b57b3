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
  finite(angle, 'the angle');
  return { qz: sin(angle / 2), qw: cos(angle / 2) };
}

/** The angle of a heading, from -pi to pi. A quaternion and its negative give the same angle. */
export function angleFrom2d(qz: number, qw: number): number {
  const sign = (finite(qw, 'qw') || finite(qz, 'qz')) < 0 ? -1 : 1;
  return 2 * atan2(sign * finite(qz, 'qz'), sign * qw);
}
