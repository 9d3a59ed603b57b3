// The rules, and what each player may see. The server runs all of this, and a client only `predict`.

import type { Entity, InputOf, Inputs, Room, RoomDefinition, Vector, View } from 'isostep';

/** A server refuses pages of another version. Raise it with any change to this file. */
export const VERSION = 'fog 1';
export const MAX_PLAYERS = 16;
export const TICK_RATE = 30;
/** Lengths are in metres, with y down. */
export const ARENA = { width: 48, height: 30 };
export const RADIUS = { player: 0.5, card: 0.4, mine: 0.6 };
/** How far a player sees, and a shot flies. */
export const SIGHT = 14;
export const FULL_HEALTH = 4;
export const CATEGORY = { wall: 1, player: 2, item: 4 };
export const CARDS = ['heal', 'mine', 'dash'] as const;

/** Centre and size. The first four are the border. */
export const WALLS = [
  [24, 0, 50, 1], [24, 30, 50, 1], [0, 15, 1, 32], [48, 15, 1, 32],
  [12, 7, 1, 8], [36, 23, 1, 8], [12, 22, 9, 1], [36, 8, 9, 1], [24, 15, 4, 4],
  [22, 5, 6, 1], [26, 25, 6, 1], [5, 14, 5, 1], [43, 16, 5, 1], [17, 14, 1, 5], [31, 16, 1, 5],
] as const;

const INPUTS = { x: 'axis', y: 'axis', aim: { min: -180, max: 180, step: 0.5 }, fire: 'button' } as const;
/** In metres a second squared. Damping makes a top speed of 6 m/s of it. */
const THRUST = 36;
const DASH_SPEED = 24;
const RELOAD_TICKS = 12;
const HAND_SIZE = 3;
const FLOOR_CARDS = 6;

/** `aim` is in degrees. */
export type Controls = InputOf<typeof INPUTS>;
export type Card = (typeof CARDS)[number];
/** Plays the card at this place in the hand. */
export type Play = { card: number };

export interface Player {
  aim: number;
  health: number;
  /** The tick of their last shot. */
  firedAt: number;
  /** Only their own guest has it. */
  hand?: Card[];
}

export interface Kinds {
  players: Player;
  /** They lie face down, so no guest has `face`. */
  cards: { face?: Card };
  mines: { owner: string };
}

export interface State {
  kills: Record<string, number>;
}

export type FogRoom = Room<Kinds, Inputs<Controls>, State, Play>;

/** What everyone who sees a player knows of them. */
const PUBLIC_FIELDS = ['aim', 'health', 'firedAt'];

export const fog: RoomDefinition<Kinds, Inputs<Controls>, State, Play> = {
  tickRate: TICK_RATE,
  inputs: INPUTS,
  state: { kills: {} },

  bodies: {
    players: () => ({ linearDamping: 6, fixedRotation: true, shapes: [{ circle: RADIUS.player, friction: 0, category: CATEGORY.player }] }),
    cards: () => ({ type: 'static', shapes: [{ circle: RADIUS.card, sensor: true, category: CATEGORY.item }] }),
    mines: () => ({ type: 'static', shapes: [{ circle: RADIUS.mine, sensor: true, category: CATEGORY.item }] }),
  },

  setup(world, room) {
    for (const [x, y, width, height] of WALLS) {
      world.spawn({ type: 'static', position: [x, y], shapes: [{ box: [width, height], category: CATEGORY.wall }] });
    }
    for (let count = 0; count < FLOOR_CARDS; count++) deal(room);
  },

  view(room, name): View<Kinds> {
    const me = room.collections.players.get(name);
    const sees = (entity: Vector) => me !== undefined && isInSight(room, me, entity);
    return {
      // A spectator could tell a friend, and so sees only the walls and the score.
      entity: (entity, collection) => {
        if (collection === 'mines') return entity.owner === name;
        if (collection === 'cards') return sees(entity) && [];
        return entity.id === name || (sees(entity) && PUBLIC_FIELDS);
      },
      state: room.state,
    };
  },

  predict: act,

  tick(room, inputs, plays) {
    const { players } = room.collections;
    for (const { id } of players) if (!Object.hasOwn(inputs, id)) leave(room, id);
    for (const id of Object.keys(inputs)) if (!players.get(id)) enter(room, id);
    act(room, inputs, plays);
    for (const player of players) if (player.firedAt === room.world.tick) shoot(room, player);
  },

  afterStep(room) {
    for (const { type, a, b } of room.world.events()) {
      if (type !== 'sensorBegin') continue;
      const [item, player] = [room.entityOf(a), room.entityOf(b)];
      if (player?.collection !== 'players') continue;
      if (item?.collection === 'cards' && player.entity.hand!.length < HAND_SIZE) {
        player.entity.hand!.push(item.entity.face!);
        room.collections.cards.remove(item.entity.id);
        deal(room);
      } else if (item?.collection === 'mines' && item.entity.owner !== player.entity.id) {
        room.collections.mines.remove(item.entity.id);
        hurt(room, player.entity, FULL_HEALTH, item.entity.owner);
      }
    }
  },
};

