import type { Snapshot } from 'isostep';
import { KEPT_UPDATES } from './protocol.js';

/** A room at one tick. */
export interface Moment {
  snapshot: Snapshot;
  game: string;
}

/** The last few updates, by tick. */
export class History {
  readonly #moments = new Map<number, Moment>();

  get(tick: number | null): Moment | undefined {
    return tick === null ? undefined : this.#moments.get(tick);
  }

  keep(moment: Moment): void {
    this.#drop(moment.snapshot.tick);
    this.#moments.set(moment.snapshot.tick, moment);
    if (this.#moments.size > KEPT_UPDATES) this.#drop(this.oldest);
  }

  get oldest(): number {
    return Math.min(...this.#moments.keys());
  }

  clear(): void {
    for (const tick of this.#moments.keys()) this.#drop(tick);
  }

  #drop(tick: number): void {
    this.#moments.get(tick)?.snapshot.free();
    this.#moments.delete(tick);
  }
}
