import { callable } from '../internal/check.js';
import { useExactMath } from './exact-math.js';
import { allow, forbid } from './forbidden.js';

/** The way back from each call that is under way. */
const exits: (() => void)[] = [];

/**
 * Runs a function as a room runs its rules: `Math` gives the same bits on every engine, `Math.random` calls `random`,
 * and reading a clock, the locale or secure randomness throws. That ends when the function returns or throws.
 */
export function deterministic<Result>(random: () => number, run: () => Result): Result {
  callable(random, 'random');
  callable(run, 'run');
  forbid();
  exits.push(useExactMath(random));
  try {
    return run();
  } finally {
    exit();
  }
}

function exit(): void {
  exits.pop()!();
  allow();
}

/** @internal Follows rules that were ended from outside, which runs no `finally`. */
export function exitAll(): void {
  while (exits.length > 0) exit();
}
