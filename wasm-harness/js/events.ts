import { EVENT_TYPES, readHit, readPairEvent, writeHit, writePairEvent } from './generated/readers.js';
import { fixed, integer, record, refuse, vector } from './internal/check.js';
import type { Reader } from './internal/reader.js';
import type { Vector } from './options.js';

/** What every event has. */
export interface EventBase {
  /** The tick that the step produced. */
  tick: number;
  /** The id of the sensor's body, or else of a dynamic body. `world.body(id)` finds it. */
  a: number;
  /** The id of the other body. In an end, either may have been removed. */
  b: number;
  /** The index of the shape on each body. */
  shapeA: number;
  shapeB: number;
}

export interface PairEvent extends EventBase {
  type: 'contactBegin' | 'contactEnd' | 'sensorBegin' | 'sensorEnd';
}

/** Two shapes met at more than 1 m/s. */
export interface HitEvent extends EventBase {
  type: 'hit';
  point: Vector;
  /** From A to B. */
  normal: Vector;
  /** How fast they were closing. */
  speed: number;
}

/** Plain data, which can be sent as JSON. Later versions may add types. */
export type WorldEvent = PairEvent | HitEvent;

/** @internal */
export function readEvent(reader: Reader, tick: number): WorldEvent {
  const { type, a, shapeA, b, shapeB } = readPairEvent(reader);
  const event = { type, tick, a, shapeA, b, shapeB };
  return (type === 'hit' ? Object.assign(event, readHit(reader)) : event) as WorldEvent;
}

/** @internal The numbers that `readEvent` reads, from events that are checked on the way. */
export function writeEvents(events: unknown[]): Float64Array {
  const numbers = events.flatMap((item) => {
    const event = record(item, 'an event') as unknown as WorldEvent;
    if (!EVENT_TYPES.includes(event.type)) refuse("an event's type", `one of ${EVENT_TYPES.join(', ')}`, event.type);
    for (const key of ['a', 'shapeA', 'b', 'shapeB'] as const) integer(event[key], `an event's ${key}`);
    if (event.type !== 'hit') return writePairEvent(event);
    const [point, normal] = [vector(event.point, "a hit's point"), vector(event.normal, "a hit's normal")].map(([x, y]) => ({ x, y }));
    return [...writePairEvent(event), ...writeHit({ point, normal, speed: fixed(event.speed, "a hit's speed") })];
  });
  return new Float64Array(numbers);
}
