import type { Body } from '../body.js';
import { knownKeys } from '../check.js';
import type { WorldOptions } from '../options.js';
import { Snapshot } from '../snapshot.js';
import { World } from '../world.js';
import { Collection, type SavedCollection } from './collection.js';
import type { Entity, EntityBody } from './entity.js';
import { exactJson } from './plain.js';
import { readSave, writeSave } from './save.js';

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
  /** The game's logic, before each physics step. */
  tick?: (room: Room<Kinds, Input, State>, input: Input) => void;
  /** Runs after each physics step: the place to act on `room.world.events()`. */
  afterStep?: (room: Room<Kinds, Input, State>) => void;
}

interface Saved<State> {
  state: State;
  collections: Record<string, SavedCollection>;
}

const WORLD_KEYS = ['gravity', 'tickRate', 'unitsPerMeter', 'sleep', 'seed'];
const ROOM_KEYS = ['bodies', 'state', 'setup', 'tick', 'afterStep'];

/** A world whose bodies belong to plain entities, which a server can send, store and wake. */
export class Room<Kinds = Record<string, object>, Input = void, State = Record<string, unknown>> {
  readonly world: World;
  readonly collections: { readonly [Name in keyof Kinds]: Collection<Kinds[Name]> };
  state: State;
  readonly #definition: RoomDefinition<Kinds, Input, State>;
  readonly #collections: Map<string, Collection>;

  /** Makes a room and runs `setup`. */
  constructor(definition: RoomDefinition<Kinds, Input, State>);
  /** @internal */
  constructor(definition: RoomDefinition<Kinds, Input, State>, woken: World);
  constructor(definition: RoomDefinition<Kinds, Input, State>, woken?: World) {
    knownKeys(definition, [...WORLD_KEYS, ...ROOM_KEYS], 'a room');
    const options = Object.fromEntries(Object.entries(definition).filter(([key]) => WORLD_KEYS.includes(key)));
    const kinds = Object.entries<(entity: Entity) => EntityBody>((definition.bodies ?? {}) as never);
    this.#definition = definition;
    this.state = JSON.parse(exactJson(definition.state ?? {}, 'state')) as State;
    this.world = woken ?? new World(options);
    this.#collections = new Map(kinds.map(([name, body]) => [name, new Collection(name, this.world, body)]));
    this.collections = Object.fromEntries(this.#collections) as never;
    if (!woken) definition.setup?.(this.world, this);
  }

  /** The room that `sleep` saved, in this or any other process. It goes on exactly as the first would have. */
  static wake<Kinds, Input, State>(
    definition: RoomDefinition<Kinds, Input, State>,
    bytes: Uint8Array | ArrayBuffer,
  ): Room<Kinds, Input, State> {
    const save = readSave(bytes);
    const snapshot = Snapshot.fromBytes(save.snapshot);
    const world = World.fromSnapshot(snapshot);
    snapshot.free();
    try {
      const room = new Room(definition, world);
      room.deserialize(save.entities);
      return room;
    } catch (error) {
      world.free();
      throw error;
    }
  }

  /** The body of an entity, or `undefined` if there is no such entity. */
  body(collection: keyof Kinds & string, id: string): Body | undefined {
    return this.#collection(collection).body(id);
  }

  /** The entity that a body belongs to, such as a body named in an event. */
  entityOf(body: Body | number): { collection: keyof Kinds & string; id: string } | undefined {
    const name = (typeof body === 'number' ? this.world.body(body) : body)?.name ?? '';
    const slash = name.indexOf('/');
    const [collection, id] = [name.slice(0, slash), name.slice(slash + 1)];
    const exists = slash >= 0 && this.#collections.get(collection)?.get(id);
    return exists ? { collection: collection as keyof Kinds & string, id } : undefined;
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

  /** The whole room as bytes, for `Room.wake`. The room itself is unchanged: `free` it if it is done. */
  sleep(): Uint8Array {
    const entities = this.serialize();
    const snapshot = this.world.snapshot();
    const bytes = writeSave({ entities, snapshot: snapshot.toBytes() });
    snapshot.free();
    return bytes;
  }

  /** All that the world's snapshot lacks, as text: `state` and the entities' own fields. */
  serialize(): string {
    const collections = Object.fromEntries(Array.from(this.#collections, ([name, all]) => [name, all.save()]));
    return exactJson({ state: this.state, collections }, 'room');
  }

  /** Loads what `serialize` gave. Restore the world to the same moment first. */
  deserialize(text: string): void {
    const saved = JSON.parse(text) as Saved<State>;
    const collections = new Map(Object.entries(saved.collections));
    for (const [name, { entities }] of collections) if (entities.length > 0) this.#collection(name);
    const loads = Array.from(this.#collections, ([name, collection]) =>
      collection.prepare(collections.get(name) ?? { added: 0, entities: [] }),
    );
    for (const load of loads) load();
    this.state = saved.state;
  }

  /** Releases the world now, without waiting for garbage collection. */
  free(): void {
    this.world.free();
  }

  #collection(name: string): Collection {
    const collection = this.#collections.get(name);
    if (!collection) throw new Error(`the room's \`bodies\` has no collection "${name}"`);
    return collection;
  }

  #refresh(): void {
    for (const collection of this.#collections.values()) collection.refresh();
  }
}
