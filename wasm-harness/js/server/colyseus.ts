// `isostep/colyseus`: rooms spread over many processes. The code is in the id of a Colyseus room, so Colyseus finds the
// process that has it. Colyseus would let two processes make the same id, so each first takes a lease on it.

import { type Client, matchMaker, Room } from '@colyseus/core';
import type { Connection } from './connection.js';
import { colyseusId, MESSAGE_TYPES, newCode, readCode, RETRY } from './handshake.js';
import { isAllowedOrigin, type RoomsOptions, settingsOf } from './options.js';
import { type Counts, Rooms } from './rooms.js';
import type { Store } from './store.js';
import { watchdog } from './watchdog.js';

export interface ColyseusOptions<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>, Command = unknown>
  extends RoomsOptions<Kinds, Input, State, Command> {
  /** A store that every process reaches. By default it is Colyseus's `presence`, such as Redis. */
  saves?: Store;
}

/** How long a lease lasts, and how often it is renewed. The rooms of a process that dies wake elsewhere after that. */
const [LEASE_SECONDS, RENEWAL_SECONDS] = [10, 2];

/** By `hset`, since the Redis presence's `set` does not report a failure. */
function presenceStore(name: string): Store {
  const [{ presence }, key] = [matchMaker, `isostep:${name}:saves`];
  return {
    async read(code) {
      const text = await presence.hget(key, code);
      return typeof text === 'string' ? Buffer.from(text, 'base64') : undefined;
    },
    write: async (code, bytes) => void (await presence.hset(key, code, Buffer.from(bytes).toString('base64'))),
    async setAside(code) {
      await presence.hset(key, `${code}.damaged-${Date.now()}`, (await presence.hget(key, code))!);
      await presence.hdel(key, code);
    },
  };
}

/** One process's right to run a room and to write its save. */
class Lease {
  #until = 0;

  constructor(readonly key: string) {}

  get isHeld(): boolean {
    return performance.now() < this.#until;
  }

  async take(): Promise<boolean> {
    const [{ presence }, asked] = [matchMaker, performance.now()];
    // Each try would prolong the lease of a process that has died, so only a free one is tried for.
    if ((await presence.exists(this.key)) || (await presence.hincrbyex(this.key, 'takers', 1, LEASE_SECONDS)) !== 1) return false;
    this.#until = asked + 1000 * LEASE_SECONDS;
    return true;
  }

  async renew(): Promise<void> {
    const asked = performance.now();
    await matchMaker.presence.hincrbyex(this.key, 'takers', 1, LEASE_SECONDS);
    if (this.isHeld) this.#until = asked + 1000 * LEASE_SECONDS;
  }

  async release(): Promise<void> {
    if (!this.isHeld) return;
    this.#until = 0;
    await matchMaker.presence.del(this.key);
  }
}

/** A store that refuses to write for a process that has lost the room, as after a long stall. */
function leased(store: Store, leases: Map<string, Lease>): Store {
  return {
    read: (code) => store.read(code),
    write: (code, bytes) => (leases.get(code)?.isHeld ? store.write(code, bytes) : Promise.reject(new Error('its lease has run out'))),
    setAside: (code) => store.setAside(code),
  };
}

/** The class to give to `server.define`. Its `counts` are those of this process. */
export function colyseusRoom<Kinds, Input, State, Command>(
  options: ColyseusOptions<Kinds, Input, State, Command>,
): { new (): Room; readonly counts: Counts } {
  const settings = settingsOf(options, 'colyseusRoom', ['saves']);
  const leases = new Map<string, Lease>();
  let rooms: Rooms | undefined;

  return class IsostepRoom extends Room {
    readonly #connections = new Map<Client, Connection>();
    #code = '';
    #isNew = false;
    #lease: Lease | undefined;
    #timer: NodeJS.Timeout | undefined;

    static get counts(): Counts {
      return rooms?.counts ?? { connections: 0, rooms: 0, guests: 0, failures: 0 };
    }

    async onCreate({ code }: { code?: unknown }): Promise<void> {
      const known = code === undefined ? newCode() : readCode(code);
      if (!known) throw new Error('a code is up to 32 letters and digits');
      rooms ??= new Rooms(settings, leased(options.saves ?? presenceStore(this.roomName), leases), watchdog);
      [this.#code, this.#isNew, this.roomId] = [known, code === undefined, colyseusId(this.roomName, known)];
      const lease = new Lease(`isostep:${this.roomName}:lease:${known}`);
      if (leases.has(known) || !(await lease.take())) throw new Error('another process has this room');
      leases.set(known, (this.#lease = lease));
      this.#timer = setInterval(() => this.#check(lease), 1000 * RENEWAL_SECONDS);
      await this.setPrivate(true);
      const connectionOf = (client: Client) => this.#connections.get(client);
      this.onMessage(MESSAGE_TYPES.text, (client, text) => connectionOf(client)?.receive(typeof text === 'string' ? text : ''));
      this.onMessageBytes(MESSAGE_TYPES.packet, (client, packet) => connectionOf(client)?.receive(packet));
    }

    onAuth(_client: Client, _options: unknown, { headers }: { headers: Headers }): boolean {
      return isAllowedOrigin(settings, headers.get('origin'), headers.get('host'));
    }

    onJoin(client: Client): void {
      // Colyseus would end the room with its last client, and let another process have the code before it is saved.
      this.autoDispose = false;
      const socket = {
        send: (message: Uint8Array | string) =>
          typeof message === 'string' ? client.send(MESSAGE_TYPES.text, message) : client.sendBytes(MESSAGE_TYPES.packet, message),
        close: (code: number, reason: string) => client.leave(code, reason),
        queuedBytes: () => (client.ref as { bufferedAmount?: number }).bufferedAmount ?? 0,
      };
      this.#connections.set(client, rooms!.accept(socket, this.#code, this.#isNew));
      this.#isNew = false;
    }

    onLeave(client: Client): void {
      this.#connections.get(client)?.closed();
      this.#connections.delete(client);
    }

    onBeforeShutdown(): void {
      const saved = rooms!.close().catch((error: unknown) => settings.report(error, this.#code));
      void saved.then(() => this.disconnect(RETRY.restarting));
    }

    async onDispose(): Promise<void> {
      clearInterval(this.#timer);
      if (!this.#lease) return;
      leases.delete(this.#code);
      await this.#lease.release();
    }

    #check(lease: Lease): void {
      if (!lease.isHeld) rooms!.abandon(this.#code);
      const isUnused = !this.autoDispose && this.clients.length === 0 && !rooms!.has(this.#code);
      if (isUnused || !lease.isHeld) void this.disconnect(RETRY.restarting);
      else lease.renew().catch((error: unknown) => settings.report(error, this.#code));
    }
  };
}
