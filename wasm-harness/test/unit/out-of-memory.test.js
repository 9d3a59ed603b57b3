// Each case is a process with 64 MiB of wasm memory. greedy.js has the checks.

import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { World } from 'isostep';
import './fixtures.js';

const empty = new World().snapshot();
const huge = new World();
for (let at = 0; at < 200_000; at++) huge.spawn({ position: [at % 500, at / 500], shapes: [{ circle: 0.1 }] });
const INPUTS = { 'reading a snapshot': huge.snapshot().toBytes(), 'reading a delta': huge.snapshot().deltaFrom(empty) };

const GROWING = ['spawn', 'spawn and step', 'one step', 'snapshots', 'recording', 'the bytes of a recording', 'entities'];
for (const way of [...GROWING, "a match's tick", ...Object.keys(INPUTS), 'reading a scene', 'copying bytes in']) {
  test(`running out of memory by ${way} is an ordinary error, and other worlds live on`, () => {
    const options = ['--expose-gc', '--wasm-max-mem-pages=1024', 'greedy.js', way];
    execFileSync(process.execPath, options, { cwd: import.meta.dirname, input: INPUTS[way] ?? '' });
  });
}
