// Paints bodies on a canvas, for the viewer and the report alike.

import type { Vector } from '../../../../wasm-harness/js/options.js';
import type { Camera } from './camera.js';
import { type Figure, place } from './figure.js';
import { palette, tint } from './palette.js';

export type Look = 'static' | 'kinematic' | 'dynamic' | 'asleep';

/** A body on one tick. */
export interface Placed extends Vector {
  id: number;
  angle: number;
  look: Look;
  figure: Figure;
}

/** A world on one tick. */
export interface Picture {
  bodies: Map<number, Placed>;
  /** x and y of both anchors of each joint. */
  anchors: ArrayLike<number>;
  /** In a ghost's picture: the id that each of its bodies has in the other one. Without it, the ids are the same. */
  counterparts?: Map<number, number>;
}

export interface Pen {
  color: string;
  /** In pixels. */
  width?: number;
  dashed?: boolean;
  opacity?: number;
}

type Paint = readonly [fill: string, stroke: string];

/** The opacities of fills. Neighbours get different ones, so that a heap can be read. */
const SHADES = [0.35, 0.55, 0.25, 0.45];
const FONT = '600 12px system-ui, sans-serif';
const LONGEST_LABEL = 32;
/** In pixels. */
const SMALLEST_CELL = 10;

export function middleOf(body: Placed): Vector {
  return place(body, body.angle, body.figure.center);
}

/** Paints one frame. Making it clears the canvas. */
export class Painter {
  readonly colors = palette();
  readonly #context: CanvasRenderingContext2D;
  readonly #scale: Vector;
  /** Where the world's origin is on the canvas, and the canvas's size, in CSS pixels. */
  readonly #origin: Vector;
  readonly #size: Vector;

