import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Guest } from 'isostep';
import { WebSocket } from 'ws';
import { chase, VERSION } from '../../examples/chase/dist/game.js';
import { saveFile, SERVER, startServer, until } from './chase-process.js';

async function connect({ port }, { token = randomBytes(16).toString('hex'), origin } = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/play?token=${token}`, { origin });
  const client = { socket, token, closed: undefined };
  socket.on('close', (code) => (client.closed = code));
  await once(socket, 'open');
  return client;
}

/** A connection with a guest that holds `keys` for as long as the test lasts. */
async function player(t, server, { keys = 0, version = VERSION } = {}) {
  const client = await connect(server);
  const guest = new Guest({ definition: chase, version, send: (bytes) => client.socket.send(bytes) });
  client.socket.on('message', (bytes) => guest.receive(bytes));
  const timer = setInterval(() => guest.update(performance.now(), keys), 16);
  t.after(() => clearInterval(timer));
  return Object.assign(client, { guest });
}

test('a client that breaks the rules is cut off, and the others play on', async (t) => {
  const server = await startServer(t);
  const good = await player(t, server);
  for (const [message, code] of [['text', 1008], [Buffer.alloc(40, 0xff), 1008], [Buffer.alloc(1201), 1009]]) {
    const bad = await connect(server);
    bad.socket.send(message);
    assert.equal(await until(() => bad.closed), code);
  }
  for (const keys of [16, -1, 0.5, '1', {}]) {
    const bad = await player(t, server, { keys });
    assert.equal(await until(() => bad.closed), 1008, JSON.stringify(keys));
  }
  const outdated = await player(t, server, { version: 'another' });
  assert.equal(await until(() => outdated.guest.closeReason), 'version');

  const hasty = await connect(server);
  for (let count = 0; count < 5000; count++) hasty.socket.ping();
  // One that is still writing when it is cut off sees a reset (1006) in place of the reason.
  assert.ok([1008, 1006].includes(await until(() => hasty.closed)));
  for (const options of [{ token: 'x' }, { origin: 'null' }]) {
    const refused = await connect(server, options);
    assert.equal(await until(() => refused.closed), 1008);
  }

  const { checksums } = good.guest.stats;
  await until(() => good.guest.stats.checksums > checksums + 3);
  assert.deepEqual([good.closed, good.guest.stats.desyncs], [undefined, 0]);
  assert.equal((await fetch(`${server.url}package.json`)).status, 404);
  assert.equal(await server.stop(), 0);
});

test('the room holds eight, each in a seat of their own', async (t) => {
  const server = await startServer(t);
  const clients = [];
  for (let count = 0; count < 9; count++) clients.push(await player(t, server));
  assert.equal(await until(() => clients[8].closed), 1013);
  const seats = () => new Set(Array.from(clients[0].guest.room?.collections.players ?? [], ({ seat }) => seat));
  await until(() => seats().size === 8);
  clients[7].socket.close();
  await until(() => seats().size === 7);
});

test('a damaged save, or a path that cannot be written, is refused at the start', () => {
  const file = saveFile();
  writeFileSync(file, 'my notes');
  const paths = [[file, /not a saved room/], [join(`${file}s`, 'room'), /cannot save/], [dirname(file), /cannot start/], ['', /needs a file/]];
  for (const [path, message] of paths) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [SERVER, '--port', '0', '--save', path], { timeout: 60_000 });
    assert.deepEqual([status, String(stdout), readFileSync(file, 'utf8')], [2, '', 'my notes']);
    assert.match(String(stderr), message);
  }
});
