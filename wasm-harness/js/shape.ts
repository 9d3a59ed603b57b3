import type { Reader } from './internal/reader.js';
import type { ShapeOptions, Vector } from './options.js';

export type Outline =
  | { circle: number }
  | { box: Vector }
  | { polygon: Vector[] }
  | { capsule: Vector[]; radius: number }
  | { segment: Vector[] }
  | { chain: Vector[]; loop: boolean };

export interface ShapeProperties {
  offset: Vector;
  angle: number;
  density: number;
  friction: number;
  restitution: number;
  sensor: boolean;
  category: number;
  mask: number;
  oneWay?: Vector;
}

/** A shape as it is read back: options with every default filled in. */
export type Shape = Outline & ShapeProperties;

/** @internal */
export function readShape(reader: Reader): [index: number, shape: Shape & ShapeOptions] {
  const [index, kind, radius, length] = [reader.number(), reader.number(), reader.number(), reader.number()];
  const points = Array.from({ length }, () => reader.vector());
  const outlines: Outline[] = [
    { circle: radius },
    { box: points[0] },
    { polygon: points },
    { capsule: points, radius },
    { segment: points },
    { chain: points, loop: false },
    { chain: points, loop: true },
  ];
  const material = {
    offset: reader.vector(),
    angle: reader.number(),
    density: reader.number(),
    friction: reader.number(),
    restitution: reader.number(),
    sensor: reader.flag(),
    category: reader.number(),
    mask: reader.number(),
  };
  const oneWay = reader.optional();
  return [index, { ...outlines[kind], ...material, ...(oneWay && { oneWay }) }];
}
