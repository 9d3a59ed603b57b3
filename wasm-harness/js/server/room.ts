import { Host, type HostEvent, Room } from 'isostep';
import { type Connection, RateLimit } from './connection.js';
import { FINAL, RETRY, type Welcome } from './handshake.js';
import type { Settings } from './options.js';
import { Seats } from './seats.js';
import type { Store } from './store.js';

/** The most time that a room makes up for in one update, in milliseconds. Beyond that its clock slips. */
const MAX_CATCH_UP = 250;
/** The wait after a save has failed, in milliseconds. */
const SAVE_RETRY = 1000;
/** A room spends at most one part in this many of its time on making saves. */
const SAVE_SHARE = 5;
/** While saves fail, older packets are dropped. The match takes that for loss. */
const MAX_HELD_PACKETS = 4096;
/** How `room.sleep()` begins its bytes. */
const ROOM_MAGIC = 'ISOROOM';

interface Outgoing {
  player: string;
  packet: Uint8Array;
  /** How many commands the match had applied when it wrote this. */
  commands: number;
}

/** A room that is awake: its match, its seats, its clock and its saves. */
export class ServedRoom {
  readonly host: Host;
  /** When it next needs `update`, by `performance.now()`. */
  due = 0;
  /** It is saved and nobody is in it, so it may be freed. */
  canSleep = false;
  readonly #settings: Settings;
  readonly #store: Store;
  readonly #seats: Seats;
  readonly #tickTime: number;
  /** Rules that throw on every tick must not flood the log. */
  readonly #reports = new RateLimit(1 / 1000, 10);

  /** The room's own clock, which stands still while nobody is connected. */
  #clock = 0;
  #lastUpdate = performance.now();
  #isVisited = true;
  #isTooSlow = false;

  /** A packet may tell its guest that a command is done, so it waits until that command has been saved. */
  #outbox: Outgoing[] = [];
  #savedCommands: number;
  #hasChanged: boolean;
  #saving: Promise<void> | undefined;
  #lastSave = performance.now();
  #noSaveBefore = 0;

