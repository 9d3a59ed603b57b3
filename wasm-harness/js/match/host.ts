import type { RawHost } from '../../wasm/isostep.js';
import type { Body } from '../body.js';
import type { Bytes } from '../bytes.js';
import { readSeatStats, writeHostSettings } from '../generated/readers.js';
import { answer } from '../internal/answer.js';
import { between, callable, flag, integer, knownKeys, milliseconds, record, refuse, shortText } from '../internal/check.js';
import { guard } from '../internal/guard.js';
import { Owned } from '../internal/memory.js';
import { INNER, wasm } from '../internal/module.js';
import { readable, reading } from '../internal/saved.js';
import type { Motion } from '../motion.js';
import { Room, type RoomDefinition } from '../room/room.js';
import { Driver, packetOf, plain } from './driver.js';
import { Guest } from './guest.js';
import type { HostEvent, Inputs, SeatStats } from './types.js';

/** The options of a host that is restored, or takes over. */
export interface RestoreOptions<Input = unknown, Command = unknown> {
  /** Sends a packet of at most 1,024 bytes. It is called at the end of `update`, and the bytes are yours. */
  send: (player: string, bytes: Bytes) => void;
  /** Guests with another are refused. Change it whenever the game's logic changes. Default ''. */
  version?: string;
  /** Whether a guest's input is one that the game could have made. If not, the guest is dropped. */
  checkInput?: (input: Input, player: string) => boolean;
  /** The same for a command. What depends on the state, such as whether the player can pay, is for the rules. */
  checkCommand?: (command: Command, player: string) => boolean;
  onEvent?: (event: HostEvent) => void;
  /**
   * Gets what the room's logic or a callback threw. Without it `update` throws the first after all its work, unless a
   * guest caused it.
   */
  onError?: (error: unknown) => void;
  /** Every how many ticks the guests compare checksums. One finds the very tick of a desync. Default 10. */
  checksumInterval?: number;
  /** Keeps the match for `replay`. It grows with every tick. Default false, but a restored recording goes on. */
  record?: boolean;
  /** The match waits for a player who has fallen this many milliseconds behind. By default it waits for nobody. */
  maxLag?: number;
  /** How long a restored host holds each seat for its guest to return. Default 30,000 ms. */
  grace?: number;
  /** The text from which session ids are made. By default it is random. Give one to make a test's packets repeat. */
  secret?: string;
}

export interface HostOptions<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>, Command = unknown>
  extends RestoreOptions<Input, Command> {
  /** The match goes on from this room. From now on, only its own `tick` and `afterStep` may change it. */
  room: Room<Kinds, Inputs<Input>, State, Command>;
}

export interface JoinOptions {
  /** A guest who watches. The room and the other guests do not hear of it. */
  spectator?: boolean;
  /** A player or a bot on this machine, whose inputs come from `setInput`. */
  local?: boolean;
}

interface SavedHost<Kinds, Input, State, Command> {
  definition: RoomDefinition<Kinds, Inputs<Input>, State, Command>;
  bytes: Uint8Array;
}

declare const crypto: { getRandomValues(array: Uint32Array): Uint32Array };

const CALLBACKS = ['checkInput', 'checkCommand', 'onEvent', 'onError'] as const;
const KEYS = ['send', 'version', 'checksumInterval', 'record', 'maxLag', 'grace', 'secret', ...CALLBACKS];

function playerName(player: string): string {
  // The engine's text is UTF-8, in which such a name would come back as another.
  return /\p{Surrogate}/u.test(shortText(player, 'a player')) ? refuse('a player', 'whole Unicode', player) : player;
}

