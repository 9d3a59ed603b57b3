// Generated from src/api/layouts.rs by its test. Do not edit.

import type { Reader } from '../internal/reader.js';

export const EVENT_TYPES = ['contactBegin', 'contactEnd', 'sensorBegin', 'sensorEnd', 'hit'] as const;

export const readMotion = (reader: Reader) => ({
  x: reader.number(),
  y: reader.number(),
  angle: reader.number(),
  vx: reader.number(),
  vy: reader.number(),
  angularVelocity: reader.number(),
});

export const readBodyState = (reader: Reader) => ({
  mass: reader.number(),
  inertia: reader.number(),
  centerOfMass: reader.vector(),
  asleep: reader.flag(),
  realVelocity: reader.vector(),
});

export const readPoint = (reader: Reader) => ({
  inWorld: reader.vector(),
  onBody: reader.vector(),
  velocity: reader.vector(),
});

export const readJointState = (reader: Reader) => ({
  bodyA: reader.body(),
  bodyB: reader.body(),
  anchorA: reader.vector(),
  anchorB: reader.vector(),
  axis: reader.vector(),
  angle: reader.number(),
  travel: reader.number(),
  length: reader.number(),
  rest: reader.number(),
  force: reader.vector(),
  torque: reader.number(),
  maxTorque: reader.number(),
  collide: reader.flag(),
});

export const readContact = (reader: Reader) => ({
  shape: reader.number(),
  other: reader.body(),
  otherShape: reader.number(),
  point: reader.vector(),
  normal: reader.vector(),
  separation: reader.number(),
  force: reader.number(),
});

export const readSensorOverlap = (reader: Reader) => ({
  sensor: reader.body(),
  sensorShape: reader.number(),
  visitor: reader.body(),
  visitorShape: reader.number(),
});

export const readFound = (reader: Reader) => ({
  body: reader.body(),
  shape: reader.number(),
});

export const readNearHit = (reader: Reader) => ({
  body: reader.body(),
  shape: reader.number(),
  point: reader.vector(),
  distance: reader.number(),
});

export const readCastHit = (reader: Reader) => ({
  body: reader.body(),
  shape: reader.number(),
  point: reader.vector(),
  normal: reader.vector(),
  fraction: reader.number(),
  distance: reader.number(),
});

export const readMovement = (reader: Reader) => ({
  position: reader.vector(),
  velocity: reader.vector(),
  groundVelocity: reader.vector(),
  crushed: reader.flag(),
  isGrounded: reader.flag(),
});

export const readSurface = (reader: Reader) => ({
  body: reader.body(),
  shape: reader.number(),
  point: reader.vector(),
  normal: reader.vector(),
});

export const readChangedBody = (reader: Reader) => ({
  id: reader.number(),
  exists: reader.flag(),
});

export const readPolyline = (reader: Reader) => ({
  lines: reader.number(),
  color: reader.number(),
  body: reader.number(),
});

export const readPose = (reader: Reader) => ({
  id: reader.number(),
  x: reader.number(),
  y: reader.number(),
  angle: reader.number(),
});

export const readAppearance = (reader: Reader) => ({
  look: reader.number(),
  shapesDigest: reader.number(),
});

export const readSeatStats = (reader: Reader) => ({
  connected: reader.flag(),
  roundTrip: reader.number(),
  silence: reader.number(),
  lateInputs: reader.number(),
  skippedInputs: reader.number(),
  refused: reader.number(),
  desyncs: reader.number(),
  bytesReceived: reader.number(),
  bytesSent: reader.number(),
});

export const readGuestStats = (reader: Reader) => ({
  confirmedTick: reader.number(),
  predictedTick: reader.number(),
  rollbacks: reader.number(),
  resimulatedTicks: reader.number(),
  frames: reader.number(),
  checksums: reader.number(),
  desyncs: reader.number(),
  joins: reader.number(),
  skippedInputs: reader.number(),
  refused: reader.number(),
  lag: reader.number(),
  roundTrip: reader.number(),
  silence: reader.number(),
  bytesReceived: reader.number(),
  bytesSent: reader.number(),
  badPackets: reader.number(),
});

export const readGuestProgress = (reader: Reader) => ({
  fraction: reader.number(),
  inputDelay: reader.number(),
  confirmedCommands: reader.number(),
  hasView: reader.flag(),
  hasConfirmedSlot: reader.flag(),
  confirmedSlot: reader.number(),
});

export const readReplayFacts = (reader: Reader) => ({
  firstTick: reader.number(),
  length: reader.number(),
  rulesVersion: reader.number(),
});

export const readPairEvent = (reader: Reader) => ({
  type: EVENT_TYPES[reader.number()],
  a: reader.number(),
  shapeA: reader.number(),
  b: reader.number(),
  shapeB: reader.number(),
});

export const writePairEvent = (given: ReturnType<typeof readPairEvent>) =>
  [EVENT_TYPES.indexOf(given.type), given.a, given.shapeA, given.b, given.shapeB];

export const readHit = (reader: Reader) => ({
  point: reader.vector(),
  normal: reader.vector(),
  speed: reader.number(),
});

export const writeHit = (given: ReturnType<typeof readHit>) =>
  [given.point.x, given.point.y, given.normal.x, given.normal.y, given.speed];

export const writeFilter = (given: { mask?: number; category?: number; group?: number; sensors?: number; ignore?: number }) =>
  [given.mask ?? NaN, given.category ?? NaN, given.group ?? NaN, given.sensors ?? NaN, given.ignore ?? NaN];

export const writeMove = (given: { vx?: number; vy?: number; upX?: number; upY?: number; maxSlope?: number; stepHeight?: number; snapDistance?: number; mass?: number; dropThrough?: number }) =>
  [given.vx ?? NaN, given.vy ?? NaN, given.upX ?? NaN, given.upY ?? NaN, given.maxSlope ?? NaN, given.stepHeight ?? NaN, given.snapDistance ?? NaN, given.mass ?? NaN, given.dropThrough ?? NaN];

export const writeRemoteMotion = (given: { x?: number; y?: number; angle?: number; vx?: number; vy?: number; angularVelocity?: number; teleports?: number }) =>
  [given.x ?? NaN, given.y ?? NaN, given.angle ?? NaN, given.vx ?? NaN, given.vy ?? NaN, given.angularVelocity ?? NaN, given.teleports ?? NaN];

export const writeHostSettings = (given: { checksumInterval?: number; record?: number; maxLag?: number; grace?: number }) =>
  [given.checksumInterval ?? NaN, given.record ?? NaN, given.maxLag ?? NaN, given.grace ?? NaN];

export const writeEventPair = (given: { kind?: number; a?: number; shapeA?: number; b?: number; shapeB?: number }) =>
  [given.kind ?? NaN, given.a ?? NaN, given.shapeA ?? NaN, given.b ?? NaN, given.shapeB ?? NaN];
