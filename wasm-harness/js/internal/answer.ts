// Reads the numbers that a call has left in wasm memory. src/api/answer.rs is the other end.

import type { Vector } from '../options.js';
import type { World } from '../world.js';
import { heap } from './module.js';
import { Reader } from './reader.js';

/** A reader of the numbers that follow their count at `address`. It is good until the engine's next answer. */
export function answer(address: number, world?: World): Reader {
  const numbers = heap();
  const first = (address >>> 3) + 1;
  return new Reader(numbers, world, first, first + (numbers[first - 1] | 0));
}

/** An answer that is one vector. */
export function vectorAnswer(address: number): Vector {
  const numbers = heap();
  return { x: numbers[(address >>> 3) + 1], y: numbers[(address >>> 3) + 2] };
}
