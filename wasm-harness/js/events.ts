import type { Vector } from './options.js';
import type { Reader } from './reader.js';

interface Between {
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

export interface PairEvent extends Between {
  type: 'contactBegin' | 'contactEnd' | 'sensorBegin' | 'sensorEnd';
}

/** Two shapes met at more than 1 m/s. */
export interface HitEvent extends Between {
  type: 'hit';
  point: Vector;
  /** From A to B. */
  normal: Vector;
  /** How fast they were closing. */
  speed: number;
}

/** Plain data, which can be sent as JSON. */
export type WorldEvent = PairEvent | HitEvent;

const TYPES = ['contactBegin', 'contactEnd', 'sensorBegin', 'sensorEnd', 'hit'] as const;

/** @internal */
export function readEvent(reader: Reader, tick: number): WorldEvent {
  const type = TYPES[reader.number()];
  const between = { tick, a: reader.number(), shapeA: reader.number(), b: reader.number(), shapeB: reader.number() };
  if (type !== 'hit') return { type, ...between };
  return { type, ...between, point: reader.vector(), normal: reader.vector(), speed: reader.number() };
}
