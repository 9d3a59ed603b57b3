import { ReadError } from '../bytes.js';
import { knownKeys, record, shortText } from '../internal/check.js';
import { readable } from '../internal/saved.js';
import type { Room, RoomDefinition } from '../room/room.js';
import { Driver } from './driver.js';
import type { Inputs } from './types.js';

export interface MatchReplayOptions {
  /** The `version` that the host had. Default ''. */
  version?: string;
}

/** Turns the engine's refusal of a replay into a `ReadError`. */
function reading<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { message } = error as Error;
    if (!message.startsWith('the match replay')) throw error;
    throw new ReadError(message.includes('damaged') ? 'damaged' : 'mismatch', message);
  }
}

/** Plays what `host.replay()` recorded, and checks it against the host's checksums. */
export class MatchReplay<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>> {
  /** The room, at the last tick played. */
  readonly room: Room<Kinds, Inputs<Input>, State>;
  /**
   * The rules that it was recorded with. If they are older than `rulesVersion()`, its inputs are played under
   * today's, and from `firstMismatch` on the match goes another way.
   */
  readonly rulesVersion: number;
  readonly #driver: Driver<Kinds, Input, State>;
  #firstMismatch: number | undefined;

  /** Opens a replay at its first tick. It throws a `ReadError` if it is damaged, or of another game or version. */
  constructor(
    definition: RoomDefinition<Kinds, Inputs<Input>, State>,
    bytes: Uint8Array | ArrayBuffer,
    options: MatchReplayOptions = {},
  ) {
    record(definition, 'definition');
    knownKeys(options, ['version'], 'MatchReplay');
    const { version = '' } = options;
    const [source, driver] = [readable(bytes, 'match replay'), new Driver({ definition })];
    const open = (): Float64Array => driver.call('OpenReplay', shortText(version, 'version'), source);
    [this.rulesVersion] = driver.run(() => reading(open));
    [this.room, this.#driver] = [driver.room!, driver];
  }

  /** Plays one tick, or returns false at the end. */
  step(): boolean {
    return this.#driver.run(() => {
      const [hasStepped, mismatch] = reading(() => this.#driver.call('Update'));
      if (mismatch > 0) this.#firstMismatch = mismatch - 1;
      return hasStepped !== 0;
    });
  }

  /** The inputs of the last tick played. */
  get inputs(): Inputs<Input> {
    return this.#driver.inputs();
  }

  /** The first tick played whose checksum was not the host's. */
  get firstMismatch(): number | undefined {
    return this.#firstMismatch;
  }

  /** Releases it and its room now, without waiting for garbage collection. */
  free(): void {
    this.#driver.free();
    this.room.free();
  }
}
