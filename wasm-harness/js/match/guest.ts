import type { Body } from '../body.js';
import type { Bytes } from '../bytes.js';
import type { WorldEvent } from '../events.js';
import { between, bytesOf, callable, integer, knownKeys, milliseconds, record, shortText } from '../internal/check.js';
import type { Motion } from '../motion.js';
import { EventLedger, type Notice } from '../net/ledger.js';
import { Room, type RoomDefinition } from '../room/room.js';
import type { RoomSnapshot } from '../room/snapshot.js';
import { Driver } from './driver.js';
import { OVERSIZE } from './host.js';
import { InputEncoder } from './input.js';
import { CLOSE_REASONS, type CloseReason, type Desync, type GuestStats, type GuestStatus, type Inputs } from './types.js';

export interface GuestOptions<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>, Event = WorldEvent> {
  /** The same as the host's room has. Its `setup` is not run: the room comes from the host. */
  definition: RoomDefinition<Kinds, Inputs<Input>, State>;
  /** Sends a packet of at most 1,200 bytes. It is called at the end of `update`, and the bytes are yours. */
  send: (bytes: Bytes) => void;
  /** A host with another refuses this guest. Default ''. */
  version?: string;
  /** How many ticks an input waits before it acts. Each saves a tick of prediction. Default 0. */
  inputDelay?: number;
  /** How far the guest may run ahead of the confirmed tick before it waits. Default 1,000 ms, and at most 5,000. */
  maxPrediction?: number;
  /** The largest room that it takes from a host. A repair holds two. Default 64 MiB. */
  maxStateBytes?: number;
  /** How soon half of a correction has been shown. Default 50 ms. */
  halfLife?: number;
  /** The longest correction that is drawn as a slide and not a jump. Default 3 m, in the world's units. */
  snapDistance?: number;
  /** The events of the step just taken, for `drainNotices`. Default: the world's. */
  events?: (room: Room<Kinds, Inputs<Input>, State>) => readonly Event[];
  /** What makes two of those the same event, leaving out the tick. The default suits the world's. */
  eventKey?: (event: Event) => string;
  onDesync?: (desync: Desync) => void;
  /** Gets what the room's logic or a callback threw. Without it `update` throws the first, after all its work. */
  onError?: (error: unknown) => void;
}

const CALLBACKS = ['events', 'eventKey', 'onDesync', 'onError'] as const;
const SETTINGS = ['version', 'inputDelay', 'maxPrediction', 'maxStateBytes', 'halfLife', 'snapDistance'];
/** Places in what the engine returns. */
const [FRACTION, STATUS, SLOT] = [0, 3, 4];
/** By their codes in the engine. Those of the reasons for closing follow. */
const STATUSES = ['connecting', 'playing', 'silent'] as const;

/**
 * Plays or watches a `Host`'s match. It predicts everyone, and rolls back when it guessed wrong. It fetches the room
 * again by itself after a desync, a long silence or a restart of the host. It reads no clock and opens no socket.
 */
export class Guest<
  Kinds = Record<string, object>,
  Input = unknown,
  State = Record<string, unknown>,
  Event extends { tick: number } = WorldEvent,
