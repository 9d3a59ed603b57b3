// What a player meets in Chromium: restarts, absences, failures, small screens and hunters.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { screenshot, startBrowser } from './browser.js';
import { confirmMore, count, drawn, peaceful, shows } from './chase-page.js';
import { savedRoom, saveFolder, startServer, until } from './chase-process.js';

const LIMIT = { timeout: 300_000 };
const TOKEN = "sessionStorage['isostep:CHASE']";

/** A server and a browser, with one page that has joined. Any error in a page fails the test. */
async function play(t, arrange, options) {
  const save = saveFolder(arrange);
  const server = await startServer(t, '--saves', save);
  const { open, errors } = await startBrowser(t);
  t.after(() => assert.deepEqual(errors, []));
  const page = await open(server.url, options);
  return { save, server, open, page, me: (await drawn(page)).me.entity };
}

test('after a restart without a save, a page joins the new room, whose tick is lower', LIMIT, async (t) => {
  const { server, page } = await play(t, (room) => Array.from({ length: 3600 }, () => room.step({})));
  await page.check('#interpolation');
  await confirmMore(page, 5);
  await server.stop();
  await shows(page, 'status', /Reconnecting/);
  await startServer(t, '--port', server.port);
  await shows(page, 'news', /a new room/);
  await until(async () => (await count(page, 'tick')) < 3600);
  await shows(page, 'status', /^$/);
  for (const [mode, key] of [['interpolation', 'd'], ['prediction', 's']]) {
    await page.check(`#${mode}`);
    const from = (await drawn(page)).me.pose;
    await page.keyboard.down(key);
    await until(async () => {
      const { x, y } = (await drawn(page)).me.pose;
      return key === 'd' ? x > from.x + 20 : y > from.y + 20;
    }, `the player to move by ${mode}`);
    await page.keyboard.up(key);
  }
  assert.equal(await count(page, 'disagreed'), 0);
});

test('the room is saved during play, and when the terminal closes', LIMIT, async (t) => {
  const { save, server, page, me } = await play(t, peaceful);
  await until(() => savedRoom(save).collections.players.get(me.id)?.score === 1, 'a save during play');
  const earlier = savedRoom(save).world.tick;
  await until(async () => (await count(page, 'tick')) > earlier + 10);
  const seen = await count(page, 'tick');
  server.child.stdout.destroy();
  assert.equal(await server.stop('SIGHUP'), 0);
  assert.ok(savedRoom(save).world.tick >= seen);
});

test('a reload and a tab hidden for over 30 s keep the player and the score', LIMIT, async (t) => {
  // A headless page is never hidden. What a hidden one loses is its animation frames.
  const prepare = (page) => page.addInitScript(() => {
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (frame) => request(window.isHidden ? () => (window.resume = frame) : frame);
  });
  const { server, save, page, me } = await play(t, peaceful, { prepare });
  const isSame = async () => {
    await shows(page, 'status', /^$/);
    await confirmMore(page, 6);
    const { id, seat, score } = (await drawn(page)).me.entity;
    assert.deepEqual([id, seat, score], [me.id, me.seat, 1]);
  };
  await shows(page, 'scores', /You 1/);
  const opened = page.waitForEvent('websocket');
  await page.reload();
  const socket = await opened;
  await isSame();

  await page.evaluate('window.isHidden = true');
  await until(() => savedRoom(save).collections.players.size === 0, 'the player to leave the field');
  await until(() => socket.isClosed(), 'the server to close the silent connection');
  await page.evaluate('window.isHidden = false; window.resume()');
  await isSame();
  assert.equal(await server.stop(), 0);
});

test('a copy of a tab takes over its player, and the first is a new one after a reload', LIMIT, async (t) => {
  const { server, open, page, me } = await play(t, peaceful);
  const token = await page.evaluate(TOKEN);
  const copy = await open(server.url, { prepare: (page) => page.addInitScript(`${TOKEN} = '${token}'`) });
  await shows(page, 'status', /connected from somewhere else/);
  await page.reload();
  await shows(copy, 'scores', /^(?=.*You 1)(?=.*P2)/);
  assert.equal((await drawn(copy)).me.entity.id, me.id);
  await until(async () => (await drawn(page)).me.entity.id !== me.id);
});

test('a page says when the server stops answering, and plays on when it is back', LIMIT, async (t) => {
  const { server, page } = await play(t, peaceful);
  server.child.kill('SIGSTOP');
  const stopped = Date.now();
  await shows(page, 'status', /is not answering/);
  t.diagnostic(`the message came after ${Date.now() - stopped} ms`);
  await screenshot(page, 'not-answering');
  server.child.kill('SIGCONT');
  await shows(page, 'status', /^$/);
  await confirmMore(page, 6);
  await shows(page, 'scores', /You 1/);
});

