// The paths that bodies will take in the next few seconds, and how an edit changed them.

import { POSE_STRIDE, type World } from '../../../../wasm-harness/js/api.js';
import type { Painter } from '../shared/painter.js';
import type { Track } from './track.js';

const SECONDS = 3;
/** More changed paths than this would only blot the picture. */
const MOST_TRAILS = 150;
/** A path has changed if it ends this many metres from where it did. */
const CHANGE = 0.02;

export class Forecast {
  /** For each body, x and y in turn. */
  readonly #paths = new Map<number, number[]>();
  readonly #future: Generator<World, void>;
  readonly #meter: number;
  #ticksLeft: number;

  /** `before` is the forecast from before this tick was edited. */
  constructor(
    track: Track,
    readonly before?: Forecast,
  ) {
    this.#future = track.future();
    this.#meter = track.world.settings.unitsPerMeter;
    this.#ticksLeft = SECONDS * track.world.tickRate;
    this.#add(track.world);
  }

  /** Simulates for at most about so many milliseconds, and returns whether it is complete. */
  extend(milliseconds: number): boolean {
    for (const deadline = performance.now() + milliseconds; this.#ticksLeft > 0 && performance.now() < deadline; ) {
      const { value: world } = this.#future.next();
      this.#ticksLeft = world ? this.#ticksLeft - 1 : 0;
      if (world) this.#add(world);
    }
    return this.#ticksLeft === 0;
  }

  /** Paints the chosen body's path, its old one dashed, and those of the others that the edit changed. */
  paint(painter: Painter, chosen: number): void {
    const { focus, ink } = painter.colors;
    const changed = [...this.#paths].filter(([id, path]) => id !== chosen && this.#hasChanged(id, path));
    for (const [, path] of changed.slice(0, MOST_TRAILS)) painter.trail(path, { color: focus, opacity: 0.45 });
    const [old, path = []] = [this.before && this.before.#paths.get(chosen), this.#paths.get(chosen)];
    if (old) painter.trail(old, { color: ink, width: 1.5, dashed: true, opacity: 0.55 });
    painter.trail(path, { color: focus, width: 2 });
    painter.dots(path.slice(-2), 3.5, focus);
  }

  #hasChanged(id: number, path: number[]): boolean {
    const old = this.before && this.before.#paths.get(id);
    if (!old) return false;
    const at = Math.min(old.length, path.length) - 2;
    return Math.hypot(old[at] - path[at], old[at + 1] - path[at + 1]) > CHANGE * this.#meter;
  }

  #add(world: World): void {
    const poses = world.poses();
    for (let at = 0; at < poses.length; at += POSE_STRIDE) {
      const path = this.#paths.get(poses[at]) ?? [];
      path.push(poses[at + 1], poses[at + 2]);
      this.#paths.set(poses[at], path);
    }
  }
}
