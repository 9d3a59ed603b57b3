// Pages in Chromium: plain scripts, workers, and each bundler with no configuration.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import webpack from 'webpack';
import { at, EXPECTED, game, write } from './project.js';
import { copiesIn, inWorker, page, serve, SHOW, visit } from './site.js';

const AS_FILE = { wasm: 1, base64: 0 };
const AS_TEXT = { wasm: 0, base64: 1 };
const IN_WORKER = { report: '(text) => postMessage(text)' };

function filesIn(folder) {
  const entries = readdirSync(at(folder), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map((entry) => readFileSync(`${entry.parentPath}/${entry.name}`));
}

/** The page must play, with no warning, having downloaded the module once and in that form. */
async function assertPlays(t, path, copies) {
  const { origin, sent } = await serve(t);
  assert.deepEqual(await visit(`${origin}/${path}`), { outcome: EXPECTED, warnings: [] });
  assert.deepEqual(copiesIn(sent), copies);
}

test('a plain script, with an import map', async (t) => {
  const map = '<script type="importmap">{ "imports": { "isostep": "/node_modules/isostep/dist/index.js" } }</script>';
  write({ 'plain/index.html': page('main.js', map), 'plain/main.js': game({ report: SHOW }) });
  await assertPlays(t, 'plain/index.html', AS_FILE);
});

for (const [entry, copies] of [['index', AS_FILE], ['inline', AS_TEXT]]) {
  test(`a plain Web Worker, with ${entry}.js`, async (t) => {
    write({
      'worker/index.html': page('main.js'),
      'worker/main.js': inWorker('./worker.js'),
      'worker/worker.js': game({ from: `/node_modules/isostep/dist/${entry}.js`, ...IN_WORKER }),
    });
    await assertPlays(t, 'worker/index.html', copies);
  });
}

for (const [version, name] of [[6, 'vite6'], [7, 'vite7'], [8, 'vite']]) {
  const root = `vite${version}`;
  const config = { root: at(root), cacheDir: at('node_modules', `.${root}`), configFile: false, logLevel: 'error' };
  const sources = (options) => ({
    [`${root}/index.html`]: page('./main.js'),
    [`${root}/main.js`]: game({ report: SHOW, ...options }),
    [`${root}/worker.html`]: page('./starter.js'),
    [`${root}/starter.js`]: inWorker('./worker.js'),
    [`${root}/worker.js`]: game({ ...IN_WORKER, ...options }),
  });
  /** Vite reads and sets NODE_ENV, which its own command would start without. */
  const start = async (options) => {
    write(sources(options));
    delete process.env.NODE_ENV;
    const vite = await import(name);
    assert.equal(parseInt(vite.version), version);
    return vite;
  };
  const build = async (options, input = ['index.html', 'worker.html']) => {
    const rollupOptions = { input: input.map((file) => at(root, file)) };
    await (await start(options)).build({ ...config, base: './', build: { rollupOptions, reportCompressedSize: false } });
  };

  test(`Vite ${version}: the development server, in a page and in a worker`, async (t) => {
    const server = await (await start()).createServer({ ...config, server: { host: '127.0.0.1', port: 0 } });
    t.after(() => server.close());
    const [origin] = (await server.listen()).resolvedUrls.local;
    for (const path of ['index.html', 'worker.html']) assert.equal((await visit(origin + path)).outcome, EXPECTED);
  });

  test(`Vite ${version}: a build, in a page and in a worker`, async (t) => {
    await build();
    assert.deepEqual(copiesIn(filesIn(`${root}/dist`)), AS_FILE);
    for (const path of ['index.html', 'worker.html']) await assertPlays(t, `${root}/dist/${path}`, AS_FILE);
  });

  test(`Vite ${version}: a build of isostep/inline`, async (t) => {
    await build({ from: 'isostep/inline' }, ['index.html']);
    assert.deepEqual(copiesIn(filesIn(`${root}/dist`)), AS_TEXT);
    await assertPlays(t, `${root}/dist/index.html`, AS_TEXT);
  });
}

test('Vite: a build that passes init() the URL of the module has it once', async (t) => {
  const main = `import url from 'isostep/isostep_bg.wasm?url';\n${game({ source: 'url', report: SHOW })}`;
  write({ 'url/index.html': page('./main.js'), 'url/main.js': main });
  delete process.env.NODE_ENV;
  await (await import('vite')).build({ root: at('url'), base: './', configFile: false, logLevel: 'error' });
  assert.deepEqual(copiesIn(filesIn('url/dist')), AS_FILE);
  await assertPlays(t, 'url/dist/index.html', AS_FILE);
});

const WITH_URL = `import url from 'isostep/isostep_bg.wasm';\n${game({ source: 'url', report: SHOW })}`;
const COPYING = { format: 'esm', loader: { '.wasm': 'file' } };
for (const [name, contents, options, copies] of [
  ['as it comes', game({ report: SHOW }), {}, AS_TEXT],
  ['split and minified', game({ report: SHOW }), { format: 'esm', splitting: true, minify: true }, AS_TEXT],
  ['from require', game({ report: SHOW, commonJs: true }), {}, AS_TEXT],
  ['from require, with conditions', game({ report: SHOW, commonJs: true }), { conditions: ['source'] }, AS_TEXT],
  ['with the file, split', WITH_URL, { ...COPYING, splitting: true }, AS_FILE],
  ['with the file, for production', WITH_URL, { ...COPYING, conditions: ['production'] }, AS_FILE],
]) {
  test(`esbuild for browsers: ${name}`, async (t) => {
    write({ 'esbuild/main.js': contents, 'esbuild/out/index.html': page('main.js') });
    const { warnings } = await esbuild.build({ entryPoints: [at('esbuild/main.js')], outdir: at('esbuild/out'), bundle: true, ...options });
    assert.deepEqual(warnings, []);
    await assertPlays(t, 'esbuild/out/index.html', copies);
  });
}

test('isostep/inline makes a page of one file, which opens from the disk', async () => {
  const stdin = { contents: game({ from: 'isostep/inline', report: SHOW }), resolveDir: at() };
  const { outputFiles } = await esbuild.build({ stdin, bundle: true, minify: true, write: false });
  write({ 'single.html': `<!doctype html><meta charset="utf-8"><body><script>${outputFiles[0].text}</script>` });
  assert.equal((await visit(pathToFileURL(at('single.html')).href)).outcome, EXPECTED);
});

for (const mode of ['development', 'production']) {
  test(`webpack for ${mode}, in a page and in a worker`, async (t) => {
    const out = `webpack/${mode}`;
    write({
      'webpack/main.js': game({ report: SHOW }),
      'webpack/starter.js': inWorker('./worker.js'),
      'webpack/worker.js': game(IN_WORKER),
      [`${out}/index.html`]: '<meta charset="utf-8"><body><script src="main.js"></script>',
      [`${out}/worker.html`]: '<meta charset="utf-8"><body><script src="starter.js"></script>',
    });
    const entry = { main: './main.js', starter: './starter.js' };
    const stats = await promisify(webpack)({ mode, context: at('webpack'), entry, output: { path: at(out) }, performance: false });
    assert.deepEqual([...stats.compilation.errors, ...stats.compilation.warnings], []);
    assert.deepEqual(copiesIn(filesIn(out)), AS_FILE);
    for (const path of ['index.html', 'worker.html']) await assertPlays(t, `${out}/${path}`, AS_FILE);
  });
}

test('webpack for production, with isostep/inline', async (t) => {
  write({ 'webpack/inline.js': game({ from: 'isostep/inline', report: SHOW }), 'webpack/inline/index.html': page('main.js') });
  await promisify(webpack)({ mode: 'production', entry: at('webpack/inline.js'), output: { path: at('webpack/inline') } });
  await assertPlays(t, 'webpack/inline/index.html', AS_TEXT);
});
