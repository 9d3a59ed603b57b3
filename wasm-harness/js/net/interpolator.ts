import type { RawInterpolator } from '../../wasm/isostep.js';
import { readMotion, writeRemoteMotion } from '../generated/readers.js';
import { between, finite, fixed, integer, knownKeys, MAX_ITEMS, milliseconds } from '../internal/check.js';
import { record, refuse, shortText, tickOf } from '../internal/check.js';
import { Owned } from '../internal/memory.js';
import { wasm } from '../internal/module.js';
import { Reader } from '../internal/reader.js';
import type { Motion } from '../motion.js';
import { angleFrom2d } from '../room/heading.js';

export interface InterpolatorOptions {
  /** The server's. */
  tickRate: number;
  /** How far behind the server bodies are drawn on an even network. Default 100 ms. */
  delay?: number;
  /** How far the delay may grow when packets are late or lost. Default 1,000 ms. */
  maxDelay?: number;
  /** How long a body coasts past its last packet before it rests. Default 250 ms. */
  maxExtrapolation?: number;
  /** Any longer move between two packets is a teleport. By default none is. */
  teleportDistance?: number;
}

/** One body in a packet. A room's entity will do as it is: `qz`, `qw` and `wz` stand in for the angles. */
export interface RemoteBody<Id = string> extends Partial<Motion> {
  id: Id;
  x: number;
  y: number;
  qz?: number;
  qw?: number;
  wz?: number;
  /** How many times it has been teleported. Where this changes, it jumps and does not glide. */
  teleports?: number;
}

/** The engine's keys are strings. The first character tells the number 1 from the string '1'. */
function keyOf(id: string | number): string {
  return typeof id === 'number' ? `#${finite(id, 'id')}` : `'${shortText(id, 'id')}`;
}

/**
 * Draws remote bodies a little in the past, between two of the server's packets. Times are in milliseconds.
 * Ticks must not start again: for a new server, make a new interpolator.
 */
export class Interpolator<Id extends string | number = string> {
  readonly #buffer: Owned<RawInterpolator>;

  constructor(options: InterpolatorOptions) {
    knownKeys(options, ['tickRate', 'delay', 'maxDelay', 'maxExtrapolation', 'teleportDistance'], 'Interpolator');
    const { tickRate, delay = 100, maxDelay = 1000, maxExtrapolation = 250, teleportDistance } = options;
    const raw = new (wasm().RawInterpolator)(
      integer(tickRate, 'tickRate', 1, 1000),
      milliseconds(delay, 'delay'),
      milliseconds(maxDelay, 'maxDelay'),
      milliseconds(maxExtrapolation, 'maxExtrapolation'),
      between(teleportDistance ?? 2 ** 31 - 1, 'teleportDistance', 0),
    );
    this.#buffer = new Owned(raw, 'interpolator');
  }

  /** Adds a packet, in any order. It lists every body that exists at `tick`: one left out has been removed. */
  push(tick: number, bodies: Iterable<RemoteBody<Id>>, now = performance.now()): void {
    const ids: string[] = [];
    const numbers: number[] = [];
    if (typeof bodies?.[Symbol.iterator] !== 'function') refuse('bodies', 'an array or another iterable', bodies);
    for (const body of bodies) {
      record(body, 'a body');
      const { id, x, y, vx = 0, vy = 0, qz = 0, qw = 1, wz = 0, teleports = 0 } = body;
      const { angle = angleFrom2d(qz, qw), angularVelocity = wz } = body;
      if (ids.push(keyOf(id)) > MAX_ITEMS) throw new RangeError(`a packet has at most ${MAX_ITEMS} bodies`);
      const motion = { x, y, angle, vx, vy, angularVelocity };
      for (const [key, value] of Object.entries(motion)) fixed(value, `${key} of ${id}`);
      numbers.push(...writeRemoteMotion({ ...motion, teleports: integer(teleports, 'teleports') }));
    }
    this.#buffer.use((raw) => raw.push(tickOf(tick), milliseconds(now, 'now'), ids, new Float64Array(numbers)));
  }

  /** Moves the render time on. Call it once a frame, with the clock that `push` gets. */
  advance(now = performance.now()): void {
    this.#buffer.use((raw) => raw.advance(milliseconds(now, 'now')));
  }

  /** A body's motion at the render time, or `undefined` if it does not exist then. */
  get(id: Id): Motion | undefined {
    const numbers = this.#buffer.use((raw) => raw.get(keyOf(id)));
    return numbers && readMotion(new Reader(numbers));
  }

  /** The bodies that exist at the render time. */
  ids(): Id[] {
    return this.#buffer.use((raw) => raw.ids()).map((key) => (key[0] === '#' ? Number(key.slice(1)) : key.slice(1)) as Id);
  }

  /** The delay that the render time is heading for. */
  get delay(): number {
    return this.#buffer.raw.delay();
  }

  /** The moment being drawn, as the server's time since its tick 0. */
  get renderTime(): number | undefined {
    return this.#buffer.raw.renderTime();
  }

  /** The server's time since its tick 0, as the quickest recent packet tells it. */
  serverTime(now = performance.now()): number | undefined {
    return this.#buffer.raw.serverTime(milliseconds(now, 'now'));
  }

  /** Releases it now, without waiting for garbage collection. */
  free(): void {
    this.#buffer.free();
  }
}
