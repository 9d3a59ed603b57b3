// Runs one engine for the benchmark: a JSON request on each line of input, a JSON reply on each of output.

import { createInterface } from 'node:readline';

import { matter, rapier } from './adapted.js';
import { box2d } from './box2d.js';
import type { Contestant, SceneFile } from './contestant.js';
import { isostep } from './isostep.js';

const ENGINES = { 'isostep-wasm': isostep, 'rapier-wasm': rapier, 'box2d-wasm': box2d, matter };

type Request =
  | { do: 'load'; engine: keyof typeof ENGINES; scene: SceneFile }
  | { do: 'steps'; count: number }
  | { do: 'rollbacks'; count: number; steps: number }
  | { do: 'snapshotBytes' }
  | { do: 'poses' };

let contestant: Contestant;

/** Oldest first. Empty until the first rollback. */
let ring: unknown[] = [];

function cpuSeconds(count: number, work: () => void) {
  const start = process.cpuUsage();
  for (let done = 0; done < count; done++) work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

function timeRollbacks(frames: number, steps: number) {
  const saves = contestant.saves!;
  if (ring.length === 0) ring = Array.from({ length: steps + 1 }, () => saves.save());
  return cpuSeconds(frames, () => {
    saves.restore(ring[0]);
    for (let slot = 1; slot <= steps; slot++) {
      contestant.step();
      ring[slot] = saves.save(ring[slot]);
    }
    ring.push(ring.shift());
  });
}

async function answer(request: Request) {
  switch (request.do) {
    case 'load':
      contestant = await ENGINES[request.engine](request.scene);
      return null;
    case 'steps':
      return cpuSeconds(request.count, contestant.step);
    case 'rollbacks':
      return timeRollbacks(request.count, request.steps);
    case 'snapshotBytes':
      return contestant.saves!.bytes();
    case 'poses':
      return contestant.poses();
  }
}

// Standard output carries the replies, so an engine's chatter goes elsewhere.
console.log = console.error;
for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(await answer(JSON.parse(line)))}\n`);
}
