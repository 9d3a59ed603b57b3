// `isostep view` in Chromium, by mouse, keyboard and touch. What it shows is checked against the native command.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { startBrowser } from './browser.js';

const ROOT = join(import.meta.dirname, '../../..');
const NAME = '<img src=x onerror=alert(1)>';
const STILL = { reducedMotion: 'reduce' };

/** A large box that rests in the middle of the view, and a ball that is kicked at tick 30. */
const scene = (kick = 1) =>
  JSON.stringify({
    gravity: [0, -10],
    bodies: [
      { id: 'ground', type: 'static', position: [0, -0.5], shapes: [{ box: [12, 1] }] },
      { id: NAME, position: [0, 2], shapes: [{ box: [4, 4] }] },
      { id: 'ball', position: [4, 3], shapes: [{ circle: 0.5 }] },
    ],
    inputs: [{ tick: 30, body: 'ball', impulse: [-kick, 0] }],
  });

function command() {
  if (process.env.ISOSTEP_COMMAND) return process.env.ISOSTEP_COMMAND;
  const build = ['build', '--quiet', '--package', 'isostep-harness', '--message-format', 'json'];
  const messages = execFileSync('cargo', build, { cwd: ROOT, encoding: 'utf8' }).trim().split('\n');
  return messages.map((line) => JSON.parse(line).executable).findLast(Boolean);
}

/** Resolves once the page has drawn what the last input asked for. */
async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.waitForSelector('#screen[aria-busy=false]');
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

async function goTo(page, tick) {
  await page.locator('#slider').fill(String(tick));
  await settled(page);
}

const field = (page, key) => page.locator(`#fields dt:text-is("${key}") + dd`).first().textContent();
const chosen = (page) => page.locator('#chosen option:checked').textContent();
const tickOf = async (page) => Number(await page.inputValue('#slider'));
const pixels = (page) => page.evaluate(() => document.querySelector('#canvas').toDataURL());

