// Ends a room's endless loop, in Node.
//
// `node:vm` can end any JavaScript, but it must not end a call of the engine: all rooms share the engine's allocator.
// So well before that, the engine starts to refuse the room's calls, which ends any loop that makes them.

import { createContext, Script } from 'node:vm';
import { Room } from 'isostep';
import { INTERRUPTS } from '../internal/interrupts.js';
import type { Watchdog } from './rooms.js';

/** The share of the limit after which the engine refuses calls. */
const REFUSAL_SHARE = 0.75;

const script = new Script('run()');
const context = createContext({ run: undefined });

export const watchdog: Watchdog = (limit, run) => {
  const engine = Room[INTERRUPTS];
  // The rules' own `performance.now` throws.
  const now = performance.now.bind(performance);
  const deadline = now() + REFUSAL_SHARE * limit;
  const stalled = () => new Error(`it has stalled for about ${Math.round(limit / 1000)} s, as in an endless loop`);
  let isRefusing = false;
  engine.refuseCallsWhen(() => (isRefusing ||= now() > deadline));
  context.run = run;
  try {
    script.runInContext(context, { timeout: limit });
  } catch (error) {
    const isEnded = (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    if (isEnded) engine.unwind();
    throw isEnded || isRefusing ? stalled() : error;
  } finally {
    engine.refuseCallsWhen(undefined);
    context.run = undefined;
  }
  if (isRefusing) throw stalled();
};
