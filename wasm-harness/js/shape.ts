import type { Material, ShapeOptions, Vector } from './options.js';
import type { Reader } from './reader.js';

type Outline =
  | { circle: number }
  | { box: Vector }
  | { polygon: Vector[] }
  | { capsule: Vector[]; radius: number }
  | { segment: Vector[] }
  | { chain: Vector[]; loop: boolean };

/** A shape as it is read back: options with every default filled in. */
export type Shape = Outline & Required<Omit<Material, 'offset' | 'oneWay'>> & { offset: Vector; oneWay?: Vector };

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