> {
  readonly #driver: Driver<Kinds, Input, State>;
  readonly #encoder = new InputEncoder();
  #ledger: EventLedger<Event>;
  /** The last notices of an earlier session. */
  #notices: Notice<Event>[] = [];
  /** What the engine last returned, so that the room's own logic can read it too: see `put_guest`. */
  #numbers: Float64Array;
  #name: string | undefined;
  #inputDelay = 0;

  constructor(options: GuestOptions<Kinds, Input, State, Event>) {
    knownKeys(options, ['definition', 'send', ...SETTINGS, ...CALLBACKS], 'Guest');
    const { definition, send, version = '', inputDelay = 0, maxPrediction = 1000, maxStateBytes = 2 ** 26 } = options;
    const { halfLife = 50, snapDistance, eventKey, onDesync, onError } = options;
    const { events = (room) => room.world.events() as unknown as Event[] } = options;
    // A mistake in the definition shows now, and not when the host's room arrives.
    record(definition, 'definition');
    new Room({ ...definition, setup: undefined }).free();
    callable(send, 'send');
    for (const name of CALLBACKS) if (options[name] !== undefined) callable(options[name], name);
    this.inputDelay = inputDelay;
    this.#ledger = new EventLedger({ key: eventKey });
    this.#driver = new Driver({
      definition,
      halfLife: milliseconds(halfLife, 'halfLife'),
      snapDistance: snapDistance === undefined ? undefined : between(snapDistance, 'snapDistance', 0),
      onDesync,
      onError,
      send: (_, bytes) => send(bytes),
      onStep: (tick) => this.#ledger.record(tick, events(this.room!)),
      onJoin: () => {
        this.#ledger.rewind(0);
        this.#ledger.settle(Number.MAX_SAFE_INTEGER);
        this.#notices = this.#ledger.drain();
        this.#ledger.free();
        this.#ledger = new EventLedger({ key: eventKey });
      },
    });
    const limits = [between(maxPrediction, 'maxPrediction', 0, 5000), integer(maxStateBytes, 'maxStateBytes', 1, 2 ** 30)];
    this.#driver.call('OpenGuest', shortText(version, 'version'), undefined, limits);
    this.#numbers = this.#driver.call('Stats');
  }

  /** Takes a packet from the host. A damaged one is ignored. */
  receive(bytes: Uint8Array | ArrayBuffer): void {
    this.#numbers = this.#driver.idle.call('Receive', '', bytesOf(bytes, 'a packet').subarray(0, OVERSIZE));
  }

  /**
   * Takes what the player does now, simulates up to the present, and sends. Call it every frame. The input is any
   * value that a room can save, of at most 8 kB. Only what changes is sent, and a rounded number costs less.
   */
  update(nowMs: number, input?: Input | null): void {
    const [driver, now, bytes] = [this.#driver, this.#driver.time(nowMs), this.#encoder.encode(input)];
    driver.run(() => {
      const { joins } = this.stats;
      this.#numbers = driver.call('Update', '', bytes, [now, this.#inputDelay]);
      if (this.stats.joins > joins) {
        driver.call('Names');
        this.#name = driver.answers[0].text;
      }
      this.#ledger.settle(this.stats.confirmedTick);
    });
  }

  /** Says goodbye to the host, and stops for good. */
  leave(): void {
    this.#driver.run(() => (this.#numbers = this.#driver.call('Leave')));
  }

  /** The predicted room, or `undefined` until the guest has joined. It is one object from then on. Only read it. */
  get room(): Room<Kinds, Inputs<Input>, State> | undefined {
    return this.#driver.room;
  }

  /** The room at the confirmed tick, which no rollback can change. It is good until the next `update`. */
  get confirmed(): RoomSnapshot | undefined {
    return this.#driver.saves[this.#numbers[SLOT] - 1];
  }

  /** The name that the host knows this guest by, once it has joined. */
  get player(): string | undefined {
    return this.#name;
  }

  get status(): GuestStatus {
    return STATUSES[this.#numbers[STATUS]] ?? 'closed';
  }

  get closeReason(): CloseReason | undefined {
    return CLOSE_REASONS[this.#numbers[STATUS] - STATUSES.length];
  }

  get stats(): GuestStats {
    const [, roundTrip, silence, , , confirmedTick, predictedTick, rollbacks, ...rest] = this.#numbers;
    const [resimulatedTicks, checksums, desyncs, joins, bytesReceived, bytesSent, badPackets] = rest;
    const connection = { joins, roundTrip, silence, bytesReceived, bytesSent, badPackets };
    return { confirmedTick, predictedTick, rollbacks, resimulatedTicks, checksums, desyncs, ...connection };
  }

  /** In ticks. It can be changed in play: the clock slides to match, a tick in every ten. */
  get inputDelay(): number {
    return this.#inputDelay;
  }

  set inputDelay(ticks: number) {
    this.#inputDelay = integer(ticks, 'inputDelay', 0, 255);
  }

  /** Where to draw a body of `room` now: between the last two ticks, and with each correction fading in. */
  pose(body: Body): Motion {
    return this.#driver.pose(body, this.#numbers[FRACTION]);
  }

  /** News of events since the last call: each is delivered once, and cancelled if undone. */
  drainNotices(): Notice<Event>[] {
    return [...this.#notices.splice(0), ...this.#ledger.drain()];
  }

  /** Releases it and its room now, without waiting for garbage collection. */
  free(): void {
    for (const part of [this.#driver, this.#ledger, this.room]) part?.free();
  }
}
