// A page keeps its token for each room in `sessionStorage`: a reload is the same player, and a new tab another.

import { hex } from '../server/handshake.js';

/** The rooms that this page is in. A second connection to one, as for a split screen, is a second player. */
const inUse = new Set<string>();

function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return typeof document === 'undefined' ? undefined : use(sessionStorage);
  } catch {
    // The browser forbids storage here, so the token lasts as long as the page.
    return undefined;
  }
}

const keyOf = (code: string) => `isostep:${code}`;

/** The token that this tab had in the room before, or a new one. */
export function tokenFor(code: string | undefined): string {
  const kept = code === undefined || inUse.has(code) ? undefined : withStorage((storage) => storage.getItem(keyOf(code)));
  return kept ?? hex(crypto.getRandomValues(new Uint8Array(16)));
}

/** Keeps a token while its connection lasts. Returns what to call after that, which may also forget it. */
export function keepToken(code: string, token: string): (isForgotten: boolean) => void {
  if (inUse.has(code)) return () => {};
  inUse.add(code);
  withStorage((storage) => storage.setItem(keyOf(code), token));
  return (isForgotten) => {
    inUse.delete(code);
    if (isForgotten) withStorage((storage) => storage.removeItem(keyOf(code)));
  };
}
