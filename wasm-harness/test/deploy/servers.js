// Node, Bun and Jest, with and without a bundler.

import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import * as esbuild from 'esbuild';
import { at, BUN, EXPECTED, game, MODULE, node, run, write } from './project.js';
import { serve } from './site.js';

/** As Node before 20.19 and 22.12, which cannot require an ES module. */
const OLD_NODE = '--no-experimental-require-module';
const RUNTIMES = { Node: [process.execPath], 'older Node': [process.execPath, OLD_NODE], Bun: [BUN, '--no-install'] };

for (const [name, [program, ...flags]] of Object.entries(RUNTIMES)) {
  test(`${name}: import and require, of isostep and isostep/inline`, async () => {
    for (const from of ['isostep', 'isostep/inline']) {
      write({ 'main.mjs': game({ from }), 'main.cjs': game({ from, commonJs: true }) });
      for (const file of ['main.mjs', 'main.cjs']) assert.equal(await run(program, [...flags, file]), EXPECTED);
    }
  });

  test(`${name}: every way in leads to one engine, with the same exports`, async () => {
    write({
      'ways.cjs': `(async () => {
        const ways = [require('isostep'), require('isostep/inline'), await import('isostep'), await import('isostep/inline')];
        await ways[0].init();
        const names = new Set(ways.map((way) => Object.keys(way).sort().join()));
        console.log(ways.every((way) => new way.World() instanceof ways[0].World) && names.size === 1 ? 'one' : 'several');
      })();`,
    });
    assert.equal(await run(program, [...flags, 'ways.cjs']), 'one');
  });
}

test('Node: init() takes every kind of source', async (t) => {
  const url = `'${(await serve(t)).origin}/node_modules/isostep/wasm/isostep_bg.wasm'`;
  const [path, file] = [JSON.stringify(MODULE), "import.meta.resolve('isostep/isostep_bg.wasm')"];
  const bytes = `readFileSync(${path})`;
  const sources = [path, file, `new URL(${file})`, url, `new URL(${url})`, `new Request(${url})`, `fetch(${url})`];
  sources.push(bytes, `new Uint8Array(${bytes}).buffer`, `new Response(${bytes})`, `new WebAssembly.Module(${bytes})`);
  for (const source of sources) {
    write({ 'main.mjs': `import { readFileSync } from 'node:fs';
      import { init, World } from 'isostep';
      await init(${source});
      console.log(new World().tick);` });
    assert.equal(await node('main.mjs'), '0', source);
  }
});

/** Runs a bundle where it has no node_modules to lean on. */
async function runAway(t, program, file) {
  const cwd = mkdtempSync(join(tmpdir(), 'isostep-'));
  t.after(() => rmSync(cwd, { recursive: true }));
  cpSync(at(file), join(cwd, 'app', file));
  return run(program, [join('app', file)], { cwd });
}

for (const [format, outfile] of [['esm', 'bundle.mjs'], ['cjs', 'bundle.cjs']]) {
  test(`esbuild for Node: ${format}`, async (t) => {
    const path = { source: JSON.stringify(MODULE) };
    const custom = { conditions: ['source'] };
    for (const [written, options] of [[{}], [{ commonJs: true }], [path], [{ from: 'isostep/inline' }], [{}, custom]]) {
      const stdin = { contents: game(written), resolveDir: at() };
      const { warnings } = await esbuild.build({ stdin, bundle: true, platform: 'node', format, outfile: at(outfile), ...options });
      assert.deepEqual(warnings, []);
      assert.equal(await runAway(t, process.execPath, outfile), EXPECTED, JSON.stringify([written, options]));
    }
  });
}

test("Bun's bundler", async (t) => {
  write({ 'main.mjs': game() });
  await run(BUN, ['build', 'main.mjs', '--target=bun', '--outfile=bun.mjs']);
  assert.equal(await runAway(t, BUN, 'bun.mjs'), EXPECTED);
});

test('Jest with no configuration, in its node and jsdom environments', async () => {
  const played = (from) => `const played = new Promise((resolve) => { ${game({ from, commonJs: true, report: 'resolve' })} });
    test('plays', async () => expect(await played).toBe(${JSON.stringify(EXPECTED)}), 120000);`;
  write({
    'jest/package.json': '{}',
    'jest/node.test.js': played('isostep'),
    'jest/inline.test.js': played('isostep/inline'),
    'jest/jsdom.test.js': `/** @jest-environment jsdom */\n${played('isostep')}`,
  });
  const jest = join(import.meta.dirname, 'node_modules/jest/bin/jest.js');
  const flags = ['--json', '--runInBand', '--no-watchman', `--cacheDirectory=${at('jest-cache')}`];
  const { numPassedTests } = JSON.parse(await run(process.execPath, [jest, ...flags], { cwd: at('jest') }));
  assert.equal(numPassedTests, 3);
});
