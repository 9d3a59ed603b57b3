#!/usr/bin/env node
// The `isostep` command of the published package. It starts the build that npm chose for this machine, among the
// optional packages that .ci/pack lists.

import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { constants } from 'node:os';

const BAD_USAGE = 2;
const isWindows = process.platform === 'win32';
const name = `@isostep/cli-${process.platform}-${process.arch}`;

function fail(why: string): never {
  console.error(`error: ${why}. With Rust, \`cargo install isostep-harness\` builds the command for any system.`);
  process.exit(BAD_USAGE);
}

function locate(): string {
  const require = createRequire(import.meta.url);
  const { version, optionalDependencies } = require('../package.json') as { version: string; optionalDependencies: object };
  if (!(name in optionalDependencies)) fail(`this package has no command for ${process.platform} on ${process.arch}`);
  try {
    const installed = (require(`${name}/package.json`) as { version: string }).version;
    if (installed !== version) fail(`${name} is at ${installed} and isostep at ${version}; run \`npm install\``);
    return require.resolve(`${name}/isostep${isWindows ? '.exe' : ''}`);
  } catch {
    const needs = process.platform === 'linux' ? ', on a system with glibc' : '';
    return fail(`${name} is not installed; run \`npm install --include=optional\`${needs}`);
  }
}

const command = spawn(locate(), process.argv.slice(2), { stdio: 'inherit' });
// The command closes its browsers before it ends. On Windows it gets Ctrl-C itself, and a `kill` would not let it.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => isWindows || command.kill(signal));
command.on('error', ({ message }) => fail(`the command of ${name} does not start: ${message}`));
command.on('exit', (status, signal) => process.exit(status ?? 128 + constants.signals[signal!]));
