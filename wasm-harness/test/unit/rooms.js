// A room of stacked crates and lamps that hang from hooks, shared by a test and the process that it starts.

import { Room } from 'isostep';

export const warehouse = {
  gravity: { x: 0, y: -10 },
  tickRate: 30,
  sleep: false,
  state: { sign: -0, log: [] },
  setup(world) {
    world.spawn({ name: 'floor', type: 'static', position: [0, -1], shapes: [{ box: [40, 2] }] });
  },
  bodies: {
    crates: ({ side = 1 }) => ({ shapes: [{ box: [side, side] }] }),
    hooks: () => ({ type: 'kinematic' }),
    lamps: ({ x, y, hook }) => ({
      shapes: [{ circle: 0.2 }],
      joints: [{ type: 'revolute', to: { collection: 'hooks', id: hook }, anchor: [x - 2, y] }],
    }),
  },
  tick(room) {
    if (room.world.tick % 40 === 39) room.collections.crates.add({ x: 8 + room.world.random(), y: 3, side: 0.5 });
    for (const lamp of room.collections.lamps) lamp.travelled += Math.abs(lamp.vx) / 30;
  },
  afterStep(room) {
    for (const { type, a } of room.world.events())
      if (type === 'contactBegin') room.state.log.push(room.entityOf(a).entity.id);
  },
};

/** All that can be seen of a room, on each of so many ticks. */
export function trace(room, ticks) {
  return Array.from({ length: ticks }, () => {
    room.step();
    return JSON.stringify([
      room.world.hash(),
      room.serialize(),
      Object.values(room.collections).map((all) => [...all]),
    ]);
  });
}

export function furnished() {
  const room = new Room(warehouse);
  const { crates, hooks, lamps } = room.collections;
  for (let level = 0; level < 5; level++) crates.add({ x: 0, y: 0.5 + level, label: `niveau ${level} é` });
  hooks.add({ id: 'beam', x: -8, y: 6 });
  lamps.add({ x: -6, y: 6, hook: 'beam', travelled: 0 });
  return room;
}