test('a page says when it is waiting for the host', LIMIT, async (t) => {
  const { page } = await play(t, peaceful);
  const lose = (percent) => page.locator('#loss').evaluate((slider, value) => Object.assign(slider, { max: 100, value }), percent);
  await lose(100);
  await shows(page, 'status', /^Waiting for the host/);
  await lose(0);
  await shows(page, 'status', /^$/);
  assert.equal(await page.textContent('#news'), '');
});

test('a page says when the module or a script does not load', LIMIT, async (t) => {
  const [server, { open }] = [await startServer(t), await startBrowser(t)];
  for (const [files, answer, message] of [
    ['**/*.wasm', (route) => route.fulfill({ status: 404 }), /could not load.*404/],
    ['**/*.wasm', (route) => route.fulfill({ body: 'not wasm' }), /could not load/],
    ['**/*.wasm', () => {}, /has not loaded yet/],
    ['**/draw.js', (route) => route.abort(), /could not load/],
  ]) {
    const page = await open(server.url, { prepare: (page) => page.route(files, answer) });
    await shows(page, 'status', message);
    await page.close();
  }
});

test('the arena fits every screen, and a finger steers', LIMIT, async (t) => {
  const phone = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
  const { server, open, page } = await play(t, peaceful, phone);
  async function fits(page, width, height) {
    await page.setViewportSize({ width, height });
    await drawn(page);
    await screenshot(page, `${width}x${height}`);
    for (const id of ['arena', 'scores', 'cue', 'help']) {
      const box = await page.locator(`#${id}`).boundingBox();
      assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${id} at ${width}`);
    }
    assert.ok(await page.isVisible('#help'), `the instructions at ${width}`);
    const arena = await page.locator('#arena').boundingBox();
    assert.ok(Math.min(arena.width, 1.6 * arena.height) > 0.65 * Math.min(width, 1.6 * height), `the arena is small at ${width}`);
    assert.deepEqual(await page.evaluate('[document.documentElement.scrollWidth, document.documentElement.scrollHeight]'), [width, height]);
  }

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const holds = (way) => until(async () => Object.values((await drawn(page)).me.entity.way).join() === way, `the way ${way}`);
  await touch('touchStart', { x: 200, y: 380 });
  for (const [x, y, way] of [[160, 380, '-1,0'], [200, 340, '0,-1'], [240, 420, '1,1']]) {
    await touch('touchMove', { x, y });
    await holds(way);
  }
  // A second finger comes and goes, and the first still steers.
  await touch('touchStart', { x: 240, y: 420, id: 0 }, { x: 100, y: 200, id: 1 });
  await touch('touchEnd', { x: 100, y: 200, id: 1 });
  await touch('touchMove', { x: 240, y: 380, id: 0 });
  await holds('1,0');
  await until(async () => (await drawn(page)).me.pose.x > 120);
  await screenshot(page, 'touch');
  await touch('touchEnd');
  await holds('0,0');
  for (const size of [[390, 664], [320, 568], [844, 340]]) await fits(page, ...size);
  await page.close();
  const desktop = await open(server.url);
  for (const size of [[1366, 625], [1920, 950], [800, 1100]]) await fits(desktop, ...size);
});

test('a shield is explained and ends with no key held, and a catch is shown', LIMIT, async (t) => {
  // Notes each change of the cue, and the reddest that a far corner of the floor has been.
  const prepare = (page) => page.addInitScript(() => {
    sessionStorage['isostep:CHASE'] = '0'.repeat(32);
    Object.assign(window, { cues: [], reddest: 0 });
    addEventListener('drawn', ({ detail: { me } }) => {
      const cue = document.getElementById('cue').textContent;
      if (me && cue !== window.cues.at(-1)) window.cues.push(cue);
      const [red, , blue] = document.getElementById('arena').getContext('2d').getImageData(930, 570, 1, 1).data;
      window.reddest = Math.max(window.reddest, red - blue);
    });
  });
  // The player comes back to the middle of the arena, where the hunters circle.
  const id = `p${createHash('sha256').update(`CHASE ${'0'.repeat(32)}`).digest('hex').slice(0, 20)}`;
  const { page } = await play(t, (room) => (room.state.bench = [{ id, seat: 0, score: 5, caught: 0, x: 480, y: 360 }]), { prepare });
  await until(() => page.evaluate(`window.cues.some((cue) => /Caught!/.test(cue))`), 'a catch');
  assert.ok(await page.isVisible('#help'));
  await screenshot(page, 'caught');
  await shows(page, 'scores', /You 3/);
  await until(() => page.evaluate('window.reddest > 0'), 'a red flash');
  await shows(page, 'cue', /^$/);
  assert.match((await page.evaluate('window.cues'))[0], /^Your shield keeps hunters off for \d s$/);
});
