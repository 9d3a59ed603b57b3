// Two Chromium pages play against the real server.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { screenshot, startBrowser } from './browser.js';
import { confirmMore, count, drawn, peaceful, shows } from './chase-page.js';
import { savedRoom, saveFolder, startServer } from './chase-process.js';

async function network(page, conditions) {
  for (const [id, value] of Object.entries(conditions)) await page.fill(`#${id}`, String(value));
  await page.focus('#arena');
}

/** Presses a key, and returns the frames from then until the player is drawn elsewhere. */
async function framesUntilMoved(page, key) {
  await page.evaluate(() => {
    let [rest, pressedAt] = [];
    const frames = [];
    addEventListener('keydown', () => (pressedAt ??= performance.now()), { capture: true });
    window.moved = new Promise((resolve) => {
      addEventListener('drawn', ({ detail: { steps, me } }) => {
        if (!me) return;
        window.watching = true;
        if (pressedAt === undefined) return void (rest = me.pose.x);
        frames.push({ steps, moved: me.pose.x - rest, after: performance.now() - pressedAt });
        if (me.pose.x !== rest) resolve([...frames]);
      });
    });
  });
  await page.waitForFunction('window.watching');
  await page.keyboard.down(key);
  const frames = await page.evaluate('window.moved');
  await page.keyboard.up(key);
  return frames;
}

async function twoPlayers(t, save) {
  const server = await startServer(t, '--saves', save);
  const { open, errors } = await startBrowser(t);
  const pages = [];
  for (let seat = 0; seat < 2; seat++) {
    pages.push(await open(server.url));
    await network(pages[seat], { delay: 150 });
    await drawn(pages[seat]);
    await confirmMore(pages[seat], 10);
  }
  return { server, pages, errors };
}

test('with 150 ms of delay, prediction answers a key at once and interpolation after a round trip', { timeout: 300_000 }, async (t) => {
  const { pages: [first, second], errors } = await twoPlayers(t, saveFolder(peaceful));
  const frames = await framesUntilMoved(first, 'ArrowRight');
  t.diagnostic(`predicted: ${JSON.stringify(frames)}`);
  // A frame that comes less than a tick after the last has no step to show.
  assert.equal(frames.filter(({ steps }) => steps > 0).length, 1);
  assert.ok(frames.at(-1).moved > 0);

  await second.check('#interpolation');
  await second.focus('#arena');
  const last = (await framesUntilMoved(second, 'ArrowLeft')).at(-1);
  t.diagnostic(`interpolated: moved after ${Math.round(last.after)} ms`);
  assert.ok(last.after > 300 && last.moved < 0);
  assert.deepEqual(errors, []);
});

test('every checksum matches, through jitter, loss and a restart from the save', { timeout: 300_000 }, async (t) => {
  const save = saveFolder();
  const { server, pages, errors } = await twoPlayers(t, save);
  for (const page of pages) await network(page, { jitter: 40, loss: 10 });
  for (const [turn, keys] of ['sw', 'da', 'sw', 'da'].entries()) {
    for (const [seat, page] of pages.entries()) await page.keyboard.down(keys[seat]);
    await confirmMore(pages[0], 4);
    await screenshot(pages[0], `playing-${turn}`);
    for (const [seat, page] of pages.entries()) await page.keyboard.up(keys[seat]);
  }
  const who = () => Promise.all(pages.map(async (page) => (await drawn(page)).me.entity).map(async (me) => [(await me).id, (await me).seat]));
  const before = await who();

  assert.equal(await server.stop(), 0);
  const { tick } = savedRoom(save).world;
  for (const page of pages) assert.ok((await count(page, 'tick')) <= tick);
  for (const page of pages) await shows(page, 'status', /Reconnecting/);
  await startServer(t, '--saves', save, '--port', server.port);
  for (const page of pages) {
    await shows(page, 'status', /^$/);
    await confirmMore(page, 20);
    assert.ok((await count(page, 'tick')) > tick);
    await shows(page, 'scores', /^(?=.*You)(?=.*P\d)/);
    assert.deepEqual([await count(page, 'disagreed'), (await count(page, 'rollbacks')) > 0], [0, true]);
    t.diagnostic(`${await count(page, 'agreed')} checksums matched; receiving ${await count(page, 'down')} kB/s`);
  }
  assert.deepEqual([await who(), errors], [before, []]);
});
