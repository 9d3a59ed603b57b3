import { Body } from '../body.js';
import { type Bytes, ReadError } from '../bytes.js';
import { WORLD_DEF } from '../generated/tables.js';
import { idIn } from '../handle.js';
import { callable, integer, knownKeys, record, shortText } from '../internal/check.js';
import { INNER } from '../internal/module.js';
import { exactJson, freeze, type Frozen, thaw } from '../internal/plain.js';
import type { WorldOptions } from '../options.js';
import { World } from '../world.js';
import { Collection } from './collection.js';
import type { Entity, EntityBody } from './entity.js';
import { checksumOf, EMPTY, type SavedGame } from './game.js';
import { Mirror } from './mirror.js';
import { Roster } from './roster.js';
import { partsOf, RoomSnapshot } from './snapshot.js';
import { readText, writeText } from './text.js';

/**
 * A game's rules. `Kinds` gives the fields of each collection's entities. The functions must keep all that
 * they remember in entities or in `room.state`, or it will not survive a sleep or a rollback.
 */
export interface RoomDefinition<Kinds, Input = void, State = Record<string, unknown>> extends WorldOptions {
  /** For each collection, the body of a new entity. */
  bodies: { [Name in keyof Kinds]: (entity: Entity<Kinds[Name]>) => EntityBody };
  /** What `room.state` starts as: plain data that belongs to no entity. */
  state?: State;
  /** Builds the static geometry, and may add entities. It runs when a room is made, not when one wakes. */
  setup?: (world: World, room: Room<Kinds, Input, State>) => void;
  /**
   * The game's logic, before each physics step, with what `step` was given: in a match, every player's input.
   * `room.world.events()` are those of the step before.
   */
  tick?: (room: Room<Kinds, Input, State>, input: Input) => void;
  /** Runs after each physics step: the place to act on its events at once. */
  afterStep?: (room: Room<Kinds, Input, State>) => void;
}

/** An entity and the name of its collection, which tells its type. */
export type Located<Kinds> = {
  [Name in keyof Kinds & string]: { collection: Name; entity: Entity<Kinds[Name]> };
}[keyof Kinds & string];

const WORLD_KEYS = WORLD_DEF.is === 'record' ? WORLD_DEF.fields.map(({ key }) => key) : [];
const HOOKS = ['setup', 'tick', 'afterStep'] as const;

/** A world whose bodies belong to plain entities, which a server can send, store and wake. */
export class Room<Kinds = Record<string, object>, Input = void, State = Record<string, unknown>> {
  readonly world: World;
  readonly collections: { readonly [Name in keyof Kinds]: Collection<Kinds[Name]> };
  state: State;
  readonly #definition: RoomDefinition<Kinds, Input, State>;
  readonly #rosters: Map<string, Roster>;
  readonly #mirror: Mirror;
  /** `state` as it was last saved or loaded. */
  #savedState: Frozen;

