// A body's outlines as canvas paths. The engine traces them, in core/src/world/debug/figure.rs.

import type { Vector } from '../../../../wasm-harness/js/options.js';

/** SVG path data in the body's own frame, and the box around it. */
export interface FigureData {
  solid: string[];
  sensor: string[];
  lines: string;
  box: [left: number, low: number, right: number, high: number];
}

export interface Figure {
  solid: Path2D[];
  sensor: Path2D[];
  /** Segments, chains, and the marks that show a solid side. */
  lines: Path2D;
  /** The box around the shapes: its centre, and half of its diagonal. */
  center: Vector;
  reach: number;
}

/** Where a point of a frame is, if the frame is at `origin` and turned by `angle`. */
export function place(origin: Vector, angle: number, { x, y }: Vector): Vector {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: origin.x + x * cos - y * sin, y: origin.y + x * sin + y * cos };
}

export function figureOf({ solid, sensor, lines, box: [left, low, right, high] }: FigureData): Figure {
  return {
    solid: solid.map((path) => new Path2D(path)),
    sensor: sensor.map((path) => new Path2D(path)),
    lines: new Path2D(lines),
    center: { x: (left + right) / 2, y: (low + high) / 2 },
    reach: Math.hypot(right - left, high - low) / 2,
  };
}
