// The games of the saved rooms in rooms/. They are as frozen as the files: add to them, and change nothing.

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { angleTo2d, atan2, cos, Host, MatchReplay, Room, sin } from 'isostep';

export const FOLDER = join(import.meta.dirname, 'rooms');
const STEPS = 120;

const floor = (world) => world.spawn({ name: 'floor', type: 'static', position: [0, -1], shapes: [{ box: [40, 2] }] });

/** For each file, its room and the moment at which it is saved. */
export const GAMES = {
  empty: { definition: { bodies: {} }, isDue: () => true },

  // A sleeping stack, which a ball strikes after the wake.
  resting: {
    definition: {
      gravity: [0, -10],
      bodies: { crates: () => ({ shapes: [{ box: [1, 1] }] }), balls: () => ({ shapes: [{ circle: 0.4, density: 5 }] }) },
      setup(world, { collections }) {
        floor(world);
        for (let level = 0; level < 4; level++) collections.crates.add({ x: 0, y: 0.5 + level });
      },
      tick({ world, collections }) {
        if (world.tick === 130) collections.balls.add({ x: -4, y: 2.5, vx: 12 });
      },
    },
    isDue: ({ world }) => world.tick === 100,
  },

  // Saved on the tick of an impact that the next tick reads, with joints, and every kind of field.
  impact: {
    definition: {
      gravity: [0, -10],
      tickRate: 30,
      state: { heard: [], sign: -0, odd: [null, true, 1e-300, 'é😀"\n\ud800', { 2: [], 1: {} }] },
      bodies: {
        carts: () => ({ shapes: [{ box: [3, 0.5] }] }),
        wheels: (wheel) => ({
          shapes: [{ circle: 0.5 }],
          joints: [{ type: 'wheel', to: { collection: 'carts', id: wheel.cart }, anchor: wheel, spring: { hertz: 4 } }],
        }),
      },
      setup(world, { collections }) {
        floor(world);
        collections.carts.add({ id: 'wóz/1', x: 0, y: 2, ...angleTo2d(0.1), cargo: { apples: 3 } });
        for (const x of [-1, 1]) collections.wheels.add({ x, y: 1.6, wz: -6, cart: 'wóz/1' });
      },
      tick({ world, state }) {
        for (const { type, tick, speed = 0 } of world.events()) state.heard.push([type, tick, speed]);
      },
    },
    isDue: ({ world }) => world.events().some(({ type }) => type === 'hit'),
  },

  // In pixels, with the random generator, trigonometry, a sensor, and entities that come and go.
  swarm: {
    definition: {
      unitsPerMeter: 40,
      seed: 7,
      state: { eaten: 0 },
      bodies: { gnats: () => ({ linearDamping: 1, shapes: [{ circle: 6 }] }) },
      setup: (world) => world.spawn({ type: 'static', shapes: [{ circle: 20, sensor: true }] }),
      tick(room) {
        const { world, collections } = room;
        if (world.tick % 10 === 0) collections.gnats.add({ x: world.randomInt(80, 200), y: 200 * world.random() - 100 });
        for (const { id, x, y } of collections.gnats) {
          const way = atan2(-y, -x);
          room.body('gnats', id).applyImpulse([600 * cos(way), 600 * sin(way)]);
        }
      },
      afterStep(room) {
        for (const { type, b } of room.world.events()) {
          if (type === 'sensorBegin' && room.collections.gnats.remove(room.entityOf(b).entity.id)) room.state.eaten++;
        }
      },
    },
    isDue: ({ world }) => world.tick === 95,
  },

  // The fields of format 2, and a blast that comes after the wake.
  factory: {
    definition: {
      gravity: [0, -10],
      substeps: 6,
      contactHertz: 40,
      bounceThreshold: 0.5,
      bodies: {
        parcels: () => ({ mass: 3, canSleep: false, shapes: [{ box: [1, 0.5], radius: 0.1, group: -1 }] }),
        rollers: () => ({ lockX: true, shapes: [{ circle: 0.4, rollingResistance: 0.1, restitution: 0.5 }] }),
      },
      setup(world, { collections }) {
        world.spawn({ type: 'static', position: [0, -1], shapes: [{ box: [40, 2], surfaceSpeed: 2 }] });
        for (const x of [-6, -5.5, -3]) collections.parcels.add({ x, y: 1 });
        collections.rollers.add({ x: 4, y: 2 });
      },
      tick({ world }) {
        if (world.tick === 80) world.explode({ position: [-3, 0], radius: 2, falloff: 1, impulsePerLength: 10 });
      },
    },
    isDue: ({ world }) => world.tick === 50,
  },

  // The fields of format 3, an object in two places, and what a view adds: secret ids and draws, and past poses.
  secrets: {
    definition: {
      seed: 11,
      rewindTicks: 6,
      state: { team: { name: 'red' }, hits: 0 },
      bodies: {
        pucks: () => ({
          centerOfMass: [0.1, 0],
          shapes: [{ circle: 0.5, userData: 7 }, { circle: 1, sensor: true, seesSensors: true }],
          joints: [{ type: 'friction', to: 'ice', maxForce: 0.5, maxTorque: 0.1, anchor: [0, 0] }],
        }),
      },
      view: () => ({ entity: () => true }),
      setup: (world) => world.spawn({ name: 'ice', type: 'static' }),
      tick({ world, collections, state }) {
        if (world.tick % 25 === 0) collections.pucks.add({ x: -3, y: world.random(), vx: 6 }).team = state.team;
        if (world.rewind(5, () => world.castRay([0, -5], [0, 5]))) state.team.name = `red ${++state.hits}`;
      },
    },
    isDue: ({ world }) => world.tick === 38,
  },
};

