export interface Pose {
  x: number;
  y: number;
  /** In radians, from the x axis toward the y axis, and from -pi to pi. */
  angle: number;
}

/** A pose, and its rates of change per second. */
export interface Motion extends Pose {
  vx: number;
  vy: number;
  angularVelocity: number;
}
