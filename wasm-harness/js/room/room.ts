import { Body, idIn } from '../body.js';
import { type Bytes, ReadError } from '../bytes.js';
import { callable, integer, knownKeys, record, shortText } from '../internal/check.js';
import { INNER } from '../internal/module.js';
import { exactJson } from '../internal/plain.js';
import { Roster } from '../internal/roster.js';
import { readSave, readText, type RoomText, writeSave } from '../internal/save.js';
import type { WorldOptions } from '../options.js';
import { Snapshot } from '../snapshot.js';
import { World } from '../world.js';
import { Collection } from './collection.js';
import type { Entity, EntityBody } from './entity.js';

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
  /** The game's logic, before each physics step. `room.world.events()` are those of the step before. */
  tick?: (room: Room<Kinds, Input, State>, input: Input) => void;
  /** Runs after each physics step: the place to act on its events at once. */
  afterStep?: (room: Room<Kinds, Input, State>) => void;
}

/** An entity and the name of its collection, which tells its type. */
export type Located<Kinds> = {
  [Name in keyof Kinds & string]: { collection: Name; entity: Entity<Kinds[Name]> };
}[keyof Kinds & string];

const WORLD_KEYS = ['gravity', 'tickRate', 'unitsPerMeter', 'sleep', 'seed'];
const HOOKS = ['setup', 'tick', 'afterStep'] as const;

/** A world whose bodies belong to plain entities, which a server can send, store and wake. */
export class Room<Kinds = Record<string, object>, Input = void, State = Record<string, unknown>> {
  readonly world: World;
  readonly collections: { readonly [Name in keyof Kinds]: Collection<Kinds[Name]> };
  state: State;
  readonly #definition: RoomDefinition<Kinds, Input, State>;
  readonly #rosters: Map<string, Roster>;

  /** Makes a room and runs `setup`. */
  constructor(definition: RoomDefinition<Kinds, Input, State>);
  /** @internal */
  constructor(definition: RoomDefinition<Kinds, Input, State>, woken: Snapshot);
  constructor(definition: RoomDefinition<Kinds, Input, State>, woken?: Snapshot) {
    knownKeys(definition, [...WORLD_KEYS, ...HOOKS, 'bodies', 'state'], 'a room');
    const options = Object.fromEntries(Object.entries(definition).filter(([key]) => WORLD_KEYS.includes(key)));
    const kinds = Object.entries(record(definition.bodies ?? {}, 'bodies'));
    for (const [name, describe] of kinds) callable(describe, `bodies.${name}`);
    for (const hook of HOOKS) if (definition[hook] !== undefined) callable(definition[hook], hook);
    this.#definition = definition;
    this.state = JSON.parse(exactJson(definition.state ?? {}, 'state')) as State;
    this.world = new World(options);
    this.#rosters = new Map(kinds.map(([name, body]) => [name, new Roster(name, this.world, body as never)]));
    this.collections = this.#byName((roster) => new Collection(roster)) as never;
    if (woken) this.world.restore(woken);
    else definition.setup?.(this.world, this);
  }

  /**
   * The room that `sleep` saved, in this or any other process. It goes on exactly as the first would have.
   * It throws a `ReadError` for any other bytes.
   */
  static wake<Kinds, Input, State>(
    definition: RoomDefinition<Kinds, Input, State>,
    bytes: Uint8Array | ArrayBuffer,
  ): Room<Kinds, Input, State> {
    const save = readSave(bytes);
    const snapshot = Snapshot.fromBytes(save.snapshot);
    let room: Room<Kinds, Input, State> | undefined;
    try {
      room = new Room(definition, snapshot);
      room.deserialize(save.json);
      return room;
    } catch (error) {
      room?.free();
      throw error;
    } finally {
      snapshot.free();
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
    const [, collection, own] = /^([^/]*)\/(.*)/s.exec(this.world.body(id)?.name ?? '') ?? [];
    const entity = this.#rosters.get(collection)?.get(own);
    return entity && ({ collection, entity } as Located<Kinds>);
  }

  /** Runs `tick`, steps the world, writes each body's motion into its entity and runs `afterStep`. */
  step(input: Input): void {
    // A woken room reads its entities from the bodies, so one that stays awake must see edits to them too.
    this.#refresh();
    this.#definition.tick?.(this, input);
    this.world.step();
    this.#refresh();
    if (this.#definition.afterStep) {
      this.#definition.afterStep(this);
      this.#refresh();
    }
  }

  /** The whole room as bytes, for `Room.wake`. The room itself can go on. */
  sleep(): Bytes {
    this.#refresh();
    const [json, snapshot] = [this.serialize(), this.world.snapshot()];
    const bytes = snapshot.toBytes();
    snapshot.free();
    return writeSave(json, bytes);
  }

  /** All that the world's snapshot lacks, as text: `state`, the entities' own fields and the last step's events. */
  serialize(): string {
    const collections = this.#byName((roster) => roster.save());
    return exactJson({ state: this.state, collections, events: this.world.events() } satisfies RoomText, 'room');
  }

  /** Loads what `serialize` gave, or throws a `ReadError`. Restore the world to the same moment first. */
  deserialize(text: string): void {
    const saved = readText(text);
    const collections = new Map(Object.entries(saved.collections));
    for (const [name, { entities }] of collections) {
      if (entities.length === 0 || this.#rosters.has(name)) continue;
      const quoted = JSON.stringify(name.slice(0, 80));
      throw new ReadError('mismatch', `the saved room has entities, but \`bodies\` has no collection ${quoted}`);
    }
    const loads = Array.from(this.#rosters, ([name, roster]) =>
      roster.prepare(collections.get(name) ?? { added: 0, entities: [] }),
    );
    this.world[INNER].raw.carryEvents(saved.events);
    for (const load of loads) load();
    this.state = saved.state as State;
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

  #byName<Value>(make: (roster: Roster) => Value): Record<string, Value> {
    return Object.fromEntries(Array.from(this.#rosters, ([name, roster]) => [name, make(roster)]));
  }

  #refresh(): void {
    for (const roster of this.#rosters.values()) roster.refresh();
  }
}
