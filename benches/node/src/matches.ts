// The match of ../../src/matches.rs, with rooms. It takes a case as its argument, and prints what it measured.

import { Guest, Host, init, type Inputs, Room, type RoomDefinition, World } from 'isostep';

const [CRATES, HEADER_BYTES, WARM_UP_FRAMES, OTHERS_DELAY] = [300, 28, 180, 20];
const { players, sticks, frames } = JSON.parse(process.argv[2]) as { players: number; sticks: boolean; frames: number };

interface Input {
  x: number;
  y: number;
  dash: boolean;
}

const brawl: RoomDefinition<{ fighters: object; crates: object }, Inputs<Input>, { bumps: number }> = {
  gravity: [0, -10],
  sleep: false,
  state: { bumps: 0 },
  bodies: { fighters: () => ({ shapes: [{ circle: 1 }] }), crates: () => ({ shapes: [{ box: [1, 1] }] }) },
  setup(world, { collections }) {
    world.spawn({ type: 'static', shapes: [{ chain: [[-32, 0], [-32, 24], [32, 24], [32, 0]], loop: true }] });
    for (let at = 0; at < CRATES; at++) collections.crates.add({ x: 1.2 * (at % 50) - 30, y: 0.5 + Math.floor(at / 50) });
  },
  tick(room, inputs) {
    for (const [id, input] of Object.entries(inputs)) {
      const body = room.body('fighters', id);
      if (!body) room.collections.fighters.add({ id, x: room.world.randomInt(-28, 28), y: 12 });
      else if (input) body.applyImpulse(input.dash ? [2 * input.x, 2 * input.y] : [input.x, input.y]);
    }
  },
  afterStep(room) {
    room.state.bumps += room.world.events().filter(({ type }) => type === 'contactBegin').length;
  },
};

let seed = 1;
const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

/** One direction of a route: 55 to 65 ms, and 5% lost. */
class Link {
  #inFlight: { due: number; bytes: Uint8Array }[] = [];

  send(now: number, bytes: Uint8Array): void {
    if (random() >= 0.05) this.#inFlight.push({ due: now + 55 + 10 * random(), bytes });
  }

  receive(now: number): Uint8Array[] {
    const arrived = this.#inFlight.filter(({ due }) => due <= now);
    this.#inFlight = this.#inFlight.filter(({ due }) => due > now);
    return arrived.map(({ bytes }) => bytes);
  }
}

function nextInput(last: Input, seat: number): Input {
  const key = () => Math.floor(3 * random()) - 1;
  const keys = random() < 1 / 12 ? { x: key(), y: key(), dash: random() < 0.2 } : last;
  const axis = (period: number) => Math.round(100 * Math.sin(now / period + seat)) / 100;
  return sticks ? { ...keys, x: axis(200), y: axis(270) } : keys;
}

function timed(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

await init();
const nothing = () => ({ bytes: 0, guest: [] as number[], host: 0, steps: 0 });
let [now, measured, resimulated] = [0, nothing(), 0];
const host = new Host({
  room: new Room(brawl),
  send(player, bytes) {
    if (player === 'p0') measured.bytes += bytes.length + HEADER_BYTES;
    seats[Number(player.slice(1))].down.send(now, bytes);
  },
});
const seats = Array.from({ length: players }, (_, seat) => {
  const [name, up, down] = [`p${seat}`, new Link(), new Link()];
  const guest = new Guest({ definition: brawl, send: (bytes) => up.send(now, bytes), inputDelay: seat && OTHERS_DELAY });
  host.join(name);
  return { name, guest, up, down, input: { x: 0, y: 0, dash: false } };
});
const saved = host.room.world.snapshot();
const twin = World.fromSnapshot(saved);

for (let frame = 0; frame < WARM_UP_FRAMES + frames; frame++) {
  if (frame === WARM_UP_FRAMES) [measured, resimulated] = [nothing(), seats[0].guest.stats.resimulatedTicks];
  now = (frame * 1000) / 60;
  const arrived = seats.map(({ up }) => up.receive(now));
  measured.host += timed(() => {
    for (const [seat, { name }] of seats.entries()) for (const bytes of arrived[seat]) host.receive(name, bytes);
    host.update(now);
  });
  host.room.world.saveInto(saved);
  twin.restore(saved);
  measured.steps += timed(() => twin.step());

  for (const [index, seat] of seats.entries()) {
    const [{ guest }, packets] = [seat, seat.down.receive(now)];
    seat.input = nextInput(seat.input, index);
    const seconds = timed(() => {
      for (const bytes of packets) guest.receive(bytes);
      guest.drainNotices();
      guest.update(now, seat.input);
    });
    if (index === 0) measured.guest.push(seconds);
  }
}

for (const { joins, desyncs, confirmedTick } of seats.map(({ guest }) => guest.stats)) {
  if (joins !== 1 || desyncs > 0 || confirmedTick + 60 <= host.room.world.tick) throw new Error('a guest is not in step');
}
console.log(JSON.stringify({ ...measured, resimulated: seats[0].guest.stats.resimulatedTicks - resimulated }));
