import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { decodeUpdate } from '../../examples/chase/dist/protocol.js';
import { SERVER, startServer, until } from './chase-process.js';

const report = (fields) => JSON.stringify({ first: 1, keys: [0], have: null, ...fields });

async function connect({ port }, { token = randomBytes(16).toString('hex'), origin } = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/play?token=${token}`, { origin });
  const client = { socket, token, updates: [], closed: undefined };
  socket.binaryType = 'arraybuffer';
  socket.on('message', (data) => client.updates.push(decodeUpdate(data)));
  socket.on('close', (code) => (client.closed = code));
  await once(socket, 'open');
  return client;
}

test('a client that breaks the rules is cut off, and the others play on', async (t) => {
  const server = await startServer(t);
  const good = await connect(server);
  const mistakes = [
    ['{', 1008],
    ['null', 1008],
    [Buffer.from(report()), 1008],
    [report({ keys: [16] }), 1008],
    [report({ keys: ['1'] }), 1008],
    [report({ keys: Array(65).fill(0) }), 1008],
    [report({ first: 0.5 }), 1008],
    [report({ first: 2 ** 32 }), 1008],
    [report({ have: {} }), 1008],
    [report({ padding: 'x'.repeat(600) }), 1009],
  ];
  for (const [message, code] of mistakes) {
    const bad = await connect(server);
    bad.socket.send(message);
    assert.equal(await until(() => bad.closed), code, String(message));
    good.socket.send(report());
  }

  const hasty = await connect(server);
  for (let count = 0; count < 1000; count++) hasty.socket.send(report());
  // One that is still writing when it is cut off sees a reset (1006) in place of the reason.
  assert.ok([1008, 1006].includes(await until(() => hasty.closed)));
  for (const [options, code] of [[{ token: 'x' }, 1008], [{ origin: 'null' }, 1008], [{ token: good.token }, 1013]]) {
    const refused = await connect(server, options);
    assert.deepEqual([await until(() => refused.closed), refused.updates], [code, []]);
  }

  good.socket.send(report({ first: 2, keys: [2, 2, 2] }));
  await until(() => good.updates.at(-1).acknowledged === 4);
  assert.equal(good.closed, undefined);
  assert.equal((await fetch(`${server.url}package.json`)).status, 404);
  assert.equal(await server.stop(), 0);
});

test('the room holds eight, and sleeps when the last one leaves', async (t) => {
  const server = await startServer(t);
  const clients = [];
  for (let count = 0; count < 9; count++) clients.push(await connect(server));
  assert.equal(await until(() => clients[8].closed), 1013);
  await until(() => clients[7].updates.length > 0);
  for (const { socket } of clients) socket.close();
  const [, state] = await server.said(/room asleep (at tick .*)\n/);
  await connect(server);
  await server.said(new RegExp(`room awake ${state}`));
});

test('a damaged save is refused and left alone', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'isostep-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'room');
  writeFileSync(file, 'my notes');
  const { status, stderr } = spawnSync(process.execPath, [SERVER, '--port', '0', '--save', file], { timeout: 60_000 });
  assert.deepEqual([status, readFileSync(file, 'utf8')], [2, 'my notes']);
  assert.match(String(stderr), /not a saved room/);
});
