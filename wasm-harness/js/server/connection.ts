import { FINAL, type Hello, MAX_MESSAGE_BYTES, RETRY, TOKEN } from './handshake.js';
import type { Limits } from './options.js';

/** How long a new connection has to say hello, in milliseconds. */
const HELLO_TIME = 5000;

/** What each kind of server makes of its own sockets. */
export interface Socket {
  send(message: Uint8Array | string): void;
  close(code: number, reason: string): void;
  /** What has been sent, and not yet taken by the network. */
  queuedBytes(): number;
}

/** Allows `rate` events a millisecond, and `burst` at once. */
export class RateLimit {
  #left: number;
  #then = performance.now();

  constructor(
    readonly rate: number,
    readonly burst: number,
  ) {
    this.#left = burst;
  }

  allows(now: number): boolean {
    this.#left = Math.min(this.burst, this.#left + (now - this.#then) * this.rate);
    this.#then = now;
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }
}

/** One client's socket, held to the limits. One that breaks them is closed, and nobody else notices. */
export class Connection {
  isOpen = true;
  /** Set once it has a seat. */
  onPacket: ((packet: Uint8Array) => void) | undefined;
  readonly #socket: Socket;
  readonly #limits: Limits;
  readonly #messages: RateLimit;
  #onHello: ((hello: Hello) => void) | undefined;
  #lastHeard = performance.now();

  constructor(socket: Socket, limits: Limits, onHello: (hello: Hello) => void) {
    [this.#socket, this.#limits, this.#onHello] = [socket, limits, onHello];
    this.#messages = new RateLimit(limits.messagesPerSecond / 1000, 2 * limits.messagesPerSecond);
  }

  /** Counts a message, or a ping, and says whether to act on it. */
  admits(now = performance.now()): boolean {
    if (this.isOpen && !this.#messages.allows(now)) this.close(RETRY.limit, 'too many messages');
    return this.isOpen;
  }

  receive(message: Uint8Array | string): void {
    const now = performance.now();
    if (!this.admits(now)) return;
    this.#lastHeard = now;
    const isText = typeof message === 'string';
    if (message.length > MAX_MESSAGE_BYTES) return this.close(FINAL.badMessage, 'the message is too long');
    if (!isText && this.onPacket) return this.onPacket(message);
    const [hello, onHello] = [isText ? readHello(message) : undefined, this.#onHello];
    if (!hello || !onHello) return this.close(FINAL.badMessage, 'this is no client of isostep');
    this.#onHello = undefined;
    onHello(hello);
  }

  send(message: Uint8Array | string): void {
    if (!this.isOpen) return;
    if (this.#socket.queuedBytes() > this.#limits.queuedBytes) this.close(RETRY.limit, 'the client does not read');
    else this.#socket.send(message);
  }

  closeIfSilent(now: number): void {
    if (now - this.#lastHeard > (this.#onHello ? HELLO_TIME : this.#limits.silence)) this.close(RETRY.idle, 'silent for too long');
  }

  close(code: number, reason: string): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#socket.close(code, reason);
  }

  /** Hears that the other end has gone. */
  closed(): void {
    this.isOpen = false;
  }
}

function readHello(text: string): Hello | undefined {
  try {
    const { token, spectator } = JSON.parse(text) as Hello;
    return typeof token === 'string' && TOKEN.test(token) ? { token, spectator: spectator === true } : undefined;
  } catch {
    return undefined;
  }
}
