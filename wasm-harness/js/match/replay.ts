import type { RawMatchReplay } from '../../wasm/isostep.js';
import { readReplayFacts } from '../generated/readers.js';
import { answer } from '../internal/answer.js';
import { flag, integer, knownKeys, record, shortText } from '../internal/check.js';
import { guard } from '../internal/guard.js';
import { Owned } from '../internal/memory.js';
import { wasm } from '../internal/module.js';
import { readable, reading } from '../internal/saved.js';
import type { PlayerCommand, Room, RoomDefinition } from '../room/room.js';
import { Driver, plain } from './driver.js';
import type { Inputs } from './types.js';

export interface MatchReplayOptions {
  /** The `version` that the host had. Default ''. */
  version?: string;
  /** Plays on past a tick whose checksum is not the host's. Default false. */
  allowMismatch?: boolean;
}

/** Plays what `host.replay()` recorded, and checks it against the host's checksums. */
export class MatchReplay<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>, Command = unknown> {
  /** The room, at the last tick played. */
  readonly room: Room<Kinds, Inputs<Input>, State, Command>;
  /**
   * The rules that it was recorded with. If they are older than `rulesVersion()`, its inputs are played under
   * today's, and from `firstMismatch` on the match goes another way.
   */
  readonly rulesVersion: number;
  /** The world's tick when the recording began. */
  readonly firstTick: number;
  /** How many ticks follow the first. */
  readonly length: number;
  readonly #driver: Driver<Kinds, Input, State, Command>;
  readonly #replay: Owned<RawMatchReplay>;

  /**
   * Opens a replay, or the one in a desync's report, at its first tick. It throws a `ReadError` if it is damaged, or
   * of another game or version.
   */
  constructor(
    definition: RoomDefinition<Kinds, Inputs<Input>, State, Command>,
    bytes: Uint8Array | ArrayBuffer,
    options: MatchReplayOptions = {},
  ) {
    record(definition, 'definition');
    knownKeys(options, ['version', 'allowMismatch'], 'MatchReplay');
    const { version = '', allowMismatch = false } = options;
    const [source, inputs] = [readable(bytes, 'match replay'), plain(definition.inputs, 'inputs')];
    const settings = [shortText(version, 'version'), flag(allowMismatch, 'allowMismatch')] as const;
    const driver = new Driver({ definition });
    const open = () => new (wasm().RawMatchReplay)(driver, source, inputs, ...settings);
    this.#replay = new Owned(driver.run(() => reading(() => guard(open))), 'match');
    [this.room, this.#driver] = [driver.room!, driver];
    const facts = readReplayFacts(answer(this.#use((raw) => raw.facts())));
    [this.rulesVersion, this.firstTick, this.length] = [facts.rulesVersion, facts.firstTick, facts.length];
  }

  /**
   * Plays one tick, or returns false at the end. At a tick whose checksum is not the host's, and from then on, it
   * throws a `ReadError` whose code is `mismatch`.
   */
  step(): boolean {
    return this.#play((raw) => raw.step(this.#driver));
  }

  /** Goes to a tick, forward or back. It is quick as far as the replay has been played or indexed. */
  seek(tick: number): void {
    integer(tick, 'tick', this.firstTick, this.firstTick + this.length);
    this.#play((raw) => raw.seek(this.#driver, tick));
  }

  /** Plays to the end and comes back, so that every seek is quick. */
  index(): void {
    this.#play((raw) => raw.index(this.#driver));
  }

  /** The last tick played. */
  get tick(): number {
    return this.room.world.tick;
  }

  /** The inputs of that tick. */
  get inputs(): Inputs<Input> {
    this.#use((raw) => raw.sendPlayers(this.#driver));
    return this.#driver.inputs();
  }

  /** The commands of that tick. */
  get commands(): PlayerCommand<Command>[] {
    return this.#use((raw) => raw.commands() as PlayerCommand<Command>[] | undefined) ?? [];
  }

  /** The first tick played whose checksum was not the host's. */
  get firstMismatch(): number | undefined {
    return this.#use((raw) => raw.firstMismatch());
  }

  /** Releases it and its room now, without waiting for garbage collection. */
  free(): void {
    for (const part of [this.#driver, this.#replay, this.room]) part.free();
  }

  #use<Result>(call: (raw: RawMatchReplay) => Result): Result {
    this.#driver.checkIdle();
    return this.#replay.use(call);
  }

  #play<Result>(call: (raw: RawMatchReplay) => Result): Result {
    return this.#driver.run(() => reading(() => this.#replay.use(call)));
  }
}
