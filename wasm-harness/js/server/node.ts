// `isostep/server`: many rooms in one Node process, on `ws`.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Host, init, Room } from 'isostep';
import { type WebSocket, WebSocketServer } from 'ws';
import { callable, flag, integer, refuse, text } from '../internal/check.js';
import { folderStore } from './folder.js';
import { MAX_MESSAGE_BYTES, newCode, readCode } from './handshake.js';
import { isAllowedOrigin, type RoomsOptions, type Settings, settingsOf } from './options.js';
import { type Counts, Rooms } from './rooms.js';
import { MemoryStore, type Store } from './store.js';
import { watchdog } from './watchdog.js';

export type { Limits, RoomsOptions } from './options.js';
export type { Counts } from './rooms.js';
export type { Store } from './store.js';

export interface ServeOptions<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>, Command = unknown>
  extends RoomsOptions<Kinds, Input, State, Command> {
  /** Default 8080. With 0 the system chooses. */
  port?: number;
  /** The address to listen on. Default `127.0.0.1`, which only this machine can reach. */
  host?: string;
  /** A folder to keep the rooms in, or a store of your own. Without it they last only as long as the process. */
  saves?: string | Store;
  /** Answers every HTTP request but `/health`, such as those for the game's page. */
  onRequest?: RequestListener;
  /** Whether SIGINT, SIGTERM and SIGHUP close the server, and then end the process. Default true. */
  signals?: boolean;
}

export interface Server<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>, Command = unknown> {
  readonly port: number;
  /** Such as `http://127.0.0.1:8080/`. */
  readonly url: string;
  /** What `/health` answers. */
  readonly counts: Counts;
  /** The match of a room that is awake, to read or to `tell`. Do not keep it: a room that sleeps frees it. */
  hostOf: (code: string) => Host<Kinds, Input, State, Command> | undefined;
  /** Saves every room, and stops. It rejects, after stopping, if a room could not be saved. */
  close: () => Promise<void>;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** How long a client has to send its request, and to answer the closing of its socket. In milliseconds. */
const [REQUEST_TIME, CLOSE_TIME] = [10_000, 500];
/** Sockets for pages and health checks, beyond those of the guests. */
const SPARE_SOCKETS = 1000;

/** Serves a game's rooms to `connect` of `isostep/client`. */
export async function serve<Kinds, Input, State, Command>(
  options: ServeOptions<Kinds, Input, State, Command>,
): Promise<Server<Kinds, Input, State, Command>> {
  const settings = settingsOf(options, 'serve', ['port', 'host', 'saves', 'onRequest', 'signals']);
  const { port = 8080, host = '127.0.0.1', saves, onRequest, signals = true } = options;
  integer(port, 'port', 0, 65_535);
  flag(signals, 'signals');
  if (text(host, 'host') === '') refuse('host', 'an address', host);
  if (onRequest !== undefined) callable(onRequest, 'onRequest');
  await init();
  tryOut(settings);
  const rooms = new Rooms(settings, await storeOf(saves), watchdog);

  const http = createServer({ headersTimeout: REQUEST_TIME, requestTimeout: REQUEST_TIME }, (request, response) => {
    if (request.url?.split('?')[0] === '/health') {
      response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' }).end(JSON.stringify(rooms.counts));
    } else if (onRequest) onRequest(request, response);
    else response.writeHead(404).end();
  });
  http.maxConnections = settings.limits.connections + SPARE_SOCKETS;
  acceptSockets(http, settings, rooms);
  await once(http.listen(port, host), 'listening');

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= stop(http, rooms).finally(forgetSignals));
  const forgetSignals: () => void = signals ? closeOnSignals(close) : () => {};
  const address = http.address() as AddressInfo;
  return {
    port: address.port,
    url: `http://${host.includes(':') ? `[${host}]` : host}:${address.port}/`,
    get counts() {
      return rooms.counts;
    },
    hostOf: (code) => rooms.hostOf(readCode(code) ?? '') as never,
    close,
  };
}

/** A mistake in the definition or in a match's options shows now, and not when the first player comes. */
function tryOut({ definition, host }: Settings): void {
  const room = new Room({ ...definition, setup: undefined, seed: 1 });
  new Host({ ...host, room, send() {} }).free();
  room.free();
}

async function storeOf(saves: string | Store | undefined): Promise<Store> {
  if (saves === undefined) return new MemoryStore();
  if (typeof saves === 'string') return saves === '' ? refuse('saves', 'the path of a folder', saves) : folderStore(saves);
  for (const key of ['read', 'write', 'setAside'] as const) callable(saves?.[key], `saves.${key}`);
  return saves;
}

function acceptSockets(http: HttpServer, settings: Settings, rooms: Rooms): void {
  const verifyClient = ({ req: { headers } }: { req: IncomingMessage }, answer: (isAllowed: boolean, status: number) => void) =>
    answer(isAllowedOrigin(settings, headers.origin, headers.host), 403);
  const upgrader = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_MESSAGE_BYTES, verifyClient });
  http.on('upgrade', (request, stream, head) => upgrader.handleUpgrade(request, stream, head, (socket) => attach(socket, request, rooms)));
}

function attach(socket: WebSocket, { url = '' }: IncomingMessage, rooms: Rooms): void {
  const asked = new URLSearchParams(url.split('?')[1]).get('code');
  const connection = rooms.accept(
    {
      send: (message) => socket.send(message),
      queuedBytes: () => socket.bufferedAmount,
      close(code, reason) {
        socket.close(code, reason);
        setTimeout(() => socket.terminate(), CLOSE_TIME).unref();
      },
    },
    asked === null ? newCode() : readCode(asked),
    asked === null,
  );
  socket.on('message', (message: Buffer, isBinary) => connection.receive(isBinary ? message : String(message)));
  for (const event of ['ping', 'pong']) socket.on(event, () => connection.admits());
  // ws closes the socket itself after an oversized or malformed frame.
  for (const event of ['close', 'error']) socket.on(event, () => connection.closed());
}

async function stop(http: HttpServer, rooms: Rooms): Promise<void> {
  try {
    await rooms.close();
  } finally {
    // The port is held until every room is saved, so that a server that replaces this one cannot start too early.
    const closed = new Promise((resolve) => http.close(resolve));
    http.closeAllConnections();
    await closed;
  }
}

/** Returns the way to stop listening for them. */
function closeOnSignals(close: () => Promise<void>): () => void {
  async function onSignal(signal: NodeJS.Signals): Promise<void> {
    await close().catch((error: unknown) => {
      console.error(error);
      process.exitCode = 1;
    });
    // Any other listener, such as a second server's, has work of its own to finish.
    if (process.listenerCount(signal) === 0) process.exit();
  }
  for (const signal of SIGNALS) process.on(signal, onSignal);
  return () => SIGNALS.forEach((signal) => process.off(signal, onSignal));
}
