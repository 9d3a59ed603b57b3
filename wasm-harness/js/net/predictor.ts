import type { RawPredictor } from '../../wasm/isostep.js';
import type { Body } from '../body.js';
import { finite, fixed, integer, knownKeys, milliseconds, refuse, text } from '../check.js';
import type { WorldEvent } from '../events.js';
import type { Motion } from '../motion.js';
import { Reader } from '../reader.js';
import { Owned, wasm } from '../runtime.js';
import { Snapshot } from '../snapshot.js';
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
  events?: { since: number; list: WorldEvent[] };
}

/** Applies the local player's inputs at once, and mends the result when the server's state arrives. */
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

  constructor(options: PredictorOptions<Input>) {
    knownKeys(options, ['world', 'step', 'game', 'capacity', 'halfLife', 'snapDistance'], 'Predictor');
    const { world, step, game, capacity = 120, halfLife = 50, snapDistance } = options;
    if (!(world instanceof World)) refuse('world', 'a World', world);
    if (typeof step !== 'function') refuse('step', 'a function', step);
    const raw = new (wasm().RawPredictor)(
      integer(capacity, 'capacity', 1),
      milliseconds(halfLife, 'halfLife'),
      snapDistance === undefined ? undefined : fixed(snapDistance, 'snapDistance'),
    );
    [this.#predictor, this.#ledger] = [new Owned(raw, 'predictor'), new EventLedger()];
    [this.#world, this.#step, this.#game, this.#firstGuessed] = [world, step, game, world.raw.nextId()];
  }

  /**
   * Simulates one tick with this input, which is kept for resimulation and so must not be changed afterwards.
   * Returns false, and drops the input, when the server is `capacity` inputs behind.
   */
  predict(input: Input): boolean {
    const hasRoom = this.#predictor.raw.push(input);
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
   * back to it, so a burst of packets costs one rollback.
   */
  reconcile({ snapshot, acknowledged, game, events }: ServerState): 'confirmed' | 'corrected' | 'outdated' {
    const { raw } = this.#predictor;
    const state = this.#game ? text(game, 'the `game` of a server state') : '';
    const used = integer(acknowledged, 'acknowledged') - raw.acknowledged();
    const foreseen = raw.reconcile(Snapshot.raw(snapshot), state, acknowledged);
    if (foreseen === undefined) return 'outdated';

    const counter = this.#counters.splice(0, used).at(-1);
    if (foreseen) {
      this.#firstGuessed = counter!;
    } else {
      this.#correction = { game: state };
      this.#ledger.rewind(snapshot.tick);
    }
    if (events) this.#ledger.correct(events.since, snapshot.tick, events.list);
    this.#ledger.settle(snapshot.tick);
    return foreseen ? 'confirmed' : 'corrected';
  }

  /** Carries out a correction now, if one is due, without predicting a further tick. */
  resimulate(): void {
    const [world, correction] = [this.#world, this.#correction];
    const errors: unknown[] = [];
    // What throws is counted as done, so that one bad input or state cannot stop the game for good.
    const attempt = (action: () => void) => {
      try {
        action();
      } catch (error) {
        errors.push(error);
      }
    };

    let next = this.#next('');
    if (correction) {
      world.timeline.restored(world.raw.nextId(), world.tick, undefined, this.#firstGuessed);
      [this.#firstGuessed, this.#counters, this.#correction] = [world.raw.nextId(), [], undefined];
      attempt(() => this.#game?.deserialize(correction.game));
    }
    while (next.length > 0) {
      let game = '';
      attempt(() => {
        this.#step(next[0]);
        this.#ledger.record(world.tick, world.events());
        game = this.#game?.serialize() ?? '';
      });
      this.#counters.push(world.raw.nextId());
      next = this.#next(game);
    }
    if (errors.length > 0) throw errors[0];
  }

  /** News of the world's events since the last call: each is delivered once, and cancelled if undone. */
  notices(): Notice[] {
    return this.#ledger.drain();
  }

  /** Lets corrections fade by a frame's milliseconds. */
  smooth(elapsed: number): void {
    this.#predictor.raw.fade(Math.max(0, finite(elapsed, 'elapsed')));
  }

  /** Where to draw a body: `fraction` of the way through the last tick, with corrections fading in. */
  pose(body: Body, fraction = 1): Motion {
    const id = this.#world.idOf(body, 'body');
    return new Reader(this.#predictor.raw.motion(this.#world.raw, id, fixed(fraction, 'fraction'))).motion();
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

  /** The next input, as a list of one or none. `game` is the state after the step before it. */
  #next(game: string): Input[] {
    return this.#predictor.raw.nextStep(this.#world.raw, game) as Input[];
  }
}
