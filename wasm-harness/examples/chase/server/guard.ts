// What a client must keep to. One that does not is cut off, and nobody else notices.

import type { WebSocket } from 'ws';
import { parseReport, type Report } from '../protocol.js';

/** An honest client sends one report a tick at most. The burst is for those that a stalled network bunches. */
const MESSAGES_PER_SECOND = 90;
const BURST = 300;
const IDLE_LIMIT_MS = 30_000;
const MAX_UNSENT_BYTES = 256 * 1024;
const POLICY_VIOLATION = 1008;

/** Closes politely, but does not wait long for a peer that ignores it. */
export function dismiss(socket: WebSocket, code: number, reason: string): void {
  socket.close(code, reason);
  socket.pause();
  setTimeout(() => socket.terminate(), 200).unref();
}

/** Passes on a client's valid reports, and returns the way to send to it. */
export function guard(socket: WebSocket, hear: (report: Report) => void): (update: Uint8Array) => void {
  const idle = setTimeout(() => dismiss(socket, POLICY_VIOLATION, 'silent for too long'), IDLE_LIMIT_MS).unref();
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
    const report = isBinary ? undefined : parseReport(data.toString());
    if (!report) return dismiss(socket, POLICY_VIOLATION, 'not a valid report');
    idle.refresh();
    hear(report);
  });

  return (update) => {
    if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
    else socket.send(update);
  };
}
