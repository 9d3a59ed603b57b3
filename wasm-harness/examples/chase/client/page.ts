// The controls and read-outs around the canvas.

import type { Entity } from 'isostep';
import { KEYS, type Player } from '../game.js';
import { SEAT_COLOURS } from './draw.js';
import type { Conditions } from './link.js';

const BINDINGS = new Map([
  ['ArrowLeft', KEYS.left], ['ArrowRight', KEYS.right], ['ArrowUp', KEYS.up], ['ArrowDown', KEYS.down],
  ['KeyA', KEYS.left], ['KeyD', KEYS.right], ['KeyW', KEYS.up], ['KeyS', KEYS.down],
]);
const pressed = new Set<string>();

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

export function element<Kind extends HTMLElement = HTMLInputElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function heldKeys(): number {
  return [...pressed].reduce((keys, code) => keys | (BINDINGS.get(code) ?? 0), 0);
}

export function conditions(): Conditions {
  const [delay, jitter, loss] = [element('delay'), element('jitter'), element('loss')];
  return { delay: delay.valueAsNumber, jitter: jitter.valueAsNumber, loss: loss.valueAsNumber };
}

export function predicting(): boolean {
  return element('prediction').checked;
}

/** Puts each value in the element whose id is its key. */
export function show(values: Record<string, string | number>): void {
  for (const [id, value] of Object.entries(values)) element(id).textContent = String(value);
}

export function showScores(players: Entity<Player>[], me: string): void {
  const rows = players.map(({ id, seat, score }) => {
    const row = document.createElement('li');
    row.style.color = SEAT_COLOURS[seat] ?? '';
    row.textContent = `${id === me ? 'You' : `P${seat + 1}`} ${score}`;
    return row;
  });
  element('scores').replaceChildren(...rows);
}
