// The tarball, installed in an empty folder as a user would. ../deploy loads it in bundlers and other runtimes.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { ROOT } from '../pages.js';
import { command } from '../programs.js';

const folder = mkdtempSync(join(tmpdir(), 'isostep-'));
const run = (cwd, program, ...options) => execFileSync(program, options, { cwd, encoding: 'utf8' }).trim();
const isostep = (...options) => run(ROOT, command(), ...options);
const write = (name, text) => writeFileSync(join(folder, name), text);
let expected;

before(() => {
  const tarball = join(folder, run(ROOT, 'npm', 'pack', '--ignore-scripts', '--loglevel=error', '--pack-destination', folder));
  write('package.json', '{ "type": "module" }');
  run(folder, 'npm', 'install', '--offline', '--no-audit', '--no-fund', tarball);
  copyFileSync(join(ROOT, 'scenes/arena50.json'), join(folder, 'scene.json'));
  expected = JSON.parse(isostep('run', join(folder, 'scene.json'), '--ticks', '120', '--json')).hash;
  write(
    'play.js',
    `import { init, World } from 'isostep';
    export async function play(text) {
      await init();
      const world = World.fromScene(text);
      while (world.tick < 120) world.step();
      const saved = world.snapshot();
      world.step();
      world.restore(saved);
      return world.hash();
    }`,
  );
});
after(() => rmSync(folder, { recursive: true }));

function inNode(script) {
  write('main.js', `import { readFileSync, writeFileSync } from 'node:fs';\n${script}`);
  return run(folder, process.execPath, 'main.js');
}

test('in Node it gives the hash that `isostep run` prints', () => {
  assert.equal(
    inNode(`import { play } from './play.js'; console.log(await play(readFileSync('scene.json', 'utf8')));`),
    expected,
  );
});

test('it ships the module that the harness verifies', () => {
  const verified = process.env.ISOSTEP_WASM || join(ROOT, 'harness/wasm/isostep_bg.wasm');
  assert.ok(readFileSync(join(folder, 'node_modules/isostep/wasm/isostep_bg.wasm')).equals(readFileSync(verified)));
});

test('it carries the manual', () => {
  for (const page of ['README.md', 'CHANGELOG.md', 'docs/tutorial.md']) {
    assert.ok(readFileSync(join(folder, 'node_modules/isostep', page)).equals(readFileSync(join(ROOT, page))), page);
  }
});

test('using it before init says what to do', () => {
  assert.match(
    inNode(`import { World } from 'isostep'; try { new World(); } catch (e) { console.log(e.message); }`),
    /await init\(\)/,
  );
});

test('a game recorded in JavaScript, with a rollback, replays natively', () => {
  inNode(`import { init, World } from 'isostep';
    await init();
    const world = World.fromScene(readFileSync('scene.json'));
    world.startRecording();
    while (world.tick < 50) {
      const saved = world.snapshot();
      world.spawn({ shapes: [{ circle: 1 }] });
      world.step();
      world.restore(saved);
      world.bodies()[9].applyImpulse([world.random(), 0]);
      world.step();
    }
    writeFileSync('game.replay', world.recording());`);
  assert.match(isostep('replay', join(folder, 'game.replay'), '--platforms', 'native'), /50/);
});

test('its types stand alone, and catch a mistake', () => {
  write(
    'typed.ts',
    `import { Room, World } from 'isostep';
    const x: number = new World().spawn({ shapes: [{ circle: 1 }] }).position.x;
    const room = new Room({ bodies: { balls: (ball: { size: number }) => ({ shapes: [{ circle: ball.size }] }) } });
    room.collections.balls.add({ x, y: 0, size: 1 }).qz satisfies number;
    // @ts-expect-error: no such shape
    new World().spawn({ shapes: [{ sphere: 1 }] });`,
  );
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  run(folder, process.execPath, tsc, '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'typed.ts');
});
