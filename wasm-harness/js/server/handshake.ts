// What a client and a server say to each other around the match's own packets.
//
// A client opens a WebSocket at `?code=CODE`, or with no code for a new room, and sends a `Hello` as JSON. The server
// answers with a `Welcome`, or closes the socket with one of these codes and a reason. All else is binary packets.

export interface Hello {
  /** The secret that makes a client the same player again. It is not in the address, which proxies log. */
  token: string;
  spectator?: boolean;
}

export interface Welcome {
  code: string;
  spectator: boolean;
}

/** A client tries again after these. */
export const RETRY = { restarting: 4100, busy: 4101, idle: 4102, limit: 4103 } as const;

/**
 * A client stops after these.
 *
 * - `noRoom`: no room has that code.
 * - `full`: the room has no free seat.
 * - `badSave`: the room's save cannot be opened.
 * - `replaced`: another connection has brought this player's token.
 * - `ended`: the match has closed this guest. `guest.closeReason` says why.
 * - `badMessage`: the client sent what no client of isostep sends.
 */
export const FINAL = { noRoom: 4200, full: 4201, badSave: 4202, replaced: 4203, ended: 4204, badMessage: 4205 } as const;

/** Colyseus gives each message a type. */
export const MESSAGE_TYPES = { text: 't', packet: 'p' };

export const colyseusId = (name: string, code: string): string => `${name}-${code}`;

export const TOKEN = /^[\w-]{22,128}$/;
/** Longer than any packet or `Hello`. */
export const MAX_MESSAGE_BYTES = 2048;

/** No letters or digits that look alike. Eight of them are 40 bits. */
const CODE_ALPHABET = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';

export function newCode(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => CODE_ALPHABET[byte % 32]).join('');
}

/** A code as a person may type it, in its one true form, or `undefined` if it cannot be one. */
export function readCode(text: unknown): string | undefined {
  return typeof text === 'string' && /^[a-z\d]{1,32}$/i.test(text.trim()) ? text.trim().toUpperCase() : undefined;
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
