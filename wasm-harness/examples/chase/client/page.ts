// The controls and read-outs around the canvas.

import type { Entity } from 'isostep';
import { type Player, TICK_RATE } from '../game.js';
import { SEAT_COLOURS } from './draw.js';

/** How long the page says that its room is a new one. */
const NEWS_MS = 6000;

let [lastRoom, newsUntil] = [undefined as number | undefined, -Infinity];

export function element<Kind extends HTMLElement = HTMLInputElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** The pretend network, as the sliders have it now. */
export const network = {
  get delay() {
    return element('delay').valueAsNumber;
  },
  get jitter() {
    return element('jitter').valueAsNumber;
  },
  get loss() {
    return element('loss').valueAsNumber / 100;
  },
};

export function predicting(): boolean {
  return element('prediction').checked;
}

/** Puts each value in the element whose id is its key. */
export function show(values: Record<string, string | number>): void {
  for (const [id, value] of Object.entries(values)) {
    if (element(id).textContent !== String(value)) element(id).textContent = String(value);
  }
}

export function showScores(players: Entity<Player>[], me?: string): void {
  const rows = players.map(({ id, seat, score }) => {
    const row = document.createElement('li');
    row.style.color = SEAT_COLOURS[seat] ?? '';
    row.textContent = `${id === me ? 'You' : `P${seat + 1}`} ${score}`;
    return row;
  });
  element('scores').replaceChildren(...rows);
}

/** Says so when the server has started again without its room, since every score is gone then. */
export function showRoom(id: number | undefined, now: number): void {
  if (lastRoom !== undefined && id !== lastRoom) newsUntil = now + NEWS_MS;
  lastRoom = id;
  show({ news: now < newsUntil ? 'This is a new room, so the scores start again.' : '' });
}

/** Says why the local player has a shield, and for how long. */
export function showCue(player?: Entity<Player>): void {
  const shield = `Your shield keeps hunters off for ${Math.ceil((player?.shield ?? 0) / TICK_RATE)} s`;
  show({ cue: !player?.shield ? '' : player.caughtAt ? `Caught! That costs 2 coins. ${shield}` : shield });
  element('cue').classList.toggle('bad', Boolean(player?.caughtAt));
}
