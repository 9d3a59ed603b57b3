import type { RawInputQueue } from '../../wasm/isostep.js';
import { integer, list, record } from '../internal/check.js';
import { Owned } from '../internal/memory.js';
import { wasm } from '../internal/module.js';

/** Consecutive inputs of one client, and the number of the first. */
export interface NumberedInputs<Input> {
  first: number;
  inputs: Input[];
}

/**
 * The server's side of prediction: hands out one client's inputs in order, one for each tick, however they
 * arrive. It deepens to cover jitter, and shrinks again when it can, without losing a press. Its memory is bounded.
 */
export class InputQueue<Input> {
  readonly #queue: Owned<RawInputQueue> = new Owned(new (wasm().RawInputQueue)(), 'input queue');

  /** Takes what the client's `predictor.unacknowledged()` gave. Inputs seen before are ignored. */
  receive(numbered: NumberedInputs<Input>): void {
    record(numbered, 'the numbered inputs');
    const inputs = list(numbered.inputs, 'inputs');
    const first = integer(numbered.first, 'first', 0, 2 ** 32 - inputs.length);
    inputs.forEach((input, index) => this.#queue.use((raw) => raw.receive(first + index, input)));
  }

  /** The input for this tick, or `undefined` if it is late or lost. Games then repeat the last one. */
  take(): Input | undefined {
    return this.#queue.use((raw) => raw.take()) as Input | undefined;
  }

  /** The number of the last input taken or skipped. Send it with the state, for `predictor.reconcile`. */
  get acknowledged(): number {
    return this.#queue.raw.acknowledged();
  }

  /** Releases it now, without waiting for garbage collection. */
  free(): void {
    this.#queue.free();
  }
}
