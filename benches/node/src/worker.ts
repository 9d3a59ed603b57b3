// Runs one engine for the benchmark: a JSON request on each line of input, a JSON reply on each of output.

import { createInterface } from 'node:readline';
import { deflateRawSync } from 'node:zlib';

import { box2d } from './box2d.js';
import type { Setup } from './contestant.js';
import { Driver, type Script, type Work } from './driver.js';
import { isostep } from './isostep.js';
import { matter } from './matter.js';
import { rapier } from './rapier.js';

const ENGINES = { 'isostep-wasm': isostep, 'rapier-wasm': rapier, 'box2d-wasm': box2d, matter };

type Request =
  | { do: 'load'; engine: keyof typeof ENGINES; setup: Setup; script: Script }
  | { do: 'time'; work: Work; count: number }
  | { do: 'call'; name: Parameters<Driver['timeCall']>[0]; count: number }
  | { do: 'snapshotSize' }
  | { do: 'poses'; slots: number[] }
  | { do: 'awakeBodies' };

let driver: Driver;

async function answer(request: Request) {
  switch (request.do) {
    case 'load':
      driver = new Driver(await ENGINES[request.engine](request.setup), request.script);
      return null;
    case 'time':
      return driver.time(request.work, request.count);
    case 'call':
      return driver.timeCall(request.name, request.count);
    case 'snapshotSize': {
      const bytes = driver.engine.saves!.bytes();
      return { raw: bytes.length, compressed: deflateRawSync(bytes, { level: 6 }).length };
    }
    case 'poses':
      return request.slots.map((slot) => driver.engine.pose(slot));
    case 'awakeBodies':
      return driver.engine.awakeBodies!();
  }
}

// Standard output carries the replies, so an engine's chatter goes elsewhere.
console.log = console.error;
for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(await answer(JSON.parse(line)))}\n`);
}