  constructor(camera: Camera) {
    const { canvas } = camera;
    this.#size = { x: canvas.clientWidth, y: canvas.clientHeight };
    [this.#scale, this.#origin] = [camera.scale, camera.toCanvas({ x: 0, y: 0 })];
    const [width, height] = [this.#size.x, this.#size.y].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context = canvas.getContext('2d')!;
    this.#context.resetTransform();
    this.#context.clearRect(0, 0, width, height);
    this.#context.lineJoin = 'round';
  }

  /** `meter` is the length of a metre in the world's units. */
  grid(meter: number): void {
    const [{ pixels }, size, context] = [this.#cell(meter), this.#size, this.#start({ color: this.colors.ink, opacity: 0.05 })];
    for (let x = this.#origin.x % pixels; x < size.x; x += pixels) context.fillRect(Math.round(x), 0, 1, size.y);
    for (let y = this.#origin.y % pixels; y < size.y; y += pixels) context.fillRect(0, Math.round(y), size.x, 1);
  }

  /** Gives the size of the grid's cells. */
  scaleBar(meter: number): void {
    const [{ meters, pixels }, context] = [this.#cell(meter), this.#start({ color: this.colors.paper, opacity: 0.85 })];
    const text = `${Number(meters.toPrecision(1))} m`;
    context.roundRect(6, 7, pixels + context.measureText(text).width + 18, 22, 6);
    context.fill();
    this.#start({ color: this.colors.ink, opacity: 0.7 }).fillRect(12, 17, pixels, 2);
    context.fillText(text, 18 + pixels, 22);
  }

  /** Paints a run, and any second one over it as a ghost. */
  overlay([real, ghosts]: Picture[]): void {
    this.#picture(real);
    if (ghosts) this.#ghosts(ghosts, real);
  }

  /** Scenery first, then what moves, then joints. */
  #picture({ bodies, anchors }: Picture): void {
    const { colors } = this;
    const sensor: Paint = [tint(colors.sensor, 0.15), colors.sensor];
    this.#start({ color: colors.ink });
    for (const isScenery of [true, false]) {
      for (const body of bodies.values()) {
        if ((body.look === 'static') !== isScenery) continue;
        const color = colors[body.look];
        const paint: Paint = [tint(color, SHADES[body.look === 'dynamic' ? body.id % SHADES.length : 0]), color];
        // An outline of full width would hide the colour of a small body.
        this.#body(body, paint, sensor, Math.max(0.5, Math.min(1.2, (body.figure.reach * this.#scale.x) / 7)));
      }
    }
    this.lines(anchors, { color: colors.joint, width: 1.25 });
    this.dots(anchors, Math.min(2.5, this.#size.x / 250), colors.joint);
  }

  /** A ghost is faint where it lies on its body, so that the eye goes to those that part. */
  #ghosts(ghosts: Picture, real: Picture): void {
    const context = this.#start({ color: this.colors.ink });
    const paint: Paint = [tint(this.colors.ghost, 0.07), this.colors.ghost];
    for (const ghost of ghosts.bodies.values()) {
      const body = real.bodies.get(ghosts.counterparts ? (ghosts.counterparts.get(ghost.id) ?? NaN) : ghost.id);
      const turn = body && 2 * Math.abs(Math.sin((body.angle - ghost.angle) / 2)) * ghost.figure.reach;
      const gap = body?.figure === ghost.figure ? Math.hypot(body.x - ghost.x, body.y - ghost.y) + turn! : Infinity;
      if (gap === 0 && ghost.look === 'static') continue;
      context.globalAlpha = gap * this.#scale.x < 1 ? 0.15 : 1;
      this.#body(ghost, paint, paint, 1.25);
    }
  }

  /** Outlines a body, and puts its name over it. */
  focus(body: Placed, name: string): void {
    const { focus, paper } = this.colors;
    this.#start({ color: focus });
    this.#body(body, ['transparent', focus], ['transparent', focus], 2.5);
    const middle = this.#pixel(middleOf(body));
    if (middle.x < 0 || middle.y < 0 || middle.x > this.#size.x || middle.y > this.#size.y) return;
    const [context, letters] = [this.#start({ color: focus, width: 1.5 }), [...name]];
    const text = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL).join('')}…` : name;
    const width = context.measureText(text).width + 14;
    const left = Math.max(2, Math.min(this.#size.x - width - 2, middle.x - width / 2));
    const top = Math.max(2, middle.y - Math.min(70, body.figure.reach * this.#scale.x) - 30);
    context.moveTo(middle.x, middle.y);
    context.lineTo(middle.x, top + 10);
    context.stroke();
    context.beginPath();
    context.roundRect(left, top, width, 20, 6);
    context.fill();
    context.fillStyle = paper;
    context.fillText(text, left + 7, top + 14);
  }

  /** Separate lines, each as x and y of both ends. */
  lines(ends: ArrayLike<number>, pen: Pen): void {
    this.#stroke(ends, pen, 4);
  }

  /** One line through points, given as x and y in turn. */
  trail(points: ArrayLike<number>, pen: Pen): void {
    this.#stroke(points, pen, Infinity);
  }

  dots(points: ArrayLike<number>, radius: number, color: string): void {
    const context = this.#start({ color });
    for (let index = 0; index < points.length; index += 2) {
      const { x, y } = this.#pixel({ x: points[index], y: points[index + 1] });
      context.moveTo(x, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    context.fill();
  }

  #stroke(points: ArrayLike<number>, pen: Pen, numbersPerLine: number): void {
    const context = this.#start(pen);
    for (let index = 0; index < points.length; index += 2) {
      const { x, y } = this.#pixel({ x: points[index], y: points[index + 1] });
      if (index % numbersPerLine === 0) context.moveTo(x, y);
      else context.lineTo(x, y);
    }
    context.stroke();
  }

  /** The side of the grid's cells, which is a power of ten of metres. */
  #cell(meter: number): { meters: number; pixels: number } {
    const meters = 10 ** Math.ceil(Math.log10(SMALLEST_CELL / (this.#scale.x * meter)));
    return { meters, pixels: meters * meter * this.#scale.x };
  }

  #pixel({ x, y }: Vector): Vector {
    return { x: this.#origin.x + x * this.#scale.x, y: this.#origin.y + y * this.#scale.y };
  }

  /** Begins a path in CSS pixels. */
  #start({ color, width = 1, dashed = false, opacity = 1 }: Pen): CanvasRenderingContext2D {
    const context = this.#context;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.setLineDash(dashed ? [5, 4] : []);
    context.beginPath();
    return Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: width, globalAlpha: opacity, font: FONT });
  }

  #body(body: Placed, solid: Paint, sensor: Paint, lineWidth: number): void {
    const [context, { figure }, scale, size] = [this.#context, body, this.#scale, this.#size];
    const { x, y } = this.#pixel(body);
    const margin = (Math.hypot(figure.center.x, figure.center.y) + figure.reach) * scale.x + 20;
    if (x < -margin || y < -margin || x > size.x + margin || y > size.y + margin) return;
    const [cos, sin] = [Math.cos(body.angle) * devicePixelRatio, Math.sin(body.angle) * devicePixelRatio];
    context.setTransform(cos * scale.x, sin * scale.y, -sin * scale.x, cos * scale.y, x * devicePixelRatio, y * devicePixelRatio);
    context.lineWidth = lineWidth / scale.x;
    if (figure.sensor.length > 0) {
      context.setLineDash([4 / scale.x, 3 / scale.x]);
      this.#paths(figure.sensor, sensor);
      context.setLineDash([]);
    }
    this.#paths(figure.solid, solid);
    context.stroke(figure.lines);
  }

  #paths(paths: Path2D[], [fill, stroke]: Paint): void {
    [this.#context.fillStyle, this.#context.strokeStyle] = [fill, stroke];
    for (const path of paths) {
      this.#context.fill(path);
      this.#context.stroke(path);
    }
  }
}
