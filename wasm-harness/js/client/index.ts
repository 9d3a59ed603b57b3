// `isostep/client`: a `Guest` in a room of `isostep/server`, `isostep/cloudflare` or `isostep/colyseus`.

import { Guest, type GuestOptions, init, type WorldEvent } from 'isostep';
import { callable, flag, milliseconds, record, refuse } from '../internal/check.js';
import { readCode, TOKEN } from '../server/handshake.js';
import { ConnectError, Link } from './link.js';
import { keepToken, tokenFor } from './tokens.js';
import { type Transport, viaWebSocket, type WebSocketClass } from './transport.js';

export { ConnectError, type ConnectErrorCode } from './link.js';
export { type Channel, type ChannelEvents, type ColyseusClient, type Transport, viaColyseus } from './transport.js';

/** A pretend network, in each direction. */
export interface Conditions {
  /** In milliseconds. */
  delay?: number;
  /** Up to this many milliseconds more. */
  jitter?: number;
  /** The share of packets that is lost, from 0 to 1. */
  loss?: number;
}

export interface ConnectOptions<
  Kinds = Record<string, object>,
  Input = unknown,
  State = Record<string, unknown>,
  Event = WorldEvent,
  Command = unknown,
> extends Omit<GuestOptions<Kinds, Input, State, Event, Command>, 'send'> {
  /** The server's address, with `http`, `https`, `ws` or `wss`. By default it is the page's own server. */
  url?: string | URL;
  /** The room to join. Without it a new one is made. */
  code?: string | null;
  /** An earlier connection's `token`, to be that player again. A page needs none: it keeps its own through a reload. */
  token?: string;
  /** Asks only to watch. */
  spectator?: boolean;
  /** For runtimes that have none, such as Node 20. */
  WebSocket?: WebSocketClass;
  /** In place of `url`, such as `viaColyseus(client, name)`. */
  transport?: Transport;
  /** How long to try for at first. Default 10,000 ms. Once it has been in the room it never gives up. */
  timeout?: number;
  /** Makes the network worse, to test with. It is read for every packet. */
  simulate?: Conditions;
  /** Hears that the server has ended the connection for good. The guest is closed then. Default: `console.error`. */
  onClose?: (error: ConnectError) => void;
}

export interface Connection<GuestType = Guest> {
  /** Call its `update` on every frame. That also keeps the connection up. */
  readonly guest: GuestType;
  /** What friends need to join. */
  readonly code: string;
  /** This player's secret. Whoever has it can take their seat. */
  readonly token: string;
  /** Whether it only watches, because it asked to or because all seats were taken. */
  readonly spectator: boolean;
  /** Why it is not connected at the moment, or `undefined` if it is. */
  readonly trouble: string | undefined;
  /** Disconnects, and leaves the seat to be held for a while. To give the seat up, call `guest.leave()`. */
  close: () => void;
}

/** How often the first connection is tried for, in milliseconds. */
const POLL_INTERVAL = 50;

/** Joins a room. It resolves once the guest has a seat, and rejects with a `ConnectError` if it gets none. */
export async function connect<Kinds, Input, State, Event extends { tick: number } = WorldEvent, Command = unknown>(
  options: ConnectOptions<Kinds, Input, State, Event, Command>,
): Promise<Connection<Guest<Kinds, Input, State, Event, Command>>> {
  record(options, 'the options of connect');
  const { url, WebSocket, transport = defaultTransport(url, WebSocket), code: asked, token: given, ...others } = options;
  const { spectator = false, timeout = 10_000, simulate, onClose = console.error, ...guestOptions } = others;
  const code = asked === undefined || asked === null ? undefined : readCode(asked);
  if (code === undefined && asked !== undefined && asked !== null) throw new ConnectError('noRoom', 'a code is up to 32 letters and digits');
  const token = given ?? tokenFor(code);
  if (typeof token !== 'string' || !TOKEN.test(token)) throw new TypeError('token must be 22 to 128 letters, digits, - and _');
  if (simulate !== undefined) record(simulate, 'simulate');
  milliseconds(timeout, 'timeout');
  callable(onClose, 'onClose');
  await init();

  let release: ((isForgotten: boolean) => void) | undefined;
  let settle!: (error?: unknown) => void;
  const settled = new Promise<unknown>((resolve) => (settle = resolve));
  const guest = new Guest<Kinds, Input, State, Event, Command>({
    ...guestOptions,
    send: (packet) => carry(simulate, () => link.send(packet)),
  });
  const link: Link = new Link(transport, code, { token, spectator: flag(spectator, 'spectator') }, {
    packet: (packet) => carry(simulate, () => link.isClosed || guest.receive(packet)),
    welcomed() {
      release ??= keepToken(link.welcome!.code, token);
      settle();
    },
    refused(error) {
      if (!release) return settle(error);
      // A copy of this tab has its storage too. The copy keeps the player, and this tab is another after a reload.
      release(error.code === 'replaced');
      if (guest.closeReason === 'left') return;
      if (guest.status !== 'closed') guest.leave();
      onClose(error);
    },
  });

  const deadline = performance.now() + timeout;
  function poll(): void {
    try {
      if (performance.now() < deadline) link.poll();
      else settle(new ConnectError('unreachable', `no seat after ${timeout} ms (${link.trouble}). Is the server running, and does it allow this page's origin?`));
    } catch (error) {
      settle(error);
    }
  }
  const timer = setInterval(poll, POLL_INTERVAL);
  poll();
  const error = await settled;
  clearInterval(timer);
  if (error) {
    link.close('it has given up');
    guest.free();
    throw error;
  }
  return {
    guest,
    code: link.welcome!.code,
    token,
    get spectator() {
      return link.welcome!.spectator;
    },
    get trouble() {
      return link.trouble;
    },
    close() {
      if (!link.isClosed) release!(false);
      link.close('it has been closed');
    },
  };
}

function defaultTransport(url: string | URL | undefined, Class: WebSocketClass | undefined = globalThis.WebSocket): Transport {
  if (typeof Class !== 'function') throw new TypeError("this runtime has no WebSocket: pass one as `WebSocket`, such as that of the package 'ws'");
  const page = globalThis.location?.origin;
  if (url === undefined && !page) refuse('url', "the server's address", url);
  return viaWebSocket(new URL(url ?? '/', page), Class);
}

function carry(conditions: Conditions | undefined, deliver: () => void): void {
  const { delay = 0, jitter = 0, loss = 0 } = conditions ?? {};
  if (loss > 0 && Math.random() < loss) return;
  if (delay + jitter > 0) setTimeout(deliver, delay + Math.random() * jitter);
  else deliver();
}
