// What a connection must keep to, beside what the `Host` checks. One that does not is cut off, and nobody else notices.

import type { WebSocket } from 'ws';

/** A page sends one packet a frame at most. The burst is for those that a stalled network bunches. */
const [MESSAGES_PER_SECOND, BURST] = [250, 600];
const IDLE_LIMIT_MS = 30_000;
const MAX_UNSENT_BYTES = 256 * 1024;
export const POLICY_VIOLATION = 1008;

/** Closes politely, but does not wait long for a peer that ignores it. */
export function dismiss(socket: WebSocket, code: number, reason: string): void {
  socket.close(code, reason);
  socket.pause();
  setTimeout(() => socket.terminate(), 200).unref();
}

export function send(socket: WebSocket | undefined, packet: Uint8Array): void {
  if (socket && socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
  else socket?.send(packet);
}

/** Passes on a client's packets. */
export function guard(socket: WebSocket, hear: (packet: Uint8Array) => void): void {
  const idle = setTimeout(() => dismiss(socket, POLICY_VIOLATION, 'away for a while'), IDLE_LIMIT_MS).unref();
  let [allowance, then] = [BURST, performance.now()];

  function admit(): boolean {
    if (socket.readyState !== socket.OPEN) return false;
    const now = performance.now();
    [allowance, then] = [Math.min(BURST, allowance + ((now - then) / 1000) * MESSAGES_PER_SECOND) - 1, now];
    if (allowance < 0) dismiss(socket, POLICY_VIOLATION, 'too many messages');
    return allowance >= 0;
  }

  socket.on('ping', admit).on('pong', admit);
  socket.on('close', () => clearTimeout(idle));
  socket.on('message', (data: Buffer, isBinary) => {
    if (!admit()) return;
    if (!isBinary) return dismiss(socket, POLICY_VIOLATION, 'not a packet');
    idle.refresh();
    hear(data);
  });
}
