// An item's tracks on one clock.

import type { Picture } from '../shared/painter.js';
import type { Data, Item } from './data.js';
import { type Edit, Track } from './track.js';

/** A machine that cannot keep up plays slowly, and does not try to catch up with more seconds than this. */
const LONGEST_FRAME = 0.07;

const NOTHING: Picture = { bodies: new Map(), anchors: [] };

export class Playback {
  readonly tracks: Track[];
  readonly first: number;
  /** Infinity unless every track is a replay. */
  readonly last: number;
  /** The tick that is wanted. The tracks may take a few frames to get there. */
  tick: number;
  /** The part of a tick that has passed since. */
  #fraction = 0;

  constructor(
    readonly item: Item,
    data: Data,
  ) {
    this.tracks = item.sources.map((index) => new Track(data.sources[index]));
    this.tick = this.first = Math.min(...this.tracks.map(({ source }) => source.first));
    this.last = Math.max(...this.tracks.map(({ last }) => last));
  }

  /** Each track, or `undefined` in its place if it does not cover this tick. */
  get present(): (Track | undefined)[] {
    return this.tracks.map((track) => (track.source.first <= this.tick && this.tick <= track.last ? track : undefined));
  }

  /** The id of the body that the camera should follow. */
  get star(): number | undefined {
    return this.item.star === null ? undefined : this.tracks[0].world.body(this.item.star)?.id;
  }

  get canEdit(): boolean {
    return this.tracks.every((track) => track.canSimulate);
  }

  get editedAt(): number {
    return Math.min(...this.tracks.map((track) => track.editedAt));
  }

  goTo(tick: number): void {
    this.tick = Math.max(this.first, Math.min(this.last, Math.round(tick)));
  }

  /** How many steps are due after so many more seconds. */
  ticksDue(seconds: number, speed = 1): number {
    this.#fraction += Math.min(LONGEST_FRAME, seconds) * speed * this.tracks[0].world.tickRate;
    const due = Math.floor(this.#fraction);
    this.#fraction -= due;
    return due;
  }

  /** Simulates for at most about so many milliseconds, and returns whether every track has arrived. */
  catchUp(milliseconds: number): boolean {
    const deadline = performance.now() + milliseconds;
    return this.present.every((track) => track?.seek(this.tick, deadline) ?? true);
  }

  edit(edit: Edit): void {
    this.catchUp(Infinity);
    for (const track of this.present) track?.edit(edit);
  }

  pictures(): Picture[] {
    return this.present.map((track) => track?.picture() ?? NOTHING);
  }

  free(): void {
    for (const track of this.tracks) track.free();
  }
}
