// All that is public but `init`, which each entry point adds.
// Nothing may go from it or change: test/frozen/api.test.js holds that.

export type { Body, Contact, SensorOverlap } from './body.js';
export { type Bytes, ReadError, type ReadErrorCode } from './bytes.js';
export { type Camera, type DrawingContext, type DrawOptions, drawWorld } from './canvas.js';
export type { DebugLayers, DebugLines, DebugOptions } from './debug.js';
export type { EventBase, HitEvent, PairEvent, WorldEvent } from './events.js';
export type { Handle } from './handle.js';
export type { Joint, JointState } from './joint.js';
export { Guest, type GuestOptions } from './match/guest.js';
export { Host, type HostOptions, type JoinOptions } from './match/host.js';
export { MatchReplay, type MatchReplayOptions } from './match/replay.js';
export type { CloseReason, Desync, GuestStats, GuestStatus, HostEvent, Inputs, SeatStats } from './match/types.js';
export { acos, asin, atan2, cos, exp, hypot, ln, pow, sin, tan } from './math.js';
export type { Motion, Pose } from './motion.js';
export { FixedStep, type FixedStepOptions } from './net/fixed-step.js';
export { InputQueue, type NumberedInputs } from './net/input-queue.js';
export { Interpolator, type InterpolatorOptions, type RemoteBody } from './net/interpolator.js';
export { EventLedger, type EventLedgerOptions, type Notice } from './net/ledger.js';
export { Predictor } from './net/predictor.js';
export type { GameState, PredictorOptions, ServerEvents, ServerState } from './net/predictor.js';
export { SensorProxy, type SensorProxyOptions } from './net/proxy.js';
export type * from './options.js';
export type { CastHit, Found, Movement, MoverOptions, QueryFilter, Surface } from './query.js';
export type { Collection } from './room/collection.js';
export type { Entity, EntityBody, EntityJoint, Kinematics, NewEntity, Turning } from './room/entity.js';
export { angleFrom2d, angleTo2d, type Heading } from './room/heading.js';
export { type Located, Room, type RoomDefinition } from './room/room.js';
export { RoomSnapshot } from './room/snapshot.js';
export { memoryBytes, type ModuleSource, rulesVersion } from './runtime.js';
export type { Shape } from './shape.js';
export { Snapshot } from './snapshot.js';
export { angleTo, clampLength, distance, fromAngle, moveTowards, normalize } from './vector.js';
export { projectOnto, reflect, rotate, withLength } from './vector.js';
export { POSE_STRIDE, type RecordingOptions, type StartRecordingOptions, World } from './world.js';
