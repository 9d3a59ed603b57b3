// An item's tracks on one clock.

import type { Body } from '../../../../wasm-harness/js/api.js';
import type { Picture } from '../shared/painter.js';
import type { Data, Item } from './data.js';
import type { Action } from './edits.js';
import { type BodyRef, counterparts, find, refTo } from './pairing.js';
import { Track } from './track.js';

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

  /** The tick that every track has got to. */
  get reached(): number {
    return Math.min(this.tick, ...this.present.map((track) => track?.world.tick ?? Infinity));
  }

  get canEdit(): boolean {
    return this.tracks.every((track) => track.canSimulate);
  }

  get editedAt(): number {
    return Math.min(...this.tracks.map((track) => track.editedAt));
  }

  goTo(tick: number): void {
    this.tick = Math.max(this.first, Math.min(this.last, Number.MAX_SAFE_INTEGER, Math.round(tick)));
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
    const tracks = this.present.filter((track) => track !== undefined);
    return !tracks.map((track) => track.seek(this.tick, performance.now() + milliseconds / tracks.length)).includes(false);
  }

  /** A body in each run. */
  bodies({ side, body }: BodyRef): (Body | undefined)[] {
    const worlds = this.present.map((track) => track?.world);
    const own = find(worlds[side], body);
    return worlds.map((world) => {
      if (!world || !own || world === own.world) return find(world, body);
      const id = counterparts(own.world, world).get(own.id);
      return id === undefined ? undefined : world.body(id);
    });
  }

  /** The bodies of this tick: those of the first run in order of id, and then those that only the second has. */
  everyBody(): [Body, BodyRef][] {
    const paired = this.#counterparts();
    return this.present.flatMap((track, side) => {
      const bodies = (track?.world.bodies() ?? []).filter(({ id }) => side === 0 || !paired.has(id));
      return bodies.map((body): [Body, BodyRef] => [body, refTo(body, side)]);
    });
  }

  /** Every track must have arrived. */
  edit(ref: BodyRef, action: Action): void {
    this.bodies(ref).forEach((body, side) => body && this.tracks[side].edit(body, action));
  }

  pictures(): Picture[] {
    const [real, ghost] = this.present.map((track) => track?.picture() ?? NOTHING);
    return ghost ? [real, { ...ghost, counterparts: this.#counterparts() }] : [real];
  }

  /** From the ids of the second run to those of the first. */
  #counterparts(): Map<number, number> {
    const [first, second] = this.present;
    return first && second ? counterparts(second.world, first.world) : new Map<number, number>();
  }

  free(): void {
    for (const track of this.tracks) track.free();
  }
}
