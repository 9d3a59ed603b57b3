// What the tests of every kind of server share.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'isostep/client';
import { WebSocket } from 'ws';
import { shop } from './shop.js';

/** Waits for `condition` to give something, and returns that. The limit only ends a test that is stuck. */
export async function until(condition, what = String(condition)) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(20)) {
    const found = await condition();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** A folder that lasts as long as the tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'isostep-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts a program for as long as the test lasts, and waits until its output fits `ready`. */
export async function startProcess(t, program, options, ready, settings = {}) {
  const child = spawn(program, options, { stdio: ['ignore', 'pipe', 'inherit'], ...settings });
  const exited = once(child, 'exit');
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  t.after(() => child.kill('SIGKILL'));
  const said = (pattern) => until(() => pattern.exec(output), `${program} to say ${pattern}`);
  const stop = async (signal = 'SIGTERM') => (child.kill(signal), (await exited)[0]);
  return { child, said, stop, found: await said(ready) };
}

/** A connection whose guest plays, for as long as the test lasts. */
export async function play(t, { input = { x: 1 }, ...options }) {
  const connection = await connect({ definition: shop, WebSocket, onClose: (error) => (connection.error = error), ...options });
  const timer = setInterval(() => connection.guest.update(performance.now(), input), 16);
  connection.quit = () => (clearInterval(timer), connection.close());
  t.after(connection.quit);
  await until(() => connection.guest.status === 'closed' || connection.guest.confirmed);
  return connection;
}

export const bought = ({ guest }) => guest.confirmed?.state.bought ?? [];

/** Gives a command, and waits until the guest is told that it is done. */
export async function buy({ guest }, item) {
  const number = guest.command(item);
  await until(() => guest.confirmedCommands >= number, `${item} to be bought`);
}

/** Waits until every guest has agreed with its host some more times. */
export async function playOn(...connections) {
  for (const { guest } of connections) {
    const goal = guest.stats.checksums + 2;
    await until(() => guest.status === 'playing' && guest.stats.checksums >= goal, 'more checksums');
    assert.equal(guest.stats.desyncs, 0);
  }
}

/** Two players buy, `restart` ends their server and starts another, and all that they were told is still true. */
export async function playThroughRestart(t, options, restart) {
  const ann = await play(t, options);
  const bob = await play(t, { ...options, code: ann.code.toLowerCase() });
  await until(() => ann.guest.confirmed?.collections.players.size === 2);
  await buy(ann, 'sword');
  await buy(bob, 'shield');
  const look = ({ guest: { player, confirmed } }) => [player, confirmed.state.deal, confirmed.collections.players.get(player).since];
  const [before, { joins }] = [[ann, bob].map(look), ann.guest.stats];
  // Bob never sends his again, so only the save can have it.
  bob.quit();
  await restart(ann.code);
  ann.guest.command('bow');
  await until(() => ann.guest.stats.joins > joins, 'Ann to join again');
  const reloaded = await play(t, { ...options, code: ann.code, token: bob.token });
  await until(() => bought(reloaded).includes('bow'));
  await buy(reloaded, 'arrows');
  await playOn(ann, reloaded);
  for (const each of [ann, reloaded]) assert.deepEqual(bought(each), ['sword', 'shield', 'bow', 'arrows']);
  assert.deepEqual([ann, reloaded].map(look), before);
  await assert.rejects(play(t, { ...options, code: 'NOSUCHROOM' }), { name: 'ConnectError', code: 'noRoom' });
}