export default fog;

/** What a player's own guest can work out: walking, aiming, pulling the trigger and playing a card. */
function act(room: FogRoom, inputs: Inputs<Controls>, plays: readonly { player: string; value: Play }[]): void {
  const { world, collections } = room;
  for (const [id, controls] of Object.entries(inputs)) {
    const player = collections.players.get(id);
    if (!player || !controls) continue;
    const gain = THRUST / TICK_RATE / Math.max(1, Math.hypot(controls.x, controls.y));
    room.body('players', id)!.setVelocity([player.vx + gain * controls.x, player.vy + gain * controls.y]);
    player.aim = controls.aim;
    if (controls.fire && world.tick >= player.firedAt + RELOAD_TICKS) player.firedAt = world.tick;
  }
  for (const { player: id, value } of plays) {
    const player = collections.players.get(id);
    if (!player || !Number.isInteger(value?.card) || value.card < 0) continue;
    const [card] = player.hand!.splice(value.card, 1);
    if (card === 'heal') player.health = FULL_HEALTH;
    if (card === 'mine') collections.mines.add({ x: player.x, y: player.y, owner: id });
    if (card === 'dash') room.body('players', id)!.setVelocity(ahead({ x: 0, y: 0 }, player.aim, DASH_SPEED));
  }
}

/** A shot hits where the shooter saw their target, however far that has run since. */
function shoot(room: FogRoom, shooter: Entity<Player>): void {
  const filter = { mask: CATEGORY.wall | CATEGORY.player, ignore: room.body('players', shooter.id) };
  const hit = room.asSeenBy(shooter.id, (world) => world.castRay(shooter, ahead(shooter, shooter.aim, SIGHT), filter));
  const target = hit && room.entityOf(hit.body);
  if (target?.collection === 'players') hurt(room, target.entity, 1, shooter.id);
}

function hurt(room: FogRoom, player: Entity<Player>, damage: number, by: string): void {
  if ((player.health -= damage) > 0) return;
  if (Object.hasOwn(room.state.kills, by)) room.state.kills[by]!++;
  [player.health, player.hand] = [FULL_HEALTH, []];
  room.body('players', player.id)!.setPosition(clearSpot(room));
}

function enter(room: FogRoom, id: string): void {
  room.collections.players.add({ id, ...clearSpot(room), aim: 0, health: FULL_HEALTH, firedAt: -RELOAD_TICKS, hand: [draw(room)] });
  room.state.kills[id] = 0;
}

function leave({ collections, state }: FogRoom, id: string): void {
  collections.players.remove(id);
  for (const mine of collections.mines) if (mine.owner === id) collections.mines.remove(mine.id);
  delete state.kills[id];
}

function deal(room: FogRoom): void {
  room.collections.cards.add({ ...clearSpot(room), face: draw(room) });
}

function draw({ world }: FogRoom): Card {
  return CARDS[world.randomInt(0, CARDS.length)]!;
}

function clearSpot({ world }: FogRoom): Vector {
  for (;;) {
    const spot = { x: world.randomInt(2, ARENA.width - 1), y: world.randomInt(2, ARENA.height - 1) };
    if (world.overlapShape({ circle: 2 * RADIUS.player }, spot).length === 0) return spot;
  }
}

function isInSight({ world }: FogRoom, eye: Vector, spot: Vector): boolean {
  const [x, y] = [spot.x - eye.x, spot.y - eye.y];
  return x * x + y * y <= SIGHT * SIGHT && !world.castRay(eye, spot, { mask: CATEGORY.wall });
}

export function ahead({ x, y }: Vector, degrees: number, distance: number): Vector {
  const angle = (degrees * Math.PI) / 180;
  return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
}

/** For `isostep verify --room` and the benchmark: roams, and shoots at someone in sight. */
export function bot(room: FogRoom, id: string, random: () => number): Controls {
  const { players } = room.collections;
  const me = players.get(id);
  const foe = me && [...players].find((other) => other !== me && isInSight(room, me, other));
  // It turns about once a second, each player in their own way.
  const turn = Math.floor(room.world.tick / TICK_RATE + id.charCodeAt(id.length - 1) / 16);
  const heading = ((turn * turn * 47 + 101 * id.charCodeAt(id.length - 1)) % 360) - 180;
  const aim = foe ? (180 * Math.atan2(foe.y - me.y, foe.x - me.x)) / Math.PI : heading;
  return { ...ahead({ x: 0, y: 0 }, heading, 1), aim, fire: foe !== undefined && random() < 0.1 };
}

/** The same bot's cards. */
export function command(room: FogRoom, id: string, random: () => number): Play | undefined {
  return room.collections.players.get(id)?.hand?.length && random() < 0.01 ? { card: 0 } : undefined;
}
