import type { RawPlacement } from '../../wasm/isostep.js';
import { Body } from '../body.js';
import { type Bytes, ReadError } from '../bytes.js';
import { WORLD_DEF } from '../generated/tables.js';
import { idIn } from '../handle.js';
import { callable, integer, knownKeys, record, refuse, shortText } from '../internal/check.js';
import { refuseCallsWhen, unwindCalls } from '../internal/guard.js';
import { type Interrupts, INTERRUPTS } from '../internal/interrupts.js';
import { INNER } from '../internal/module.js';
import { exactJson, freeze, type Frozen, thaw } from '../internal/plain.js';
import { Saved } from '../internal/saved.js';
import type { InputDef } from '../net/inputs.js';
import type { WorldOptions } from '../options.js';
import { Snapshot } from '../snapshot.js';
import { World } from '../world.js';
import { Collection } from './collection.js';
import { deterministic, exitAll } from './deterministic.js';
import type { Entity, EntityBody } from './entity.js';
import { checksumOf, EMPTY, type SavedGame } from './game.js';
import { applyLinks, LinkFinder } from './links.js';
import { Members } from './members.js';
import { Mirror } from './mirror.js';
import { OutsideWrites } from './outside-writes.js';
import { partsFrom, partsOf, RoomSnapshot } from './snapshot.js';
import { readText, writeText } from './text.js';
import { type Selection, Selector, type View } from './view.js';

/** An order, a purchase or a line of chat, which reaches the rules once. */
export interface PlayerCommand<Command = unknown> {
  player: string;
  value: Command;
}

/**
 * A game's rules. `Kinds` gives the fields of each collection's entities. The functions must keep all that
 * they remember in entities or in `room.state`, or it will not survive a sleep or a rollback.
 */
export interface RoomDefinition<Kinds, Input = void, State = Record<string, unknown>, Command = unknown> extends WorldOptions {
  /** For each collection, the body of a new entity. */
  bodies: { [Name in keyof Kinds]: (entity: Entity<Kinds[Name]>) => EntityBody };
  /** What `room.state` starts as: plain data that belongs to no entity. */
  state?: State;
  /** Declares a match's input, which is then checked, rounded and packed. No other input reaches the rules. */
  inputs?: InputDef;
  /** Builds the static geometry, and may add entities. It runs when a room is made, not when one wakes. */
  setup?: (world: World, room: Room<Kinds, Input, State, Command>) => void;
  /**
   * The game's logic, before each physics step, with what `step` was given: in a match, every player's input
   * and this tick's commands. `room.world.events()` are those of the step before.
   */
  tick?: (room: Room<Kinds, Input, State, Command>, input: Input, commands: readonly PlayerCommand<Command>[]) => void;
  /** Runs after each physics step, even if `tick` threw: the place to act on its events at once. */
  afterStep?: (room: Room<Kinds, Input, State, Command>) => void;
  /**
   * What a player or a spectator may see now. With it, a match sends each guest its view and nothing else, and a room
   * without a `seed` gets a secret one. It may only read the room, and must answer for a player who has no entity.
   */
  view?: (room: Room<Kinds, Input, State, Command>, player: string) => View<Kinds>;
  /**
   * The part of `tick` that a guest with a view runs in its place, such as walking. It gets that guest's room, and only
   * its own input and commands. The host never calls it, so call it from `tick`. Without it a guest predicts nothing.
   */
  predict?: (room: Room<Kinds, Input, State, Command>, input: Input, commands: readonly PlayerCommand<Command>[]) => void;
}

/** An entity and the name of its collection, which tells its type. */
export type Located<Kinds> = {
  [Name in keyof Kinds & string]: { collection: Name; entity: Entity<Kinds[Name]> };
}[keyof Kinds & string];

declare const crypto: { getRandomValues(array: BigUint64Array): BigUint64Array };

const WORLD_KEYS = WORLD_DEF.is === 'record' ? WORLD_DEF.fields.map(({ key }) => key) : [];
const HOOKS = ['setup', 'tick', 'afterStep', 'view', 'predict'] as const;
const DEFINITION_KEYS = [...WORLD_KEYS, ...HOOKS, 'bodies', 'state', 'inputs'];

