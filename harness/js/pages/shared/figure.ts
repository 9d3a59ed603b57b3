// A body's shapes as canvas paths, in the body's own frame.

import type { ShapeOptions, Vector, VectorLike } from '../../../../wasm-harness/js/options.js';

export interface Figure {
  solid: Path2D[];
  sensor: Path2D[];
  /** Segments, chains, and the marks that show a circle's angle and a solid side. */
  lines: Path2D;
  /** The box around the shapes: its centre, and half of its diagonal. */
  center: Vector;
  reach: number;
}

/** The length of a mark, in metres. */
const MARK = 0.15;

const vector = (point: VectorLike): Vector => ('x' in point ? point : { x: point[0], y: point[1] });
const direction = (from: Vector, to: Vector): number => Math.atan2(to.y - from.y, to.x - from.x);

function along({ x, y }: Vector, angle: number, length: number): Vector {
  return { x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) };
}

/** Where a point of a frame is, if the frame is at `origin` and turned by `angle`. */
export function place(origin: Vector, angle: number, { x, y }: Vector): Vector {
  return along(along(origin, angle, x), angle + Math.PI / 2, y);
}

function polyline(path: Path2D, points: Vector[]): void {
  points.forEach(({ x, y }, index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
}

function corners(shape: ShapeOptions): readonly VectorLike[] {
  if ('circle' in shape) return [[0, 0]];
  if ('capsule' in shape) return shape.capsule;
  if ('segment' in shape) return shape.segment;
  if ('polygon' in shape) return shape.polygon;
  if ('chain' in shape) return shape.loop ? [...shape.chain, shape.chain[0]] : shape.chain;
  const { x, y } = vector(shape.box);
  return [[-x / 2, -y / 2], [x / 2, -y / 2], [x / 2, y / 2], [-x / 2, y / 2]];
}

/** A point, a segment or a polygon, grown by a radius. */
function outline(given: Vector[], radius: number): Path2D {
  const path = new Path2D();
  const after = (all: Vector[], index: number) => all[(index + 1) % all.length];
  const points = given.filter(({ x, y }, index) => x !== after(given, index).x || y !== after(given, index).y);
  const area = points.reduce((sum, { x, y }, index) => sum + x * after(points, index).y - y * after(points, index).x, 0);
  if (area < 0) points.reverse();
  if (points.length === 0) path.arc(given[0].x, given[0].y, radius, 0, 2 * Math.PI);
  points.forEach((point, index) => {
    const from = direction(points.at(index - 1)!, point) - Math.PI / 2;
    const to = direction(point, after(points, index)) - Math.PI / 2;
    if (radius > 0 && (points.length === 2 || Math.sin(to - from) > 0)) return path.arc(point.x, point.y, radius, from, to);
    // A dent gets a mitre. The bound keeps that of a narrow one from shooting out of the shape.
    const reach = radius / Math.max(0.1, 1 + Math.cos(to - from));
    const { x, y } = along(along(point, from, reach), to, reach);
    path.lineTo(x, y);
  });
  path.closePath();
  return path;
}

/** An arrowhead on the solid face of a one-way shape. */
function chevron(points: Vector[], radius: number, toward: Vector, size: number): Vector[] {
  const angle = Math.atan2(toward.y, toward.x);
  const mean = (axis: 'x' | 'y') => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const middle = { x: mean('x'), y: mean('y') };
  const height = ({ x, y }: Vector) => (x - middle.x) * Math.cos(angle) + (y - middle.y) * Math.sin(angle);
  const base = along(middle, angle, radius + points.reduce((most, point) => Math.max(most, height(point)), 0));
  return [-1, 0, 1].map((side) => along(base, angle + (side * Math.PI) / 2, size));
}

/** `meter` is the length of a metre in the shapes' units. */
export function figureOf(shapes: Iterable<ShapeOptions>, meter: number): Figure {
  const [solid, sensor, lines] = [[] as Path2D[], [] as Path2D[], new Path2D()];
  let [left, right, low, high] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const shape of shapes) {
    const [offset, angle] = [vector(shape.offset ?? [0, 0]), shape.angle ?? 0];
    const points = corners(shape).map((corner) => place(offset, angle, vector(corner)));
    const radius = 'circle' in shape ? shape.circle : (shape.radius ?? 0);
    if (!('segment' in shape || 'chain' in shape)) {
      (shape.sensor ? sensor : solid).push(outline(points, radius));
    } else if (shape.sensor) {
      // Separate strokes enclose no area to fill.
      const path = new Path2D();
      points.slice(1).forEach((point, index) => polyline(path, [points[index], point]));
      sensor.push(path);
    } else {
      polyline(lines, points);
    }
    if ('circle' in shape && !shape.sensor) polyline(lines, [offset, along(offset, angle, radius)]);
    for (let index = 1; 'chain' in shape && index < points.length; index++) {
      const [from, to] = [points[index - 1], points[index]];
      const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
      polyline(lines, [middle, along(middle, direction(from, to) - Math.PI / 2, MARK * meter)]);
    }
    if (shape.oneWay) polyline(lines, chevron(points, radius, vector(shape.oneWay), MARK * meter));
    for (const { x, y } of points) {
      [left, right] = [Math.min(left, x - radius), Math.max(right, x + radius)];
      [low, high] = [Math.min(low, y - radius), Math.max(high, y + radius)];
    }
  }
  if (left > right) return { solid, sensor, lines, center: { x: 0, y: 0 }, reach: 0 };
  const center = { x: (left + right) / 2, y: (low + high) / 2 };
  return { solid, sensor, lines, center, reach: Math.hypot(right - left, high - low) / 2 };
}
