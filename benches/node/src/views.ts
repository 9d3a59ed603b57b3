// What views cost: `npm run bench:views`. Sixteen bots play the shooter example, each from its own guest, on a link that
// loses packets. Then a second host is given the same packets with no guest running, as on a server. It takes turns with a
// room that plays the same inputs without a host.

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

type Packet = { due: number; name: string; isUp: boolean; bytes: Uint8Array };

const times: Record<string, number[]> = { host: [], receive: [], step: [], view: [], guest: [] };
function time(name: string, tick: number, work: () => void): void {
  const began = performance.now();
  work();
  if (tick >= WARM_UP) times[name].push(1000 * (performance.now() - began));
}

/** With one seed and one secret, two hosts that get the same packets play the same match. */
function openHost(send: (name: string, bytes: Uint8Array) => void, tick = fog.tick) {
  const host = new Host({ room: new Room({ ...fog, seed: 1, tick }), send, secret: 'bench' });
  for (const name of names) host.join(name);
  return host;
}

/** Of the second of a tick's two frames, on which the host is updated. */
const timeOf = (tick: number, frame = 1) => (1000 * (tick + frame / 2)) / TICK_RATE + 1;

let [now, seen] = [0, 0];
let inFlight: Packet[] = [];
function post(name: string, isUp: boolean, bytes: Uint8Array): void {
  if (random() >= LOSS) inFlight.push({ due: now + DELAY + JITTER * random(), name, isUp, bytes });
}
const players = new Map(names.map((name) => [name, { guest: new Guest({ definition: fog, send: (bytes) => post(name, true, bytes) }), bytes: 0, packets: 0 }]));
const first = openHost((name, bytes) => {
  const player = players.get(name)!;
  [player.bytes, player.packets] = [player.bytes + bytes.length, player.packets + 1];
  post(name, false, bytes);
});

/** What reached the host before each tick. */
const arrivals: Packet[][] = [];
for (let tick = 0; tick < WARM_UP + MEASURED; tick++) {
  if (tick === WARM_UP) for (const player of players.values()) player.bytes = player.packets = seen = 0;
  arrivals.push([]);
  for (const frame of [0, 1]) {
    now = timeOf(tick, frame);
    const due = inFlight.filter((packet) => packet.due <= now);
    inFlight = inFlight.filter((packet) => packet.due > now);
    arrivals[tick].push(...due.filter(({ isUp }) => isUp));
    for (const [name, { guest }] of players) {
      const [input, play] = guest.room ? [bot(guest.room, name, random), frame === 0 && command(guest.room, name, random)] : [];
      if (play) guest.command(play);
      time('guest', tick, () => {
        for (const packet of due) if (!packet.isUp && packet.name === name) guest.receive(packet.bytes);
        guest.update(now, input);
        guest.drainNotices();
      });
      seen += (guest.room?.collections.players.size ?? 1) - 1;
    }
  }
  for (const { name, bytes } of arrivals[tick]) first.receive(name, bytes);
  first.update(now);
}

const played: [Inputs<Controls>, readonly { player: string; value: Play }[]][] = [];
const host = openHost(() => {}, (room, inputs, plays) => (played.push([inputs, plays]), fog.tick!(room, inputs, plays)));
const twin = Room.wake(fog, host.room.sleep());

/** Asks the game's `view` about every entity for every player, as the host must. */
function askViews(): void {
  const collections = Object.entries(twin.collections).map(([name, all]) => [name as 'players', [...all]] as const);
  for (const name of names) {
    const view = fog.view!(twin, name);
    for (const [collection, all] of collections) for (const entity of all) view.entity(entity, collection);
  }
}

for (const [tick, packets] of arrivals.entries()) {
  time('receive', tick, () => packets.forEach(({ name, bytes }) => host.receive(name, bytes)));
  time('host', tick, () => host.update(timeOf(tick)));
  time('step', tick, () => played.splice(0).forEach(([inputs, plays]) => twin.step(inputs, plays)));
  time('view', tick, askViews);
  // The twin has no lag to compensate, so its shots differ. It is put back in step once a second.
  if (tick % TICK_RATE === 0) twin.restore(host.room.snapshot());
}
if (host.room.checksum() !== first.room.checksum()) throw new Error('the two hosts played different matches');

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
