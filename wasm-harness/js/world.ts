import { Body } from './body.js';
import type { Bytes } from './bytes.js';
import { type DebugLines, debugLines, type DebugOptions } from './debug.js';
import { readEvent, type WorldEvent } from './events.js';
import type { WorldEdit } from './generated/edits.js';
import { BODY_DEF, COMMAND, WORLD_DEF, WORLD_SETTINGS } from './generated/tables.js';
import { idIn } from './handle.js';
import { answer } from './internal/answer.js';
import { between, bytesOf, callable, integer, knownKeys, shortText, tickOf } from './internal/check.js';
import { Core, readScene } from './internal/core.js';
import { encodeJoint, withoutId } from './internal/definition.js';
import { building, guard } from './internal/guard.js';
import { Handles } from './internal/handles.js';
import { INNER, wasm } from './internal/module.js';
import { exactJson } from './internal/plain.js';
import { Reader } from './internal/reader.js';
import { Saved } from './internal/saved.js';
import { FIRST_KEYED_ID } from './internal/timeline.js';
import { decode, encode, encodeEdit } from './internal/declared.js';
import { Joint } from './joint.js';
import type { BodyOptions, JointOptions, Lookup, ShapeOptions, Vector, VectorLike } from './options.js';
import type { Explosion, WorldChanges, WorldOptions, WorldProperties } from './options.js';
import type { CastHit, Found, QueryFilter } from './query.js';
import { castRay, castRayAll, castShape, castShapeAll, overlapBox, overlapShape } from './query.js';
import type { NearestFilter, NearHit, ShapeVisitor } from './search.js';
import { forEachInBox, forEachInCircle, kNearest } from './search.js';
import { savedOf, Snapshot } from './snapshot.js';

/** The engine refuses more than 32 MiB, so there is no need to hand it more than this. */
const SCENE_BYTES_READ = 32 * 2 ** 20 + 1;

export interface StartRecordingOptions {
  /** Keep only this many of the last ticks, and at most a quarter more. By default all are kept. */
  window?: number;
}

export interface RecordingOptions {
  /** The last tick to include. With rollback, pass the last confirmed one: later ticks rest on guesses. */
  through?: number;
}

/** How many numbers `world.poses()` has for each body: its id, x, y and angle. */
export const POSE_STRIDE = 4;

/** A physics world. Its next state depends only on its present state and the edits made before the step. */
export class World {
  readonly #core: Core;
  readonly #bodies: Handles<Body> = new Handles((id) => new Body(this, id, false));
  readonly #joints: Handles<Joint> = new Handles((id) => new Joint(this, id, true));

  /** An empty world at tick 0. */
  constructor(options?: WorldOptions);
  /** @internal */
  constructor(core: Core);
  constructor(source: WorldOptions | Core = {}) {
    this.#core = source instanceof Core ? source : new Core(guard(() => wasm().RawWorld.create(encode(WORLD_DEF, source, 'world'))));
  }

  /** The world of a scene file, given its text or bytes. Each step applies the scene's inputs for that tick. */
  static fromScene(scene: string | Uint8Array | ArrayBuffer): World {
    const bytes =
      typeof scene === 'string'
        ? new TextEncoder().encode(scene.slice(0, SCENE_BYTES_READ))
        : bytesOf(scene, 'a scene that is not text').slice(0, SCENE_BYTES_READ);
    return new World(new Core(readScene(bytes), { scene: bytes }));
  }

  /** A new world that goes on from a snapshot. */
  static fromSnapshot(snapshot: Snapshot): World {
    const { owned, family } = savedOf(snapshot);
    return new World(new Core(owned.use((raw) => wasm().RawWorld.fromSnapshot(raw)), { family }));
  }

  /** How many steps have been taken. */
  get tick(): number {
    return this.#raw.tick();
  }

