// The keyboard, and a stick that appears wherever a finger or the mouse comes down.

import type { Keys } from '../game.js';
import { element } from './page.js';

type Direction = keyof Keys;

const BINDINGS = new Map<string, Direction>([
  ['ArrowLeft', 'left'], ['ArrowRight', 'right'], ['ArrowUp', 'up'], ['ArrowDown', 'down'],
  ['KeyA', 'left'], ['KeyD', 'right'], ['KeyW', 'up'], ['KeyS', 'down'],
]);
/** In CSS pixels. The knob goes no further than its reach, and steers along an axis once it is past the dead zone. */
const [REACH, DEAD_ZONE] = [24, 9];

const [pressed, field, stick] = [new Set<string>(), document.querySelector('main')!, element('stick')];
let drag: { pointer: number; x: number; y: number; held: Direction[] } | undefined;

addEventListener('keydown', (event) => {
  // Arrows belong to a control that was reached with the keyboard.
  const inControl = event.code.startsWith('Arrow') && event.target instanceof HTMLInputElement;
  if (!BINDINGS.has(event.code) || inControl || event.ctrlKey || event.metaKey || event.altKey) return;
  pressed.add(event.code);
  event.preventDefault();
});
addEventListener('keyup', (event) => pressed.delete(event.code));
addEventListener('blur', () => pressed.clear());
addEventListener('click', (event) => event.detail > 0 && setTimeout(() => element('arena').focus()));

field.onpointerdown = ({ pointerId, clientX, clientY, button }) => {
  // The first finger keeps the stick.
  if (button !== 0 || drag) return;
  field.setPointerCapture(pointerId);
  drag = { pointer: pointerId, x: clientX, y: clientY, held: [] };
  [stick.hidden, stick.style.cssText] = [false, `left: ${clientX}px; top: ${clientY}px; --x: 0px; --y: 0px`];
};
field.onpointermove = ({ pointerId, clientX, clientY }) => {
  if (drag?.pointer !== pointerId) return;
  const scale = Math.min(1, REACH / Math.hypot(clientX - drag.x, clientY - drag.y));
  const [x, y] = [(clientX - drag.x) * scale, (clientY - drag.y) * scale];
  const along = (push: number, less: Direction, more: Direction) => (push < -DEAD_ZONE ? [less] : push > DEAD_ZONE ? [more] : []);
  drag.held = [...along(x, 'left', 'right'), ...along(y, 'up', 'down')];
  stick.style.cssText += `; --x: ${x}px; --y: ${y}px`;
};
field.onpointerup = field.onpointercancel = ({ pointerId }) => {
  if (drag?.pointer === pointerId) [drag, stick.hidden] = [undefined, true];
};

export function heldKeys(): Keys {
  const held = new Set([...(drag?.held ?? []), ...[...pressed].map((code) => BINDINGS.get(code))]);
  return { left: held.has('left'), right: held.has('right'), up: held.has('up'), down: held.has('down') };
}
