// Two Chromium pages play the shooter against its real server.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Host, init, Room } from 'isostep';
import { ARENA, fog, FULL_HEALTH, VERSION } from '../../examples/fog/dist/game.js';
import { scratchFolder, startProcess, until } from '../guests.js';
import { screenshot, startBrowser } from './browser.js';

const SERVER = join(import.meta.dirname, '../../examples/fog/dist/server.js');
const start = (t, saves, port = '0') => startProcess(t, process.execPath, [SERVER, '--port', port, '--saves', saves], /http:\/\/127\.0\.0\.1:(\d+)\//);

/** All that a page's guest has, at its next frame. */
function look(page) {
  const read = () =>
    new Promise((resolve) => {
      const report = ({ detail: { guest, drawn } }) => {
        const players = drawn.map(({ player, pose }) => ({ ...player, x: pose.x, y: pose.y }));
        const [me, foe] = [true, false].map((isMe) => players.find(({ id }) => (id === guest.player) === isMe));
        const [cards, mines] = ['cards', 'mines'].map((name) => Array.from(guest.room.collections[name], (entity) => ({ ...entity })));
        resolve({ me, foe, cards, mines, kills: guest.room.state.kills, status: guest.status, joins: guest.stats.joins });
      };
      addEventListener('drawn', report, { once: true });
    });
  return page.evaluate(read);
}

const sees = (page, condition) => until(async () => ((seen) => seen.status === 'playing' && seen.me && condition(seen) && seen)(await look(page)), String(condition));

test('two pages see only their own side of a wall, shoot, reload, and outlast a restart', { timeout: 300_000 }, async (t) => {
  await init();
  const saves = scratchFolder();
  const file = join(saves, 'room-FOG.save');
  writeFileSync(file, new Room(fog).sleep());
  let server = await start(t, saves);
  const [[url, port], { open, errors }] = [server.found, await startBrowser(t)];
  const [ann, bob] = [await open(`${url}?room=FOG&delay=50&loss=0.05`), await open(`${url}?room=FOG&delay=50&loss=0.05`)];
  const names = [];
  for (const page of [ann, bob]) names.push((await sees(page, ({ kills }) => Object.keys(kills).length === 2)).me.id);

  // Players start anywhere. While the server is down, put them on the two sides of a wall, and a card by Ann.
  assert.equal(await server.stop(), 0);
  const tick = (room) => {
    for (const [at, id] of names.entries()) {
      room.body('players', id).setPosition([9 + 6 * at, 7]);
      Object.assign(room.collections.players.get(id), { hand: [at === 0 ? 'mine' : 'heal'], health: FULL_HEALTH });
    }
    for (const { id } of room.collections.cards) room.collections.cards.remove(id);
    room.collections.cards.add({ x: 5, y: 4, face: 'dash' });
  };
  const host = Host.restore({ ...fog, tick }, readFileSync(file), { send() {}, version: VERSION });
  host.step();
  writeFileSync(file, host.save());
  server = await start(t, saves, port);

  const apart = await sees(ann, ({ joins, me }) => joins > 1 && Math.abs(me.x - 9) < 0.01);
  assert.deepEqual([apart.me.id, apart.me.hand, apart.foe, apart.cards.map((card) => [card.x, 'face' in card])], [names[0], ['mine'], undefined, [[5, false]]]);
  await ann.keyboard.press('1');
  await sees(ann, ({ mines, me }) => mines.length === 1 && me.hand.length === 0);

  // Both walk up to the border, past the end of the wall.
  for (const page of [ann, bob]) await page.keyboard.down('w');
  const [{ foe }, ofBob] = [await sees(ann, ({ foe, me }) => foe?.y < 1.1 && me.y < 1.1), await sees(bob, ({ foe }) => foe)];
  assert.deepEqual([foe.id, 'hand' in foe, ofBob.me.hand, ofBob.mines], [names[1], false, ['heal'], []]);
  const canvas = await ann.locator('canvas').boundingBox();
  await ann.mouse.click(canvas.x + (foe.x * canvas.width) / ARENA.width, canvas.y + (foe.y * canvas.width) / ARENA.width);
  await sees(bob, ({ me }) => me.health === FULL_HEALTH - 1);
  await screenshot(ann, 'fog');

  await bob.reload();
  const reloaded = await sees(bob, ({ foe }) => foe);
  assert.deepEqual([reloaded.me.id, reloaded.me.health, reloaded.me.hand], [names[1], FULL_HEALTH - 1, ['heal']]);
  await bob.keyboard.press('1');
  await sees(ann, ({ foe }) => foe?.health === FULL_HEALTH);

  const { joins } = await look(ann);
  await server.stop('SIGKILL');
  await start(t, saves, port);
  const restarted = await sees(ann, (seen) => seen.joins > joins);
  assert.deepEqual([restarted.me.id, restarted.mines.length], [names[0], 1]);
  assert.deepEqual((await sees(bob, (seen) => seen.joins > 1)).me.hand, []);
  assert.deepEqual(errors, []);
});