/** The game of the match replay. Its state holds every input, so that a misread one cannot pass. */
const MATCH = {
  state: { heard: [] },
  bodies: { players: () => ({ shapes: [{ circle: 0.5 }] }) },
  tick(room, inputs) {
    for (const [id, input] of Object.entries(inputs)) {
      if (!room.collections.players.get(id)) room.collections.players.add({ id, x: 3 * room.world.random(), y: 0 });
      if (input) room.body('players', id).applyForce([input.x, 1]);
      room.state.heard.push([id, input]);
    }
  },
};

export function recordMatch() {
  const host = new Host({ room: new Room(MATCH), send() {}, record: true, checksumInterval: 5, version: 'é1' });
  const values = [0, -0, 1, -1, 0.1, 1e300, 2 ** 40, true, false, null, '', 'é😀', [], [1, [2]], {}, { 2: 1, a: {} }];
  host.join('ann', { local: true });
  values.forEach((value, frame) => {
    if (frame === 3) host.join('bob', { local: true });
    if (frame === 9) host.leave('bob');
    host.setInput('ann', { x: frame % 3, value });
    host.update(34 * frame);
  });
  return host.replay();
}

/** What a match replay holds, which no version may change, and whether it verifies under its own rules. */
export function describeMatch(bytes) {
  const replay = new MatchReplay(MATCH, bytes, { version: 'é1' });
  while (replay.step());
  const { rulesVersion, room, firstMismatch } = replay;
  const opened = { file: sha256(bytes), rulesVersion, tick: room.world.tick, inputs: sha256(exactly(room.state)) };
  return { opened, firstMismatch };
}

export const sha256 = (data) => createHash('sha256').update(data).digest('hex');

const exactly = (value) => JSON.stringify(value, (_, part) => (Object.is(part, -0) ? '-0' : part));

export function save({ definition, isDue }) {
  const room = new Room(definition);
  while (!isDue(room)) room.step();
  return room.sleep();
}

/** All that a game can see of a room. */
export function describe(room) {
  const entities = Object.values(room.collections).map((collection) => [...collection]);
  const events = room.world.events().map(({ type, tick, a, b }) => [type, tick, a, b]);
  const text = exactly([room.state, entities, events]);
  return { tick: room.world.tick, world: room.world.hash(), game: sha256(text) };
}

/** The same, with a hash that no later rules change. */
export const describeOpened = (room) => ({ ...describe(room), world: room.world.snapshot().hashUnder(1) });

export function playOn(room) {
  for (let step = 0; step < STEPS; step++) room.step();
  return room;
}
