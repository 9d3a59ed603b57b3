// Stands between a game and the runtime's random numbers and clocks, and loads the other stand-ins. It is imported
// before the game, so a reference that the game keeps, as in `const { random } = Math`, is ours too.

import './approximate.js';
import './locale.js';
import { read, readCount } from './watch.js';

/** In milliseconds: the year 2100, and a little over an hour. */
const [FAR_FUTURE, LEAP] = [4_102_444_800_000, 3_999_999];

/** In milliseconds, or null for the real time. */
function time(source: string): number | null {
  const fraction = read(source);
  return fraction === null ? null : Math.round(fraction * (FAR_FUTURE + readCount() * LEAP));
}

/** Replaces a method, where the runtime has it, by one that falls back on the real one. */
function replace(owner: object | undefined, name: string, fake: (...given: never[]) => unknown) {
  const real = owner && Reflect.get(owner, name);
  if (typeof real !== 'function') return;
  const value = new Proxy(real, { apply: (_, __, given) => fake(...(given as never[])) ?? real.apply(owner, given) });
  Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

replace(Math, 'random', () => read('Math.random'));
replace(Date, 'now', () => time('Date.now'));
replace(performance, 'now', () => time('performance.now'));
replace(crypto, 'getRandomValues', (array: Uint8Array) => {
  const fraction = read('crypto.getRandomValues');
  if (fraction === null) return null;
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength).fill(256 * fraction);
  return array;
});
replace(crypto, 'randomUUID', () => {
  const fraction = read('crypto.randomUUID');
  return fraction === null ? null : 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', Math.floor(16 * fraction).toString(16));
});

const { process } = globalThis as { process?: { hrtime: object } };
replace(process?.hrtime, 'bigint', () => {
  const now = time('process.hrtime');
  return now === null ? null : BigInt(now) * 1_000_000n;
});
replace(process, 'hrtime', ([since]: number[] = [0]) => {
  const now = time('process.hrtime');
  return now === null ? null : [Math.floor(now / 1000) - since, 0];
});

globalThis.Date = new Proxy(Date, {
  construct(real, given, target) {
    const now = given.length === 0 ? time('new Date') : null;
    return Reflect.construct(real, now === null ? given : [now], target);
  },
  apply: () => new Date().toString(),
});
// A test of `value.constructor === Date` must still hold.
Date.prototype.constructor = Date;
