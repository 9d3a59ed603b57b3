// A card for each item, with a picture that plays while it is in view.

import { Camera } from '../shared/camera.js';
import { Painter } from '../shared/painter.js';
import { darkScheme } from '../shared/palette.js';
import type { Data, Item } from './data.js';
import { byId, element, prefersStillness } from './dom.js';
import { Playback } from './playback.js';

/** The milliseconds of a frame that all cards may take together. The others have their turn in the next. */
const FRAME_TIME = 10;
/** A card that stands still shows this many ticks into its run. */
const STILL_TICK = 45;

class Card {
  readonly link: HTMLAnchorElement;
  readonly canvas = element('canvas', {});
  #playback: Playback | undefined;
  #lastFrame: number | undefined;

  constructor(
    readonly item: Item,
    readonly data: Data,
  ) {
    const words = [element('strong', {}, item.name), element('span', {}, item.about)];
    this.link = element('a', { className: 'card', href: `#${encodeURIComponent(item.name)}` }, this.canvas, ...words);
  }

  /** Returns whether it has painted. */
  frame(now: number, isPlaying: boolean): boolean {
    const isNew = !this.#playback;
    const playback = (this.#playback ??= new Playback(this.item, this.data));
    const { source, world } = playback.tracks[0];
    if (isNew && !isPlaying) playback.goTo(playback.first + STILL_TICK);
    if (!playback.catchUp(FRAME_TIME)) return false;
    const [camera, pictures] = [new Camera(this.canvas, source.view, source.yDown), playback.pictures()];
    const followed = this.item.followed !== null && pictures[0].bodies.get(world.body(this.item.followed)?.id ?? NaN);
    if (followed) camera.closeUp(followed);
    const painter = new Painter(camera);
    painter.grid(world.settings.unitsPerMeter);
    painter.overlay(pictures);
    const next = playback.tick + (isPlaying ? playback.ticksDue((now - (this.#lastFrame ?? now)) / 1000) : 0);
    playback.goTo(next > source.last ? playback.first : next);
    this.#lastFrame = now;
    return true;
  }

  free(): void {
    this.#playback?.free();
  }
}

/** Fills the gallery, and returns the way to close it. */
export function openGallery(data: Data): () => void {
  const [cards, closing, button] = [data.items.map((item) => new Card(item, data)), new AbortController(), byId('animate')];
  const visible = new Set<Card>();
  /** The cards to paint, in turn. */
  const queue = new Set<Card>();
  let isPlaying = !prefersStillness.matches;
  let request: number | undefined;

  function frame(now: number): void {
    request = undefined;
    const deadline = performance.now() + FRAME_TIME;
    for (const card of [...queue]) {
      queue.delete(card);
      if (visible.has(card) && (!card.frame(now, isPlaying) || isPlaying)) queue.add(card);
      if (performance.now() > deadline) break;
    }
    if (queue.size > 0) request = requestAnimationFrame(frame);
  }

  function wake(): void {
    button.textContent = isPlaying ? 'Pause all' : 'Play all';
    for (const card of visible) queue.add(card);
    request ??= requestAnimationFrame(frame);
  }

  function toggle(): void {
    isPlaying = !isPlaying;
    wake();
  }

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      visible[isIntersecting ? 'add' : 'delete'](cards.find(({ canvas }) => canvas === target)!);
    }
    wake();
  });
  byId('cards').replaceChildren(...cards.map(({ link }) => link));
  for (const { canvas } of cards) observer.observe(canvas);
  button.addEventListener('click', toggle, { signal: closing.signal });
  addEventListener('resize', wake, { signal: closing.signal });
  darkScheme.addEventListener('change', wake, { signal: closing.signal });

  return () => {
    closing.abort();
    observer.disconnect();
    cancelAnimationFrame(request ?? 0);
    for (const card of cards) card.free();
  };
}
