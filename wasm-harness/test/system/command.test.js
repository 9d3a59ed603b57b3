// The packages of a release, from a registry on this machine, in a project that has no Rust.

import assert from 'node:assert/strict';
import { execFile, execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { ROOT } from '../pages.js';
import { command } from '../programs.js';

const SYSTEM = `${process.platform}-${process.arch}`;
const folder = mkdtempSync(join(tmpdir(), 'isostep-'));
const at = (...parts) => join(folder, ...parts);
const env = { ...process.env, PATH: `${at('no-rust')}:${process.env.PATH}`, npm_config_cache: at('cache'), no_proxy: '127.0.0.1' };
const registry = createServer();

/** The registry is in this process, so nothing may block it. */
function run(line, more = {}) {
  const options = { cwd: at('game'), env: { ...env, ...more } };
  return new Promise((resolve) => execFile('bash', ['-c', line], options, (error, out, said) => resolve([error?.code ?? 0, out + said])));
}

async function succeed(line) {
  const [status, output] = await run(line);
  assert.equal(status, 0, output);
  return output;
}

function serve(tarballs, url) {
  const pages = new Map();
  for (const path of tarballs) {
    const [bytes, manifest] = [readFileSync(path), JSON.parse(execFileSync('tar', ['-xzOf', path, 'package/package.json']))];
    const { name, version } = manifest;
    const dist = { tarball: `${url}/${name}.tgz`, integrity: `sha512-${createHash('sha512').update(bytes).digest('base64')}` };
    pages.set(`/${name}.tgz`, bytes);
    pages.set(`/${name}`, JSON.stringify({ name, 'dist-tags': { latest: version }, versions: { [version]: { ...manifest, dist } } }));
  }
  registry.on('request', (request, response) => {
    const page = pages.get(decodeURIComponent(request.url));
    response.writeHead(page ? 200 : 404).end(page);
  });
}

before(async () => {
  for (const name of [`commands/${SYSTEM}`, 'commands/win32-arm64', 'no-rust', 'game']) mkdirSync(at(name), { recursive: true });
  for (const tool of ['cargo', 'rustc']) symlinkSync('/bin/false', at('no-rust', tool));
  copyFileSync(command(), at('commands', SYSTEM, 'isostep'));
  execFileSync('strip', [at('commands', SYSTEM, 'isostep')]);
  writeFileSync(at('commands/win32-arm64/isostep.exe'), 'for another machine');
  execFileSync(join(ROOT, '.ci/pack'), [at('commands'), at('release')]);
  execFileSync('npm', ['pack', '--ignore-scripts', '--loglevel=error', join(ROOT, 'node_modules/ws')], { cwd: at('release') });

  await once(registry.listen(0, '127.0.0.1'), 'listening');
  env.npm_config_registry = `http://127.0.0.1:${registry.address().port}`;
  serve(readdirSync(at('release')).map((name) => at('release', name)), env.npm_config_registry);
  writeFileSync(at('game/package.json'), '{ "type": "module" }');
  await succeed('npm install --no-audit isostep && npm ci --no-audit');
});

after(() => {
  registry.close();
  rmSync(folder, { recursive: true });
});

test('the repository names no package that is unpublished, and no command that would hide an installed one', () => {
  const { bin, optionalDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json')));
  assert.deepEqual([bin, Object.keys(optionalDependencies)], [undefined, ['ws']]);
});

test("npm installs this machine's command alone, and its exit status comes through", async () => {
  assert.deepEqual(readdirSync(at('game/node_modules/@isostep')), [`cli-${SYSTEM}`]);
  const verify = 'npx --no isostep verify "my level.json" --ticks 30 --platforms native,node';
  assert.match(await succeed(`npx --no isostep new "my level.json" && ${verify}`), /Verdict: safe/);
  assert.equal((await run(`${verify} --plant-fault node:9`))[0], 1);
});

test('the action uses that command', async () => {
  const github = { RUNNER_TEMP: folder, GITHUB_OUTPUT: at('output'), GITHUB_STEP_SUMMARY: at('summary'), ISOSTEP: '' };
  const inputs = { INPUT_SCENES: 'my level.json', INPUT_TICKS: '30', INPUT_PLATFORMS: 'native,node' };
  const [status, output] = await run(`bash '${ROOT}/.ci/action'`, { ...github, ...inputs });
  assert.equal(status, 0, output);
  assert.match(readFileSync(at('summary'), 'utf8'), /^# Determinism report: safe/);
});

test('a signal reaches the command', async () => {
  const shim = spawn(at('game/node_modules/.bin/isostep'), ['view', '--no-open'], { stdio: ['ignore', 'pipe', 'ignore'] });
  await once(shim.stdout, 'data');
  shim.kill();
  assert.deepEqual(await once(shim, 'close'), [130, null]);
});

test('without its optional package, the library works and the command says what to do', async () => {
  await succeed(`npm ci --no-audit --omit=optional && node --input-type=module -e "await (await import('isostep')).init()"`);
  const [status, output] = await run('npx --no isostep verify');
  assert.equal(status, 2);
  assert.match(output, /is not installed; run `npm install --include=optional`/);
});
