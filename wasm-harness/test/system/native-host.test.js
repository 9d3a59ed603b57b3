// The UDP example's native host, as a guest in the wasm module meets it on this machine.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { Guest, init } from 'isostep';
import { build } from '../programs.js';

await init();

const TOKEN_BYTES = 8;

// With the whole workspace's features, it is the build that `cargo test --workspace` has made.
const buildExample = () => build('--workspace', '--example', 'match_udp');

test('the example plays a match among its own host and guests', { timeout: 900_000 }, () => {
  execFileSync(buildExample(), { stdio: 'ignore' });
});

test('only an address that answers the challenge gets a seat', { timeout: 900_000 }, async (context) => {
  const host = spawn(buildExample(), ['host', '127.0.0.1:0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const socket = createSocket('udp4');
  context.after(() => [host.kill(), socket.close()]);
  const lines = createInterface(host.stdout);
  const [address] = await once(lines, 'line');
  const [events, received] = [[], []];
  lines.on('line', (line) => events.push(line));
  socket.on('message', (datagram) => received.push(datagram)).bind(0, '127.0.0.1');

  let token = Buffer.alloc(TOKEN_BYTES);
  const axis = { min: -127, max: 127, step: 1 };
  const guest = new Guest({
    definition: { bodies: {}, inputs: { x: axis, y: axis, dash: 'button' } },
    version: 'brawl 1',
    send: (bytes) => socket.send(Buffer.concat([token, bytes]), Number(address.split(':')[1]), '127.0.0.1'),
  });
  async function playUntil(isDone, onDatagram) {
    while (!isDone()) {
      assert.equal(host.exitCode, null);
      guest.update(performance.now());
      await setTimeout(8);
      received.splice(0).forEach(onDatagram);
    }
  }

  const challenges = [];
  await playUntil(() => challenges.length >= 5, (datagram) => challenges.push(datagram));
  assert.deepEqual([events, challenges.filter(({ length }) => length !== TOKEN_BYTES)], [[], []]);

  // The two builds shake hands and move the whole state. A Rust game's state is no room, so that is where it ends.
  [token] = challenges;
  await playUntil(() => events.length >= 2, (datagram) => guest.receive(datagram.subarray(TOKEN_BYTES)));
  assert.deepEqual([events.map((line) => line.split(' ')[1]), guest.closeReason], [['Connected', 'Closed(BadState)'], 'badState']);
});
