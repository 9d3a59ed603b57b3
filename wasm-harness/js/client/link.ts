import { FINAL, type Hello, type Welcome } from '../server/handshake.js';
import type { Channel, Transport } from './transport.js';

/** The first and the longest wait before another attempt, and the silence that ends one. In milliseconds. */
const [FIRST_WAIT, LONGEST_WAIT, GIVE_UP] = [100, 2000, 8000];

/** `unreachable`, or the server's reason. */
export type ConnectErrorCode = keyof typeof FINAL | 'unreachable';

/** Why a client has no seat, and has stopped trying. */
export class ConnectError extends Error {
  override readonly name: string = 'ConnectError';
  readonly code: ConnectErrorCode;

  constructor(code: ConnectErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** @internal */
export interface LinkEvents {
  packet(packet: Uint8Array): void;
  refused(error: ConnectError): void;
  welcomed(): void;
}

/** @internal A channel to one room, which is opened again whenever it is needed and has ended. It has no timers. */
export class Link {
  welcome: Welcome | undefined;
  /** Why it is not connected now. */
  trouble: string | undefined = 'connecting';
  isClosed = false;
  readonly #transport: Transport;
  readonly #hello: Hello;
  readonly #events: LinkEvents;
  readonly #code: string | undefined;
  #channel: Channel | undefined;
  /** When to try again, or to give up on the present channel. */
  #deadline = 0;
  #wait = FIRST_WAIT;

  constructor(transport: Transport, code: string | undefined, hello: Hello, events: LinkEvents) {
    [this.#transport, this.#code, this.#hello, this.#events] = [transport, code, hello, events];
  }

  /** Opens a channel if one is due. */
  poll(): void {
    if (this.isClosed || performance.now() < this.#deadline) return;
    if (this.#channel) this.#drop('the server is not answering');
    else this.#open();
  }

  /** A packet is lost while there is no connection. The match sends again what matters. */
  send(packet: Uint8Array): void {
    this.poll();
    if (this.trouble === undefined) this.#channel!.send(packet);
  }

  close(why: string): void {
    this.isClosed = true;
    this.#drop(why);
  }

  #open(): void {
    this.#deadline = performance.now() + GIVE_UP;
    const channel = this.#transport(this.welcome?.code ?? this.#code, {
      open: () => channel === this.#channel && channel.send(JSON.stringify(this.#hello)),
      message: (message) => channel === this.#channel && this.#hear(message),
      close: (code, reason) => channel === this.#channel && this.#ended(code, reason),
    });
    this.#channel = channel;
  }

  #hear(message: Uint8Array | string): void {
    this.#deadline = performance.now() + GIVE_UP;
    if (typeof message !== 'string') return this.#events.packet(message);
    const welcome = readWelcome(message);
    if (!welcome) return this.#drop('this is no server of isostep');
    [this.welcome, this.trouble, this.#wait] = [welcome, undefined, FIRST_WAIT];
    this.#events.welcomed();
  }

  #ended(code: number, reason: string): void {
    const final = (Object.keys(FINAL) as (keyof typeof FINAL)[]).find((name) => FINAL[name] === code);
    if (!final) return this.#drop(reason || 'the server is away');
    this.close(reason);
    this.#events.refused(new ConnectError(final, reason));
  }

  #drop(why: string): void {
    const channel = this.#channel;
    [this.#channel, this.trouble] = [undefined, why];
    channel?.close();
    // The clients of a server that restarts must not all come back at once.
    this.#deadline = performance.now() + this.#wait * (0.5 + Math.random() / 2);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }
}

function readWelcome(text: string): Welcome | undefined {
  try {
    const welcome = JSON.parse(text) as Welcome;
    return typeof welcome.code === 'string' ? welcome : undefined;
  } catch {
    return undefined;
  }
}
