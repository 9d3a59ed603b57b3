// The rules. The server and every client run this same file.

import type { Entity, InputOf, Inputs, Room, RoomDefinition, Vector } from 'isostep';

/** A server refuses pages of another version. Raise it with any change to this file. */
export const VERSION = 'chase 4';
/** The code of the one room that every page joins. */
export const ROOM = 'CHASE';
export const TICK_RATE = 60;
export const ARENA = { width: 960, height: 600 };
export const RADIUS = { player: 15, hunter: 19, coin: 9 };
const INPUTS = { left: 'button', right: 'button', up: 'button', down: 'button' } as const;
export const MAX_PLAYERS = 8;
export const SHIELD_TICKS = 3 * TICK_RATE;

/** Centre and size. The first four are the border. */
export const WALLS = [
  [480, -10, 1000, 40], [480, 610, 1000, 40], [-10, 300, 40, 640], [970, 300, 40, 640],
  [240, 180, 24, 130], [720, 420, 24, 130], [270, 440, 150, 24], [690, 160, 150, 24],
] as const;

/** Centre and side. */
const CRATES = [
  [400, 130, 40], [444, 130, 40], [420, 174, 34], [540, 470, 40], [584, 470, 40], [562, 426, 34],
  [350, 310, 46], [620, 290, 46], [150, 390, 34], [820, 230, 34],
] as const;

/** Each is behind a wall from wherever the hunters patrol. */
const STARTS = [[70, 70], [890, 530], [780, 112], [180, 488], [190, 165], [770, 435], [715, 128], [245, 472]] as const;

/** Accelerations, in pixels a second squared. Damping makes top speeds of them. */
const THRUST = { player: 1500, hunting: 520, patrolling: 240 };
/** How many absent players are remembered. */
const BENCH_SIZE = 32;
const CATEGORY = { wall: 1, other: 2 };

/** The directions that a player holds. */
export type Keys = InputOf<typeof INPUTS>;

export interface Player {
  seat: number;
  /** Where their keys steer them. Each axis is -1, 0 or 1. */
  way: Vector;
  score: number;
  caught: number;
  /** Ticks of safety left, after joining or being caught. */
  shield: number;
  /** Where a hunter caught them, for as long as that shield lasts. */
  caughtAt: Vector | null;
}

export interface Kinds {
  coins: { taken: number };
  crates: { side: number };
  hunters: { prey: string | null; phase: number };
  players: Player;
}

interface State {
  /** Tells this room from another that the server had before. */
  id?: number;
  /** Those who are away, with what they get back when they return. The latest is last. */
  bench?: (Pick<Player, 'seat' | 'score' | 'caught'> & Vector & { id: string })[];
}

/** A player's input is null while they are away. */
export type ChaseRoom = Room<Kinds, Inputs<Keys>, State>;

export const chase: RoomDefinition<Kinds, Inputs<Keys>, State> = {
  gravity: { x: 0, y: 0 },
  tickRate: TICK_RATE,
  unitsPerMeter: 40,
  inputs: INPUTS,

  bodies: {
    coins: () => ({ type: 'kinematic', shapes: [{ circle: RADIUS.coin, sensor: true, category: CATEGORY.other }] }),
    crates: ({ side }) => ({
      linearDamping: 3,
      angularDamping: 4,
      shapes: [{ box: [side, side], density: 0.5, category: CATEGORY.other }],
    }),
    hunters: () => ({
      linearDamping: 2.5,
      fixedRotation: true,
      shapes: [{ circle: RADIUS.hunter, friction: 0, restitution: 0.3, category: CATEGORY.other }],
    }),
    players: () => ({
      linearDamping: 5,
      fixedRotation: true,
      shapes: [{ circle: RADIUS.player, density: 1.5, friction: 0, restitution: 0.2, category: CATEGORY.other }],
    }),
  },

  setup(world, { collections, state }) {
    state.id = Math.random();
    for (const [x, y, width, height] of WALLS) {
      world.spawn({ type: 'static', position: { x, y }, shapes: [{ box: [width, height], category: CATEGORY.wall }] });
    }
    for (const [x, y, side] of CRATES) collections.crates.add({ x, y, side });
    for (const [x, y] of [[160, 110], [800, 500], [480, 300]] as const) collections.coins.add({ x, y, taken: 0 });
    collections.hunters.add({ x: 430, y: 260, prey: null, phase: 0 });
    collections.hunters.add({ x: 530, y: 340, prey: null, phase: 3 });
  },

  tick(room, inputs) {
    const { players, hunters } = room.collections;
    for (const player of players) if ((inputs[player.id] ?? null) === null) bench(room, player);
    for (const [id, keys] of Object.entries(inputs)) if (keys !== null) steer(room, players.get(id) ?? seat(room, id), keys);
    for (const hunter of hunters) hunt(room, hunter);
  },

  afterStep(room) {
    for (const { type, a, b } of room.world.events()) {
      const [coin, player] = [room.entityOf(a), room.entityOf(b)];
      if (type !== 'sensorBegin' || coin?.collection !== 'coins' || player?.collection !== 'players') continue;
      player.entity.score++;
      coin.entity.taken++;
      room.body('coins', coin.entity.id)?.setPosition(clearSpot(room));
    }
    for (const player of room.collections.players) if (player.shield === 0) catchIfTouched(room, player);
  },
};

