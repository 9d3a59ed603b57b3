import { flag, knownKeys, refuse, vector } from './internal/check.js';
import { INNER, numbersAt } from './internal/module.js';
import type { VectorLike } from './options.js';
import type { World } from './world.js';

/** What to draw. By default, shapes and joints. */
export interface DebugLayers {
  /** The outline of each convex part of each shape. A circle has a spoke, to show how it has turned. */
  shapes?: boolean;
  /** A cross on each anchor, and lines from one body through both anchors to the other. */
  joints?: boolean;
  /** A cross on each contact, and a line along its normal. */
  contacts?: boolean;
  /** The bounding box of each convex part. */
  bounds?: boolean;
}

export interface DebugOptions extends DebugLayers {
  /** Two opposite corners of a box in the world. What lies wholly outside it is left out. */
  view?: readonly [VectorLike, VectorLike];
}

export interface DebugLines {
  /** Four numbers for each line: x and y of both its ends, in the world's units. */
  vertices: Float32Array;
  /** One for each line, as `0xRRGGBB`. */
  colors: Uint32Array;
  /** For each line, the id of the body whose shape or bounds it shows. It is 0 for joints and contacts. */
  bodies: Uint32Array;
}

/** @internal */
export const LAYERS = ['shapes', 'joints', 'contacts', 'bounds'] as const;

/** @internal */
export function debugLines(world: World, options: DebugOptions): DebugLines {
  knownKeys(options, [...LAYERS, 'view'], 'debugLines');
  const { view, shapes = true, joints = true, contacts = false, bounds = false } = options;
  if (view !== undefined && !(Array.isArray(view) && view.length === 2)) refuse('view', 'two corners', view);
  const corners = Float64Array.from(view?.flatMap((corner) => vector(corner, 'a corner of the view')) ?? []);
  const address = world[INNER].raw.debugLines(
    corners,
    flag(shapes, 'shapes'),
    flag(joints, 'joints'),
    flag(contacts, 'contacts'),
    flag(bounds, 'bounds'),
  );
  return linesOf(numbersAt(address));
}

/** Cuts the engine's polylines into lines. src/api/debug.rs has their layout. */
function linesOf(numbers: Float64Array): DebugLines {
  const count = numbers[0];
  const [vertices, colors, bodies] = [new Float32Array(4 * count), new Uint32Array(count), new Uint32Array(count)];
  for (let at = 1, line = 0; at < numbers.length; at += 2) {
    const end = line + (numbers[at++] | 0);
    const color = numbers[at++] >>> 0;
    const body = numbers[at++] >>> 0;
    for (; line < end; line++, at += 2) {
      vertices[4 * line] = numbers[at];
      vertices[4 * line + 1] = numbers[at + 1];
      vertices[4 * line + 2] = numbers[at + 2];
      vertices[4 * line + 3] = numbers[at + 3];
      colors[line] = color;
      bodies[line] = body;
    }
  }
  return { vertices, colors, bodies };
}
