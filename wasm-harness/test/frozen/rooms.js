// The games of the saved rooms in rooms/. They are as frozen as the files: add to them, and change nothing.

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { angleTo2d, atan2, cos, Room, sin } from 'isostep';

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
};

export const sha256 = (data) => createHash('sha256').update(data).digest('hex');

export function save({ definition, isDue }) {
  const room = new Room(definition);
  while (!isDue(room)) room.step();
  return room.sleep();
}

/** All that a game can see of a room. */
export function describe(room) {
  const entities = Object.values(room.collections).map((collection) => [...collection]);
  const events = room.world.events().map(({ type, tick, a, b }) => [type, tick, a, b]);
  const text = JSON.stringify([room.state, entities, events], (_, value) => (Object.is(value, -0) ? '-0' : value));
  return { tick: room.world.tick, world: room.world.hash(), game: sha256(text) };
}

export function playOn(room) {
  for (let step = 0; step < STEPS; step++) room.step();
  return room;
}
