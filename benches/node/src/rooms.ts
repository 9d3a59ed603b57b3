// What a room costs beside its world: `npm run bench:rooms`. The two take turns in short rounds, and each figure is
// the median of the rounds, so other work on the machine disturbs it little.

import { type EntityBody, init, Room, type RoomDefinition, World } from 'isostep';

const [STILL, MOVING, ROUNDS, TICKS] = [600, 100, 800, 5];

type Fields = Record<string, number>;
type Kinds = Record<string, Fields>;

interface Case {
  name: string;
  still: 'static' | 'dynamic';
  /** How many collections share the still entities, each with fields of its own. */
  kinds: number;
  /** Whether the movers collide in a pen, or fly free. Free flight is the world's cheapest step. */
  isPenned: boolean;
  hooks: Pick<RoomDefinition<Kinds>, 'tick' | 'afterStep'>;
}

const CASES: Case[] = [
  { name: 'static, movers collide', still: 'static', kinds: 1, isPenned: true, hooks: { tick() {} } },
  { name: 'asleep, movers collide', still: 'dynamic', kinds: 1, isPenned: true, hooks: { tick() {} } },
  { name: 'static, movers fly free', still: 'static', kinds: 1, isPenned: false, hooks: { tick() {} } },
  { name: 'asleep, movers fly free', still: 'dynamic', kinds: 1, isPenned: false, hooks: { tick() {} } },
  // Last, since it leaves the JavaScript engine with slower code for all rooms.
  { name: 'asleep in 8 collections, movers collide, `afterStep`', still: 'dynamic', kinds: 8, isPenned: true, hooks: { tick() {}, afterStep() {} } },
];

function build({ still, kinds, isPenned, hooks }: Case): Room<Kinds> {
  const bodies: Record<string, () => EntityBody> = {
    movers: () => ({ shapes: [{ box: [0.6, 0.6], restitution: 1, friction: 0 }] }),
  };
  for (let kind = 0; kind < kinds; kind++) bodies[`still${kind}`] = () => ({ type: still, shapes: [{ box: [1, 1] }] });
  const room = new Room<Kinds>({ bodies, ...hooks });
  const pen = [[-1, -1], [-1, 20], [20, 20], [20, -1]] as const;
  if (isPenned) room.world.spawn({ type: 'static', shapes: [{ chain: pen, loop: true, friction: 0 }] });
  for (let at = 0; at < STILL; at++) {
    const kind = at % kinds;
    room.collections[`still${kind}`].add({ x: -10 - 2 * (at % 30), y: 2 * Math.floor(at / 30), [`health${kind}`]: 100 });
  }
  for (let at = 0; at < MOVING; at++) {
    const [vx, vy] = isPenned ? [((at * 7) % 11) - 5, ((at * 5) % 9) - 4] : [1, 0.5];
    room.collections.movers.add({ x: 2 * (at % 10), y: 2 * Math.floor(at / 10), vx, vy, wz: 1, age: 0 });
  }
  for (let tick = 0; tick < 60; tick++) room.step();
  return room;
}

/** Microseconds of each part of a tick, and of the world's step alone. */
function measure(room: Room<Kinds>): Record<string, number> {
  const [twin, saved, movers] = [World.fromSnapshot(room.world.snapshot()), room.snapshot(), [...room.collections.movers]];
  const start = room.snapshot();
  const samples: Record<string, number[]> = { world: [], step: [], save: [], restore: [], checksum: [] };
  const time = (name: string, times: number, work: () => void) => {
    const began = performance.now();
    for (let count = 0; count < times; count++) work();
    samples[name].push((1000 * (performance.now() - began)) / times);
  };
  for (let round = 0; round < ROUNDS; round++) {
    time('world', TICKS, () => twin.step());
    time('step', TICKS, () => room.step());
    // A tenth of the movers have a changed field in each save, and the restore takes back a step.
    for (const mover of movers.slice(0, MOVING / 10)) mover.age++;
    time('save', 1, () => room.saveInto(saved));
    time('checksum', 1, () => saved.checksum());
    room.step();
    time('restore', 1, () => room.restore(saved));
    if (round % 80 < 79) continue;
    room.restore(start);
    twin.restore(start.world);
  }
  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)]));
}

await init();
// Until the JavaScript engine has compiled it all.
measure(build(CASES[0]));
console.log(`${STILL} still and ${MOVING} moving entities. The room's calls are in multiples of the world's step.\n`);
console.log('| Still entities | `world.step` | `step` | `saveInto` | `restore` | `checksum` |\n|---|---|---|---|---|---|');
for (const each of CASES) {
  const { world, ...calls } = measure(build(each));
  const ratios = Object.values(calls).map((time) => (time / world).toFixed(2));
  console.log(`| ${[each.name, `${world.toFixed(0)} µs`, ...ratios].join(' | ')} |`);
}