/** @internal What a match has of a room, beyond what a game has. */
export interface RoomControl<Input, Command> {
  readonly inputs: InputDef | undefined;
  readonly hasView: boolean;
  /** Whether this is a guest's view, in which a step runs only `predict`. */
  isView: boolean;
  /** Does what `room.step` does, and gives each error of the rules to `onError`. */
  advance(input: Input, commands: readonly PlayerCommand<Command>[], onError: (error: unknown) => void): void;
  /** For `asSeenBy`: by how many ticks a player lags in the step under way. */
  lagOf: (player: string) => number;
  /** What each of these may see. A view that throws gives `undefined`, and its error to `onError`. */
  select(players: readonly string[], onError: (error: unknown) => void): (Selection | undefined)[];
  /** Makes this room a frame of a guest's view. `events` are as the engine lists them. */
  show(world: Snapshot, text: string, events: Float64Array): void;
  /** Moves the interpolated bodies of a view. */
  place(placement: RawPlacement): void;
  /** Throws what a save would, without saving the world. */
  checkSavable(): void;
  /** From now on, only `drive` may change the room. */
  claim(): void;
  release(): void;
  /** Lets `call` change a claimed room. What was written to it from outside is first undone, and reported. */
  drive<Result>(call: () => Result, onError: (error: unknown) => void): Result;
}

/** A world whose bodies belong to plain entities, which a server can send, store and wake. */
export class Room<Kinds = Record<string, object>, Input = void, State = Record<string, unknown>, Command = unknown> {
  readonly world: World;
  readonly collections: { readonly [Name in keyof Kinds]: Collection<Kinds[Name]> };
  #state: State;
  readonly #definition: RoomDefinition<Kinds, Input, State, Command>;
  readonly #members: Map<string, Members>;
  readonly #mirror: Mirror;
  /** `state` as it was last saved or loaded. */
  #savedState: Frozen;
  readonly #outsideWrites: OutsideWrites;
  readonly #control: RoomControl<Input, Command>;
  #isClaimed = false;
  #areRulesRunning = false;
  /** The world's tick when the step under way began. */
  #stepBegan: number | undefined;
  readonly #random = () => this.world.random();

  /** @internal */
  static get [INTERRUPTS](): Interrupts {
    return { refuseCallsWhen, unwind: () => [exitAll, unwindCalls].forEach((step) => step()) };
  }

