import type { RawFixedStep } from '../../wasm/isostep.js';
import { finite, integer, knownKeys } from '../internal/check.js';
import { wasm } from '../internal/module.js';

export interface FixedStepOptions {
  /** Steps per second. */
  tickRate: number;
  /** The most that a frame may owe, by default a quarter of a second's. Time beyond that is dropped. */
  maxSteps?: number;
}

/** Counts how many steps each displayed frame owes, so that a world runs at its tick rate on any display. */
export class FixedStep {
  readonly #raw: RawFixedStep;

  constructor(options: FixedStepOptions) {
    knownKeys(options, ['tickRate', 'maxSteps'], 'FixedStep');
    const maxSteps = options.maxSteps === undefined ? undefined : integer(options.maxSteps, 'maxSteps', 1);
    this.#raw = new (wasm().RawFixedStep)(integer(options.tickRate, 'tickRate', 1, 1000), maxSteps);
  }

  /** Adds the milliseconds since the last call, and returns how many steps to take now. */
  advance(elapsed: number): number {
    // A frame's timestamp can be a little before a `performance.now()` that was read earlier.
    return this.#raw.advance(Math.max(0, finite(elapsed, 'elapsed')));
  }

  /** How far the present is from the last step to the next, from 0 to just under 1. */
  get fraction(): number {
    return this.#raw.fraction();
  }
}
