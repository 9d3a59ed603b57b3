import type { Body } from './body.js';
import { type DebugLayers, type DebugLines, LAYERS } from './debug.js';
import { fixed, flag, knownKeys, refuse, vector } from './internal/check.js';
import type { Pose } from './motion.js';
import type { Vector, VectorLike } from './options.js';
import { World } from './world.js';

/** Where a picture looks. */
export interface Camera {
  /** The point of the world in the middle of the canvas. */
  center: Vector;
  /** Pixels of the canvas for each unit of the world. */
  scale: number;
  /** Whether the world's y axis points down the canvas. */
  yDown: boolean;
}

export interface DrawOptions extends DebugLayers {
  /** By default the middle of all that is drawn. */
  center?: VectorLike;
  /** By default all that is drawn fits the canvas. */
  scale?: number;
  /** By default true if gravity points toward +y. */
  yDown?: boolean;
  /** Whether to clear the canvas first. Default true. */
  clear?: boolean;
  /** Where to draw a body, if not where it is. For a smooth picture of a match, return `guest.pose(body)`. */
  pose?: (body: Body) => Pose | undefined;
  /** A CSS colour for a body, in place of the usual one. */
  color?: (body: Body) => string | undefined;
}

/** The parts of a canvas's 2D context that `drawWorld` uses. */
export interface DrawingContext {
  readonly canvas: { width: number; height: number };
  strokeStyle: unknown;
  save(): void;
  restore(): void;
  resetTransform(): void;
  clearRect(x: number, y: number, width: number, height: number): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  stroke(): void;
}

/** The share of the canvas that a fitted picture fills. */
const FILL = 0.95;
/** The engine's numbers end a little beyond this. */
const FARTHEST = 2e9;
/** Browsers stroke many short paths faster than one long one. */
const LINES_PER_PATH = 256;

/** The least and the greatest of every second number, from the one at `first`. */
function span(vertices: Float32Array, first: number): [number, number] {
  let [low, high] = [vertices[first] ?? 0, vertices[first] ?? 0];
  for (let index = first; index < vertices.length; index += 2) {
    low = Math.min(low, vertices[index]);
    high = Math.max(high, vertices[index]);
  }
  return [low, high];
}

/** The lines that a canvas of this size shows, and the camera. What the options leave out of it is fitted. */
function look(world: World, size: [number, number], options: DrawOptions): [DebugLines, Camera] {
  const { center, scale, yDown = world.gravity.y > 0, clear, pose, color, ...layers } = options;
  let middle = center === undefined ? undefined : vector(center, 'center');
  if (scale !== undefined && fixed(scale, 'scale') <= 0) refuse('scale', 'above zero', scale);
  let lines: DebugLines | undefined;
  let zoom = scale;
  if (middle === undefined || zoom === undefined) {
    lines = world.debugLines(layers);
    const spans = [span(lines.vertices, 0), span(lines.vertices, 1)];
    const at = (middle ??= [(spans[0][0] + spans[0][1]) / 2, (spans[1][0] + spans[1][1]) / 2]);
    const fits = spans.map(([low, high], axis) => (FILL * size[axis]) / 2 / Math.max(high - at[axis], at[axis] - low));
    zoom ??= Math.min(...fits.filter((fit) => fit > 0));
    if (zoom === Infinity) zoom = 1;
  }
  const camera = { center: { x: middle[0], y: middle[1] }, scale: zoom, yDown: flag(yDown, 'yDown') };
  const edge = (value: number) => Math.max(-FARTHEST, Math.min(FARTHEST, value));
  const corner = (way: number): VectorLike => [
    edge(camera.center.x + (way * size[0]) / 2 / camera.scale),
    edge(camera.center.y + (way * size[1]) / 2 / camera.scale),
  ];
  return [lines ?? world.debugLines({ ...layers, view: [corner(-1), corner(1)] }), camera];
}

/** Moves points, given as x and y in turn, along with a body that goes from one pose to another. */
function move(points: Float32Array, from: Pose, to: Pose): void {
  const [cos, sin] = [Math.cos(to.angle - from.angle), Math.sin(to.angle - from.angle)];
  for (let index = 0; index < points.length; index += 2) {
    const [x, y] = [points[index] - from.x, points[index + 1] - from.y];
    points[index] = to.x + x * cos - y * sin;
    points[index + 1] = to.y + x * sin + y * cos;
  }
}

/** Moves the lines to the caller's poses, and returns the indices of the lines of each colour. */
function restyle(world: World, { vertices, colors, bodies }: DebugLines, { pose, color }: DrawOptions) {
  const styles = new Map<string | number, number[]>();
  for (let first = 0, end = 0; first < colors.length; first = end) {
    while (bodies[end] === bodies[first] && colors[end] === colors[first]) end++;
    const body = (pose ?? color) && world.body(bodies[first]);
    const drawnAt = body && pose?.(body);
    if (drawnAt) move(vertices.subarray(4 * first, 4 * end), body.motion, drawnAt);
    const style = (body && color?.(body)) ?? colors[first];
    const indices = styles.get(style) ?? [];
    for (let line = first; line < end; line++) indices.push(line);
    styles.set(style, indices);
  }
  return styles;
}

/**
 * Draws a world on a canvas, or on its 2D context. Returns the camera that it used: pass that back as the
 * options to hold a fitted picture still.
 */
export function drawWorld(
  target: DrawingContext | { getContext(kind: '2d'): DrawingContext | null },
  world: World,
  options: DrawOptions = {},
): Camera {
  knownKeys(options, [...LAYERS, 'center', 'scale', 'yDown', 'clear', 'pose', 'color'], 'drawWorld');
  const given = Object(target) as typeof target;
  const context = 'getContext' in given ? given.getContext('2d') : given;
  if (typeof context?.lineTo !== 'function') refuse('the target', 'a canvas or its 2D context', target);
  if (!(world instanceof World)) refuse('world', 'a World', world);
  const { width, height } = context.canvas;
  const clear = flag(options.clear ?? true, 'clear');
  for (const key of ['pose', 'color'] as const) {
    if (options[key] !== undefined && typeof options[key] !== 'function') refuse(key, 'a function', options[key]);
  }
  const [lines, camera] = look(world, [width, height], options);
  const [{ vertices }, styles] = [lines, restyle(world, lines, options)];
  const [scaleX, scaleY] = [camera.scale, camera.yDown ? camera.scale : -camera.scale];
  const [left, top] = [width / 2 - camera.center.x * scaleX, height / 2 - camera.center.y * scaleY];

  context.save();
  context.resetTransform();
  if (clear) context.clearRect(0, 0, width, height);
  for (const [style, indices] of styles) {
    context.strokeStyle = typeof style === 'string' ? style : `#${style.toString(16).padStart(6, '0')}`;
    for (let first = 0; first < indices.length; first += LINES_PER_PATH) {
      context.beginPath();
      for (const line of indices.slice(first, first + LINES_PER_PATH)) {
        context.moveTo(left + vertices[4 * line] * scaleX, top + vertices[4 * line + 1] * scaleY);
        context.lineTo(left + vertices[4 * line + 2] * scaleX, top + vertices[4 * line + 3] * scaleY);
      }
      context.stroke();
    }
  }
  context.restore();
  return camera;
}
