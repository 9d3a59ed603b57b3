import type { RawPredictor } from '../../wasm/isostep.js';
import type { Body } from '../body.js';
import { readMotion } from '../generated/readers.js';
import { idIn } from '../handle.js';
import { type WorldEvent, writeEvents } from '../events.js';
import { between, callable, finite, integer, knownKeys, list, milliseconds, record, refuse, text, tickOf } from '../internal/check.js';
import { Owned } from '../internal/memory.js';
import { INNER, wasm } from '../internal/module.js';
import { Reader } from '../internal/reader.js';
import type { Motion } from '../motion.js';
import { savedOf, type Snapshot } from '../snapshot.js';
import { World } from '../world.js';
import type { NumberedInputs } from './input-queue.js';
import { EventLedger, type Notice } from './ledger.js';

/** What a game keeps outside the world that must roll back with it. A `Room` is one. */
export interface GameState {
  serialize(): string;
  deserialize(text: string): void;
}

export interface PredictorOptions<Input> {
  world: World;
  /** Applies one input and steps the world once, as the server does. */
  step: (input: Input) => void;
  game?: GameState;
  /** The most inputs that may be unacknowledged. Default 120. */
  capacity?: number;
  /** How soon half of a correction has been shown. Default 50 ms. */
  halfLife?: number;
  /** The longest correction that is drawn as a slide and not a jump. Default 3 m, in the world's units. */
  snapDistance?: number;
}

export interface ServerEvents {
  since: number;
  list: readonly WorldEvent[];
}

export interface ServerState {
  snapshot: Snapshot;
  /** The number of the last of this client's inputs that the server used. */
  acknowledged: number;
  /** What the server's `game.serialize()` gave. */
  game?: string;
  /**
   * The server's events of the ticks after `since`, through the snapshot's. A correction does not simulate
   * those ticks again, so without these the events predicted for them stand.
   */
  events?: ServerEvents;
}

/**
 * Applies the local player's inputs at once, and corrects the result when the server's state arrives. Make a new
 * one, and a new `InputQueue` on the server, for each connection.
 */
export class Predictor<Input> {
  readonly #predictor: Owned<RawPredictor>;
  readonly #ledger: EventLedger;
  readonly #world: World;
  readonly #step: (input: Input) => void;
  readonly #game: GameState | undefined;
  /** The first id that only a prediction has given out. The server may give it to another body. */
  #firstGuessed: number;
  /** The id counter after each unacknowledged input. */
  #counters: number[] = [];
  /** The part of a due correction that the engine does not hold. */
  #correction: { game: string } | undefined;
  #confirmedTick = 0;
  #isStepping = false;

