import type { Host, HostEvent } from 'isostep';
import type { Connection } from './connection.js';
import { FINAL, hex, RETRY } from './handshake.js';
import type { Limits } from './options.js';

/** How long a guest that the match has closed stays connected, to be told why. In milliseconds. */
const FAREWELL_TIME = 1000;

interface Seat {
  isSpectator: boolean;
  connection?: Connection;
  /** When it is given up, on the room's clock. */
  until?: number;
}

/**
 * The name that everyone sees of the player who has this token. Only the token gives it, so a server needs no list
 * of tokens, and a save holds none.
 */
export async function playerName(code: string, token: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(`${code} ${token}`));
  return `p${hex(new Uint8Array(digest, 0, 10))}`;
}

/** Who is in a room, and on which connection. Times are on the room's clock. */
export class Seats {
  readonly #host: Host;
  readonly #limits: Limits;
  readonly #seats: Map<string, Seat>;

  constructor(host: Host, limits: Limits) {
    [this.#host, this.#limits] = [host, limits];
    this.#seats = new Map(host.players.map((player) => [player, { isSpectator: false }]));
  }

  get connections(): Connection[] {
    return [...this.#seats.values()].flatMap(({ connection }) => (connection?.isOpen ? [connection] : []));
  }

  connectionOf(player: string): Connection | undefined {
    return this.#seats.get(player)?.connection;
  }

  /** Gives a connection its player's seat, or a free one. Returns its role, or `undefined` if the room is full. */
  take(player: string, connection: Connection, wantsToWatch: boolean): { isSpectator: boolean } | undefined {
    const former = this.#seats.get(player);
    const others = [...this.#seats.values()].filter((seat) => seat !== former);
    const spectators = others.filter(({ isSpectator }) => isSpectator).length;
    const isPlayer = former?.isSpectator === false || (!wantsToWatch && others.length - spectators < this.#limits.players);
    if (!isPlayer && spectators >= this.#limits.spectators) return undefined;
    this.#host.join(player, { spectator: !isPlayer });
    former?.connection?.close(FINAL.replaced, 'this player has connected from somewhere else');
    this.#seats.set(player, { isSpectator: !isPlayer, connection });
    return { isSpectator: !isPlayer };
  }

  hear(event: HostEvent, now: number): void {
    const seat = this.#seats.get(event.player);
    if (!seat || event.type !== 'closed') return;
    seat.until = now + (event.reason === 'left' ? 0 : FAREWELL_TIME);
    // It has slept through its grace, and may come back for a new seat.
    if (event.reason === 'timeout') seat.connection?.close(RETRY.idle, 'silent for too long');
  }

  /** Gives up the seats whose time is over, and says whether anyone is connected. */
  expire(now: number): boolean {
    let isVisited = false;
    for (const [player, seat] of this.#seats) {
      if (!seat.connection?.isOpen) seat.until ??= now + (seat.isSpectator ? 0 : this.#limits.grace);
      if (now >= (seat.until ?? Infinity)) {
        seat.connection?.close(FINAL.ended, 'the match has closed this guest');
        this.#seats.delete(player);
        this.#host.leave(player);
      }
      isVisited ||= seat.connection?.isOpen === true;
    }
    return isVisited;
  }
}
