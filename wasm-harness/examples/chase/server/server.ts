// Joins sockets and a clock to the room. The room sleeps, as bytes, whenever nobody is in it.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { FixedStep } from 'isostep';
import { type WebSocket, WebSocketServer } from 'ws';
import { TICK_RATE } from '../game.js';
import { MAX_REPORT_BYTES } from '../protocol.js';
import { servePage } from './files.js';
import { dismiss, guard } from './guard.js';
import { Host } from './host.js';

const MAX_CONNECTIONS = 256;
const [POLICY_VIOLATION, SERVICE_RESTART, TRY_AGAIN_LATER] = [1008, 1012, 1013];

export interface Options {
  host: string;
  port: number;
  /** The room as it last fell asleep. */
  asleep?: Uint8Array;
  onSleep: (bytes: Uint8Array) => void;
  log: (line: string) => void;
}

export class ChaseServer {
  readonly #options: Options;
  readonly #http = createServer({ headersTimeout: 5000, requestTimeout: 5000 }, servePage());
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_REPORT_BYTES });
  #asleep?: Uint8Array;
  #awake?: { host: Host; timer: NodeJS.Timeout };

  constructor(options: Options) {
    [this.#options, this.#asleep] = [options, options.asleep];
    this.#http.maxConnections = MAX_CONNECTIONS;
    this.#http.on('upgrade', (request: IncomingMessage, stream, head: Buffer) => {
      this.#sockets.handleUpgrade(request, stream, head, (socket) => this.#admit(socket, request));
    });
  }

  /** Starts listening, and returns the port. */
  async listen(): Promise<number> {
    await once(this.#http.listen(this.#options.port, this.#options.host), 'listening');
    return (this.#http.address() as AddressInfo).port;
  }

  /** Puts the room to sleep with its players in it. They carry on when a server wakes it. */
  stop(): void {
    this.#sleep();
    this.#sockets.close();
    for (const socket of this.#sockets.clients) dismiss(socket, SERVICE_RESTART, 'the room is asleep');
    this.#http.close();
    this.#http.closeAllConnections();
  }

  #admit(socket: WebSocket, { url = '', headers }: IncomingMessage): void {
    // ws closes the socket itself after an oversized or malformed frame.
    socket.on('error', () => undefined);
    const [, token, have] = /^\/play\?token=([0-9a-f]{32})(?:&have=(\d{1,15}))?$/.exec(url) ?? [];
    const ownPage = [undefined, `http://${headers.host}`, `https://${headers.host}`].includes(headers.origin);
    if (!token || !ownPage) return dismiss(socket, POLICY_VIOLATION, 'not from the game page');

    // Everyone sees ids, and only its owner knows the token that gives one.
    const id = `p${createHash('sha256').update(token).digest('hex').slice(0, 12)}`;
    const host = this.#wake();
    const send = guard(socket, (report) => host.hear(id, report));
    if (!host.join(id, have ? Number(have) : null, send)) return dismiss(socket, TRY_AGAIN_LATER, 'the room is full');
    socket.on('close', () => host.leave(id));
  }

  #wake(): Host {
    if (this.#awake) return this.#awake.host;
    const host = new Host(this.#asleep);
    const clock = new FixedStep({ tickRate: TICK_RATE });
    let then = performance.now();
    const timer = setInterval(() => {
      const now = performance.now();
      const steps = clock.advance(now - then);
      then = now;
      for (let step = 0; step < steps; step++) host.step();
      if (steps > 0 && host.guestCount === 0) this.#sleep();
    }, 4);
    this.#awake = { host, timer };
    this.#announce('awake', host);
    return host;
  }

  #sleep(): void {
    if (!this.#awake) return;
    const { host, timer } = this.#awake;
    clearInterval(timer);
    this.#announce('asleep', host);
    [this.#asleep, this.#awake] = [host.sleep(), undefined];
    this.#options.onSleep(this.#asleep);
  }

  #announce(state: string, { room: { world } }: Host): void {
    this.#options.log(`room ${state} at tick ${world.tick}, hash ${world.hash()}`);
  }
}
