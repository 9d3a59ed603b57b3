import type { RawFixedStep } from '../../wasm/isostep.js';
import { integer, knownKeys, milliseconds } from '../check.js';
import { wasm } from '../runtime.js';

/** Counts how many steps each displayed frame owes, so that a world runs at its tick rate on any display. */
export class FixedStep {
  readonly #raw: RawFixedStep;

  /** A frame owes at most `maxSteps`, by default a quarter of a second's. Time beyond that is dropped. */
  constructor(tickRate: number, options: { maxSteps?: number } = {}) {
    knownKeys(options, ['maxSteps'], 'FixedStep');
    const maxSteps = options.maxSteps === undefined ? undefined : integer(options.maxSteps, 'maxSteps', 1);
    this.#raw = new (wasm().RawFixedStep)(integer(tickRate, 'tickRate', 1, 1000), maxSteps);
  }

  /** Adds the milliseconds since the last call, and returns how many steps to take now. */
  advance(elapsed: number): number {
    // A frame's timestamp can be a little before a `performance.now()` that was read earlier.
    return this.#raw.advance(Number.isFinite(elapsed) ? Math.max(0, elapsed) : milliseconds(elapsed, 'elapsed'));
  }

  /** How far the present is from the last step to the next, from 0 to just under 1. */
  get fraction(): number {
    return this.#raw.fraction();
  }
}