/** Checks the options, and gives those that the engine takes. */
function settingsOf<Input, Command>(options: RestoreOptions<Input, Command>): [string, string, Float64Array] {
  const { version = '', checksumInterval = 10, record = false, maxLag, grace = 30_000 } = options;
  const { secret = crypto.getRandomValues(new Uint32Array(8)).join() } = options;
  callable(options.send, 'send');
  for (const name of CALLBACKS) if (options[name] !== undefined) callable(options[name], name);
  const numbers = writeHostSettings({
    checksumInterval: integer(checksumInterval, 'checksumInterval', 1),
    record: Number(flag(record, 'record')),
    maxLag: maxLag === undefined ? undefined : milliseconds(maxLag, 'maxLag'),
    grace: milliseconds(grace, 'grace'),
  });
  return [shortText(version, 'version'), shortText(secret, 'secret'), Float64Array.from(numbers)];
}

/**
 * Runs a room as a match: it owns the clock, decides each tick's inputs and commands, and relays them to every `Guest`.
 * If the definition has a `view`, it sends each guest that instead.
 * It reads no clock and opens no socket.
 */
export class Host<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>, Command = unknown> {
  readonly room: Room<Kinds, Inputs<Input>, State, Command>;
  readonly #driver: Driver<Kinds, Input, State, Command>;
  readonly #host: Owned<RawHost>;

