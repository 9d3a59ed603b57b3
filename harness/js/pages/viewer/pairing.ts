// Finds the same body in two runs, or in two versions of a file, whose bodies may be numbered differently.

import type { Body, World } from '../../../../wasm-harness/js/api.js';
import { INNER } from '../../../../wasm-harness/js/internal/module.js';

/** A body of one of the runs on view. It holds on ticks when the body does not exist. */
export interface BodyRef {
  /** The index of the run. */
  side: number;
  /** Its name, or else its id. */
  body: string | number;
}

export function refTo(body: Body, side: number): BodyRef {
  return { side, body: body.name ?? body.id };
}

/** An id stands only for a body without a name: one that has a name is another body. */
export function find(world: World | undefined, body: BodyRef['body']): Body | undefined {
  const found = world?.body(body);
  return typeof body === 'number' && found?.name !== undefined ? undefined : found;
}

/** For the id of each body of `from` that `to` has too, its id there. They are paired as `isostep diff` pairs them. */
export function counterparts(from: World, to: World): Map<number, number> {
  const [ids, pairs] = [from[INNER].use((raw) => raw.counterparts(to[INNER].raw)), new Map<number, number>()];
  for (let at = 0; at < ids.length; at += 2) pairs.set(ids[at], ids[at + 1]);
  return pairs;
}
