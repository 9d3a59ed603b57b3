// Plays the loop that its argument names, and prints the memory in use after warming up and at the end.

import assert from 'node:assert/strict';
import { InputQueue, Interpolator, memoryBytes, Predictor, Room, SensorProxy, Snapshot, World } from 'isostep';
import { pile, RAMP, run } from './fixtures.js';
import { furnished, warehouse } from './rooms.js';

const LOOPS = {
  snapshots() {
    const world = pile(10);
    return (frame) => {
      const shot = world.spawn({ position: [50, 5], shapes: [{ circle: 0.1 }] });
      const saved = run(world, 1).snapshot();
      world.restore(frame % 50 ? saved : Snapshot.fromBytes(saved.toBytes()));
      assert.ok(world.poses().length > 0 && world.events() && world.hash() && world.castRay([0, 9], [0, -9]));
      assert.throws(() => world.spawn({ name: 'ground' }));
      shot.remove();
    };
  },

  // Ids rise for ever, every other restore takes one back, and an old handle and snapshot are never looked at.
  restores() {
    const world = new World();
    const [saved, kept] = [world.snapshot(), [world.spawn({}), world.snapshot()]];
    return () => {
      for (let count = 0; count < 4 * kept.length; count++) {
        world.spawn({}).remove();
        world.saveInto(saved);
        if (count % 2) world.spawn({});
        world.restore(saved);
      }
    };
  },

  rollbacks() {
    const room = new Room({ bodies: warehouse.bodies });
    const [{ crates }, saved] = [room.collections, room.snapshot()];
    return () => {
      crates.remove(crates.add({ x: 0, y: 0 }).id);
      room.saveInto(saved);
      crates.add({ x: 0, y: 0, tags: [saved.checksum().toString()] });
      run(room, 1).restore(saved);
    };
  },

  worlds() {
    const world = pile(10);
    return (frame) => run(frame % 10 ? World.fromSnapshot(run(world, 1).snapshot()) : World.fromScene(RAMP), 1);
  },

  rooms() {
    const bytes = furnished().sleep();
    return () => run(Room.wake(warehouse, bytes), 1).sleep();
  },

  netcode() {
    const [server, world, local] = [pile(5), pile(5), pile(0)];
    const play = (where, push = 0) => (where.body(2).setVelocity([push, -2]), where.step());
    const predictor = new Predictor({ world, step: (push) => play(world, push) });
    const [queue, remote] = [new InputQueue(), new Interpolator({ tickRate: 60 })];
    const proxy = new SensorProxy({ world: local, shapes: [{ circle: 1 }] });
    const onTheWay = [];
    let base = server.snapshot();
    return (frame) => {
      predictor.predict(frame % 40 < 20 ? 1 : -1);
      if (frame % 9) queue.receive(predictor.unacknowledged());
      play(server, queue.take());
      if (frame % 25 === 0) server.body(3).setVelocity([0, 3]);
      base = base.applyDelta(server.snapshot().deltaFrom(base));
      if (onTheWay.push({ snapshot: base, acknowledged: queue.acknowledged }) > 4) predictor.reconcile(onTheWay.shift());
      predictor.drainNotices();
      remote.push(server.tick, [{ id: 'box', ...server.body(2).motion }], (frame * 1000) / 60);
      remote.advance((frame * 1000) / 60);
      proxy.follow(remote.get('box'));
    };
  },
};

const playFrame = LOOPS[process.argv[2]]();
let frame = 0;

function memoryAt(end) {
  while (frame < end) playFrame(frame++);
  // The second collection waits for the first one's sweep of array buffers.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { wasm: memoryBytes(), heap: heapUsed + arrayBuffers };
}

console.log(JSON.stringify([memoryAt(5000), memoryAt(15_000)]));
