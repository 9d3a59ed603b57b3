// The rooms of one process: finding, waking, running and stopping them. Every kind of server is a thin layer on this.

import { type Host, init, ReadError } from 'isostep';
import { Connection, RateLimit, type Socket } from './connection.js';
import { FINAL, type Hello, RETRY } from './handshake.js';
import type { Settings } from './options.js';
import { ServedRoom } from './room.js';
import { playerName } from './seats.js';
import type { Store } from './store.js';

/** All in milliseconds. Rooms that are due within this of each other are run together. */
const SHORTEST_WAIT = 2;
/** How long rooms are run before the sockets get a turn. */
const SLICE = 20;
const SWEEP_INTERVAL = 250;
/** How long a room that has failed stays closed. It may well fail again, and a stall holds up the others. */
const COOL_OFF = 60_000;

/** Runs a function, and throws if that takes longer than `limit` milliseconds. */
export type Watchdog = (limit: number, run: () => void) => void;

export interface Counts {
  connections: number;
  /** That are awake. */
  rooms: number;
  /** The connections that are in a room. */
  guests: number;
  /** How often a room has stalled, or could not go on, since the server started. */
  failures: number;
}

/** Why a connection is turned away. */
class Refusal extends Error {
  constructor(
    readonly code: number,
    reason: string,
  ) {
    super(reason);
  }
}

export class Rooms {
  readonly #settings: Settings;
  readonly #store: Store;
  readonly #watchdog: Watchdog;
  readonly #connections = new Set<Connection>();
  readonly #awake = new Map<string, ServedRoom>();
  readonly #opening = new Map<string, Promise<void>>();
  /** Until when each room that has failed stays closed. */
  readonly #failed = new Map<string, number>();
  readonly #newRooms: RateLimit;
  #failures = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #timerDue = Infinity;
  #lastSweep = 0;
  #closing: Promise<void> | undefined;

