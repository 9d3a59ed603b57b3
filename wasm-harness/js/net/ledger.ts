import type { RawLedger } from '../../wasm/isostep.js';
import type { WorldEvent } from '../events.js';
import { EVENT_TYPES, writeEventPair } from '../generated/readers.js';
import { callable, finite, integer, knownKeys, list, record, refuse, shortText, tickOf } from '../internal/check.js';
import { Owned } from '../internal/memory.js';
import { INNER, wasm } from '../internal/module.js';
import { World } from '../world.js';

/** News of an event. All notices of one event carry the very same object. */
export interface Notice<Event = WorldEvent> {
  /**
   * `delivered` comes once: play the sound. Then comes `cancelled` if a correction undoes the event, or
   * `settled` when no rollback can reach it any more.
   */
  status: 'delivered' | 'cancelled' | 'settled';
  event: Event;
}

export interface EventLedgerOptions<Event> {
  /** What makes two events the same one, leaving out the tick. The default suits a world's events. */
  key?: (event: Event) => string;
  /** By how many ticks a correction may move an event and leave it the same event. Default 3. */
  tolerance?: number;
}

function worldEventKey(event: unknown): string {
  const { type, a, shapeA, b, shapeB } = event as WorldEvent;
  integer(a, 'without a `key` function, the `a` of an event');
  return `${type} ${a} ${shapeA} ${b} ${shapeB}`;
}

function pairOf(event: unknown): number[] {
  const { type, a, shapeA, b, shapeB } = event as WorldEvent;
  return writeEventPair({ kind: EVENT_TYPES.indexOf(type) >>> 0, a, shapeA, b, shapeB });
}

function eventList<Event>(events: readonly Event[]): Event[] {
  const all = list(events, 'events');
  for (const event of all) record(event, 'an event');
  return all;
}

/** Delivers each event once, however often its tick is simulated. A `Predictor` has one for the world's. */
export class EventLedger<Event extends { tick: number } = WorldEvent> {
  readonly #ledger: Owned<RawLedger>;
  readonly #key: (event: Event) => string;
  readonly #hasOwnKey: boolean;

  constructor(options: EventLedgerOptions<Event> = {}) {
    knownKeys(options, ['key', 'tolerance'], 'EventLedger');
    const { key = worldEventKey, tolerance = 3 } = options;
    callable(key, 'key');
    this.#hasOwnKey = key !== worldEventKey;
    this.#key = (event) => shortText(key(event), 'the key of an event');
    this.#ledger = new Owned(new (wasm().RawLedger)(integer(tolerance, 'tolerance')), 'event ledger');
  }

  /**
   * Takes the events of the step that produced `tick`, after every step. A tick seen before is a rollback. Given the
   * `world` that has just stepped, it recognises an event even when a rollback changes the ids of its bodies.
   */
  record(tick: number, events: readonly Event[], world?: World): void {
    const all = eventList(events);
    const keys = all.map(this.#key);
    tickOf(tick);
    if (world === undefined) return this.#ledger.use((raw) => raw.record(tick, keys, all));
    if (!(world instanceof World)) refuse('world', 'a World', world);
    const pairs = Float64Array.from(this.#hasOwnKey ? [] : all.flatMap(pairOf));
    this.#ledger.use((raw) => raw.recordIn(world[INNER].raw, keys, all, pairs));
  }

  /** @internal A server's state has been loaded. What has been spawned since `tick` may have other ids in it. */
  static [INNER](ledger: EventLedger, tick: number): void {
    ledger.#ledger.use((raw) => raw.distrustIds(tick));
  }

  /** Replaces the predicted events of the ticks after `since`, through `through`, with the server's. */
  correct(since: number, through: number, events: readonly Event[]): void {
    const all = eventList(events);
    const ticks = Float64Array.from(all, (event) => tickOf(event.tick));
    this.#ledger.use((raw) => raw.correct(tickOf(since), tickOf(through), ticks, all.map(this.#key), all));
  }

  /** Withdraws the events after `tick`, for a rollback that is not followed by a step at once. */
  rewind(tick: number): void {
    this.#ledger.use((raw) => raw.rewind(tickOf(tick)));
  }

  /** Declares that no tick up to `tick` will be simulated again. A negative one settles nothing. */
  settle(tick: number): void {
    if (finite(tick, 'tick') >= 0) this.#ledger.use((raw) => raw.settle(tickOf(tick)));
  }

  /** What has changed since the last call. */
  drain(): Notice<Event>[] {
    const pairs = this.#ledger.use((raw) => raw.drain());
    return Array.from({ length: pairs.length / 2 }, (_, at) => ({ status: pairs[2 * at], event: pairs[2 * at + 1] }));
  }

  /** Releases it now, without waiting for garbage collection. */
  free(): void {
    this.#ledger.free();
  }
}
