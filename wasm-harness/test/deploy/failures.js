// Every failure to load says what to do.

import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { at, BUN, EXPECTED, game, MODULE, node, ROOT, run, write } from './project.js';
import { page, serve, SHOW, visit } from './site.js';

const module = readFileSync(MODULE);
const WASM = 'application/wasm';

/** The module with one of its bytes changed, at the first letter of `text`. */
function altered(text) {
  const copy = Buffer.from(module);
  assert.ok(copy.includes(text));
  copy[copy.indexOf(text)] ^= 1;
  return copy;
}

/** Opens a page with no bundler. Its server answers for the module with `answer(response)`, if that is given. */
async function inPage(t, { answer, policy }) {
  const main = game({ from: '/node_modules/isostep/dist/index.js', report: SHOW });
  write({ 'failing/index.html': page('main.js'), 'failing/main.js': main });
  const { origin } = await serve(t, (path, response) => {
    if (policy) response.setHeader('content-security-policy', policy);
    return path.endsWith('.wasm') && answer?.(response);
  });
  return visit(`${origin}/failing/index.html`);
}

const sending = (type, content, status = 200) => (response) => response.writeHead(status, { 'content-type': type }).end(content);
const OTHER_VERSION = /is not the module of this version of isostep\. Replace it/;

for (const [name, setting, message] of [
  ['a 404', { answer: sending('text/html', '<h1>Not found', 404) }, /answered 404 for http.*isostep_bg\.wasm\. Serve a copy.*isostep\/inline/],
  ['index.html', { answer: sending('text/html', '\n<!doctype html>') }, /isostep_bg\.wasm is HTML.*Serve a copy.*isostep\/inline/],
  ['a broken connection', { answer: (response) => response.destroy() }, /could not be fetched.*CORS/],
  ['half a module', { answer: sending(WASM, module.subarray(0, 300_000)) }, /is cut short.*exact copy/],
  ['gzip with no header', { answer: sending(WASM, gzipSync(module)) }, /send its Content-Encoding/],
  ['the module of rules 1', { answer: sending(WASM, readFileSync(join(ROOT, 'harness/archive/rules1.wasm'))) }, OTHER_VERSION],
  ['a policy against wasm', { policy: "script-src 'self'" }, /forbidden here.*add 'wasm-unsafe-eval' to script-src/],
  ['a policy against fetching', { policy: "connect-src 'none'" }, /could not be fetched.*connect-src/],
]) {
  test(`in a page, ${name} says what to do`, async (t) => assert.match((await inPage(t, setting)).outcome, message));
}

test('the policy that the manual gives is enough', async (t) => {
  const [, policy] = /^Content-Security-Policy: (.*)$/m.exec(readFileSync(join(ROOT, 'docs/deployment.md'), 'utf8'));
  assert.equal((await inPage(t, { policy })).outcome, EXPECTED);
});

test('the wrong MIME type loads, with a warning', async (t) => {
  const { outcome, warnings } = await inPage(t, { answer: sending('application/octet-stream', module) });
  assert.equal(outcome, EXPECTED);
  assert.match(warnings.join(), /served as application\/octet-stream.*Serve it as application\/wasm/);
});

test('a bundle that has lost the address of the module says what to do', async (t) => {
  const stdin = { contents: game({ report: SHOW }), resolveDir: at() };
  await esbuild.build({ stdin, bundle: true, conditions: ['production'], outfile: at('lost/main.js') });
  write({ 'lost/index.html': page('main.js') });
  assert.match((await visit(`${(await serve(t)).origin}/lost/index.html`)).outcome, /no import\.meta\.url.*Pass init\(\).*isostep\/inline/);
});

test('a bad source says what to do, and init() can be tried again', async () => {
  write({
    'other-sources.wasm': altered('a lane names a slot'),
    'other-exports.wasm': altered('rulesVersion'),
    'stranger.wasm': module.subarray(0, 8),
    'main.mjs': `import { init, World } from 'isostep';
      const use = () => { try { return String(new World().tick); } catch (error) { return error.message; } };
      const said = [use()];
      for (const source of ['missing.wasm', { url: 'x' }, null, 'other-sources.wasm', 'other-exports.wasm', 'stranger.wasm']) {
        said.push(await init(source).catch((error) => error.message));
      }
      said.push(use());
      const loading = init();
      said.push(use());
      await loading;
      console.log(JSON.stringify([...said, use()]));`,
  });
  const expected = [/call `await init\(\)` first$/, /missing\.wasm could not be read.*ENOENT.*no argument/];
  expected.push(/must be a URL, a path, .* not an object/, /not null/, OTHER_VERSION, OTHER_VERSION, OTHER_VERSION);
  expected.push(/It was called, but failed with.*stranger\.wasm/, /is the `await` missing/, /^0$/);
  const said = JSON.parse(await node('main.mjs'));
  expected.forEach((message, index) => assert.match(said[index], message));
});

test('a second copy of the package says that it is one', async () => {
  cpSync(at('node_modules/isostep'), at('node_modules/second'), { recursive: true });
  write({
    'main.mjs': `import { init } from 'isostep';
      import { World } from 'second';
      await init();
      try { new World(); } catch (error) { console.log(error.message); }`,
  });
  assert.match(await node('main.mjs'), /Another copy of the package is loaded.*npm ls isostep/);
});

test('a runtime with no SIMD, or no WebAssembly, names those that have it', async () => {
  write({ 'main.mjs': game() });
  const env = { BUN_JSC_useWasmSIMD: '0' };
  assert.match(await run(BUN, ['--no-install', 'main.mjs'], { env }), /no WebAssembly SIMD here\. Use Safari 16\.4/);
  assert.match(await node('--jitless', 'main.mjs'), /no WebAssembly here\. Use Safari 16\.4/);
});
