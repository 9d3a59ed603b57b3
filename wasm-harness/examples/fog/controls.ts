// The keyboard and the mouse.

import type { Vector } from 'isostep';
import { ARENA, type Controls } from './game.js';

const canvas = document.querySelector('canvas')!;
const held = new Set<string>();
let [pointer, player]: Vector[] = [{ x: 0, y: 0 }, { x: 0, y: 0 }];
/** A click can begin and end between two frames. */
let wasClicked = false;

addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
addEventListener('pointerup', () => held.delete('Pointer'));
canvas.addEventListener('pointerdown', () => (wasClicked = Boolean(held.add('Pointer'))));
canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  const scale = ARENA.width / canvas.clientWidth;
  pointer = { x: offsetX * scale, y: offsetY * scale };
});

/** Says where the player is drawn. They aim from there. */
export function aimFrom(position: Vector): void {
  player = position;
}

export function heldControls(): Controls {
  const axis = (less: string, more: string) => Number(held.has(more)) - Number(held.has(less));
  const fire = held.has('Pointer') || wasClicked;
  wasClicked = false;
  return { x: axis('KeyA', 'KeyD'), y: axis('KeyW', 'KeyS'), aim: (180 * Math.atan2(pointer.y - player.y, pointer.x - player.x)) / Math.PI, fire };
}

/** The keys 1 to 3 play a card. */
export function onPlay(play: (card: number) => void): void {
  addEventListener('keydown', ({ code, repeat }) => {
    if (/^Digit[1-3]$/.test(code) && !repeat) play(Number(code.at(-1)) - 1);
  });
}