  /** Makes a room and runs `setup`. */
  constructor(definition: RoomDefinition<Kinds, Input, State, Command>);
  /** @internal */
  constructor(definition: RoomDefinition<Kinds, Input, State, Command>, woken: RoomSnapshot);
  constructor(definition: RoomDefinition<Kinds, Input, State, Command>, woken?: RoomSnapshot) {
    knownKeys(definition, DEFINITION_KEYS, 'a room');
    const options = Object.fromEntries(Object.entries(definition).filter(([key]) => WORLD_KEYS.includes(key)));
    const kinds = Object.entries(record(definition.bodies ?? {}, 'bodies'));
    for (const [name, describe] of kinds) callable(describe, `bodies.${name}`);
    for (const hook of HOOKS) if (definition[hook] !== undefined) callable(definition[hook], hook);
    this.#definition = definition;
    this.#state = JSON.parse(exactJson(definition.state ?? {}, 'state')) as State;
    if (definition.view) options.secretRandom = true;
    if (definition.view && definition.seed === undefined && !woken) [options.seed] = crypto.getRandomValues(new BigUint64Array(1));
    this.world = new World(options);
    this.#mirror = new Mirror(this.world);
    this.#outsideWrites = new OutsideWrites(this.world[INNER]);
    this.#control = {
      inputs: definition.inputs,
      advance: (input, commands, onError) => this.#drive(() => this.#advance(input, commands).forEach((error) => onError(error)), onError),
      hasView: definition.view !== undefined,
      isView: false,
      lagOf: () => 0,
      select: (players, onError) => this.#select(players, onError),
      show: (world, text, events) => {
        this.world.restore(world);
        const game = readText(text, this.world);
        this.#checkFit(game);
        this.#load({ ...game, events });
      },
      place: (placement) => {
        this.world[INNER].edit((raw) => raw.exchange(placement));
        this.#mirror.update(true);
      },
      checkSavable: () => void this.#save(),
      claim: () => this.#claim(true),
      release: () => this.#claim(false),
      drive: (call, onError) => this.#drive(call, onError),
    };
    const keeper = {
      mirror: this.#mirror,
      outsideWrites: this.#outsideWrites,
      hasView: this.#control.hasView,
      isInside: () => this.#isInside,
      runRules: <Result>(run: () => Result) => this.#runRules(run),
    };
    this.#members = new Map(kinds.map(([name, body]) => [name, new Members(name, keeper, body as never)]));
    const collections = Array.from(this.#members, ([name, members]) => [name, new Collection(members)]);
    this.collections = Object.fromEntries(collections) as never;
    try {
      if (woken) this.restore(woken);
      else if (definition.setup) this.#runRules(() => definition.setup!(this.world, this));
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /**
   * The room that `sleep` or `snapshot` saved, in this or any other process. It goes on exactly as the first would
   * have. It throws a `ReadError` for any other bytes.
   */
  static wake<Kinds, Input, State, Command>(
    definition: RoomDefinition<Kinds, Input, State, Command>,
    saved: Uint8Array | ArrayBuffer | RoomSnapshot,
  ): Room<Kinds, Input, State, Command> {
    const snapshot = saved instanceof RoomSnapshot ? saved : RoomSnapshot.fromBytes(saved);
    try {
      return new Room(definition, snapshot);
    } finally {
      if (snapshot !== saved) snapshot.free();
    }
  }

  /** Plain data that belongs to no entity, such as the score. */
  get state(): State {
    if (!this.#isInside && !this.#outsideWrites.has(this)) {
      this.#outsideWrites.watch(this, { path: ['state'], save: () => this.#saveState(), load: (saved) => this.#loadState(saved) });
    }
    return this.#state;
  }

  set state(state: State) {
    this.world[INNER].checkUnlocked();
    this.#state = state;
  }

  /** The body of an entity, or `undefined` if there is no such entity. */
  body(collection: keyof Kinds & string, id: string): Body | undefined {
    return this.#membersOf(collection).body(id);
  }

  /** The entity that a body belongs to, such as a body named in an event. */
  entityOf(body: Body | number): Located<Kinds> | undefined {
    if (body instanceof Body && !body.exists) return undefined;
    const id = body instanceof Body ? idIn(this.world, body, 'body') : integer(body, 'a body or its id');
    const member = this.#mirror.find(id);
    return member && ({ collection: member.home.name, entity: member.home.handOut(member) } as unknown as Located<Kinds>);
  }

  /**
   * Runs `tick`, steps the world, gives each entity its body's motion and runs `afterStep`. If the rules throw, the
   * rest of that still happens, as on every machine of a match, and then this throws the first error.
   */
  step(input: Input, commands: readonly PlayerCommand<Command>[] = []): void {
    if (!Array.isArray(commands)) refuse('commands', 'an array', commands);
    this.world[INNER].checkUnlocked();
    const errors = this.#advance(input, commands);
    if (errors.length > 0) throw errors[0];
  }

  /**
   * Lag compensation, for the rules of a match with a `view`. It runs `query` with the moving bodies where this player saw
   * them when they gave this tick's input: see `world.rewind`. Entities keep their present `x` and `y`. Anywhere else,
   * `query` sees the present.
   */
  asSeenBy<Result>(player: string, query: (world: World) => Result): Result {
    const lag = this.#stepBegan === undefined ? 0 : this.#control.lagOf(shortText(player, 'a player'));
    return this.world.rewind(lag > 0 ? lag + this.world.tick - this.#stepBegan! : 0, query);
  }

  /**
   * What this player's guest would have on joining now. Without a `view`, that is everything. Use it to keep a bot honest,
   * or in a test.
   */
  viewOf(player: string): RoomSnapshot<Kinds, State> {
    if (!this.#definition.view) return this.snapshot();
    const [selection] = this.#select([shortText(player, 'a player')], (error) => {
      throw error;
    });
    const core = this.world[INNER];
    const world = Snapshot[INNER](new Saved(core.use((raw) => raw.viewOf(Uint32Array.from(selection!.listed))), core.family));
    return RoomSnapshot[INNER](partsFrom(world, selection!.text));
  }

  /** Saves the whole room in memory, cheaply enough for every tick. */
  snapshot(): RoomSnapshot<Kinds, State> {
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
    this.#mirror.update(true);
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
    this.world[INNER].checkUnlocked();
    const game = readText(text, this.world);
    this.#checkFit(game);
    this.#load(game);
  }

  /** Discards its world. This is optional. */
  free(): void {
    this.world.free();
  }

  /** @internal */
  get [INNER](): RoomControl<Input, Command> {
    return this.#control;
  }

  /** Whether its rules or its match are running. */
  get #isInside(): boolean {
    return this.#areRulesRunning || (this.#isClaimed && !this.world[INNER].isLocked);
  }

  #membersOf(name: string): Members {
    const members = this.#members.get(shortText(name, 'a collection'));
    if (!members) throw new Error(`the room's \`bodies\` has no collection "${name}"`);
    return members;
  }