  constructor(options: PredictorOptions<Input>) {
    knownKeys(options, ['world', 'step', 'game', 'capacity', 'halfLife', 'snapDistance'], 'Predictor');
    const { world, step, game, capacity = 120, halfLife = 50, snapDistance } = options;
    if (!(world instanceof World)) refuse('world', 'a World', world);
    callable(step, 'step');
    if (game !== undefined) for (const key of ['serialize', 'deserialize'] as const) callable(game?.[key], `game.${key}`);
    const raw = new (wasm().RawPredictor)(
      integer(capacity, 'capacity', 1),
      milliseconds(halfLife, 'halfLife'),
      snapDistance === undefined ? undefined : between(snapDistance, 'snapDistance', 0),
    );
    [this.#predictor, this.#ledger] = [new Owned(raw, 'predictor'), new EventLedger()];
    [this.#world, this.#step, this.#game, this.#firstGuessed] = [world, step, game, world[INNER].raw.nextId()];
  }

  /**
   * Simulates one tick with this input, which is kept for resimulation and so must not be changed afterwards.
   * Returns false, and drops the input, when the server is `capacity` inputs behind.
   */
  predict(input: Input): boolean {
    const hasRoom = this.#idle.push(input);
    this.resimulate();
    return hasRoom;
  }

  /** The inputs that the server has not used yet. Send them all each time, and a lost packet costs nothing. */
  unacknowledged(): NumberedInputs<Input> {
    const { raw } = this.#predictor;
    return { first: raw.acknowledged() + 1, inputs: raw.unacknowledged() as Input[] };
  }

  /**
   * Takes a state from the server. If it is not what was predicted, the next `predict` or `resimulate` rolls
   * back to it, so a burst of packets costs one rollback. A state that is no newer than an earlier one is `outdated`,
   * and is ignored. Sixty of those in a row are an error, which says what to do.
   */
  reconcile(server: ServerState): 'confirmed' | 'corrected' | 'outdated' {
    record(server, 'a server state');
    const { snapshot, acknowledged, game, events } = server;
    if (events !== undefined) checkEvents(events);
    const raw = this.#idle;
    const state = this.#game ? text(game, 'the `game` of a server state') : '';
    const used = integer(acknowledged, 'acknowledged') - raw.acknowledged();
    const wasPredicted = raw.reconcile(savedOf(snapshot).owned.raw, state, acknowledged);
    if (wasPredicted === undefined) return 'outdated';

    const counter = this.#counters.splice(0, used).at(-1);
    if (wasPredicted) {
      this.#firstGuessed = counter!;
    } else {
      EventLedger[INNER](this.#ledger, this.#confirmedTick);
      this.#correction = { game: state };
      this.#ledger.rewind(snapshot.tick);
    }
    if (events) this.#ledger.correct(events.since, snapshot.tick, events.list);
    this.#ledger.settle(snapshot.tick);
    this.#confirmedTick = snapshot.tick;
    return wasPredicted ? 'confirmed' : 'corrected';
  }

  /** Carries out a correction now, if one is due, without predicting a further tick. */
  resimulate(): void {
    const [world, correction] = [this.#world, this.#correction];
    const errors: unknown[] = [];
    // What throws is counted as done, so that one bad input or state cannot stop the game for good.
    const attempt = (action: () => void) => {
      this.#isStepping = true;
      try {
        action();
      } catch (error) {
        errors.push(error);
      }
      this.#isStepping = false;
    };

    let next = this.#next('');
    if (correction) {
      world[INNER].timeline.restored(world[INNER].raw.nextId(), undefined, this.#firstGuessed);
      [this.#firstGuessed, this.#counters, this.#correction] = [world[INNER].raw.nextId(), [], undefined];
      attempt(() => this.#game?.deserialize(correction.game));
    }
    while (next.length > 0) {
      let game = '';
      attempt(() => {
        this.#step(next[0]);
        this.#ledger.record(world.tick, world.events(), world);
        if (this.#game) game = text(this.#game.serialize(), 'what `game.serialize` returns');
      });
      this.#counters.push(world[INNER].raw.nextId());
      next = this.#next(game);
    }
    if (errors.length > 0) throw errors[0];
  }

  /** News of the world's events since the last call: each is delivered once, and cancelled if undone. */
  drainNotices(): Notice[] {
    return this.#ledger.drain();
  }

  /** Lets corrections fade by a frame's milliseconds. */
  smooth(elapsed: number): void {
    this.#predictor.raw.fade(Math.max(0, finite(elapsed, 'elapsed')));
  }

  /** Where to draw a body: `fraction` of the way through the last tick, with corrections fading in. */
  pose(body: Body, fraction = 1): Motion {
    const id = idIn(this.#world, body, 'body');
    between(fraction, 'fraction', 0, 1);
    return readMotion(new Reader(this.#predictor.raw.motion(this.#world[INNER].raw, id, fraction)));
  }

  get rollbacks(): number {
    return this.#predictor.raw.rollbacks();
  }

  /** How far the world is ahead of the newest state from the server. */
  get ticksAhead(): number {
    return this.#counters.length;
  }

  /** Releases it now, without waiting for garbage collection. The world stays. */
  free(): void {
    this.#predictor.free();
    this.#ledger.free();
  }

  get #idle() {
    if (this.#isStepping) throw new Error('a predictor cannot be driven from inside its own `step`');
    return this.#predictor.raw;
  }

  /** The next input, as a list of one or none. `game` is the state after the step before it. */
  #next(game: string): Input[] {
    return this.#idle.nextStep(this.#world[INNER].raw, game) as Input[];
  }
}

/** Throws now what would otherwise be thrown halfway through a reconciliation. */
function checkEvents(events: ServerEvents): void {
  tickOf(record(events, 'events').since, 'events.since');
  writeEvents(list(events.list, 'events.list'));
  for (const { tick } of events.list) tickOf(tick, "an event's tick");
}