async function middle(page) {
  const { x, y, width, height } = await page.locator('#canvas').boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test('the viewer', async (t) => {
  const [executable, folder] = [command(), mkdtempSync(join(tmpdir(), 'isostep-view-'))];
  t.after(() => rmSync(folder, { recursive: true }));
  const isostep = (words) => execFileSync(executable, words.split(' '), { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  const hashAt = (tick, file = 'scene.json') => JSON.parse(isostep(`run ${file} --ticks ${tick} --json`)).hash;
  const { open, errors } = await startBrowser(t);
  let last;
  async function view(files, options = STILL) {
    await last?.close();
    isostep(`view --out page.html ${files}`.trim());
    last = await open(pathToFileURL(join(folder, 'page.html')).href, options);
    await last.waitForSelector('#screen[aria-busy=false], .card');
    return last;
  }
  writeFileSync(join(folder, 'scene.json'), scene());
  writeFileSync(join(folder, 'other.json'), scene(2));

  await t.test('plays, steps and scrubs to the hashes of the native engine', async () => {
    const page = await view('scene.json');
    for (const tick of [200, 37, 0, 31]) {
      await goTo(page, tick);
      assert.equal(await field(page, 'hash'), hashAt(tick));
    }
    await press(page, 'ArrowLeft', 'ArrowLeft', 'Shift+ArrowRight');
    assert.equal(await page.getAttribute('#slider', 'aria-valuetext'), 'tick 39');
    await press(page, 'End', 'Space');
    await page.waitForFunction(() => document.querySelector('#slider').value > 603);
    await press(page, 'Space');
    assert.equal(await field(page, 'hash'), hashAt(await tickOf(page)));
  });

  await t.test('shows the fields and contacts of a clicked body, with its name as text', async () => {
    const page = await view('scene.json');
    await goTo(page, 10);
    const { x, y } = await middle(page);
    await page.mouse.click(x, y);
    await settled(page);
    assert.deepEqual([await chosen(page), await field(page, 'mass'), await field(page, 'normal')], [NAME, '16', '0, 1']);
    await page.click('#fields button:text("ground")');
    await page.waitForSelector(`#fields button:text("${NAME}")`);
    assert.deepEqual([await field(page, 'type'), await page.locator('img').count()], ['static', 0]);
  });

  await t.test('a drag changes the future and not the past, survives a rewind, and can be undone', async () => {
    const page = await view('scene.json');
    for (const isPlaying of [false, true]) {
      await goTo(page, 100);
      await goTo(page, 20);
      const { x, y } = await middle(page);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + (isPlaying ? 0 : 30), y - 90, { steps: 2 });
      if (isPlaying) await press(page, 'Space');
      await page.waitForFunction(() => parseFloat(document.querySelectorAll('#fields dd')[1].textContent.split(',')[1]) > 2.5);
      await page.mouse.up();
      await press(page, 'Escape', 'Home');
      await goTo(page, 100);
      const changed = await field(page, 'hash');
      assert.notEqual(changed, hashAt(100));
      await goTo(page, 19);
      assert.equal(await field(page, 'hash'), hashAt(19));
      await goTo(page, 100);
      assert.equal(await field(page, 'hash'), changed);
      await press(page, 'u');
      assert.equal(await field(page, 'hash'), hashAt(100));
    }
  });

  await t.test('the keyboard pans, zooms, chooses and moves', async () => {
    const page = await view('scene.json');
    const whole = await pixels(page);
    for (const key of ['d', '+']) {
      await press(page, key);
      assert.notEqual(await pixels(page), whole);
      await press(page, '0');
      assert.equal(await pixels(page), whole);
    }
    await press(page, ']', ']', ']', '[', 'Shift+W');
    assert.equal(await chosen(page), 'ball');
    assert.match(await field(page, 'position'), /^4, 3\.\d/);
  });

  await t.test('fingers tap and pinch, on a narrow phone', async () => {
    const page = await view('scene.json', { ...STILL, hasTouch: true, viewport: { width: 320, height: 640 } });
    const [{ x, y }, session] = [await middle(page), await page.context().newCDPSession(page)];
    const touch = (type, ...gaps) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: gaps.map((gap) => ({ x: x + gap, y })) });
    const tap = async () => {
      await page.touchscreen.tap(x + 80, y - 20);
      await settled(page);
      return chosen(page);
    };
    assert.notEqual(await tap(), NAME);
    await touch('touchStart', -20, 20);
    await touch('touchMove', -70, 70);
    await touch('touchEnd');
    assert.deepEqual([await tap(), await page.isHidden('#undo')], [NAME, true]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });

  await t.test('two replays open where they part, and a snapshot goes on from its tick', async () => {
    isostep('run scene.json --ticks 60 --record a --save snapshot');
    isostep('run other.json --ticks 50 --record b');
    let page = await view('a b');
    assert.deepEqual([await tickOf(page), await chosen(page)], [30, 'ball']);
    assert.match(await page.textContent('#tables'), /velocity\.x/);
    await press(page, 'Escape');
    assert.equal(await field(page, 'hash'), hashAt(30) + hashAt(30, 'other.json'));
    await press(page, 'End');
    assert.equal(await page.textContent('#notes'), 'b ends at tick 50.');
    page = await view('snapshot');
    await press(page, 'ArrowRight');
    assert.equal(await field(page, 'hash'), hashAt(61));
  });

  await t.test('a replay of older rules is never simulated or edited', async () => {
    // From tick 20 on it does not follow from its commands, so those states cannot be had.
    copyFileSync(join(ROOT, 'harness/tests/verify/rules1/moved.replay'), join(folder, 'old'));
    const page = await view('old');
    await goTo(page, 25);
    assert.match(await page.textContent('#notes'), /older rules 1.*this tick is not stored/);
    await press(page, '[', 'Shift+W');
    assert.ok(await page.isHidden('#undo'));
  });

  await t.test('a scene reloads when it is saved, and a broken save shows its error', async () => {
    const server = spawn(executable, ['view', 'scene.json'], { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
    t.after(() => server.kill());
    const [url] = await once(createInterface(server.stdout), 'line');
    const page = await open(url, STILL);
    await goTo(page, 40);
    writeFileSync(join(folder, 'scene.json'), '{ "gravty": 1 }');
    await page.waitForSelector('#errors :text("gravty")');
    writeFileSync(join(folder, 'scene.json'), scene(2));
    await page.waitForSelector(`#fields :text("${hashAt(40, 'other.json')}")`);
    assert.equal(await page.textContent('#errors'), '');
    server.kill();
    await page.waitForSelector('#errors :text("has stopped")');
    await page.close();
  });

  await t.test('the gallery plays, and opens a scene', async () => {
    const page = await view('', { viewport: { width: 400, height: 500 } });
    await page.waitForFunction(() => (window.seen ??= new Set()).add(document.querySelector('.card canvas').toDataURL()).size > 3);
    await page.click('.card:has(:text-is("ragdoll"))');
    await page.waitForSelector('#title:text("ragdoll")');
    await page.goBack();
    await page.waitForSelector('#gallery');
  });

  assert.deepEqual(errors, []);
});