  #runRules<Result>(run: () => Result): Result {
    const wereRunning = this.#areRulesRunning;
    this.#areRulesRunning = true;
    try {
      return deterministic(this.#random, run);
    } finally {
      this.#areRulesRunning = wereRunning;
    }
  }

  #select(players: readonly string[], onError: (error: unknown) => void): (Selection | undefined)[] {
    this.#mirror.update(true);
    const { view, predict } = this.#definition;
    const selector = new Selector<Kinds>(this.#members.values(), predict !== undefined);
    const select = (player: string) => {
      try {
        return selector.select(view!(this, player), player);
      } catch (error) {
        return void onError(error);
      }
    };
    return this.world[INNER].readOnly('by `view`', () => this.#runRules(() => players.map(select)));
  }

  /** Takes one step, and returns what the rules threw. */
  #advance(input: Input, commands: readonly PlayerCommand<Command>[]): unknown[] {
    const definition = this.#definition;
    const [tick, afterStep] = this.#control.isView ? [definition.predict] : [definition.tick, definition.afterStep];
    const errors: unknown[] = [];
    const attempt = (run: () => void) => {
      try {
        run();
      } catch (error) {
        errors.push(error);
      }
    };
    const step = () => {
      if (tick) {
        // A woken room reads its entities from the bodies, so one that stays awake must see edits to them too.
        this.#mirror.update(true);
        attempt(() => tick.call(definition, this, input, commands));
      }
      this.world.step();
      this.#mirror.update(true);
      if (afterStep) {
        attempt(() => afterStep.call(definition, this));
        this.#mirror.update(true);
      }
    };
    if (this.#control.hasView) this.#stepBegan = this.world.tick;
    attempt(tick || afterStep ? () => this.#runRules(step) : step);
    this.#stepBegan = undefined;
    return errors;
  }

  #claim(isClaimed: boolean): void {
    this.#isClaimed = this.world[INNER].isLocked = isClaimed;
    if (isClaimed) this.#outsideWrites.mark();
  }

  #drive<Result>(call: () => Result, onError: (error: unknown) => void): Result {
    const core = this.world[INNER];
    if (!core.isLocked) return call();
    core.isLocked = false;
    try {
      const error = this.#outsideWrites.undo();
      if (error) onError(error);
      return call();
    } finally {
      this.#claim(this.#isClaimed);
    }
  }

  #saveState(): Frozen {
    return (this.#savedState = this.#state === undefined ? undefined : freeze(this.#state, ['room', 'state'], this.#savedState));
  }

  #loadState(saved: Frozen): void {
    [this.#state, this.#savedState] = [thaw(saved) as State, saved];
  }

  #save(): SavedGame {
    this.#mirror.update(false);
    const [state, finder] = [this.#saveState(), new LinkFinder()];
    finder.visit(this.#state, state, ['state']);
    const collections = new Map(Array.from(this.#members, ([name, members]) => [name, members.save(finder)]));
    return { state, collections, links: finder.links, events: this.world[INNER].use((raw) => raw.events()) };
  }

  #checkFit({ collections }: SavedGame): void {
    for (const [name, { order }] of collections) {
      if (order.ids.length === 0 || this.#members.has(name)) continue;
      const quoted = JSON.stringify(name.slice(0, 80));
      throw new ReadError('mismatch', `the saved room has entities, but \`bodies\` has no collection ${quoted}`);
    }
  }

  /** The world is already at the game's moment. */
  #load({ state, collections, links, events }: SavedGame): void {
    this.world[INNER].use((raw) => raw.carryEvents(events));
    for (const [name, members] of this.#members) members.loadOrder(collections.get(name) ?? EMPTY);
    for (const [name, members] of this.#members) members.loadFields(collections.get(name) ?? EMPTY);
    this.#loadState(state);
    if (links.length > 0) {
      const entities = Array.from(this.#members, ([name, members]) => [name, { entities: members.entityList }]);
      applyLinks({ state: this.#state, collections: Object.fromEntries(entities) }, links);
    }
    this.#mirror.trust();
    this.#mirror.update(true);
  }
}
