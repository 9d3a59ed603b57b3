// Option objects. They have the keys and defaults of a scene file, except that a scene's `id` is `name` here.

import type { Body } from './body.js';
import type { JointSettings } from './generated/types.js';

export type * from './generated/types.js';

export interface Vector {
  x: number;
  y: number;
}

/** Any object with `x` and `y`, or an array of two numbers. */
export type VectorLike = Readonly<Vector> | readonly number[];

/** A name, an id, or the key that a body or joint was made with. */
export type Lookup = string | number | { key: number };

export interface JointOptions extends JointSettings {
  bodyA: Body;
  bodyB: Body;
}