  /** Wakes the room from `saved`, or without that makes a new one. */
  constructor(
    readonly code: string,
    settings: Settings,
    store: Store,
    saved?: Uint8Array,
  ) {
    [this.#settings, this.#store] = [settings, store];
    this.host = this.#openHost(saved);
    this.#seats = new Seats(this.host, settings.limits);
    this.#tickTime = 1000 / this.host.room.world.tickRate;
    [this.#savedCommands, this.#hasChanged] = [this.host.commandCount, !saved];
  }

  get connectionCount(): number {
    return this.#seats.connections.length;
  }

  join(connection: Connection, player: string, wantsToWatch: boolean): void {
    const role = this.#seats.take(player, connection, wantsToWatch);
    if (!role) return connection.close(FINAL.full, 'the room is full');
    if (!this.#isVisited) this.#lastUpdate = performance.now();
    [this.#isVisited, this.canSleep, this.due] = [true, false, 0];
    connection.onPacket = (packet) => {
      try {
        this.host.receive(player, packet);
      } catch (error) {
        this.#report(error);
      }
    };
    connection.send(JSON.stringify({ code: this.code, spectator: role.isSpectator } satisfies Welcome));
  }

  update(now: number): void {
    if (this.#isVisited) this.#play(now);
    else this.due = now + this.#tickTime;
    const isOwed = this.#outbox.length > 0 || !this.#isVisited || now - this.#lastSave >= this.#settings.saveInterval;
    if (isOwed && this.#hasChanged && !this.#saving && now >= this.#noSaveBefore) this.#saveInBackground();
    this.canSleep = !this.#isVisited && !this.#hasChanged && !this.#saving;
  }

  /** Saves all that has happened so far. Nothing may update the room meanwhile. */
  async save(): Promise<void> {
    await this.#saving;
    if (this.#hasChanged) await this.#write(this.host.save());
  }

  /** Closes every connection, and frees the match without saving it. */
  free(code: number = RETRY.restarting, reason = 'the server has stopped'): void {
    for (const connection of this.#seats.connections) connection.close(code, reason);
    this.#outbox = [];
    for (const part of [this.host, this.host.room]) {
      try {
        part.free();
      } catch {
        // A match that was stopped in the middle of a tick refuses every call. Its world is freed all the same.
      }
    }
  }

  #openHost(saved: Uint8Array | undefined): Host {
    const { definition, host, limits, onEvent } = this.#settings;
    const options = {
      ...host,
      grace: limits.grace,
      send: (player: string, packet: Uint8Array) => void this.#outbox.push({ player, packet, commands: Infinity }),
      onError: (error: unknown) => this.#report(error),
      onEvent: (event: HostEvent) => {
        this.#seats.hear(event, this.#clock);
        onEvent?.(event, this.code);
      },
    };
    const isRoom = saved && String.fromCharCode(...saved.subarray(0, ROOM_MAGIC.length)) === ROOM_MAGIC;
    if (saved && !isRoom) return Host.restore(definition, saved, options);
    const [seed] = crypto.getRandomValues(new BigUint64Array(1));
    return new Host({ ...options, room: saved ? Room.wake(definition, saved) : new Room({ ...definition, seed }) });
  }

  #play(now: number): void {
    this.#clock += Math.min(now - this.#lastUpdate, this.#isTooSlow ? this.#tickTime : MAX_CATCH_UP);
    const [elapsed, held] = [Math.max(now - this.#lastUpdate, this.#tickTime), this.#outbox.length];
    this.#lastUpdate = now;
    this.host.update(this.#clock);
    this.#isVisited = this.#seats.expire(this.#clock);
    this.#hasChanged = true;

    const commands = this.host.commandCount;
    for (let at = held; at < this.#outbox.length; at++) this.#outbox[at].commands = commands;
    this.#sendSaved();

    // A room that cannot keep up runs slowly, and leaves at least half of the time to the others.
    const cost = performance.now() - now;
    this.#isTooSlow = cost > Math.min(elapsed, MAX_CATCH_UP) / 2;
    this.due = now + Math.max(Math.min(this.host.nextUpdate - this.#clock, this.#tickTime), this.#isTooSlow ? 2 * cost : 0);
  }

  #sendSaved(): void {
    const waiting = this.#outbox.findIndex(({ commands }) => commands > this.#savedCommands);
    const ready = this.#outbox.splice(0, waiting < 0 ? Infinity : waiting);
    for (const { player, packet } of ready) this.#seats.connectionOf(player)?.send(packet);
    if (this.#outbox.length > MAX_HELD_PACKETS) this.#outbox = this.#outbox.slice(-MAX_HELD_PACKETS / 2);
  }

  #saveInBackground(): void {
    const start = (this.#lastSave = performance.now());
    const failed = (cause: unknown) => {
      this.#noSaveBefore = performance.now() + SAVE_RETRY;
      this.#report(new Error(`the room could not be saved: ${(cause as Error)?.message}`, { cause }));
    };
    try {
      const bytes = this.host.save();
      this.#noSaveBefore = start + SAVE_SHARE * (performance.now() - start);
      this.#saving = this.#write(bytes).catch(failed).finally(() => (this.#saving = undefined));
    } catch (error) {
      failed(error);
      // The state itself cannot be saved, and with nobody here it will never change. The save before it stands.
      if (!this.#isVisited) this.#hasChanged = false;
    }
  }

  async #write(bytes: Uint8Array): Promise<void> {
    const commands = this.host.commandCount;
    this.#hasChanged = false;
    try {
      await this.#store.write(this.code, bytes);
    } catch (error) {
      this.#hasChanged = true;
      throw error;
    }
    this.#savedCommands = Math.max(this.#savedCommands, commands);
    this.#sendSaved();
  }

  #report(error: unknown): void {
    if (this.#reports.allows(performance.now())) this.#settings.report(error, this.code);
  }
}
