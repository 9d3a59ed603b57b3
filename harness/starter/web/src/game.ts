// The rules. Keep all that they remember in entities or in `room.state`.

import { clampLength, type InputOf, type Inputs, type Room, type RoomDefinition } from 'isostep';

/** The server refuses pages of another version. Raise it when you change the rules. */
export const VERSION = '1';
/** In metres, like all lengths here. The y axis points down, as on the screen. */
export const ARENA = { width: 20, height: 12 };
export const SIZE = { players: 1, crates: 1.2, gems: 0.7 };

const inputs = { x: 'axis', y: 'axis', dash: 'button' } as const;

type Input = Inputs<InputOf<typeof inputs>>;
type Kinds = { players: { score: number; dashAt: number }; crates: object; gems: object };
export type GameRoom = Room<Kinds, Input>;

const anywhere = () => ({ x: 1 + Math.random() * (ARENA.width - 2), y: 1 + Math.random() * (ARENA.height - 2) });

const game: RoomDefinition<Kinds, Input> = {
  inputs,

  bodies: {
    players: () => ({ mass: 1, linearDamping: 4, fixedRotation: true, shapes: [{ circle: SIZE.players / 2 }] }),
    crates: () => ({ mass: 2, linearDamping: 3, angularDamping: 3, shapes: [{ box: [SIZE.crates, SIZE.crates] }] }),
    gems: () => ({ type: 'static', shapes: [{ circle: SIZE.gems / 2, sensor: true }] }),
  },

  setup(world, { collections }) {
    const { width, height } = ARENA;
    world.spawn({ type: 'static', shapes: [{ chain: [[0, 0], [0, height], [width, height], [width, 0]], loop: true }] });
    for (let count = 0; count < 8; count++) collections.crates.add(anywhere());
    for (let count = 0; count < 3; count++) collections.gems.add(anywhere());
  },

  // Before each physics step. `inputs` has a key for each player, which is null while they send nothing.
  tick(room, inputs) {
    const { players } = room.collections;
    for (const { id } of [...players]) if (!Object.hasOwn(inputs, id)) players.remove(id);
    for (const [id, input] of Object.entries(inputs)) {
      const player = players.get(id) ?? players.add({ id, score: 0, dashAt: 0, ...anywhere() });
      if (!input) continue;
      const [body, way] = [room.body('players', id)!, clampLength(input, 1)];
      body.applyForce([30 * way.x, 30 * way.y]);
      if (input.dash && room.world.tick >= player.dashAt) {
        body.applyImpulse([12 * way.x, 12 * way.y]);
        player.dashAt = room.world.tick + room.world.tickRate;
      }
    }
  },

  // After each physics step. In a sensor event, `a` is the sensor and `b` is what entered it.
  afterStep(room) {
    for (const { type, a, b } of room.world.events()) {
      const [gem, visitor] = [room.entityOf(a), room.entityOf(b)];
      if (type !== 'sensorBegin' || gem?.collection !== 'gems' || visitor?.collection !== 'players') continue;
      visitor.entity.score++;
      room.collections.gems.remove(gem.entity.id);
      room.collections.gems.add(anywhere());
    }
  },
};

export default game;
