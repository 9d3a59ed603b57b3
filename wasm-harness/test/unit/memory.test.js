// Nothing here calls `free` or yields to the event loop, so no finalizer runs.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { Snapshot, World } from 'isostep';
import { pile, RAMP, run } from './fixtures.js';

/** Each in a process of its own: wasm memory never shrinks, so room left by one test would hide another's leak. */
for (const name of ['snapshots', 'restores', 'rollbacks', 'worlds', 'rooms', 'netcode']) {
  test(`${name} on every frame leak neither wasm memory nor the JavaScript heap`, () => {
    const output = execFileSync(process.execPath, ['--expose-gc', 'frames.js', name], { cwd: import.meta.dirname });
    const [before, after] = JSON.parse(output);
    assert.ok(before.wasm > 0);
    assert.equal(after.wasm, before.wasm);
    assert.ok(after.heap - before.heap < 1e6, `the heap grew by ${after.heap - before.heap} bytes`);
  });
}

test('any number of snapshots stay good, through changes to the level', () => {
  const world = pile(5);
  const kept = Array.from({ length: 700 }, (_, tick) => {
    if (tick % 90 === 0) world.spawn({ type: 'static', position: [tick, -9], shapes: [{ circle: 1 }] });
    const snapshot = run(world, 1).snapshot();
    return [tick % 7 ? snapshot : Snapshot.fromBytes(snapshot.toBytes()), world.hash()];
  });
  for (const [snapshot, hash] of kept) assert.equal(snapshot.hash(), hash);
});

test('a world that has lain unused keeps its handles, events, forces, scene and recording', () => {
  const start = (isRecorded) => {
    const world = World.fromScene(RAMP.replace('"tick":30', '"tick":70'));
    if (isRecorded) world.startRecording();
    while (world.events().length === 0) world.step();
    world.body('ball').applyForce([3, 0]);
    return world;
  };
  const finish = (world, ball) => [world.events(), ball.motion, run(world, 40).hash(), world.events()];
  const [idle, recorded] = [start(false), start(true)];
  const ball = idle.body('ball');
  for (let count = 0; count < 200; count++) pile(0);
  const busy = start(true);
  assert.deepEqual(finish(idle, ball), finish(busy, busy.body('ball')));
  assert.deepEqual(run(recorded, 40).recording(), busy.recording());
});

test('a large delta leads to the same snapshot as a small one would', () => {
  const world = pile(3);
  const base = world.snapshot();
  for (let at = 0; at < 12_000; at++) world.spawn({ name: `${at}`, position: [at % 99, at / 9], shapes: [{ circle: 0.1 }] });
  const delta = world.snapshot().deltaFrom(base);
  assert.ok(delta.length > 2 ** 17);
  assert.equal(base.applyDelta(delta).hash(), world.hash());
  assert.throws(() => pile(4).snapshot().applyDelta(delta), { code: 'mismatch' });
});
