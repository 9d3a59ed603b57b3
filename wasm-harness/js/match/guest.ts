import type { RawGuest } from '../../wasm/isostep.js';
import type { Body } from '../body.js';
import type { Bytes } from '../bytes.js';
import type { WorldEvent } from '../events.js';
import { readGuestProgress, readGuestStats, readMotion } from '../generated/readers.js';
import { idIn } from '../handle.js';
import { answer } from '../internal/answer.js';
import { between, callable, flag, integer, knownKeys, milliseconds, record, shortText } from '../internal/check.js';
import { guard } from '../internal/guard.js';
import { Owned } from '../internal/memory.js';
import { INNER, wasm } from '../internal/module.js';
import { Reader } from '../internal/reader.js';
import type { Motion } from '../motion.js';
import { EventLedger, type Notice } from '../net/ledger.js';
import { Room, type RoomDefinition } from '../room/room.js';
import type { RoomSnapshot } from '../room/snapshot.js';
import { Driver, packetOf, plain } from './driver.js';
import type { CloseReason, Desync, GuestStats, GuestStatus, Inputs } from './types.js';

export interface GuestOptions<
  Kinds = Record<string, object>,
  Input = unknown,
  State = Record<string, unknown>,
  Event = WorldEvent,
  Command = unknown,
> {
  /** The same as the host's room has. Its `setup` is not run: the room comes from the host. */
  definition: RoomDefinition<Kinds, Inputs<Input>, State, Command>;
  /** Sends a packet of at most 1,024 bytes. It is called at the end of `update`, and the bytes are yours. */
  send: (bytes: Bytes) => void;
  /** A host with another refuses this guest. Default ''. */
  version?: string;
  /** Plays only confirmed ticks. It then never rolls back, and chooses its own input delay. Default false. */
  lockstep?: boolean;
  /** How many ticks an input waits before it acts. Each saves a tick of prediction. Default 0. */
  inputDelay?: number;
  /**
   * How far the guest may run ahead of the confirmed tick before it waits, up to 5,000 ms. The default is 1,000 ms, or
   * about three round trips if that is longer.
   */
  maxPrediction?: number;
  /** The largest room that it takes from a host. A repair holds two. Default 64 MiB. */
  maxStateBytes?: number;
  /** How soon half of a correction has been shown. Default 50 ms. */
  halfLife?: number;
  /** The longest correction that is drawn as a slide and not a jump. Default 3 m, in the world's units. */
  snapDistance?: number;
  /**
   * The events of the step just taken, for `drainNotices`. Default: the world's. With a view, give those of the last few
   * ticks: each counts once, by its `tick`.
   */
  events?: (room: Room<Kinds, Inputs<Input>, State, Command>) => readonly Event[];
  /** What makes two of those the same event, leaving out the tick. The default suits the world's. */
  eventKey?: (event: Event) => string;
  /** Gets what the host tells this guest. */
  onMessage?: (message: unknown) => void;
  onDesync?: (desync: Desync) => void;
  /** Gets what the room's logic or a callback threw. Without it `update` throws the first, after all its work. */
  onError?: (error: unknown) => void;
}

const CALLBACKS = ['events', 'eventKey', 'onMessage', 'onDesync', 'onError'] as const;
const SETTINGS = ['version', 'lockstep', 'inputDelay', 'maxPrediction', 'maxStateBytes', 'halfLife', 'snapDistance'];

function standingOf(raw: RawGuest) {
  const status = raw.status() as GuestStatus;
  return {
    status,
    closeReason: status === 'closed' ? (raw.closeReason() as CloseReason) : undefined,
    progress: readGuestProgress(answer(raw.progress())),
    stats: readGuestStats(answer(raw.stats())),
  };
}

/**
 * Plays or watches a `Host`'s match. It predicts everyone, and rolls back when it guessed wrong, unless it is in
 * `lockstep`. If the definition has a `view`, it has only that: it predicts its own entities, and interpolates the
 * others. It fetches the room again by itself after a desync, a long silence or a restart of the host. It reads no clock
 * and opens no socket.
 */
export class Guest<
  Kinds = Record<string, object>,
  Input = unknown,
  State = Record<string, unknown>,
  Event extends { tick: number } = WorldEvent,
  Command = unknown,