  /** Makes a room and runs `setup`. */
  constructor(definition: RoomDefinition<Kinds, Input, State>);
  /** @internal */
  constructor(definition: RoomDefinition<Kinds, Input, State>, woken: RoomSnapshot);
  constructor(definition: RoomDefinition<Kinds, Input, State>, woken?: RoomSnapshot) {
    knownKeys(definition, [...WORLD_KEYS, ...HOOKS, 'bodies', 'state'], 'a room');
    const options = Object.fromEntries(Object.entries(definition).filter(([key]) => WORLD_KEYS.includes(key)));
    const kinds = Object.entries(record(definition.bodies ?? {}, 'bodies'));
    for (const [name, describe] of kinds) callable(describe, `bodies.${name}`);
    for (const hook of HOOKS) if (definition[hook] !== undefined) callable(definition[hook], hook);
    this.#definition = definition;
    this.state = JSON.parse(exactJson(definition.state ?? {}, 'state')) as State;
    this.world = new World(options);
    this.#mirror = new Mirror(this.world);
    this.#rosters = new Map(kinds.map(([name, body]) => [name, new Roster(name, this.#mirror, body as never)]));
    const collections = Array.from(this.#rosters, ([name, roster]) => [name, new Collection(roster)]);
    this.collections = Object.fromEntries(collections) as never;
    if (!woken) definition.setup?.(this.world, this);
    try {
      if (woken) this.restore(woken);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /**
   * The room that `sleep` or `snapshot` saved, in this or any other process. It goes on exactly as the first would
   * have. It throws a `ReadError` for any other bytes.
   */
  static wake<Kinds, Input, State>(
    definition: RoomDefinition<Kinds, Input, State>,
    saved: Uint8Array | ArrayBuffer | RoomSnapshot,
  ): Room<Kinds, Input, State> {
    const snapshot = saved instanceof RoomSnapshot ? saved : RoomSnapshot.fromBytes(saved);
    try {
      return new Room(definition, snapshot);
    } finally {
      if (snapshot !== saved) snapshot.free();
    }
  }

  /** The body of an entity, or `undefined` if there is no such entity. */
  body(collection: keyof Kinds & string, id: string): Body | undefined {
    return this.#roster(collection).body(id);
  }

  /** The entity that a body belongs to, such as a body named in an event. */
  entityOf(body: Body | number): Located<Kinds> | undefined {
    if (body instanceof Body && !body.exists) return undefined;
    const id = body instanceof Body ? idIn(this.world, body, 'body') : integer(body, 'a body or its id');
    const member = this.#mirror.find(id);
    return member && ({ collection: member.home.name, entity: member.home.lend(member) } as unknown as Located<Kinds>);
  }

  /** Runs `tick`, steps the world, writes each body's motion into its entity and runs `afterStep`. */
  step(input: Input): void {
    const definition = this.#definition;
    if (definition.tick) {
      // A woken room reads its entities from the bodies, so one that stays awake must see edits to them too.
      this.#refresh();
      definition.tick(this, input);
    }
    this.world.step();
    this.#refresh();
    if (definition.afterStep) {
      definition.afterStep(this);
      this.#refresh();
    }
  }

  /** Saves the whole room in memory, cheaply enough for every tick. */
  snapshot(): RoomSnapshot {
    const game = this.#save();
    return RoomSnapshot[INNER]({ game, world: this.world.snapshot() });
  }

  /** Saves over an old snapshot, reusing its memory: the quickest way to keep a ring of them. */
  saveInto(snapshot: RoomSnapshot): void {
    const [parts, game] = [partsOf(snapshot), this.#save()];
    this.world.saveInto(parts.world);
    parts.game = game;
  }

  /**
   * Makes this room the one that was saved. An entity that is in both keeps its object. It throws a `ReadError`,
   * and changes nothing, if the snapshot has entities of a collection that this room lacks.
   */
  restore(snapshot: RoomSnapshot): void {
    const { game, world } = partsOf(snapshot);
    this.#checkFit(game);
    this.world.restore(world);
    this.#load(game);
  }

  /** A 64-bit digest of the world, the entities, `state` and the last step's events. */
  checksum(): bigint {
    return checksumOf(this.#save(), this.world.checksum());
  }

  /** The whole room as bytes, for `Room.wake`. The room itself can go on. */
  sleep(): Bytes {
    this.#refresh();
    for (const roster of this.#rosters.values()) roster.repair();
    const snapshot = this.snapshot();
    try {
      return snapshot.toBytes();
    } finally {
      snapshot.free();
    }
  }

  /** All that the world's snapshot lacks, as text: `state`, the entities' own fields and the last step's events. */
  serialize(): string {
    return writeText(this.#save(), this.world.tick);
  }

  /** Loads what `serialize` gave, or throws a `ReadError`. Restore the world to the same moment first. */
  deserialize(text: string): void {
    const game = readText(text, this.world);
    this.#checkFit(game);
    this.#load(game);
  }

  /** Discards its world. This is optional. */
  free(): void {
    this.world.free();
  }

  #roster(name: string): Roster {
    const roster = this.#rosters.get(shortText(name, 'a collection'));
    if (!roster) throw new Error(`the room's \`bodies\` has no collection "${name}"`);
    return roster;
  }

  #refresh(): void {
    this.#mirror.update(true);
    for (const roster of this.#rosters.values()) roster.repair(this.#mirror.tick);
  }

  #save(): SavedGame {
    this.#mirror.update(false);
    this.#savedState = this.state === undefined ? undefined : freeze(this.state, ['room', 'state'], this.#savedState);
    const collections = new Map(Array.from(this.#rosters, ([name, roster]) => [name, roster.save()]));
    return { state: this.#savedState, collections, events: this.world[INNER].use((raw) => raw.events()) };
  }

  #checkFit({ collections }: SavedGame): void {
    for (const [name, { lineup }] of collections) {
      if (lineup.ids.length === 0 || this.#rosters.has(name)) continue;
      const quoted = JSON.stringify(name.slice(0, 80));
      throw new ReadError('mismatch', `the saved room has entities, but \`bodies\` has no collection ${quoted}`);
    }
  }

  /** The world is already at the game's moment. */
  #load({ state, collections, events }: SavedGame): void {
    this.world[INNER].use((raw) => raw.carryEvents(events));
    for (const [name, roster] of this.#rosters) roster.enlist(collections.get(name) ?? EMPTY);
    for (const [name, roster] of this.#rosters) roster.load(collections.get(name) ?? EMPTY);
    [this.state, this.#savedState] = [thaw(state) as State, state];
    this.#mirror.trust();
    this.#refresh();
  }
}
