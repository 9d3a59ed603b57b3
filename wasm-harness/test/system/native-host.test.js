// One match between a native host, over UDP on this machine, and a guest in the wasm module.
//
// A room's bytes are not a Rust game's, so the guest's game is core/examples/brawl written again, behind the
// callbacks that the package's `Guest` gives to rooms.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { init, Snapshot, World } from 'isostep';
import { wasm } from '../../../dist/internal/module.js';

await init();

function buildHost() {
  const command = ['build', '--locked', '--package', 'isostep', '--example', 'match_udp', '--message-format=json'];
  const output = execFileSync('cargo', command, { cwd: join(import.meta.dirname, '../../..'), encoding: 'utf8' });
  return output.trim().split('\n').map(JSON.parse).findLast(({ executable }) => executable).executable;
}

function gameBytes({ bumps, fighters }) {
  const bytes = [Buffer.from(Uint32Array.of(bumps).buffer)];
  for (const [name, id] of fighters) {
    bytes.push(Buffer.from(Uint32Array.of(id).buffer), Buffer.of(name.length, 0), Buffer.from(name));
  }
  return Buffer.concat(bytes);
}

/** The game's bytes are under 128, so their length is one byte. */
function readState(bytes) {
  const game = Buffer.from(bytes.slice(1, 1 + bytes[0]));
  const fighters = new Map();
  for (let at = 4; at < game.length; at += 6 + game[at + 4]) {
    fighters.set(game.toString('utf8', at + 6, at + 6 + game[at + 4]), game.readUInt32LE(at));
  }
  return { game: { bumps: game.readUInt32LE(0), fighters }, snapshot: Snapshot.fromBytes(bytes.slice(1 + bytes[0])) };
}

class Brawl {
  world = new World();
  players = [];
  saves = [];
  desyncs = [];

  setPlayer(index, name, input) {
    this.players[index] = { name, input: Int8Array.from(input) };
  }

  step(tick, count) {
    const { world, game, players } = this;
    players.length = count;
    for (const [name, id] of game.fighters) {
      if (!players.some((player) => player.name === name) && game.fighters.delete(name)) world.body(id).remove();
    }
    for (const { name, input } of players) {
      const divisor = input[2] & 1 ? 64 : 128;
      if (!game.fighters.has(name)) {
        game.fighters.set(name, world.spawn({ position: [world.randomInt(0, 56) - 28, 12], shapes: [{ circle: 1 }] }).id);
      } else if (input.length > 0) {
        world.body(game.fighters.get(name)).applyImpulse([input[0] / divisor, input[1] / divisor]);
      }
    }
    if (tick === this.faultyTick) world.body(game.fighters.get('host')).applyImpulse([0, 1]);
    world.step();
    game.bumps += world.events().filter(({ type }) => type === 'contactBegin').length;
  }

  save(slot) {
    this.saves[slot] = { game: structuredClone(this.game), snapshot: this.world.snapshot() };
  }

  restore(slot) {
    this.#take(this.saves[slot]);
  }

  checksum(slot) {
    const { game, snapshot } = this.saves[slot];
    return wasm().checksum(Buffer.concat([gameBytes(game), Buffer.from(BigUint64Array.of(snapshot.checksum()).buffer)]));
  }

  bytes(slot) {
    const game = gameBytes(this.saves[slot].game);
    return Buffer.concat([Buffer.of(game.length), game, this.saves[slot].snapshot.toBytes()]);
  }

  load(bytes) {
    this.#take(readState(bytes.slice()));
    return true;
  }

  desync(tick, ...both) {
    const [local, host] = both.map((bytes) => bytes.slice()).map(readState);
    this.desyncs.push(local.snapshot.diff(host.snapshot));
  }

  cue() {}

  #take({ game, snapshot }) {
    this.game = structuredClone(game);
    this.world.restore(snapshot);
  }
}

test('a wasm guest plays in step with a native host, and is repaired by it', { timeout: 900_000 }, async (context) => {
  const host = spawn(buildHost(), ['host', '127.0.0.1:0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const socket = createSocket('udp4');
  context.after(() => [host.kill(), socket.close()]);
  const [address] = await once(createInterface(host.stdout), 'line');
  const [guest, brawl] = [new (wasm().RawMatch)(), new Brawl()];
  const call = (name, bytes, a, b) => guest.call(brawl, wasm().MatchCall[name], 'brawl 1', bytes, Float64Array.of(a, b, 0, 0));
  call('OpenGuest', [], 1000, 2 ** 20);
  socket.on('message', (packet) => call('Receive', packet)).bind(0, '127.0.0.1');
  brawl.send = (_, packet) => socket.send(packet.slice(), Number(address.split(':')[1]), '127.0.0.1');

  /** Plays until so many checksums have been compared. */
  async function playUntil(count) {
    for (;;) {
      const now = performance.now();
      const input = Uint8Array.of(now % 1400 < 700 ? 127 : -127, now % 500, now % 900 < 300);
      const [status, , , predictedTick, rollbacks, , checksums, desyncs] = call('Update', input, now, 0).slice(3);
      assert.ok(status < 3 && host.exitCode === null, 'the match has ended');
      if (checksums >= count) return { predictedTick, rollbacks, desyncs };
      await setTimeout(8);
    }
  }

  const { predictedTick, rollbacks, desyncs } = await playUntil(30);
  assert.deepEqual([desyncs, rollbacks > 0, brawl.game.bumps > 50], [0, true, true]);
  assert.deepEqual(brawl.players.map(({ name, input }) => [name, input.length]), [['host', 3], [`127.0.0.1:${socket.address().port}`, 3]]);

  brawl.faultyTick = predictedTick + 1;
  assert.equal((await playUntil(50)).desyncs, 1);
  assert.match(brawl.desyncs[0].join('\n'), new RegExp(`body #?${brawl.game.fighters.get('host')}: `));
});
