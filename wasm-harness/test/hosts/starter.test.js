// What `isostep new --web` writes, built and played in Chromium.

import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { before, test } from 'node:test';
import { scratchFolder, startProcess } from '../guests.js';
import { command } from '../programs.js';
import { startBrowser } from '../system/browser.js';
import { ROOT } from './installed.js';

const folder = scratchFolder();
const env = { ...process.env };
const npmRun = (script) => execSync(`npm run --silent ${script}`, { cwd: folder, env, encoding: 'utf8' });

before(() => {
  const executable = command();
  env.PATH = [dirname(executable), join(ROOT, 'node_modules/.bin'), env.PATH].join(delimiter);
  execFileSync(executable, ['new', '--web', folder]);
  // In place of `npm install`, so that no registry is needed.
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, 'package.json')));
  mkdirSync(join(folder, 'node_modules/@types'), { recursive: true });
  for (const name of Object.keys({ ...dependencies, ...devDependencies })) {
    symlinkSync([ROOT, import.meta.dirname].map((at) => join(at, 'node_modules', name)).find(existsSync), join(folder, 'node_modules', name));
  }
  npmRun('build');
});

test('a friend joins by the link, and both play on through a reload and a restart', async (t) => {
  const launch = (PORT) => startProcess(t, process.execPath, ['build/server.js'], /http:.*:(\d+)\//, { cwd: folder, env: { ...env, PORT, HOST: '127.0.0.1' } });
  const [server, { open, errors }] = [await launch('0'), await startBrowser(t)];
  const shows = (page, id, hasText) => page.locator(`#${id}`, { hasText }).waitFor({ timeout: 60_000 });
  const first = await open(server.found[0], { viewport: { width: 900, height: 720 } });
  await shows(first, 'scores', /^You \d+$/);
  const second = await open(await first.getAttribute('#link', 'href'));
  await shows(first, 'scores', /^You \d+ · Player 2 \d+$/);
  if (env.ISOSTEP_SCREENSHOTS) await first.screenshot({ path: join(env.ISOSTEP_SCREENSHOTS, 'starter.png') });
  await server.stop();
  await shows(first, 'status', /^Reconnecting/);
  await launch(server.found[1]);
  await second.reload();
  await shows(second, 'scores', /^Player 1 \d+ · You \d+$/);
  for (const page of [first, second]) await shows(page, 'status', /^playing$/);
  assert.deepEqual(errors, []);
});

test('its check says safe', () => {
  assert.match(npmRun('check -- --platforms node,firefox --ticks 600'), /Verdict: safe/);
});
