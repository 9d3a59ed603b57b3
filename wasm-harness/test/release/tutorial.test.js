// Follows docs/tutorial.md in an empty folder. The files and commands are read from the page.
// ISOSTEP_PACKAGE is the tarball or git URL to install, and the `isostep` command comes from PATH.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { codeBlocks, ROOT } from '../pages.js';
import { startBrowser } from '../system/browser.js';

const blocks = codeBlocks('docs/tutorial.md');
const codeIn = (language) => blocks.filter(({ info }) => info === language).map(({ code }) => code);
const [, install, start, check, ...untested] = codeIn('sh');
const [safe, unsafe] = codeIn('text');

const folder = mkdtempSync(join(tmpdir(), 'isostep-'));
const env = { ...process.env, NO_COLOR: '1', PORT: '0', TMPDIR: folder };
const shell = (script) => spawnSync('bash', ['-ec', script], { cwd: folder, env, encoding: 'utf8' });

function expectRun(script, status, lines = '') {
  const result = shell(script);
  const output = result.stdout + result.stderr;
  assert.equal(result.status, status, output);
  for (const line of lines.split('\n')) assert.ok(output.includes(line), `no "${line}" in:\n${output}`);
}

async function addressPrintedBy(server) {
  const lines = [];
  for await (const line of createInterface(server.stdout)) {
    const [address] = /http:\S+/.exec(line) ?? [];
    if (address) return address;
    lines.push(line);
  }
  assert.fail(`the server stopped:\n${lines.join('\n')}`);
}

const shows = (page, status) => page.locator('#status', { hasText: status }).waitFor();

/** Waits until `who` is drawn against the top wall, straight above the first player's start. The local player is red. */
function atTopWall(page, who) {
  return page.waitForFunction((who) => {
    const { data } = document.querySelector('canvas').getContext('2d').getImageData(180, 40, 1, 40);
    const alpha = data.findIndex((value, at) => at % 4 === 3 && value > 100);
    return who === (alpha < 0 ? 'nobody' : data[alpha - 3] > data[alpha - 1] + 100 ? 'me' : 'other');
  }, who);
}

before(() => {
  assert.deepEqual(untested, []);
  assert.ok(env.ISOSTEP_PACKAGE, 'ISOSTEP_PACKAGE must name a tarball or a git URL');
  for (const { info, code, before } of blocks.filter(({ info }) => !['sh', 'text', 'diff'].includes(info))) {
    const [, name] = /create `(\S+)`:\n\n$/i.exec(before) ?? assert.fail(`a block of ${info} names no file`);
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), code);
  }

  const tarball = `./isostep-${JSON.parse(readFileSync(join(ROOT, 'package.json'))).version}.tgz`;
  assert.ok(install.includes(tarball));
  expectRun('npm install --prefer-offline --no-audit --no-fund "$ISOSTEP_PACKAGE"', 0);
  const pageIn = (root) => readFileSync(join(root, 'docs/tutorial.md'), 'utf8');
  assert.equal(pageIn(join(folder, 'node_modules/isostep')), pageIn(ROOT));

  // The other packages are linked from the workspace, so that their versions are those of its lock file.
  const linked = install.replace(tarball, '').replace(/(?<= )(?!install\b)[\w@][\w/-]*(?=\s)/g, (name) => `'${join(ROOT, 'node_modules', name)}'`);
  expectRun(linked.replaceAll('npm install', '$& --offline --ignore-scripts --no-audit --no-fund'), 0);
});
after(() => rmSync(folder, { recursive: true }));

test('two players play it in Chromium, one through lag, and each sees the other move', async (t) => {
  const server = spawn('bash', ['-ec', start], { cwd: folder, env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => server.exitCode === null && process.kill(-server.pid));
  const address = await addressPrintedBy(server);

  const { open, errors } = await startBrowser(t);
  const pages = [];
  for (const isSecond of [false, true]) {
    const page = await open(isSecond ? `${pages[0].url()}&lag=100` : address, { viewport: { width: 800, height: 580 } });
    page.setDefaultTimeout(60_000);
    await shows(page, /^playing/);
    await atTopWall(page, 'nobody');
    pages.push(page);
  }
  const [first, second] = pages;
  await first.keyboard.down('ArrowUp');
  await Promise.all([atTopWall(first, 'me'), atTopWall(second, 'other'), shows(second, / [1-9]\d* rollbacks/)]);
  for (const page of pages) await shows(page, / 0 desyncs in \d{2,} checks/);
  if (env.ISOSTEP_SCREENSHOTS) await second.screenshot({ path: join(env.ISOSTEP_SCREENSHOTS, 'tutorial.png') });
  assert.deepEqual(errors, []);
});

test('the check says safe of a match with goals, and then finds the mistake', () => {
  expectRun(check, 0, safe);
  const bots = `import { init, Room } from 'isostep';
    import game, { bot } from './build/check.js';
    await init();
    const room = new Room(game);
    for (let tick = 0; tick < 600; tick++) room.step({ ann: bot(room, 'ann'), ...(tick >= 120 && { bob: bot(room, 'bob') }) });
    console.log(room.state.score.some((goals) => goals > 0) ? 'scored' : room.state.score);`;
  writeFileSync(join(folder, 'bots.js'), bots);
  expectRun('node bots.js', 0, 'scored');

  const [right, wrong] = [/^\+.*\n|^[ -]/gm, /^-.*\n|^[ +]/gm].map((dropped) => codeIn('diff')[0].replace(dropped, ''));
  const rules = join(folder, 'src/game.ts');
  writeFileSync(rules, readFileSync(rules, 'utf8').replace(right, wrong));
  // The mistake shows at once and on one runtime, so a short run will do.
  expectRun(check.replace('node,firefox', 'node --ticks 1'), 1, unsafe);
});

test('the workflow makes the same check', () => {
  const [workflow] = codeIn('yaml');
  const input = (name) => new RegExp(`^ +${name}: (.*)`, 'm').exec(workflow)[1];
  assert.ok(check.includes(`isostep verify --room ${input('room')} --platforms ${input('platforms')}\n`));
});
