// Two Colyseus processes and a real Redis, all on loopback.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client } from '@colyseus/sdk';
import { viaColyseus } from 'isostep/client';
import { buy, play, playOn, playThroughRestart, scratchFolder, startProcess, until } from '../guests.js';
import { playFogThroughRestart } from './fog.js';
import { freePort } from './installed.js';

async function startCluster(t, game = 'shop') {
  const redis = String(await freePort());
  const redisOptions = ['--bind', '127.0.0.1', '--port', redis, '--save', '', '--dir', scratchFolder()];
  const servers = [];
  // Before Redis goes, which they would complain of.
  t.after(() => Promise.all(servers.map((server) => server.stop('SIGKILL'))));
  await startProcess(t, 'redis-server', redisOptions, /Ready to accept/);
  for (let count = 0; count < 2; count++) {
    const port = String(await freePort());
    const server = await startProcess(t, process.execPath, [join(import.meta.dirname, 'colyseus-process.js'), port, redis], /listening/);
    const codes = new Set();
    server.child.stdout.on('data', (text) => [...String(text).matchAll(/has (\w+)/g)].forEach(([, code]) => codes.add(code)));
    const client = new Client(`http://127.0.0.1:${port}`);
    servers.push({ ...server, codes, client, transport: viaColyseus(client, game) });
  }
  return servers;
}

test('rooms spread over both processes, and a code leads to its room through either', async (t) => {
  const servers = await startCluster(t);
  const owners = [];
  await until(async () => owners.push(await play(t, { transport: servers[0].transport })) && servers.every(({ codes }) => codes.size > 0));
  for (const owner of [owners[0], owners.at(-1)]) {
    const friend = await play(t, { transport: servers[1].transport, code: owner.code });
    await buy(friend, 'sword');
    await until(() => owner.guest.confirmed.state.bought.length === 1);
    await playOn(owner, friend);
  }
  const twice = await servers[1].client.create('shop', { code: owners[0].code }).catch((error) => error);
  assert.match(twice.message, /another process has this room/);
});

const RESTARTS = [['SIGTERM', 'shop', playThroughRestart], ['SIGKILL', 'shop', playThroughRestart], ['SIGKILL', 'fog', playFogThroughRestart]];
for (const [signal, game, playThrough] of RESTARTS) {
  test(`after ${signal} a room of ${game} wakes in the other process`, async (t) => {
    const servers = await startCluster(t, game);
    let [entrance] = servers;
    // As a load balancer would, this leads to a process that is alive.
    await playThrough(t, { transport: (...options) => entrance.transport(...options) }, async (code) => {
      const owner = await until(() => servers.find(({ codes }) => codes.has(code)));
      entrance = servers.find((server) => server !== owner);
      await owner.stop(signal);
    });
    assert.equal(entrance.codes.size, 1);
  });
}