  constructor(settings: Settings, store: Store, watchdog: Watchdog = (_, run) => run()) {
    [this.#settings, this.#store, this.#watchdog] = [settings, store, watchdog];
    this.#newRooms = new RateLimit(settings.limits.newRoomsPerMinute / 60_000, settings.limits.newRoomsPerMinute);
  }

  get counts(): Counts {
    const guests = [...this.#awake.values()].reduce((sum, room) => sum + room.connectionCount, 0);
    const connections = [...this.#connections].filter(({ isOpen }) => isOpen).length;
    return { connections, rooms: this.#awake.size, guests, failures: this.#failures };
  }

  hostOf(code: string): Host | undefined {
    return this.#awake.get(code)?.host;
  }

  /** Whether this process has the room, is fetching it, or keeps it closed. */
  has(code: string): boolean {
    return this.#awake.has(code) || this.#opening.has(code) || this.#failed.has(code);
  }

  /** Stops a room without saving it. */
  abandon(code: string): void {
    const room = this.#awake.get(code);
    if (room) this.#drop(room);
  }

  /** Takes a new socket for the room with this code, which `isNew` if the server has just made it up. */
  accept(socket: Socket, code: string | undefined, isNew: boolean): Connection {
    const { limits } = this.#settings;
    const connection = new Connection(socket, limits, (hello) => void this.#admit(connection, hello, code!, isNew));
    if (this.#connections.size >= limits.connections) this.#sweep(performance.now());
    if (this.#closing) connection.close(RETRY.restarting, 'the server has stopped');
    else if (code === undefined) connection.close(FINAL.noRoom, 'a code is up to 32 letters and digits');
    else if (this.#connections.size >= limits.connections) connection.close(RETRY.busy, 'the server is full');
    else this.#connections.add(connection);
    this.#schedule(performance.now() + SWEEP_INTERVAL);
    return connection;
  }

  /** Saves every room, and closes every connection. It rejects, after all that, if a room could not be saved. */
  close(): Promise<void> {
    return (this.#closing ??= this.#close());
  }

  async #close(): Promise<void> {
    clearTimeout(this.#timer);
    await Promise.allSettled(this.#opening.values());
    const rooms = [...this.#awake.values()];
    const saves = await Promise.allSettled(rooms.map((room) => room.save()));
    for (const room of rooms) room.free();
    this.#awake.clear();
    for (const connection of this.#connections) connection.close(RETRY.restarting, 'the server has stopped');
    const errors = saves.flatMap((save) => (save.status === 'rejected' ? [save.reason as unknown] : []));
    const unsaved = rooms.filter((_, at) => saves[at].status === 'rejected').map(({ code }) => code);
    if (errors.length > 0) throw new AggregateError(errors, `these rooms could not be saved: ${unsaved.join(', ')}`);
  }

  async #admit(connection: Connection, { token, spectator = false }: Hello, code: string, isNew: boolean): Promise<void> {
    try {
      const player = await playerName(code, token);
      if (isNew && this.has(code)) throw new Refusal(RETRY.busy, 'the new code is taken');
      if (!this.#awake.has(code) && !this.#closing) await this.#open(code, isNew);
      const room = this.#closing ? undefined : this.#awake.get(code);
      if (!room) throw new Refusal(RETRY.restarting, 'the server has stopped');
      if (connection.isOpen) room.join(connection, player, spectator);
    } catch (error) {
      if (error instanceof Refusal) return connection.close(error.code, error.message);
      this.#settings.report(error, code);
      connection.close(RETRY.busy, "the room could not be opened: see the server's log");
    } finally {
      this.#schedule(0);
    }
  }

  /** Wakes or makes a room, once however many ask. */
  #open(code: string, isNew: boolean): Promise<void> {
    let opening = this.#opening.get(code);
    if (opening) return opening;
    if (this.#failed.has(code)) throw new Refusal(RETRY.busy, 'the room has failed, and will open again shortly');
    if (this.#awake.size + this.#opening.size >= this.#settings.limits.rooms) throw new Refusal(RETRY.busy, 'the server is full');
    opening = this.#load(code, isNew)
      .then((room) => void this.#awake.set(code, room))
      .finally(() => this.#opening.delete(code));
    this.#opening.set(code, opening);
    return opening;
  }

  async #load(code: string, isNew: boolean): Promise<ServedRoom> {
    await init();
    const saved = await this.#store.read(code);
    if (saved && isNew) throw new Refusal(RETRY.busy, 'the new code is taken');
    if (saved) return this.#wake(code, saved);
    if (!isNew && !this.#settings.publicRooms.includes(code)) throw new Refusal(FINAL.noRoom, 'no room has this code');
    if (this.#store.isFull) throw new Error('there is no space for a new room: remove old saves, and start the server again');
    if (!this.#newRooms.allows(performance.now())) throw new Refusal(RETRY.busy, 'too many rooms are being made');
    const room = this.#make(code);
    try {
      // Nobody hears of a code that a crash could lose.
      await room.save();
      return room;
    } catch (error) {
      room.free();
      throw error;
    }
  }

  async #wake(code: string, saved: Uint8Array): Promise<ServedRoom> {
    try {
      return this.#make(code, saved);
    } catch (cause) {
      if (!(cause instanceof ReadError)) throw cause;
      // A save of a newer server, or of another definition, is whole. It stays for the server that can open it.
      const isDamaged = cause.code === 'damaged' || cause.code === 'impossible';
      if (isDamaged) await this.#store.setAside(code);
      const outcome = isDamaged ? 'is damaged, and has been set aside' : 'does not fit this server';
      this.#settings.report(new Error(`the room's save ${outcome}: ${cause.message}`, { cause }), code);
      throw new Refusal(FINAL.badSave, `the room's save ${outcome}`);
    }
  }

  #make(code: string, saved?: Uint8Array): ServedRoom {
    let room: ServedRoom | undefined;
    try {
      this.#watchdog(this.#settings.limits.stall, () => (room = new ServedRoom(code, this.#settings, this.#store, saved)));
      return room!;
    } catch (error) {
      room?.free();
      throw error;
    }
  }

  #schedule(due: number): void {
    if (this.#closing || due >= this.#timerDue) return;
    clearTimeout(this.#timer);
    this.#timerDue = due;
    this.#timer = setTimeout(() => this.#run(), Math.max(SHORTEST_WAIT, due - performance.now()));
  }

  #run(): void {
    const start = performance.now();
    this.#timerDue = Infinity;
    if (start - this.#lastSweep >= SWEEP_INTERVAL) this.#sweep(start);
    this.#update([...this.#awake.values()].filter(({ due }) => due <= start).sort((a, b) => a.due - b.due), start);
    let due = this.#connections.size + this.#failed.size > 0 ? start + SWEEP_INTERVAL : Infinity;
    for (const room of this.#awake.values()) {
      if (room.canSleep) this.#drop(room);
      else due = Math.min(due, room.due);
    }
    this.#schedule(due);
  }

  /** One watchdog serves a whole slice, since starting one costs more than a small room's tick. */
  #update(rooms: ServedRoom[], start: number): void {
    let [current] = rooms;
    if (!current) return;
    try {
      this.#watchdog(this.#settings.limits.stall + SLICE, () => {
        for (const room of rooms) {
          const now = performance.now();
          if (room !== current && now - start > SLICE) break;
          (current = room).update(now);
        }
      });
    } catch (cause) {
      this.#failures++;
      this.#failed.set(current.code, performance.now() + COOL_OFF);
      this.#drop(current, RETRY.busy, 'the room has failed, and will open again shortly');
      const message = `the room has been stopped, and will go on from its last save: ${(cause as Error)?.message}`;
      this.#settings.report(new Error(message, { cause }), current.code);
    }
  }

  #drop(room: ServedRoom, code?: number, reason?: string): void {
    this.#awake.delete(room.code);
    room.free(code, reason);
  }

  #sweep(now: number): void {
    this.#lastSweep = now;
    for (const connection of this.#connections) {
      connection.closeIfSilent(now);
      if (!connection.isOpen) this.#connections.delete(connection);
    }
    for (const [code, until] of this.#failed) if (now >= until) this.#failed.delete(code);
  }
}
