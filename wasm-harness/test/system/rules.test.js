// Chase without sockets or a browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Guest, Host, init, Room } from 'isostep';
import { ARENA, chase, MAX_PLAYERS } from '../../examples/chase/dist/game.js';

await init();

const STILL = { left: false, right: false, up: false, down: false };

test('a player who goes for the coins scores, and is hunted down', () => {
  const room = new Room(chase);
  room.step({ me: STILL });
  const [me, coins] = [room.collections.players.get('me'), [...room.collections.coins]];
  let best = 0;
  for (let tick = 0; tick < 3600; tick++) {
    const coin = coins[Math.floor(tick / 200) % coins.length];
    room.step({ me: { left: coin.x <= me.x, right: coin.x > me.x, up: coin.y <= me.y, down: coin.y > me.y } });
    best = Math.max(best, me.score);
  }
  assert.ok(best > 0 && me.caught > 0, `scored ${best}, caught ${me.caught} times`);
  for (const { x, y } of Object.values(room.collections).flatMap((all) => [...all])) {
    assert.ok(x > 0 && x < ARENA.width && y > 0 && y < ARENA.height);
  }
});

test('no player starts where a hunter can see them', () => {
  const [room, inputs] = [new Room(chase), Object.fromEntries(Array.from({ length: MAX_PLAYERS }, (_, seat) => [`p${seat}`, STILL]))];
  for (let tick = 0; tick < 3000; tick++) {
    room.step(inputs);
    for (const { prey } of room.collections.hunters) assert.equal(prey, null, `at tick ${tick}`);
  }
  assert.equal(room.collections.players.size, MAX_PLAYERS);
});

test('a lone player is predicted exactly, and a server that strays is noticed', () => {
  let [frame, strays] = [0, false];
  const afterStep = (room) => {
    chase.afterStep(room);
    if (strays) room.body('crates', '1').setAngularVelocity(0.5);
    strays = false;
  };
  const [room, up, down] = [new Room({ ...chase, afterStep }), [], []];
  const host = new Host({ room, send: (_, bytes) => down.push({ due: frame + 9, bytes: bytes.slice() }) });
  const guest = new Guest({ definition: chase, send: (bytes) => up.push({ due: frame + 9, bytes: bytes.slice() }) });
  host.join('me');
  const playUntil = (end) => {
    for (; frame < end; frame++) {
      while (down[0]?.due <= frame) guest.receive(down.shift().bytes);
      while (up[0]?.due <= frame) host.receive('me', up.shift().bytes);
      guest.update((frame * 1000) / 60, { left: Boolean(frame & 16), right: Boolean(frame & 32), up: Boolean(frame & 64), down: Boolean(frame & 128) });
      host.update((frame * 1000) / 60);
    }
  };
  playUntil(200);
  const { rollbacks } = guest.stats;
  playUntil(700);
  assert.deepEqual([guest.stats.rollbacks, guest.stats.desyncs, guest.stats.confirmedTick > 600], [rollbacks, 0, true]);

  strays = true;
  playUntil(900);
  assert.equal(guest.stats.desyncs, 1);
});
