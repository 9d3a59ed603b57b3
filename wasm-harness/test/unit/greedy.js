// Runs out of wasm memory in the way that its argument names, several times, among small worlds that must live on.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Host, Room, Snapshot, World } from 'isostep';
import { pile, run } from './fixtures.js';

const spot = (at, gap) => [(at % 500) * gap, Math.floor(at / 500) * gap];
const ball = (at, gap = 2) => ({ position: spot(at, gap), shapes: [{ circle: 0.5 }] });
const forever = (work) => {
  for (let count = 1; ; count++) work(count);
};

/** Each is given a world, and must throw. */
const WAYS = {
  spawn: (world) => forever((at) => world.spawn(ball(at))),
  'spawn and step': (world) => forever((at) => world.spawn(ball(at, 0.9)) && at % 3000 === 0 && world.step()),
  // Every body overlaps every sensor, so one step needs far more than any headroom.
  'one step'(world) {
    for (let at = 0; at < 4000; at++) world.spawn({ type: 'static', shapes: [{ circle: 2000, sensor: true }] });
    for (let at = 0; at < 4000; at++) world.spawn(ball(at));
    world.step();
  },
  snapshots(world, kept) {
    // Snapshots of a sleeping world share all its memory.
    world.edit({ sleep: false });
    for (let at = 0; at < 12_000; at++) world.spawn(ball(at));
    forever(() => kept.push(run(world, 1).snapshot()));
  },
  recording(world) {
    const body = world.spawn(ball(0));
    world.startRecording();
    forever((at) => (body.setVelocity([at % 2, 0]), at % 50 || world.step()));
  },
  'the bytes of a recording'(world) {
    const body = world.spawn(ball(0));
    world.startRecording();
    forever((at) => (body.setVelocity([at % 2, 0]), at % 50 || world.step(), at % 50_000 || world.recording()));
  },
  entities() {
    const room = new Room({ bodies: { balls: () => ({ shapes: [{ circle: 0.5 }] }) } });
    forever((at) => room.collections.balls.add({ x: spot(at, 2)[0], y: spot(at, 2)[1] }) && at % 5000 === 0 && room.step());
  },
  // The engine has called back into JavaScript, so one call fails inside another.
  "a match's tick"() {
    const host = new Host({ room: new Room({ bodies: {}, tick: (room) => WAYS['one step'](room.world) }), send() {} });
    forever((frame) => host.update(20 * frame));
  },
  'reading a snapshot': () => Snapshot.fromBytes(input),
  'reading a delta': () => new World().snapshot().applyDelta(input),
  'reading a scene': () => World.fromScene(JSON.stringify({ bodies: Array.from({ length: 100_000 }, (_, at) => ({ id: `${at}`, ...ball(at) })) })),
  'copying bytes in': () => Snapshot.fromBytes(new Uint8Array(100 * 2 ** 20)),
};

const way = process.argv[2];
const input = way.startsWith('reading') ? readFileSync(0) : undefined;
const ROUNDS = 3;
const expected = run(pile(20), 10 * ROUNDS).hash();
const others = Array.from({ length: 10 }, () => pile(20));

for (let round = 0; round < ROUNDS; round++) {
  const [world, kept] = [new World(), []];
  const before = world.snapshot();
  assert.throws(() => WAYS[way](world, kept), { name: 'RangeError', message: /out of memory/ });
  if (!/reading|copying|entities|match/.test(way)) assert.throws(() => world.step(), /this world was discarded/);
  assert.equal(World.fromSnapshot(before).bodyCount, 0);
  for (const other of others) run(other, 10);
  for (const snapshot of kept) snapshot.free();
  if (round % 2) world.free();
  // The memory has come back: this takes a quarter of it.
  const large = new World();
  for (let at = 0; at < 15_000; at++) large.spawn(ball(at));
  run(large, 1).free();
  // A finalizer that throws would end the process.
  globalThis.gc();
  await setTimeout(10);
}
assert.deepEqual(others.map((other) => other.hash()), others.map(() => expected));
