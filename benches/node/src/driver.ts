// Times an engine's work. ../../src/engines/in_process.rs does the same natively, and mod.rs there describes the work.

import type { Calls } from './calls.js';
import type { Contestant, Edit, Point } from './contestant.js';

export interface Script {
  ticks: Edit[][];
  corrections: Edit[];
}

export type Work =
  | { is: 'step' | 'idle' | 'tick' | 'save' | 'delta' }
  | { is: 'query'; ray: [Point, Point] }
  | { is: 'rollback'; steps: number };

/** Kept by work that saves without rolling back. */
const SAVES = 9;

/** The mean of `count` times. */
function cpuSeconds(count: number, work: (index: number) => void): number {
  const start = process.cpuUsage();
  for (let index = 0; index < count; index++) work(index);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6 / count;
}

export class Driver {
  /** The next tick of the script. */
  #cursor = 0;
  /** Rollback frames so far. */
  #frames = 0;
  /** The last saves, oldest first. Empty after work that does not save. */
  #ring: { cursor: number; save: unknown }[] = [];
  #calls: Calls | undefined;

  constructor(
    readonly engine: Contestant,
    readonly script: Script,
  ) {}

  time(work: Work, count: number): number {
    const saves = work.is === 'rollback' ? work.steps + 1 : work.is === 'save' || work.is === 'delta' ? SAVES : 0;
    if (this.#ring.length !== saves) {
      this.#ring = Array.from({ length: saves }, () => ({ cursor: this.#cursor, save: this.engine.saves!.save() }));
    }
    return cpuSeconds(count, () => (work.is === 'rollback' ? this.#rollBack(work.steps) : this.#tick(work)));
  }

  timeCall(name: Exclude<keyof Calls, 'undo'>, count: number): number {
    const { [name]: call, undo } = (this.#calls ??= this.engine.calls!());
    let found = 0;
    const seconds = cpuSeconds(count, (index) => (found += call(index) ? 1 : 0));
    // A point may fall into the crack between two crates.
    if (found < 0.9 * count) throw new Error(`${name} found something in only ${found} of ${count} calls`);
    undo();
    this.engine.step();
    return seconds;
  }

  #edit(): void {
    const { ticks } = this.script;
    if (ticks.length === 0) return;
    if (this.#cursor >= ticks.length) throw new Error("the scene's script is too short");
    for (const edit of ticks[this.#cursor++]) this.engine.apply!(edit);
  }

  #save(index: number): void {
    const slot = this.#ring[index];
    slot.cursor = this.#cursor;
    slot.save = this.engine.saves!.save(slot.save);
  }

  #tick(work: Work): void {
    const [engine, ring] = [this.engine, this.#ring];
    if (work.is !== 'idle') this.#edit();
    if (work.is === 'query' && !engine.castRay!(...work.ray)) throw new Error('the ray hit nothing');
    engine.step();
    if (work.is !== 'step') engine.checksum?.();
    if (ring.length === 0) return;
    ring.push(ring.shift()!);
    this.#save(SAVES - 1);
    if (work.is === 'delta') engine.saves!.delta!(ring[SAVES - 2].save, ring[SAVES - 1].save);
  }

  #rollBack(steps: number): void {
    const [engine, ring, { corrections }] = [this.engine, this.#ring, this.script];
    engine.saves!.restore(ring[0].save);
    this.#cursor = ring[0].cursor;
    for (let index = 1; index <= steps; index++) {
      this.#edit();
      if (index === 1 && corrections.length > 0) engine.apply!(corrections[this.#frames++ % corrections.length]);
      engine.step();
      engine.checksum?.();
      this.#save(index);
    }
    ring.push(ring.shift()!);
  }
}