  constructor(options: HostOptions<Kinds, Input, State, Command>);
  /** @internal */
  constructor(options: RestoreOptions<Input, Command>, saved: SavedHost<Kinds, Input, State, Command>);
  constructor(options: RestoreOptions<Input, Command>, saved?: SavedHost<Kinds, Input, State, Command>) {
    knownKeys(options, saved ? KEYS : ['room', ...KEYS], 'Host');
    const { room, send, checkInput, checkCommand, onEvent, onError } = options as HostOptions<Kinds, Input, State, Command>;
    if (!saved && !(room instanceof Room)) refuse('room', 'a Room', room);
    const settings = settingsOf(options);
    const inputs = plain((saved?.definition ?? room[INNER]).inputs, 'inputs');
    const [, secret] = settings;
    if (room?.[INNER].hasView) room.world[INNER].edit((raw) => raw.prepareForViews(secret, true));
    const driver = new Driver({ definition: saved?.definition, secret, send, checkInput, checkCommand, onEvent, onError }, room);
    const open = () => {
      const { RawHost, RawHostSetup } = wasm();
      const setup = new RawHostSetup(inputs, ...settings);
      return saved ? RawHost.restore(driver, saved.bytes, setup) : RawHost.create(driver, room.world.tick, room.world.tickRate, setup);
    };
    this.#host = new Owned(driver.run(() => reading(() => guard(open))), 'match');
    [this.room, this.#driver] = [driver.room!, driver];
  }

  /**
   * The match that `save` wrote, in this or any other process. Each seat is held until its guest returns, or the
   * `grace` ends. It throws a `ReadError` for any other bytes.
   */
  static restore<Kinds, Input, State, Command>(
    definition: RoomDefinition<Kinds, Inputs<Input>, State, Command>,
    bytes: Uint8Array | ArrayBuffer,
    options: RestoreOptions<Input, Command>,
  ): Host<Kinds, Input, State, Command> {
    record(definition, 'definition');
    return new Host(options, { definition, bytes: readable(bytes, 'saved host') });
  }

  /**
   * Goes on from a guest's confirmed tick, when its host is gone. Its player becomes a local one, and the other
   * players' seats are held as after `restore`. The `version` is the guest's, unless one is given. A guest with a view
   * cannot.
   */
  static takeOver<Kinds, Input, State, Event extends { tick: number }, Command>(
    guest: Guest<Kinds, Input, State, Event, Command>,
    options: RestoreOptions<Input, Command>,
  ): Host<Kinds, Input, State, Command> {
    if (!(guest instanceof Guest)) refuse('the guest', 'a Guest', guest);
    record(options, 'the options');
    const { version, ...saved } = guest[INNER]();
    return new Host({ ...options, version: options.version ?? version }, saved);
  }

  /** The whole match as bytes: the room, the seats, the count of each player's commands, and the replay. */
  save(): Bytes {
    this.#driver.checkIdle();
    const room = this.room[INNER].drive(() => this.room.sleep(), this.#driver.keepError);
    return this.#use((raw) => raw.save(room)) as Bytes;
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
    this.#use((raw) => raw.join(playerName(player), spectator ? 'spectator' : local ? 'local' : 'player'));
  }

  /** Removes someone, from the next tick. If their guest is heard again, it is told so. Nothing else is sent to them. */
  leave(player: string): void {
    this.#use((raw) => raw.leave(playerName(player)));
    this.#driver.dropPackets(player);
  }

  /** Takes a packet. The transport must vouch for who sent it. A malformed one drops that sender. */
  receive(player: string, bytes: Uint8Array | ArrayBuffer): void {
    const packet = packetOf(bytes);
    this.#use((raw) => raw.receive(playerName(player), packet));
  }

  /** Sets the input of a local player, or of a guest until its next input arrives. */
  setInput(player: string, input: Input | null): void {
    this.#use((raw) => raw.setInput(playerName(player), plain(input, 'input')));
  }

  /** Gives a command in a player's name, for the next tick. */
  command(player: string, command: Command): void {
    this.#use((raw) => raw.command(playerName(player), plain(command, 'command')));
  }

  /** Sends plain data to one guest's `onMessage`. It is no part of the game. */
  tell(player: string, message: unknown): void {
    this.#use((raw) => raw.tell(playerName(player), plain(message, 'message')));
  }

  /** Steps the ticks that are due, five seconds of them at most, and sends. Call it on every frame, or at `nextUpdate`. */
  update(nowMs: number): void {
    const now = this.#driver.engineTime(nowMs);
    this.#driver.run(() => this.#host.use((raw) => raw.update(this.#driver, now)));
  }

  /** Does what `update` would one tick later, without a clock. It steps a paused match too. */
  step(): void {
    this.#driver.run(() => this.#host.use((raw) => raw.step(this.#driver)));
  }

  /** When `update` next has work, on the clock that it is given. Other calls may bring it forward. */
  get nextUpdate(): number {
    return this.#driver.callerTime(this.#use((raw) => raw.nextUpdate()));
  }

  /** Stops the ticks. Keep calling `update`, so that guests stay connected and can join. */
  pause(): void {
    this.#use((raw) => raw.pause());
  }

  resume(): void {
    this.#use((raw) => raw.resume());
  }

  get paused(): boolean {
    return this.#use((raw) => raw.isPaused());
  }

  /** How many seconds of the game pass in a real one, from 1/16 to 16. It changes how often ticks come, and not what they do. */
  get speed(): number {
    return this.#use((raw) => raw.speed());
  }

  set speed(speed: number) {
    this.#use((raw) => raw.setSpeed(between(speed, 'speed', 1 / 16, 16)));
  }

  /** The players, in order of joining. */
  get players(): string[] {
    return this.#use((raw) => raw.players() as string[]);
  }

  /** The players that the match is waiting for. See `maxLag`. */
  get waitingFor(): string[] {
    return this.#use((raw) => raw.waitingFor() as string[]);
  }

  /** How many commands its ticks have taken. If an update raises it, that update's packets tell of a command. */
  get commandCount(): number {
    return this.#use((raw) => raw.commandCount());
  }

  /** Where to draw a body now. It is between the last two ticks if the host has a local player. */
  pose(body: Body): Motion {
    return this.#driver.pose(body, this.#use((raw) => raw.fraction()));
  }

  /** The figures of a player or spectator. */
  statsOf(player: string): SeatStats | undefined {
    const address = this.#use((raw) => raw.stats(playerName(player)));
    return address === undefined ? undefined : readSeatStats(answer(address));
  }

  /** The match so far, for a `MatchReplay`. */
  replay(): Bytes {
    const bytes = this.#use((raw) => raw.replay());
    if (!bytes) throw new Error('the match is not recorded: make the host with `record: true`');
    return bytes as Bytes;
  }

  /** Releases it now, without waiting for garbage collection. The room stays, and may be changed again. */
  free(): void {
    this.#driver.free();
    this.#host.free();
  }

  /** For a call that neither changes the room nor sends. */
  #use<Result>(call: (raw: RawHost) => Result): Result {
    this.#driver.checkIdle();
    return this.#host.use(call);
  }
}