  /** All of its settings, as they were given. */
  get settings(): Readonly<WorldProperties> {
    return decode(WORLD_SETTINGS, answer(this.#core.use((raw) => raw.settings()))) as WorldProperties;
  }

  get tickRate(): number {
    return this.settings.tickRate;
  }

  get gravity(): Readonly<Vector> {
    return this.settings.gravity;
  }

  get bodyCount(): number {
    return this.#raw.bodyCount();
  }

  /** Changes any of its settings but the tick rate and the units. A change wakes every body. */
  edit(changes: WorldChanges): void {
    this.#apply({ editWorld: changes });
  }

  /** Strikes each solid shape of a dynamic body in reach, by the width that it turns to the blast. */
  explode(explosion: Explosion): void {
    this.#apply({ explode: explosion });
  }

  /** Advances by one tick, which is always `1 / tickRate` seconds. */
  step(): void {
    this.#core.edit((raw) => raw.step());
  }

  /** The events of the last step. A restore clears them. */
  events(): WorldEvent[] {
    const { tick } = this;
    return Reader.list(this.#core.use((raw) => raw.events()), (reader) => readEvent(reader, tick));
  }

  spawn(options: BodyOptions): Body {
    const numbers = encode(BODY_DEF, withoutId(options, 'body'), 'body');
    return this.#bodies.fresh(this.#core.edit((raw) => raw.spawn(numbers)));
  }

  addJoint(options: JointOptions): Joint {
    const given = withoutId(options, 'joint');
    const numbers = encodeJoint(given, idIn(this, options.bodyA, 'bodyA'), idIn(this, options.bodyB, 'bodyB'));
    return this.#joints.fresh(this.#core.edit((raw) => raw.addJoint(numbers)));
  }

  /** The body with this name, id or key, if there is one. */
  body(lookup: Lookup): Body | undefined {
    const id = typeof lookup === 'string' ? this.#core.use((raw) => raw.findBody(shortText(lookup, 'a name'))) : idOf(lookup);
    return id !== undefined && this.#raw.hasBody(id) ? this.#bodies.of(id) : undefined;
  }

  /** The joint with this name, id or key, if there is one. */
  joint(lookup: Lookup): Joint | undefined {
    const id = typeof lookup === 'string' ? this.#core.use((raw) => raw.findJoint(shortText(lookup, 'a name'))) : idOf(lookup);
    return id !== undefined && this.#raw.hasJoint(id) ? this.#joints.of(id) : undefined;
  }

  /** Every body, in order of id. */
  bodies(): Body[] {
    return Array.from(this.#core.use((raw) => raw.bodyIds()), (id) => this.#bodies.of(id));
  }

  /** Every joint, in order of id. */
  joints(): Joint[] {
    return Array.from(this.#core.use((raw) => raw.jointIds()), (id) => this.#joints.of(id));
  }

  /** The id, x, y and angle of every dynamic and kinematic body, in order of id. The array is the caller's. */
  poses(): Float64Array {
    return this.#core.use((raw) => raw.poses());
  }

  /** The world as coloured lines, for any renderer. `drawWorld` puts them on a canvas. The arrays are the caller's. */
  debugLines(options: DebugOptions = {}): DebugLines {
    return debugLines(this, options);
  }

  /** The first shape on the line between two points. A ray that starts inside one hits it at once. */
  castRay(from: VectorLike, to: VectorLike, filter?: QueryFilter): CastHit | undefined {
    return castRay(this, from, to, filter);
  }

  /** The first hit on every shape on that line, by distance and then by id. */
  castRayAll(from: VectorLike, to: VectorLike, filter?: QueryFilter): CastHit[] {
    return castRayAll(this, from, to, filter);
  }

  /** The first shape that `shape` meets as its origin moves between two points. */
  castShape(shape: ShapeOptions, from: VectorLike, to: VectorLike, filter?: QueryFilter): CastHit | undefined {
    return castShape(this, shape, from, to, filter);
  }

  castShapeAll(shape: ShapeOptions, from: VectorLike, to: VectorLike, filter?: QueryFilter): CastHit[] {
    return castShapeAll(this, shape, from, to, filter);
  }

  /** The shapes that hold a point, in order of id. */
  overlapPoint(point: VectorLike, filter?: QueryFilter): Found[] {
    return overlapBox(this, point, point, filter);
  }

  /** The shapes that overlap the upright box with these two opposite corners, in order of id. */
  overlapBox(corner: VectorLike, opposite: VectorLike, filter?: QueryFilter): Found[] {
    return overlapBox(this, corner, opposite, filter);
  }

  /** The shapes that overlap `shape` with its origin at `position`, in order of id. */
  overlapShape(shape: ShapeOptions, position: VectorLike, filter?: QueryFilter): Found[] {
    return overlapShape(this, shape, position, filter);
  }

  /** The nearest shape within `maxDistance` of a point. The lowest id wins a tie. */
  nearest(point: VectorLike, maxDistance: number, filter?: NearestFilter): NearHit | undefined {
    return kNearest(this, point, maxDistance, 1, filter)[0];
  }

  /** Up to `count` shapes within `maxDistance` of a point, nearest first. */
  kNearest(point: VectorLike, maxDistance: number, count: number, filter?: NearestFilter): NearHit[] {
    return kNearest(this, point, maxDistance, count, filter);
  }

  /** Calls `visit` for each shape within `radius` of a point, in order of id. It makes no object for a result. */
  forEachInCircle(center: VectorLike, radius: number, visit: ShapeVisitor, filter?: QueryFilter): void {
    forEachInCircle(this, center, radius, visit, filter);
  }

  /** The same for the shapes that `overlapBox` would return. */
  forEachInBox(corner: VectorLike, opposite: VectorLike, visit: ShapeVisitor, filter?: QueryFilter): void {
    forEachInBox(this, corner, opposite, visit, filter);
  }

  /** A number from 0 up to, but not including, 1. The generator is part of the state, and rolls back with it. */
  random(): number {
    return this.#core.edit((raw) => raw.random());
  }

  /** A whole number from `low` up to, but not including, `high`. */
  randomInt(low: number, high: number): number {
    integer(low, 'low', -(2 ** 52), 2 ** 52);
    const count = integer(high, 'high', low + 1, low + 2 ** 32 - 1) - low;
    return low + this.#core.edit((raw) => raw.randomBelow(count));
  }

  /**
   * Runs `query` with the moving bodies where they were so many ticks ago, which need not be a whole number. It goes
   * back no further than the option `rewindTicks`. Only poses go back, and `query` may only read the world.
   */
  rewind<Result>(ticks: number, query: (world: World) => Result): Result {
    callable(query, 'query');
    const core = this.#core;
    const placement = core.use((raw) => raw.pastPlacement(Math.min(between(ticks, 'ticks', 0), 2 ** 30)));
    core.use((raw) => raw.exchange(placement));
    try {
      return core.readOnly('while it is rewound', () => query(this));
    } finally {
      core.use((raw) => raw.exchange(placement));
      placement.free();
    }
  }

  /** The SHA-256 of the whole state, in hex, as `isostep run` prints it. */
  hash(): string {
    return this.#core.use((raw) => raw.hash());
  }

  /** A 64-bit digest of the same, cheap enough for every frame. */
  checksum(): bigint {
    return this.#core.use((raw) => raw.checksum());
  }

  snapshot(): Snapshot {
    const { family, timeline } = this.#core;
    return Snapshot[INNER](new Saved(this.#core.use((raw) => raw.snapshot()), family, timeline.mark));
  }

  /** Saves over an old snapshot, reusing its memory: the quickest way to keep a ring of them. */
  saveInto(snapshot: Snapshot): void {
    const saved = savedOf(snapshot);
    const { raw: target } = saved.owned;
    const { tick } = this;
    try {
      this.#core.use((raw) => raw.saveInto(target));
    } finally {
      // A call that trapped has left it half written.
      saved.owned.failWith(this.#core.owned);
    }
    [saved.tick, saved.mark] = [tick, this.#core.timeline.mark];
  }

  /** Makes this world the one that was saved, which may have been any other. */
  restore(snapshot: Snapshot): void {
    const [saved, { timeline }] = [savedOf(snapshot), this.#core];
    const { raw: source } = saved.owned;
    this.#core.edit((raw) => raw.restore(source));
    timeline.restored(this.#raw.nextId(), saved.mark);
    if (!saved.mark || saved.mark.timeline === timeline) saved.mark = timeline.mark;
  }

  /**
   * Starts noting every edit and each tick's hash, for `isostep replay` and `isostep diff`. The recording
   * follows rollbacks. It starts afresh if the world goes on from a state that no recorded edits lead to.
   */
  startRecording(options: StartRecordingOptions = {}): void {
    knownKeys(options, ['window'], 'startRecording');
    const ticks = options.window === undefined ? undefined : integer(options.window, 'window');
    this.#core.use((raw) => raw.startRecording(ticks));
    this.#core.owned.pin(true);
  }

  /**
   * Adds some of the game's own state to the recording of the present tick, for `isostep diff` to compare: bytes,
   * or plain data, which is stored as JSON. It does nothing unless the world is being recorded.
   */
  attach(name: string, value: unknown): void {
    shortText(name, 'a name');
    if (!this.#raw.isRecording()) return;
    const isBytes = ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
    const bytes = isBytes ? bytesOf(value, name) : new TextEncoder().encode(exactJson(value, name));
    this.#core.use((raw) => raw.attach(name, bytes));
  }

  /** The bytes of a replay file of what has been recorded. */
  recording(options: RecordingOptions = {}): Bytes {
    knownKeys(options, ['through'], 'a recording');
    const through = options.through === undefined ? Infinity : tickOf(options.through, 'through');
    const bytes = this.#core.use((raw) => building(() => raw.replay(through), { readsState: true }));
    if (!bytes) throw new Error('the world is not being recorded: call `startRecording` first');
    return bytes as Bytes;
  }

  /** Stops, and discards what was recorded. */
  stopRecording(): void {
    this.#core.owned.pin(false);
    this.#raw.stopRecording();
  }

  /** Discards the world. This is optional. Its snapshots stay good. */
  free(): void {
    this.#core.owned.free();
  }

  /** @internal */
  get [INNER](): Core {
    return this.#core;
  }

  get #raw() {
    return this.#core.raw;
  }

  #apply(edit: WorldEdit): void {
    const numbers = encodeEdit(COMMAND, edit);
    this.#core.edit((raw) => raw.editWorld(numbers));
  }
}

function idOf(lookup: number | { key: number }): number {
  const isKey = typeof lookup === 'object' && lookup !== null;
  return isKey ? FIRST_KEYED_ID + integer(lookup.key, 'key', 0, FIRST_KEYED_ID - 1) : integer(lookup, 'an id');
}
