// Chase without sockets or a browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Room } from 'isostep';
import { Referee } from '../../examples/chase/dist/client/referee.js';
import { Session } from '../../examples/chase/dist/client/session.js';
import { ARENA, chase, KEYS } from '../../examples/chase/dist/game.js';
import { decodeUpdate } from '../../examples/chase/dist/protocol.js';
import { Host } from '../../examples/chase/dist/server/host.js';

await init();

test('a player who goes for the coins scores, and is hunted down', () => {
  const room = new Room(chase);
  room.step({ join: ['me'] });
  const [me, coins] = [room.collections.players.get('me'), [...room.collections.coins]];
  let best = 0;
  for (let tick = 0; tick < 3600; tick++) {
    const coin = coins[Math.floor(tick / 200) % coins.length];
    room.step({ keys: { me: (coin.x > me.x ? KEYS.right : KEYS.left) | (coin.y > me.y ? KEYS.down : KEYS.up) } });
    best = Math.max(best, me.score);
  }
  assert.ok(best > 0 && me.caught > 0, `scored ${best}, caught ${me.caught} times`);
  for (const { x, y } of Object.values(room.collections).flatMap((all) => [...all])) {
    assert.ok(x > 0 && x < ARENA.width && y > 0 && y < ARENA.height);
  }
});

test('a lone player is predicted exactly, and the referee notices a server that strays', () => {
  const [host, referee] = [new Host(), new Referee()];
  const session = new Session('me', referee);
  const [up, down] = [[], []];
  let tick = 0;
  host.join('me', null, (bytes) => down.push({ due: tick + 9, update: decodeUpdate(bytes.buffer) }));
  const playUntil = (end) => {
    for (; tick < end; tick++) {
      while (down[0]?.due <= tick) session.receive(down.shift().update, tick * 16);
      session.play((tick >> 4) % 16);
      if (up.push(session.report()) > 9) host.hear('me', up.shift());
      host.step();
    }
  };
  playUntil(100);
  const { rollbacks } = session.predictor;
  playUntil(700);
  assert.deepEqual([session.predictor.rollbacks, referee.disagreed, referee.agreed > 200], [rollbacks, 0, true]);

  host.room.body('crates', '1').setAngularVelocity(0.5);
  playUntil(800);
  assert.deepEqual([session.predictor.rollbacks, referee.disagreed], [rollbacks + 1, 1]);
});
