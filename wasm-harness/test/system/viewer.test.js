// `isostep view` by mouse, keyboard and touch. What it shows is checked against the native command.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../pages.js';
import {
  choose, chosen, field, goTo, inEachBrowser, middle, NAME, pixels, press, scene, settled, STILL, tickOf, typeTick,
} from './viewer-page.js';

inEachBrowser('the viewer', async (t, { browser, isostep, hashAt, write, view, screenshot }) => {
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

  await t.test('fingers tap and pinch, on a narrow phone', { skip: browser === 'firefox' && 'only Chromium can be sent a pinch' }, async () => {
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
    write('old', readFileSync(join(ROOT, 'harness/tests/verify/rules1/moved.replay')));
    const page = await view('old');
    await goTo(page, 25);
    assert.match(await page.textContent('#notes'), /older rules 1.*this tick is not stored/);
    await press(page, '[', 'Shift+W');
    assert.ok(await page.isHidden('#undo'));
  });

  await t.test('an extra body shifts no value or edit onto another', async () => {
    write('more.json', scene(1, { id: 'bomb', position: [-5, 6], shapes: [{ circle: 1 }] }));
    isostep('run scene.json --ticks 20 --record a');
    isostep('run more.json --ticks 20 --record b');
    const page = await view('a b');
    assert.deepEqual([await chosen(page), await field(page, 'position')], ['bomb', '–-5, 6']);
    await screenshot(page, 'overlay');
    await choose(page, 'ball');
    assert.equal(await field(page, 'position'), '4, 3');
    await press(page, 'Shift+W');
    assert.match(await field(page, 'position'), /^4, 3\.\d+$/);
  });

  await t.test('a body that is moved while paused has no contacts until it steps', async () => {
    const page = await view('scene.json');
    await goTo(page, 10);
    await choose(page, NAME);
    const contacts = () => page.locator('#fields h3').first().textContent();
    assert.equal(await contacts(), 'Contacts (1)');
    await press(page, 'Shift+D');
    assert.equal(await contacts(), 'Contacts (0)');
    await choose(page, 'ground');
    assert.equal(await contacts(), 'Contacts (0)');
    await press(page, 'ArrowRight');
    assert.equal(await contacts(), 'Contacts (1)');
    await press(page, 'ArrowLeft');
    assert.equal(await contacts(), 'Contacts (0)');
  });

  await t.test('a seek to a far tick shows its progress, takes input, and can be stopped', async () => {
    const page = await view('scene.json');
    await choose(page, 'ball');
    await typeTick(page, '1000000000000');
    await page.keyboard.press('Enter');
    await page.waitForSelector('#progress:text-matches("At tick [1-9]")');
    await screenshot(page, 'seeking');
    await page.focus('#canvas');
    await page.keyboard.press('Shift+W');
    await page.click('#stop');
    await settled(page);
    const tick = Number(await page.inputValue('#tick'));
    assert.ok(tick > 0 && tick < 1e9 && (await page.isHidden('#seeking')) && (await page.isHidden('#undo')), String(tick));
  });

  await t.test('the tick field shows the tick on view, and Space plays from it', async () => {
    isostep('run scene.json --ticks 60 --record a');
    const page = await view('a');
    await typeTick(page, '5000');
    await press(page, 'Enter');
    assert.equal(await page.inputValue('#tick'), '60');
    await typeTick(page, '20');
    await page.keyboard.press('Space');
    await page.waitForFunction(() => document.querySelector('#tick').value === '60');
  });

  await t.test('a slow click on a link of the inspector lands during play', async () => {
    const page = await view('scene.json');
    await goTo(page, 60);
    await choose(page, 'ball');
    await press(page, 'Space');
    await page.click('#fields button:text("ground")', { delay: 500 });
    await page.waitForFunction(() => document.querySelector('#chosen').selectedOptions[0].text === 'ground');
  });

  await t.test('the slider and the picture have room on every screen', async () => {
    const page = await view('a b');
    for (const [width, height] of [[320, 568], [390, 664], [568, 320], [844, 340], [768, 1024], [1024, 700], [1366, 700]]) {
      await page.setViewportSize({ width, height });
      await settled(page);
      await screenshot(page, `viewer-${width}x${height}`);
      const [slider, canvas, speed] = await Promise.all(['#slider', '#canvas', '#speed'].map((id) => page.locator(id).boundingBox()));
      assert.ok(slider.width > 280 && canvas.height > 180 && speed.y + speed.height <= height, `${width}x${height}`);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
    }
  });

  await t.test('the gallery plays, opens a scene at its top, and keeps its place', async () => {
    const page = await view('', { ...STILL, viewport: { width: 400, height: 500 } });
    await page.click('#animate');
    await page.waitForFunction(() => (window.seen ??= new Set()).add(document.querySelector('.card canvas').toDataURL()).size > 3);
    await page.click('#animate');
    const card = page.locator('.card:has(:text-is("ragdoll"))');
    await card.scrollIntoViewIfNeeded();
    const place = await page.evaluate('scrollY');
    for (const leave of [() => page.evaluate('history.back()'), () => page.click('#list')]) {
      await card.click();
      await page.waitForSelector('#title:text("ragdoll")');
      assert.equal(await page.evaluate('scrollY'), 0);
      await leave();
      await page.waitForSelector('#gallery');
      assert.ok(place > 0 && (await page.evaluate('scrollY')) === place);
    }
  });
});
