import type { Body } from '../body.js';
import type { Bytes } from '../bytes.js';
import { bytesOf, callable, flag, integer, knownKeys, refuse, shortText } from '../internal/check.js';
import type { Motion } from '../motion.js';
import { Room } from '../room/room.js';
import { Driver } from './driver.js';
import { InputEncoder } from './input.js';
import { CLOSE_REASONS, type HostEvent, type Inputs, type SeatStats } from './types.js';

export interface HostOptions<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>> {
  /** The match goes on from this room. From now on, change it only in its own `tick` and `afterStep`. */
  room: Room<Kinds, Inputs<Input>, State>;
  /** Sends a packet of at most 1,200 bytes. It is called at the end of `update`, and the bytes are yours. */
  send: (player: string, bytes: Bytes) => void;
  /** Guests with another are refused. Change it whenever the game's logic changes. Default ''. */
  version?: string;
  /** Whether a guest's input is one that the game could have made. If not, the guest is dropped. */
  checkInput?: (input: Input, player: string) => boolean;
  onEvent?: (event: HostEvent) => void;
  /** Gets what the room's logic or a callback threw. Without it `update` throws the first, after all its work. */
  onError?: (error: unknown) => void;
  /** Every how many ticks the guests compare checksums. One finds the very tick of a desync. Default 10. */
  checksumInterval?: number;
  /** Keeps the match for `replay`. It grows with every tick. Default false. */
  record?: boolean;
}

export interface JoinOptions {
  /** A guest who watches. The room and the other guests do not hear of it. */
  spectator?: boolean;
  /** A player or a bot on this machine, whose inputs come from `setInput`. */
  local?: boolean;
}

const CALLBACKS = ['checkInput', 'onEvent', 'onError'] as const;
/** A packet that is cut to this is still too long. */
export const OVERSIZE = 1201;

function playerName(player: string): string {
  // The engine's text is UTF-8, in which such a name would come back as another.
  return /\p{Surrogate}/u.test(shortText(player, 'a player')) ? refuse('a player', 'whole Unicode', player) : player;
}

function eventOf(player: string, kind: number, detail: number): HostEvent {
  const type = (['connected', 'silent', 'resumed', 'desync', 'closed'] as const)[kind];
  if (type === 'desync') return { type, player, tick: detail };
  return type === 'closed' ? { type, player, reason: CLOSE_REASONS[detail] } : { type, player };
}

/**
 * Runs a room as a match: it owns the clock, decides each tick's inputs, and relays them to every `Guest`. It never
 * waits for a guest. It reads no clock and opens no socket.
 */
export class Host<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>> {
  readonly room: Room<Kinds, Inputs<Input>, State>;
  readonly #driver: Driver<Kinds, Input, State>;
  /** One for everyone who has joined and not left. */
  readonly #encoders = new Map<string, InputEncoder>();
  #fraction = 1;

  constructor(options: HostOptions<Kinds, Input, State>) {
    knownKeys(options, ['room', 'send', 'version', 'checksumInterval', 'record', ...CALLBACKS], 'Host');
    const { room, send, version = '', checksumInterval = 10, record = false, checkInput, onEvent, onError } = options;
    if (!(room instanceof Room)) refuse('room', 'a Room', room);
    callable(send, 'send');
    for (const name of CALLBACKS) if (options[name] !== undefined) callable(options[name], name);
    shortText(version, 'version');
    integer(checksumInterval, 'checksumInterval', 1);
    flag(record, 'record');
    const { tick, tickRate } = room.world;
    const driver = new Driver<Kinds, Input, State>(
      {
        checkInput,
        onError,
        // A callback may have removed a player whose packets were waiting.
        send: (player, bytes) => this.#encoders.has(player) && send(player, bytes),
        onReport: (player, kind, detail) => onEvent?.(eventOf(player, kind, detail)),
      },
      room,
    );
    driver.run(() => driver.call('OpenHost', version, undefined, [tick, tickRate, checksumInterval, Number(record)]));
    [this.room, this.#driver] = [room, driver];
  }

  /**
   * Lets someone in, from the next tick. Someone who is in already keeps their place, and takes the new role. Every
   * guest sees the players' names, so a name must not be a secret.
   */
  join(player: string, options: JoinOptions = {}): void {
    knownKeys(options, ['spectator', 'local'], 'join');
    const { spectator = false, local = false } = options;
    if ([flag(spectator, 'spectator'), flag(local, 'local')].every(Boolean)) {
      throw new TypeError('a local player cannot be a spectator: draw `host.room` instead');
    }
    this.#driver.idle.call('Join', playerName(player), undefined, [spectator ? 1 : local ? 2 : 0]);
    if (!this.#encoders.has(player)) this.#encoders.set(player, new InputEncoder());
  }

  /** Removes someone, from the next tick. Nothing more is sent to them, and their packets are ignored. */
  leave(player: string): void {
    this.#driver.idle.call('Leave', playerName(player));
    this.#encoders.delete(player);
  }

  /** Takes a packet. The transport must vouch for who sent it. A malformed one drops that sender. */
  receive(player: string, bytes: Uint8Array | ArrayBuffer): void {
    this.#driver.idle.call('Receive', playerName(player), bytesOf(bytes, 'a packet').subarray(0, OVERSIZE));
  }

  /** Sets the input of a local player, or of a guest until its next input arrives. */
  setInput(player: string, input: Input | null): void {
    const encoder = this.#encoders.get(playerName(player)) ?? new InputEncoder();
    this.#driver.idle.call('SetInput', player, encoder.encode(input));
  }

  /** Steps the ticks that are due, five seconds of them at most, and sends. Call it at least once a tick. */
  update(nowMs: number): void {
    const now = this.#driver.time(nowMs);
    this.#driver.run(() => ([this.#fraction] = this.#driver.call('Update', '', undefined, [now])));
  }

  /** The players, in order of joining. */
  get players(): string[] {
    this.#driver.idle.call('Names');
    return this.#driver.answers.map(({ text }) => text);
  }

  /** Where to draw a body now. It is between the last two ticks if the host has a local player. */
  pose(body: Body): Motion {
    return this.#driver.pose(body, this.#fraction);
  }

  /** The figures of a player or spectator. */
  statsOf(player: string): SeatStats | undefined {
    const numbers = this.#driver.idle.call('Stats', playerName(player));
    if (numbers.length === 0) return undefined;
    const [roundTrip, silence, connected, lateInputs, desyncs, bytesReceived, bytesSent] = numbers;
    return { connected: connected !== 0, roundTrip, silence, lateInputs, desyncs, bytesReceived, bytesSent };
  }

  /** The match so far, for a `MatchReplay`. */
  replay(): Bytes {
    this.#driver.idle.call('Replay');
    const [{ bytes }] = this.#driver.answers;
    if (bytes.length === 0) throw new Error('the match is not recorded: make the host with `record: true`');
    return bytes;
  }

  /** Releases it now, without waiting for garbage collection. The room stays. */
  free(): void {
    this.#driver.free();
  }
}
