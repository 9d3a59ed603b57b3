// Working the pages of the `isostep` command. ISOSTEP_SCREENSHOTS names a folder for pictures.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { command } from '../programs.js';
import { BROWSERS, startBrowser } from './browser.js';

export const NAME = '<img src=x onerror=alert(1)>';
export const STILL = { reducedMotion: 'reduce' };

/** A large box that rests in the middle of the view, and a ball that is kicked at tick 30. More bodies go before them. */
export const scene = (kick = 1, ...more) =>
  JSON.stringify({
    gravity: [0, -10],
    bodies: [
      ...more,
      { id: 'ground', type: 'static', position: [0, -0.5], shapes: [{ box: [12, 1] }] },
      { id: NAME, position: [0, 2], shapes: [{ box: [4, 4] }] },
      { id: 'ball', position: [4, 3], shapes: [{ circle: 0.5 }] },
    ],
    inputs: [{ tick: 30, body: 'ball', impulse: [-kick, 0] }],
  });

/** Resolves once the page has drawn what the last input asked for. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.waitForSelector('#screen[aria-busy=false]');
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

export async function goTo(page, tick) {
  await page.locator('#slider').fill(String(tick));
  await settled(page);
}

export async function typeTick(page, digits) {
  await page.click('#tick', { clickCount: 3 });
  await page.keyboard.type(digits);
}

export const field = (page, key) => page.locator(`#fields dt:text-is("${key}") + dd`).first().textContent();
export const chosen = (page) => page.locator('#chosen option:checked').textContent();
export const tickOf = async (page) => Number(await page.inputValue('#slider'));
export const pixels = (page) => page.evaluate(() => document.querySelector('#canvas').toDataURL());

export async function middle(page) {
  const { x, y, width, height } = await page.locator('#canvas').boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function choose(page, name) {
  await page.focus('#chosen');
  await page.selectOption('#chosen', { label: name });
  await page.focus('#canvas');
  await settled(page);
}

/** Runs tests in each browser, in a folder that holds `scene.json` and `other.json`. Any error in a page fails them. */
export function inEachBrowser(title, run) {
  for (const browser of BROWSERS) {
    test(`${title}, in ${browser}`, async (t) => {
      const [executable, folder] = [command(), mkdtempSync(join(tmpdir(), 'isostep-view-'))];
      t.after(() => rmSync(folder, { recursive: true }));
      const { open, errors } = await startBrowser(t, browser);
      const isostep = (words) => execFileSync(executable, words.split(' '), { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
      const hashAt = (tick, file = 'scene.json') => JSON.parse(isostep(`run ${file} --ticks ${tick} --json`)).hash;
      const write = (name, contents) => writeFileSync(join(folder, name), contents);
      let last;

      async function visit(url, options = STILL) {
        await last?.close();
        last = await open(url.startsWith('http:') ? url : pathToFileURL(join(folder, url)).href, options);
        await last.waitForSelector('#screen[aria-busy=false], .card');
        return last;
      }

      function view(files, options) {
        isostep(`view --out page.html ${files}`.trim());
        return visit('page.html', options);
      }

      async function serve(subtest, file, options) {
        const server = spawn(executable, ['view', file], { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
        subtest.after(() => server.kill());
        const [url] = await once(createInterface(server.stdout), 'line');
        return { server, page: await visit(url, options) };
      }

      async function screenshot(page, name) {
        const pictures = process.env.ISOSTEP_SCREENSHOTS;
        if (pictures) await page.screenshot({ path: join(pictures, `${name}-${browser}.png`) });
      }

      write('scene.json', scene());
      write('other.json', scene(2));
      await run(t, { browser, folder, isostep, hashAt, write, visit, view, serve, screenshot });
      assert.deepEqual(errors, []);
    });
  }
}
