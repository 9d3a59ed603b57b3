// What views cost: `npm run bench:views`. Sixteen bots play the shooter example, each from its own guest, on a link that
// loses packets. A second room plays the same inputs without a host, in turns with the first.

import { Guest, Host, init, type Inputs, Room } from 'isostep';
import { bot, command, type Controls, fog, MAX_PLAYERS, type Play, TICK_RATE } from '../../../wasm-harness/examples/fog/game.js';

/** In ticks. */
const [WARM_UP, MEASURED] = [900, 1800];
/** Each way, in milliseconds, and the share of packets that is lost. */
const [DELAY, JITTER, LOSS] = [55, 10, 0.05];
/** The bytes of UDP and IP on each packet. */
const HEADER = 28;

await init();
const dice = new Room({ bodies: {}, seed: 1 }).world;
const random = () => dice.random();
const names = Array.from({ length: MAX_PLAYERS }, (_, at) => `player ${at.toString(16)}`);

let now = 0;
let inFlight: { due: number; name: string; isUp: boolean; bytes: Uint8Array }[] = [];
let sent: [name: string, bytes: Uint8Array][] = [];
function post(name: string, isUp: boolean, bytes: Uint8Array): void {
  if (random() >= LOSS) inFlight.push({ due: now + DELAY + JITTER * random(), name, isUp, bytes });
}

let played: [Inputs<Controls>, readonly { player: string; value: Play }[]][] = [];
const tick: typeof fog.tick = (room, inputs, plays) => (played.push([inputs, plays]), fog.tick!(room, inputs, plays));
const host = new Host({ room: new Room({ ...fog, seed: 1, tick }), send: (name, bytes) => sent.push([name, bytes]) });
const twin = Room.wake(fog, host.room.sleep());
const players = new Map(names.map((name) => {
  host.join(name);
  return [name, { guest: new Guest({ definition: fog, send: (bytes) => post(name, true, bytes) }), bytes: 0, packets: 0 }];
}));

const times: Record<string, number[]> = { host: [], receive: [], step: [], view: [], guest: [] };
function time(name: string, work: () => void): void {
  const began = performance.now();
  work();
  times[name].push(1000 * (performance.now() - began));
}

/** Asks the game's `view` about every entity for every player, as the host must. */
function askViews(): void {
  const collections = Object.entries(twin.collections).map(([name, all]) => [name as 'players', [...all]] as const);
  for (const name of names) {
    const view = fog.view!(twin, name);
    for (const [collection, all] of collections) for (const entity of all) view.entity(entity, collection);
  }
}

let seen = 0;
for (let count = 0; count < WARM_UP + MEASURED; count++) {
  if (count === WARM_UP) {
    for (const list of Object.values(times)) list.length = 0;
    for (const player of players.values()) player.bytes = player.packets = seen = 0;
  }
  // Two frames of each guest, and one tick of the host.
  const arrived: typeof inFlight = [];
  for (const frame of [0, 1]) {
    now = (1000 * (count + frame / 2)) / TICK_RATE + 1;
    const due = inFlight.filter((packet) => packet.due <= now);
    inFlight = inFlight.filter((packet) => packet.due > now);
    arrived.push(...due.filter(({ isUp }) => isUp));
    for (const [name, { guest }] of players) {
      const [input, play] = guest.room ? [bot(guest.room, name, random), frame === 0 && command(guest.room, name, random)] : [];
      if (play) guest.command(play);
      time('guest', () => {
        for (const packet of due) if (!packet.isUp && packet.name === name) guest.receive(packet.bytes);
        guest.update(now, input);
        guest.drainNotices();
      });
      seen += (guest.room?.collections.players.size ?? 1) - 1;
    }
  }
  [played, sent] = [[], []];
  time('receive', () => arrived.forEach(({ name, bytes }) => host.receive(name, bytes)));
  time('host', () => host.update(now));
  // The twin has no lag to compensate, so its shots differ. It is put back in step once a second.
  time('step', () => played.forEach(([inputs, plays]) => twin.step(inputs, plays)));
  time('view', askViews);
  if (count % TICK_RATE === 0) twin.restore(host.room.snapshot());
  for (const [name, bytes] of sent) {
    const player = players.get(name)!;
    [player.bytes, player.packets] = [player.bytes + bytes.length, player.packets + 1];
    post(name, false, bytes);
  }
}

const quantile = (name: string, share: number) => times[name].toSorted((a, b) => a - b)[Math.floor(share * times[name].length)];
const rates = (header: number) => Array.from(players.values(), ({ bytes, packets }) => ((bytes + header * packets) * TICK_RATE) / MEASURED / 1000);
const spread = (all: number[]) => `${(all.reduce((sum, rate) => sum + rate) / all.length).toFixed(1)} kB/s, and at most ${Math.max(...all).toFixed(1)}`;
const cost = (name: string) => {
  const median = quantile(name, 0.5);
  return `${median.toFixed(0)} µs, or ${(median / quantile('step', 0.5)).toFixed(1)} steps. 99th percentile ${quantile(name, 0.99).toFixed(0)} µs.`;
};
const rows = [
  ['Other players in a view', (seen / MEASURED / 2 / names.length).toFixed(1)],
  ['A guest receives', spread(rates(0))],
  ['The same with UDP and IP headers', spread(rates(HEADER))],
  ["The room's step alone", cost('step')],
  ["The host's tick: that step, 16 views and their packets", cost('host')],
  ["Of that, the game's own `view` function", cost('view')],
  ["Receiving that tick's packets", cost('receive')],
  ["A guest's frame", cost('guest')],
];
console.log(`| | Measured |\n|---|---|\n${rows.map((row) => `| ${row.join(' | ')} |`).join('\n')}`);
