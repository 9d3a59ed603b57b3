// Joins sockets and a clock to a `Host`. The clock stands still while nobody is connected.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Host } from 'isostep';
import { type WebSocket, WebSocketServer } from 'ws';
import { type ChaseRoom, MAX_PLAYERS, VERSION } from '../game.js';
import { servePage } from './files.js';
import { dismiss, guard, POLICY_VIOLATION, send } from './guard.js';

const MAX_CONNECTIONS = 256;
const MAX_PACKET_BYTES = 1200;
const [SERVICE_RESTART, TRY_AGAIN_LATER, REPLACED] = [1012, 1013, 4000];

/** Serves the page and plays the room. Returns the port, and the way to stop. */
export async function serve(room: ChaseRoom, address: string, port: number): Promise<{ port: number; stop: () => void }> {
  const sockets = new Map<string, WebSocket>();
  const host = new Host({
    room,
    version: VERSION,
    send: (player, packet) => send(sockets.get(player), packet),
    checkInput: (keys) => Number.isInteger(keys) && keys >= 0 && keys < 16,
    onEvent(event) {
      // Without an input the game takes a player off the field, as when their tab is hidden.
      if (event.type === 'silent') host.setInput(event.player, null);
      const socket = sockets.get(event.player);
      const isBad = event.type === 'closed' && event.reason === 'badPacket';
      if (socket && isBad) dismiss(socket, POLICY_VIOLATION, 'not a valid packet');
    },
  });

  function admit(socket: WebSocket, { url = '', headers }: IncomingMessage): void {
    // ws closes the socket itself after an oversized or malformed frame.
    socket.on('error', () => undefined);
    const [, token] = /^\/play\?token=([0-9a-f]{32})$/.exec(url) ?? [];
    const ownPage = [undefined, `http://${headers.host}`, `https://${headers.host}`].includes(headers.origin);
    if (!token || !ownPage) return dismiss(socket, POLICY_VIOLATION, 'not from the game page');

    // Everyone sees a player's name, and only its owner knows the token that gives it.
    const player = `p${createHash('sha256').update(token).digest('hex').slice(0, 12)}`;
    const former = sockets.get(player);
    // Not cut off: a slow page that missed the code would come back with the same token.
    if (former) former.close(REPLACED, 'this player is in another tab now');
    else if (sockets.size >= MAX_PLAYERS) return dismiss(socket, TRY_AGAIN_LATER, 'the room is full');
    sockets.set(player, socket);
    host.join(player);
    guard(socket, (packet) => host.receive(player, packet));
    socket.on('close', () => sockets.get(player) === socket && sockets.delete(player) && host.leave(player));
  }

  const http = createServer({ headersTimeout: 5000, requestTimeout: 5000 }, servePage());
  const upgrader = new WebSocketServer({ noServer: true, maxPayload: MAX_PACKET_BYTES });
  http.maxConnections = MAX_CONNECTIONS;
  http.on('upgrade', (request: IncomingMessage, stream, head: Buffer) => upgrader.handleUpgrade(request, stream, head, admit));
  await once(http.listen(port, address), 'listening');

  let [played, then] = [0, performance.now()];
  const timer = setInterval(() => {
    const now = performance.now();
    if (sockets.size > 0) host.update((played += now - then));
    then = now;
  }, 4);

  function stop(): void {
    clearInterval(timer);
    upgrader.close();
    for (const socket of upgrader.clients) dismiss(socket, SERVICE_RESTART, 'the server has stopped');
    http.close();
    http.closeAllConnections();
  }
  return { port: (http.address() as AddressInfo).port, stop };
}
