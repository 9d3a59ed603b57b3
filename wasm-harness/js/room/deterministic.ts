import { callable } from '../internal/check.js';
import { useExactMath } from './exact-math.js';
import { allow, forbid } from './forbidden.js';

/**
 * Runs a function as a room runs its rules: `Math` gives the same bits on every engine, `Math.random` calls `random`,
 * and reading a clock, the locale or secure randomness throws. That ends when the function returns or throws.
 */
export function deterministic<Result>(random: () => number, run: () => Result): Result {
  callable(random, 'random');
  callable(run, 'run');
  forbid();
  const restoreMath = useExactMath(random);
  try {
    return run();
  } finally {
    restoreMath();
    allow();
  }
}
