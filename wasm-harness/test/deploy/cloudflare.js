// Cloudflare's runtime. Wrangler needs Node 22, so esbuild is set up here as Wrangler sets it up.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import * as esbuild from 'esbuild';
import { at, EXPECTED, game, MODULE, run, write } from './project.js';

const WORKERD = createRequire(import.meta.url)('workerd').default;
const CONDITIONS = ['workerd', 'worker', 'browser'];
/** Workers with a compatibility date before 5 May 2025 have no FinalizationRegistry. */
const [OLD, NEW] = ['2024-09-23', '2025-10-01'];

const uploadModules = {
  name: 'upload modules',
  setup: (build) => build.onResolve({ filter: /\.wasm$/ }, () => ({ path: './engine.wasm', external: true })),
};

/** Runs a worker's `test` handler, which opens no socket, and returns what it logs. */
async function inWorkerd(contents, { date = OLD, conditions = CONDITIONS, isUploaded = true } = {}) {
  const stdin = { contents, resolveDir: at() };
  await esbuild.build({ stdin, bundle: true, format: 'esm', conditions, plugins: [uploadModules], outfile: at('workerd/main.js') });
  const modules = ['(name = "main.js", esModule = embed "main.js")'];
  if (isUploaded) modules.push('(name = "engine.wasm", wasm = embed "engine.wasm")');
  write({
    'workerd/engine.wasm': readFileSync(MODULE),
    'workerd/config.capnp': `using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (services = [
        (name = "main", worker = (modules = [${modules}], compatibilityDate = "${date}")),
      ]);`,
  });
  return run(WORKERD, ['test', 'workerd/config.capnp']);
}

/** The game, started as the worker starts or within a request. */
function worker({ atStart = false, ...options } = {}) {
  const code = game({ report: '(text) => text', ...options });
  // A worker that is starting has no randomness to draw a host's secret from.
  const [imports, ...body] = (atStart ? code.replace('new Host({', "$& secret: 'given',") : code).split('\n');
  const start = body.pop();
  const outcome = atStart ? `const outcome = await ${start}` : '';
  return `${imports}\n${body.join('\n')}\n${outcome}
    export default { async test() { ${atStart ? '' : `const outcome = await ${start}`} console.log(outcome); } };`;
}

test('workerd: with no finalizers, as the worker starts and within a request', async () => {
  assert.equal(await inWorkerd('export default { test() { console.log(typeof FinalizationRegistry); } };'), 'undefined');
  for (const atStart of [true, false]) assert.equal(await inWorkerd(worker({ atStart })), EXPECTED);
  assert.ok(readFileSync(at('workerd/main.js')).length < 400_000, 'the script does not hold the module as well');
});

test('workerd: with a recent compatibility date, and with isostep/inline', async () => {
  assert.equal(await inWorkerd(worker(), { date: NEW }), EXPECTED);
  assert.equal(await inWorkerd(worker({ from: 'isostep/inline' })), EXPECTED);
});

test('workerd: with a module that the worker imports itself', async () => {
  const contents = `import module from 'isostep/isostep_bg.wasm';\n${worker({ source: 'module' })}`;
  for (const conditions of [CONDITIONS, []]) assert.equal(await inWorkerd(contents, { conditions }), EXPECTED);
});

test('workerd: a bundle that was not made for it says what to do', async () => {
  assert.match(await inWorkerd(worker(), { conditions: [] }), /forbidden here.*On Cloudflare Workers.*init\(module\)/);
  assert.match(await inWorkerd(worker(), { isUploaded: false }), /not a compiled module of this worker.*Wrangler/);
});
