// What the tarball's text asks of TypeScript and of the oldest browsers.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as esbuild from 'esbuild';
import { Linter } from 'eslint';
import globals from 'globals';
import ts from 'typescript';
import { at, write } from './project.js';

const OLDEST = ['safari16.4', 'chrome96', 'firefox93', 'node20'];
/** Beyond ECMAScript 2022. Each is in all of those, and in workers. tsconfig.json holds methods to that edition. */
const HOST = [
  ...['atob', 'console', 'crypto', 'fetch', 'performance', 'Request', 'Response', 'TextDecoder', 'TextEncoder', 'URL', 'WebAssembly'],
  ...['clearInterval', 'clearTimeout', 'setInterval', 'setTimeout'],
  // Not in workers, where the client does without it.
  'sessionStorage',
];

/** What in a script is too new: syntax that esbuild would rewrite or ESLint cannot parse, and other globals. */
async function tooNew(code) {
  // `\p{...}` is from 2018. esbuild counts it as missing wherever the newest Unicode's properties are.
  const supported = { 'regexp-unicode-property-escapes': true };
  const [lowered, same] = await Promise.all([OLDEST, 'esnext'].map((target) => esbuild.transform(code, { target, supported })));
  const known = { ...globals.es2022, ...Object.fromEntries(HOST.map((name) => [name, false])) };
  const config = { languageOptions: { ecmaVersion: 2022, globals: known }, rules: { 'no-undef': 'error' } };
  const messages = new Linter().verify(code, config, { allowInlineConfig: false }).filter(({ severity }) => severity > 1);
  return [...(lowered.code === same.code ? [] : ['newer syntax']), ...messages.map(({ message }) => message)];
}

test('the scripts use nothing that the oldest browsers lack', async () => {
  const isForBrowsers = (file) => file.endsWith('.js') && !file.startsWith('dist/server/') && file !== 'dist/command.js';
  const files = readdirSync(at('node_modules/isostep'), { recursive: true }).filter(isForBrowsers);
  assert.ok(files.length > 50);
  for (const file of files) assert.deepEqual(await tooNew(readFileSync(at('node_modules/isostep', file), 'utf8')), [], file);
  for (const code of ['using a = null;', '/[a--b]/v.test("");', 'Iterator.from([]);', 'structuredClone(1);']) {
    assert.notDeepEqual(await tooNew(code), [], code);
  }
});

const USE = `import { init, World } from 'isostep';
  import * as inline from 'isostep/inline';
  export const world: World = new inline.World();
  export const loads: Promise<void>[] = [init(), inline.init('path')];
  // @ts-expect-error: no such shape
  world.spawn({ shapes: [{ sphere: 1 }] });`;
const MIXED = `import type { World } from 'isostep';
  import { world } from './use.cjs';
  export const same: World = world;`;

for (const [module, moduleResolution, files] of [
  ['node16', 'node16', ['use.mts', 'use.cts', 'mixed.mts']],
  ['nodenext', 'nodenext', ['use.mts', 'use.cts', 'mixed.mts']],
  ['esnext', 'bundler', ['use.ts']],
  ['commonjs', 'node10', ['use.ts']],
]) {
  test(`TypeScript finds the types under ${moduleResolution}, with neither Node's nor the DOM's`, () => {
    write({ 'use.ts': USE, 'use.mts': USE, 'use.cts': USE, 'mixed.mts': MIXED });
    const written = { module, moduleResolution, strict: true, lib: ['es2022'], types: [], skipDefaultLibCheck: true, ignoreDeprecations: '6.0' };
    const { options, errors } = ts.convertCompilerOptionsFromJson(written, at());
    const found = [...errors, ...ts.getPreEmitDiagnostics(ts.createProgram(files.map((file) => at(file)), options))];
    assert.deepEqual(found.map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`), []);
  });
}