export default chase;

/** For `isostep verify --room`: makes for the first coin, with a stumble now and then. */
export function bot({ collections: { players, coins } }: ChaseRoom, id: string, random: () => number): Keys {
  const [me, [coin]] = [players.get(id), coins];
  const maybe = () => random() < 0.5;
  if (!me || !coin || random() < 0.1) return { left: maybe(), right: maybe(), up: maybe(), down: maybe() };
  return { left: coin.x < me.x, right: coin.x >= me.x, up: coin.y < me.y, down: coin.y >= me.y };
}

function bench(room: ChaseRoom, { id, seat, score, caught, x, y }: Entity<Player>): void {
  room.state.bench = [...(room.state.bench ?? []), { id, seat, score, caught, x, y }].slice(-BENCH_SIZE);
  room.collections.players.remove(id);
}

function seat({ state, collections: { players } }: ChaseRoom, id: string): Entity<Player> {
  const before = state.bench?.find((player) => player.id === id);
  state.bench = state.bench?.filter((player) => player !== before) ?? [];
  // Their old seat if it is free, and otherwise one that nobody on the bench is coming back to, if possible.
  const free = [...STARTS.keys()].filter((seat) => ![...players].some((player) => player.seat === seat));
  const unclaimed = free.filter((seat) => !state.bench!.some((player) => player.seat === seat));
  const seat = free.find((seat) => seat === before?.seat) ?? unclaimed[0] ?? free[0] ?? 0;
  return players.add({ ...start(seat), score: 0, caught: 0, ...before, id, seat, way: { x: 0, y: 0 }, shield: SHIELD_TICKS, caughtAt: null });
}

function start(seat: number): Vector {
  const [x, y] = STARTS[seat] ?? STARTS[0];
  return { x, y };
}

function steer(room: ChaseRoom, player: Entity<Player>, { left, right, up, down }: Keys): void {
  player.way = { x: Number(right) - Number(left), y: Number(down) - Number(up) };
  if (player.shield > 0 && --player.shield === 0) player.caughtAt = null;
  push(room, 'players', player, player.way, THRUST.player);
}

/** Heads for where the nearest player in sight is about to be, and otherwise circles the middle. */
function hunt(room: ChaseRoom, hunter: Entity<Kinds['hunters']>): void {
  const exposed = Array.from(room.collections.players).filter(
    (player) => player.shield === 0 && !room.world.castRay(hunter, player, { mask: CATEGORY.wall }),
  );
  const [prey] = exposed.sort((a, b) => length(between(hunter, a)) - length(between(hunter, b)));
  const lap = hunter.phase + room.world.tick / 150;
  const goal = prey
    ? { x: prey.x + prey.vx / 4, y: prey.y + prey.vy / 4 }
    : { x: ARENA.width / 2 + 170 * Math.cos(lap), y: ARENA.height / 2 + 85 * Math.sin(lap) };
  const way = between(hunter, goal);
  hunter.prey = prey?.id ?? null;
  push(room, 'hunters', hunter, way, prey ? THRUST.hunting : THRUST.patrolling);

  const [facing, wanted] = [hunter.angle, Math.atan2(way.y, way.x)];
  room.body('hunters', hunter.id)?.setAngle(facing + Math.sin(wanted - facing) / 6);
}

/** By contacts and not by events, since a hunter may be leaning on a shield when it ends. */
function catchIfTouched(room: ChaseRoom, player: Entity<Player>): void {
  const body = room.body('players', player.id)!;
  if (!body.contacts().some(({ other }) => room.entityOf(other)?.collection === 'hunters')) return;
  player.caught++;
  player.caughtAt = { x: player.x, y: player.y };
  player.score = Math.max(0, player.score - 2);
  player.shield = SHIELD_TICKS;
  body.setPosition(start(player.seat));
  body.setVelocity({ x: 0, y: 0 });
}

function clearSpot({ world }: ChaseRoom): Vector {
  for (;;) {
    const spot = { x: world.randomInt(40, ARENA.width - 40), y: world.randomInt(40, ARENA.height - 40) };
    if (world.overlapShape({ circle: 2 * RADIUS.coin }, spot).length === 0) return spot;
  }
}

function push(room: ChaseRoom, kind: keyof Kinds, { id, vx, vy }: Entity, way: Vector, thrust: number): void {
  const distance = length(way);
  if (distance === 0) return;
  const gain = thrust / TICK_RATE / distance;
  room.body(kind, id)?.setVelocity({ x: vx + way.x * gain, y: vy + way.y * gain });
}

function between(from: Vector, to: Vector): Vector {
  return { x: to.x - from.x, y: to.y - from.y };
}

function length({ x, y }: Vector): number {
  return Math.sqrt(x * x + y * y);
}
