// A user's project, outside the checkout, with the packed tarball installed. ISOSTEP_TARBALL names another tarball.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import * as isostep from 'isostep';

export const ROOT = join(import.meta.dirname, '../../..');
export const BUN = process.env.ISOSTEP_BUN || 'bun';
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'isostep-')));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

export const at = (...path) => join(folder, ...path);
export const MODULE = at('node_modules/isostep/wasm/isostep_bg.wasm');

/** Writes files into the project, given as `{ path: content }`. */
export function write(files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }
}

/** Runs a program, which must succeed, and returns what it printed. */
export async function run(program, options, { cwd = folder, env } = {}) {
  const quiet = { DO_NOT_TRACK: '1', npm_config_update_notifier: 'false' };
  const settings = { cwd, env: { ...process.env, ...quiet, ...env }, timeout: 240_000 };
  const { stdout } = await promisify(execFile)(program, options, settings).catch((error) =>
    assert.fail(`${error.message}\n${error.stdout}`),
  );
  return stdout.trim();
}

export const node = (...options) => run(process.execPath, options);

/** Text, bytes and calls cross the boundary both ways, with more worlds and snapshots than stay in wasm memory. */
function play({ Guest, Host, Room, Snapshot, World }) {
  const world = new World({ gravity: [0, -10] });
  world.spawn({ name: 'sol ☀', type: 'static', shapes: [{ box: [40, 1] }] });
  for (let i = 0; i < 10; i++) world.spawn({ position: [i / 9, 1 + i], shapes: [{ box: [1, 1] }] });
  const saved = Array.from({ length: 140 }, () => (world.step(), world.snapshot()));
  for (let i = 0; i < 20; i++) new World().step();
  world.restore(Snapshot.fromBytes(saved[5].toBytes()));
  while (world.tick < 60) world.step();

  const definition = {
    bodies: { balls: () => ({ shapes: [{ circle: 1 }] }) },
    tick: (room, { ann }) => ann && room.collections.balls.add({ x: ann.x, y: room.world.random() }),
  };
  const host = new Host({ room: new Room(definition), send: (player, bytes) => guest.receive(bytes) });
  const guest = new Guest({ definition, send: (bytes) => host.receive('ann', bytes) });
  host.join('ann');
  for (let now = 0; now < 400; now += 16) {
    host.update(now);
    guest.update(now, { x: now });
  }
  return [world.hash(), world.body('sol ☀').id, guest.room.collections.balls.size, guest.room.checksum()].join();
}

await isostep.init();
/** What `play` gives in the checkout's own build. */
export const EXPECTED = play(isostep);

/** A script that loads the package, plays, and passes the outcome or the error's message to the function `report`. */
export function game({ from = 'isostep', source = '', report = 'console.log', commonJs = false } = {}) {
  const names = '{ Guest, Host, init, Room, Snapshot, World }';
  return `${commonJs ? `const ${names} = require('${from}')` : `import ${names} from '${from}'`};
    ${play}
    init(${source}).then(() => play({ Guest, Host, Room, Snapshot, World })).catch((error) => error.message).then(${report});`;
}

async function pack() {
  const name = await run('npm', ['pack', '--ignore-scripts', '--loglevel=error', '--pack-destination', folder], { cwd: ROOT });
  return at(name);
}

write({ 'package.json': '{ "type": "module" }' });
await run('npm', ['install', '--offline', '--no-audit', '--no-fund', process.env.ISOSTEP_TARBALL || (await pack())]);
