// The Rust programs that tests start.

import { execFileSync } from 'node:child_process';
import { ROOT } from './pages.js';

/** Runs `cargo build` with these options, and returns the program's path. */
export function build(...options) {
  const output = execFileSync('cargo', ['build', '--quiet', '--locked', '--message-format=json', ...options], { cwd: ROOT, encoding: 'utf8' });
  return output.trim().split('\n').map((line) => JSON.parse(line).executable).findLast(Boolean);
}

/** The `isostep` command, unless ISOSTEP_COMMAND names a build of it. */
export const command = () => process.env.ISOSTEP_COMMAND ?? build('--package', 'isostep-harness');