> {
  readonly #guest: Owned<RawGuest>;
  readonly #driver: Driver<Kinds, Input, State, Command>;
  readonly #definition: RoomDefinition<Kinds, Inputs<Input>, State, Command>;
  readonly #version: string;
  #ledger: EventLedger<Event>;
  /** The last notices of an earlier session. */
  #notices: Notice<Event>[] = [];
  /** What the engine last said. It cannot be asked during its own call, when the `events` option may want to know. */
  #lastStanding!: ReturnType<typeof standingOf>;
  #isStandingStale = true;
  /** The confirmed room while nothing is predicted. It is saved only if it is asked for. */
  #confirmed: RoomSnapshot<Kinds, State> | undefined;
  #isConfirmedStale = true;
  #name: string | undefined;

  constructor(options: GuestOptions<Kinds, Input, State, Event, Command>) {
    knownKeys(options, ['definition', 'send', ...SETTINGS, ...CALLBACKS], 'Guest');
    const { definition, send, version = '', lockstep = false, inputDelay = 0, maxPrediction, maxStateBytes = 2 ** 26 } = options;
    const { halfLife = 50, snapDistance, eventKey, onMessage, onDesync, onError } = options;
    const { events = (room) => room.world.events() as unknown as Event[] } = options;
    // A mistake in the definition shows now, and not when the host's room arrives.
    record(definition, 'definition');
    new Room({ ...definition, setup: undefined, seed: definition.seed ?? 0 }).free();
    callable(send, 'send');
    for (const name of CALLBACKS) if (options[name] !== undefined) callable(options[name], name);
    [this.#definition, this.#version] = [definition, shortText(version, 'version')];
    this.#ledger = new EventLedger({ key: eventKey });
    const recordEvents = (since: number) => {
      const room = this.room!;
      this.#ledger.record(room.world.tick, room[INNER].isView ? events(room).filter(({ tick }) => tick > since) : events(room), room.world);
    };
    this.#driver = new Driver({
      definition,
      halfLife: milliseconds(halfLife, 'halfLife'),
      snapDistance: snapDistance === undefined ? undefined : between(snapDistance, 'snapDistance', 0),
      onMessage,
      onDesync,
      onError,
      send: (_, bytes) => send(bytes),
      onStep: (tick) => recordEvents(tick - 1),
      onFrame: (since) => {
        this.#ledger.rewind(since);
        recordEvents(since);
      },
      onJoin: () => {
        this.#ledger.rewind(0);
        this.#ledger.settle(Number.MAX_SAFE_INTEGER);
        this.#notices = this.#ledger.drain();
        this.#ledger.free();
        this.#ledger = new EventLedger({ key: eventKey });
      },
    });
    const settings = [
      flag(lockstep, 'lockstep') || (definition.view !== undefined && definition.predict === undefined),
      maxPrediction === undefined ? undefined : between(maxPrediction, 'maxPrediction', 0, 5000),
      integer(maxStateBytes, 'maxStateBytes', 1, 2 ** 30),
    ] as const;
    const inputs = plain(definition.inputs, 'inputs');
    this.#guest = new Owned(guard(() => new (wasm().RawGuest)(inputs, version, ...settings)), 'match');
    this.inputDelay = inputDelay;
    this.#readStanding();
  }

  /** Takes a packet from the host. A damaged one is ignored. */
  receive(bytes: Uint8Array | ArrayBuffer): void {
    const packet = packetOf(bytes);
    this.#change((raw) => raw.receive(packet));
  }

  /**
   * Takes what the player does now, simulates up to the present, and sends. Call it every frame. The input must fit the
   * definition's `inputs`. Without those it is any small piece of plain data.
   */
  update(nowMs: number, input?: Input | null): void {
    const now = this.#driver.engineTime(nowMs);
    plain(input, 'input');
    this.#driver.run(() => {
      const { joins } = this.#lastStanding.stats;
      this.#guest.use((raw) => raw.update(this.#driver, now, input));
      this.#isConfirmedStale = true;
      const { stats } = this.#readStanding();
      if (stats.joins > joins) this.#name = this.#guest.use((raw) => raw.name());
      this.#ledger.settle(stats.confirmedTick);
    });
  }

  /** Gives a command, which reaches the rules once and in order. It returns the command's number, from 1. */
  command(command: Command): number {
    plain(command, 'command');
    return this.#change((raw) => raw.command(command));
  }

  /** The number of its last command that is in the confirmed state. */
  get confirmedCommands(): number {
    return this.#standing.progress.confirmedCommands;
  }

  /** Says goodbye to the host, and stops for good. Unconfirmed commands may be lost. */
  leave(): void {
    this.#driver.run(() => {
      this.#guest.use((raw) => raw.leave(this.#driver));
      this.#readStanding();
    });
  }

  /** The predicted room, or `undefined` until the guest has joined. It is one object from then on. Only read it. */
  get room(): Room<Kinds, Inputs<Input>, State, Command> | undefined {
    return this.#driver.room;
  }

  /**
   * The room at the confirmed tick, which no rollback can change. It is good until the next `update`. It is
   * `undefined` until the guest has joined, and while the room cannot be saved.
   */
  get confirmed(): RoomSnapshot<Kinds, State> | undefined {
    const { hasConfirmedSlot, confirmedSlot } = this.#standing.progress;
    if (hasConfirmedSlot) return this.#driver.saves[confirmedSlot];
    const { room, isRunning, keepError } = this.#driver;
    if (room && this.#isConfirmedStale && !isRunning) {
      this.#confirmed?.free();
      this.#confirmed = undefined;
      try {
        this.#confirmed = room[INNER].drive(() => room.snapshot(), keepError);
      } catch (error) {
        keepError(error);
      }
      this.#isConfirmedStale = false;
    }
    return this.#confirmed;
  }

  /** The name that the host knows this guest by, once it has joined. */
  get player(): string | undefined {
    return this.#name;
  }

  get status(): GuestStatus {
    return this.#standing.status;
  }

  get closeReason(): CloseReason | undefined {
    return this.#standing.closeReason;
  }

  get stats(): GuestStats {
    return { ...this.#standing.stats };
  }

  /**
   * In ticks. It can be changed in play: the clock slides to match, a tick in every ten. In lockstep it follows the
   * link, and what you set is its least.
   */
  get inputDelay(): number {
    return this.#standing.progress.inputDelay;
  }

  set inputDelay(ticks: number) {
    this.#change((raw) => raw.setInputDelay(integer(ticks, 'inputDelay', 0, 255)));
  }

  /** Where to draw a body of `room` now: between the last two ticks, and with each correction fading in. */
  pose(body: Body): Motion {
    const { hasView, fraction } = this.#standing.progress;
    const id = hasView && !this.#driver.isRunning ? idIn(this.room!.world, body, 'body') : undefined;
    const interpolated = id === undefined ? id : this.#guest.use((raw) => raw.interpolated(id));
    return interpolated ? readMotion(new Reader(interpolated)) : this.#driver.pose(body, fraction);
  }

  /** News of events since the last call: each is delivered once, and cancelled if undone. */
  drainNotices(): Notice<Event>[] {
    return [...this.#notices.splice(0), ...this.#ledger.drain()];
  }

  /** Releases it and its room now, without waiting for garbage collection. */
  free(): void {
    for (const part of [this.#driver, this.#guest, this.#ledger, this.#confirmed, this.room]) part?.free();
    this.#isStandingStale = false;
  }

  /** @internal A saved host that goes on from the confirmed tick. */
  [INNER](): { definition: RoomDefinition<Kinds, Inputs<Input>, State, Command>; version: string; bytes: Uint8Array } {
    const room = (this.confirmed ?? this.room?.snapshot())?.toBytes() ?? new Uint8Array();
    return { definition: this.#definition, version: this.#version, bytes: this.#change((raw) => raw.handOver(room)) };
  }

  get #standing(): ReturnType<typeof standingOf> {
    return this.#isStandingStale && !this.#driver.isRunning ? this.#readStanding() : this.#lastStanding;
  }

  #readStanding(): ReturnType<typeof standingOf> {
    this.#lastStanding = this.#guest.use(standingOf);
    this.#isStandingStale = false;
    return this.#lastStanding;
  }

  /** For a call that neither changes the room nor sends. */
  #change<Result>(call: (raw: RawGuest) => Result): Result {
    this.#driver.checkIdle();
    const result = this.#guest.use(call);
    this.#isStandingStale = true;
    return result;
  }
}
