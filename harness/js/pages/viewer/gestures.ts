// Turns a mouse, a pen and fingers into pans, zooms, clicks and drags.

import type { Vector } from '../../../../wasm-harness/js/api.js';

/** Positions are in CSS pixels from the top left corner of the canvas. */
export interface Gestures {
  /** Returns whether there is something to drag there. `slack` is how many pixels the pointer may miss by. */
  press(at: Vector, slack: number): boolean;
  drag(to: Vector): void;
  /** `isClick` if the pointer hardly moved. */
  release(isClick: boolean): void;
  pan(right: number, down: number): void;
  zoom(factor: number, around: Vector): void;
}

const SLACK = { mouse: 4, touch: 12 };
/** The pixels of a wheel's turn that double the size, and the pixels of one of its lines. */
const [WHEEL_DOUBLING, WHEEL_LINE] = [350, 30];

const distance = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y);

export function watchGestures(canvas: HTMLCanvasElement, gestures: Gestures, signal: AbortSignal): void {
  const pointers = new Map<number, Vector>();
  let [start, slack, isDragging, hasMoved] = [{ x: 0, y: 0 }, 0, false, false];

  function position({ clientX, clientY }: MouseEvent): Vector {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function down(event: PointerEvent): void {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, (start = position(event)));
    slack = event.pointerType === 'touch' ? SLACK.touch : SLACK.mouse;
    // A second finger turns whatever the first was doing into a pinch.
    hasMoved = pointers.size > 1 || event.button === 1;
    if (hasMoved) gestures.release(false);
    isDragging = !hasMoved && gestures.press(start, slack);
  }

  function move(event: PointerEvent): void {
    const [from, to] = [pointers.get(event.pointerId), position(event)];
    if (!from || !(hasMoved ||= distance(start, to) > slack)) return;
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    pointers.set(event.pointerId, to);
    if (isDragging) return gestures.drag(to);
    gestures.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
    if (!other) return;
    const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    gestures.zoom((distance(to, other) + 1) / (distance(from, other) + 1), middle);
  }

  function up(event: PointerEvent): void {
    if (pointers.delete(event.pointerId)) gestures.release(!hasMoved && event.type === 'pointerup');
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    // A pinch on a trackpad comes as small turns with the control key.
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE) * (event.ctrlKey ? 4 : 1);
    gestures.zoom(2 ** Math.max(-1, Math.min(1, -pixels / WHEEL_DOUBLING)), position(event));
  }

  canvas.addEventListener('pointerdown', down, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  canvas.addEventListener('pointerup', up, { signal });
  canvas.addEventListener('pointercancel', up, { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
}
