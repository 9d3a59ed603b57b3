import { readPolyline } from './generated/readers.js';
import { answer } from './internal/answer.js';
import { flag, knownKeys, refuse, vector } from './internal/check.js';
import { INNER } from './internal/module.js';
import type { Reader } from './internal/reader.js';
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
  const layers = [flag(shapes, 'shapes'), flag(joints, 'joints'), flag(contacts, 'contacts'), flag(bounds, 'bounds')] as const;
  return linesOf(answer(world[INNER].use((raw) => raw.debugLines(corners, ...layers))));
}

/** Cuts the engine's polylines into lines. */
function linesOf(reader: Reader): DebugLines {
  const count = reader.number();
  const [vertices, colors, bodies] = [new Float32Array(4 * count), new Uint32Array(count), new Uint32Array(count)];
  for (let line = 0; !reader.isDone; ) {
    const { lines, color, body } = readPolyline(reader);
    let x = reader.number();
    let y = reader.number();
    for (const end = line + lines; line < end; line++) {
      vertices[4 * line] = x;
      vertices[4 * line + 1] = y;
      vertices[4 * line + 2] = x = reader.number();
      vertices[4 * line + 3] = y = reader.number();
      colors[line] = color;
      bodies[line] = body;
    }
  }
  return { vertices, colors, bodies };
}
