// What part of a world a canvas shows.

import type { Vector } from '../../../../wasm-harness/js/options.js';
import { middleOf, type Placed } from './painter.js';

/** A rectangle of the world. The canvas shows all of it, and more along one side. */
export interface View {
  center: [number, number];
  size: [number, number];
}

/** A close-up is this many times as wide as the body in it. */
const CLOSE_UP = 8;
/** The narrowest and the widest view, in the world's units. */
const [NARROWEST, WIDEST] = [1e-3, 1e8];

/** Positions on the canvas are in CSS pixels from its top left corner. */
export class Camera {
  constructor(
    readonly canvas: HTMLCanvasElement,
    public view: View,
    public yDown: boolean,
  ) {}

  /** Pixels for each unit of x and of y. The second is negative if y points up. */
  get scale(): Vector {
    const [width, height] = this.view.size;
    const scale = Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height) || 1;
    return { x: scale, y: this.yDown ? scale : -scale };
  }

  toCanvas({ x, y }: Vector): Vector {
    const { canvas, scale, view } = this;
    return {
      x: canvas.clientWidth / 2 + (x - view.center[0]) * scale.x,
      y: canvas.clientHeight / 2 + (y - view.center[1]) * scale.y,
    };
  }

  toWorld({ x, y }: Vector): Vector {
    const [origin, { scale }] = [this.toCanvas({ x: 0, y: 0 }), this];
    return { x: (x - origin.x) / scale.x, y: (y - origin.y) / scale.y };
  }

  lookAt({ x, y }: Vector): void {
    this.view = { ...this.view, center: [x, y] };
  }

  /** Looks at a body, and zooms in on it unless the view is already as close. */
  closeUp(body: Placed): void {
    const side = 2 * CLOSE_UP * body.figure.reach;
    this.lookAt(middleOf(body));
    if (side > 0 && side < Math.max(...this.view.size)) this.view = { ...this.view, size: [side, side * 0.6] };
  }

  /** Moves the picture by so many pixels. */
  pan(right: number, down: number): void {
    const { scale, view } = this;
    this.lookAt({ x: view.center[0] - right / scale.x, y: view.center[1] - down / scale.y });
  }

  /** Magnifies the picture around a position on the canvas, by default its middle. */
  zoom(factor: number, around: Vector = { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 }): void {
    const [held, [width, height]] = [this.toWorld(around), this.view.size];
    const allowed = Math.min(width / NARROWEST, Math.max(width / WIDEST, factor));
    this.view = { ...this.view, size: [width / allowed, height / allowed] };
    const moved = this.toCanvas(held);
    this.pan(around.x - moved.x, around.y - moved.y);
  }
}
