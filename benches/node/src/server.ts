// What rooms cost `isostep/server`: `npm run bench:server [-- ROOMS...]`. The server has a process to itself, and its
// CPU time is counted, so the guests do not disturb it as long as they keep up.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Inputs, RoomDefinition, Vector } from 'isostep';
import { connect } from 'isostep/client';
import { serve } from 'isostep/server';
import { WebSocket } from 'ws';

const [PLAYERS, CRATES, TICK_RATE] = [2, 20, 30];
/** In milliseconds. The second covers two saves of each room. */
const [WARM_UP, MEASURED] = [5000, 10_000];

interface Sample {
  /** In milliseconds. */
  cpu: number;
  ticks: number;
  /** Resident, in bytes. */
  memory: number;
}

let ticks = 0;

const definition: RoomDefinition<{ players: object; crates: object }, Inputs<Vector>> = {
  tickRate: TICK_RATE,
  inputs: { x: 'axis', y: 'axis' },
  bodies: {
    players: () => ({ linearDamping: 2, shapes: [{ circle: 0.5 }] }),
    crates: () => ({ linearDamping: 1, shapes: [{ box: [0.8, 0.8] }] }),
  },
  setup(world, { collections }) {
    world.spawn({ type: 'static', shapes: [{ chain: [[-5, -5], [-5, 5], [5, 5], [5, -5]], loop: true }] });
    for (let at = 0; at < CRATES; at++) collections.crates.add({ x: 1.5 * (at % 5) - 3, y: 1.5 * Math.floor(at / 5) - 2 });
  },
  tick(room, inputs) {
    ticks++;
    const { players } = room.collections;
    for (const [id, input] of Object.entries(inputs)) {
      if (!players.get(id)) players.add({ id, x: 2 * players.size, y: -4 });
      if (input) room.body('players', id)!.applyForce([20 * input.x, 20 * input.y]);
    }
  },
};

async function runServer(saves: string): Promise<void> {
  const server = await serve({ definition, port: 0, saves });
  process.on('message', () => {
    const { user, system } = process.cpuUsage();
    process.send!({ cpu: (user + system) / 1000, ticks, memory: process.memoryUsage.rss() } satisfies Sample);
  });
  process.send!(server.url);
}

async function measure(rooms: number): Promise<string> {
  const saves = mkdtempSync(join(tmpdir(), 'isostep-'));
  const server = fork(import.meta.filename, ['--serve', saves]);
  const [url] = (await once(server, 'message')) as [string];
  const sample = async () => (server.send('sample'), (await once(server, 'message'))[0] as Sample);
  const empty = await sample();

  const enter = (code?: string) => connect({ url, definition, code, WebSocket, lockstep: true, timeout: 60_000 });
  const connections = [];
  for (let room = 0; room < rooms; room++) {
    const first = await enter();
    connections.push(first);
    for (let player = 1; player < PLAYERS; player++) connections.push(await enter(first.code));
  }
  const guests = connections.map(({ guest }) => guest);
  const timer = setInterval(() => {
    const now = performance.now();
    guests.forEach((guest, at) => guest.update(now, { x: Math.round(Math.sin(now / 700 + at)), y: Math.round(Math.cos(now / 900 + at)) }));
  }, 1000 / TICK_RATE);

  await sleep(WARM_UP);
  const [before, start] = [await sample(), performance.now()];
  await sleep(MEASURED);
  const [after, elapsed] = [await sample(), performance.now() - start];
  const playing = guests.filter(({ status, stats }) => status === 'playing' && stats.desyncs === 0).length;
  clearInterval(timer);
  for (const connection of connections) connection.close();
  server.kill();
  await once(server, 'exit');
  for (const guest of guests) guest.free();
  rmSync(saves, { recursive: true });

  const [stepped, cpu] = [after.ticks - before.ticks, after.cpu - before.cpu];
  const cells = [
    rooms,
    `${Math.round((100 * stepped) / ((rooms * TICK_RATE * elapsed) / 1000))}%`,
    `${playing} of ${guests.length}`,
    `${Math.round((1000 * cpu) / stepped)} µs`,
    Math.round((1000 * stepped) / cpu / TICK_RATE),
    `${Math.round((after.memory - empty.memory) / rooms / 1000)} kB`,
  ];
  return `| ${cells.join(' | ')} |`;
}

const options = process.argv.slice(2);
if (options[0] === '--serve') {
  await runServer(options[1]);
} else {
  console.log('| Rooms | Ticks run | Guests playing | CPU for a tick | Rooms for a core | Memory for a room |\n|---|---|---|---|---|---|');
  for (const rooms of options.length > 0 ? options.map(Number) : [50, 500]) console.log(await measure(rooms));
}
