// Two Chromium pages against the real server. ISOSTEP_SCREENSHOTS names a folder for pictures of them.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { startBrowser } from './browser.js';
import { startServer, until } from './chase-process.js';

const folder = mkdtempSync(join(tmpdir(), 'isostep-'));
after(() => rmSync(folder, { recursive: true }));

const count = async (page, id) => Number(await page.textContent(`#${id}`));

async function network(page, conditions) {
  for (const [id, value] of Object.entries(conditions)) await page.fill(`#${id}`, String(value));
  await page.focus('#arena');
}

async function confirmMore(page, hashes) {
  const goal = (await count(page, 'agreed')) + hashes;
  await until(async () => (await count(page, 'agreed')) >= goal, `${hashes} more hashes`);
}

async function screenshot(page, name) {
  if (process.env.ISOSTEP_SCREENSHOTS)
    await page.screenshot({ path: join(process.env.ISOSTEP_SCREENSHOTS, `${name}.png`) });
}

/** Presses a key, and returns the frames from then until the player is drawn elsewhere. */
async function framesUntilMoved(page, key) {
  await page.evaluate(() => {
    let [rest, pressedAt] = [];
    const frames = [];
    addEventListener('keydown', () => (pressedAt ??= performance.now()), { capture: true });
    window.moved = new Promise((resolve) => {
      addEventListener('drawn', ({ detail: { steps, pose } }) => {
        window.watching = true;
        if (pressedAt === undefined) return void (rest = pose.x);
        frames.push({ steps, moved: pose.x - rest, after: performance.now() - pressedAt });
        if (pose.x !== rest) resolve([...frames]);
      });
    });
  });
  await page.waitForFunction('window.watching');
  await page.keyboard.down(key);
  return page.evaluate('window.moved');
}

test('two players chase with 150 ms of delay', { timeout: 300_000 }, async (t) => {
  const save = join(folder, 'room');
  const server = await startServer(t, '--save', save);
  const { open, errors } = await startBrowser(t);
  const pages = [];
  for (let seat = 0; seat < 2; seat++) {
    const page = await open(server.url);
    await network(page, { delay: 150 });
    await confirmMore(page, 20);
    pages.push(page);
  }
  const [first, second] = pages;

  await t.test('the local player moves on the next frame', async () => {
    const frames = await framesUntilMoved(first, 'ArrowRight');
    t.diagnostic(`predicted: ${JSON.stringify(frames)}`);
    // A frame that comes less than a tick after the last has no step to show.
    assert.equal(frames.filter(({ steps }) => steps > 0).length, 1);
    assert.ok(frames.at(-1).moved > 0);
  });

  await t.test('without prediction it takes a round trip', async () => {
    await second.check('#interpolation');
    await second.focus('#arena');
    const last = (await framesUntilMoved(second, 'ArrowLeft')).at(-1);
    t.diagnostic(`interpolated: moved after ${Math.round(last.after)} ms`);
    assert.ok(last.after > 300 && last.moved < 0);
  });

  await t.test('every confirmed hash matches, through jitter and loss too', async () => {
    for (const page of pages) await network(page, { jitter: 40, loss: 10 });
    for (const keys of [
      ['s', 'w'],
      ['d', 'a'],
      ['w', 's'],
      ['s', 'w'],
    ]) {
      for (const [seat, page] of pages.entries()) await page.keyboard.down(keys[seat]);
      await confirmMore(first, 10);
      await screenshot(first, `prediction-${await count(first, 'tick')}`);
      for (const [seat, page] of pages.entries()) await page.keyboard.up(keys[seat]);
    }
    await screenshot(second, 'interpolation');
    for (const page of pages) {
      await network(page, { jitter: 0, loss: 0 });
      await confirmMore(page, 30);
      assert.equal(await count(page, 'disagreed'), 0);
      assert.ok((await count(page, 'agreed')) > (await count(page, 'taken')), 'most states could be checked');
      assert.ok((await count(page, 'rollbacks')) > 0 && (await count(page, 'down')) > 0);
    }
  });

  await t.test('the room survives a sleep, and wakes in another process', async () => {
    assert.equal(await server.stop(), 0);
    const [, state, tick] = await server.said(/room asleep (at tick (\d+), hash \w+)/);
    for (const page of pages) await until(async () => (await count(page, 'tick')) === Number(tick), 'the last update');
    const taken = await Promise.all(pages.map((page) => count(page, 'taken')));
    await screenshot(first, 'asleep');

    const woken = await startServer(t, '--save', save, '--port', server.port);
    await woken.said(new RegExp(`room awake ${state}`));
    for (const page of pages) {
      await confirmMore(page, 40);
      assert.deepEqual([await count(page, 'disagreed'), await page.locator('#scores li').count()], [0, 2]);
      t.diagnostic(
        `${await count(page, 'agreed')} hashes matched, and ${await count(page, 'taken')} states were taken on trust`,
      );
    }
    // The page whose return woke the room has simulated straight through the sleep, and agreed.
    const takenNow = await Promise.all(pages.map((page) => count(page, 'taken')));
    assert.ok(
      takenNow.some((now, seat) => now === taken[seat]),
      `${taken} then ${takenNow}`,
    );
    assert.equal(await woken.stop(), 0);
  });

  assert.deepEqual(errors, []);
});
