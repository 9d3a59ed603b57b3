// One world that can be taken to any tick: back by a restore, and forward by stepping.

import type { Body, Snapshot, World } from '../../../../wasm-harness/js/api.js';
import { readAppearance, readPose } from '../../../../wasm-harness/js/generated/readers.js';
import { INNER } from '../../../../wasm-harness/js/internal/module.js';
import { Reader } from '../../../../wasm-harness/js/internal/reader.js';
import { type Figure, type FigureData, figureOf } from '../shared/figure.js';
import type { Look, Picture, Placed } from '../shared/painter.js';
import type { Source } from './data.js';
import type { Action } from './edits.js';
import { type BodyRef, counterparts, find } from './pairing.js';
import { type Script, scriptOf } from './script.js';

/** Something that the user did. It is done again whenever the world comes to its tick. */
interface Edit {
  body: BodyRef['body'];
  action: Action;
}

/** With more checkpoints than this, every second one goes. */
const MOST_CHECKPOINTS = 100;
const MOST_FIGURES = 20_000;
/** In the order of `RawWorld.picture`. */
const LOOKS: Look[] = ['static', 'kinematic', 'dynamic', 'asleep'];

/** Each figure by the digest of its shapes and the length of a metre. Equal bodies share one, in every track. */
const figures = new Map<number, Map<number, Figure>>();

export class Track {
  readonly world: World;
  /** The last tick that it can reach. */
  readonly last: number;
  /** The first tick that the user edited. What follows is no longer the file's run. */
  editedAt = Infinity;
  /** Whether an edit could not be done again, since a new version of the file lacks its body or its tick. */
  hasLostEdits = false;
  readonly #script: Script;
  readonly #keyframes: Set<number>;
  /** States before their tick's edits. */
  readonly #checkpoints = new Map<number, Snapshot>();
  readonly #edits = new Map<number, Edit[]>();
  readonly #problems = new Map<number, string | undefined>();
  /** The ids of the bodies that were teleported on the present tick. */
  readonly #moved = new Set<number>();
  #ticksPerCheckpoint = 16;
  #scratch: World | undefined;

  constructor(readonly source: Source) {
    this.#script = scriptOf(source);
    this.#keyframes = new Set(source.keyframes);
    this.last = this.#script.recorded ? source.last : Infinity;
    this.world = this.#script.open();
    this.#checkpoints.set(source.first, this.world.snapshot());
  }

  get canSimulate(): boolean {
    return this.#script.step !== undefined;
  }

  /** What is wrong with the tick that it is on. */
  get problem(): string | undefined {
    return this.#problems.get(this.world.tick);
  }

  /** Goes toward a tick until the deadline, by `performance.now()`. Returns whether it is as near as it can get. */
  seek(tick: number, deadline: number): boolean {
    const goal = Math.max(this.source.first, Math.min(this.last, tick));
    const keyframe = this.source.keyframes.findLast((at) => at <= goal && at <= this.editedAt);
    const base = Math.max(keyframe ?? 0, ...[...this.#checkpoints.keys()].filter((at) => at <= goal));
    if (this.world.tick > goal || this.world.tick < base) this.#restore(base);
    while (this.canSimulate && this.world.tick < goal) {
      const problem = this.#step(this.world);
      if (problem) this.#problems.set(this.world.tick, problem);
      this.#checkpoint();
      this.#redo(this.world);
      if (performance.now() > deadline) return this.world.tick === goal;
    }
    return true;
  }

  /** Edits the present tick, and forgets all that was to follow. */
  edit(body: Body, action: Action): void {
    const [{ tick }, edit] = [this.world, { body: body.name ?? body.id, action }];
    this.#apply(this.world, edit);
    this.#forgetAfter(tick);
    this.#edits.set(tick, [...(this.#edits.get(tick) ?? []), edit]);
    this.editedAt = Math.min(this.editedAt, tick);
  }

  undoEdits(): void {
    this.#forgetAfter(this.editedAt);
    this.#edits.clear();
    [this.editedAt, this.hasLostEdits] = [Infinity, false];
    this.#restore(this.source.first);
  }

  /**
   * Takes on the edits of the track that showed an earlier version of the file. Returns the way to find that track's
   * bodies in this one. This one must be on its first tick.
   */
  takeOver(old: Track): (body: BodyRef['body']) => BodyRef['body'] | undefined {
    const start = old.#script.open();
    const [pairs, known] = [counterparts(start, this.world), new Set(start.bodies().map(({ id }) => id))];
    const isRenumbered = start.bodyCount !== this.world.bodyCount;
    start.free();
    // One that is spawned later is known only by its id.
    const translate = (body: BodyRef['body']) =>
      typeof body === 'string' ? body : known.has(body) || isRenumbered ? pairs.get(body) : body;
    for (const [tick, edits] of old.#edits) {
      const hasTick = this.canSimulate && this.source.first <= tick && tick <= this.last;
      const kept = edits.map(({ body, action }) => ({ body: translate(body), action }));
      const possible = kept.filter((edit): edit is Edit => hasTick && edit.body !== undefined);
      this.hasLostEdits ||= possible.length < edits.length;
      if (possible.length > 0) this.#edits.set(tick, possible);
    }
    this.editedAt = Math.min(...this.#edits.keys());
    this.#redo(this.world);
    return translate;
  }

  /** The contacts of the last step, less those that a teleport has broken since. */
  contactsOf(body: Body): ReturnType<Body['contacts']> {
    return this.#moved.has(body.id) ? [] : body.contacts().filter(({ other }) => !this.#moved.has(other.id));
  }

  /** The ticks that follow the present one, in another world. Only the latest of these may be used. */
  *future(): Generator<World, void> {
    const [world, now] = [(this.#scratch ??= this.#script.open()), this.world.snapshot()];
    world.restore(now);
    now.free();
    while (this.canSimulate && world.tick < this.last) {
      this.#step(world);
      this.#redo(world);
      yield world;
    }
  }

  picture(): Picture {
    const { world } = this;
    const [numbers, meter] = [world[INNER].use((raw) => raw.picture()), world.settings.unitsPerMeter];
    const [known, bodies] = [figures.get(meter) ?? new Map<number, Figure>(), new Map<number, Placed>()];
    if (known.size > MOST_FIGURES + 2 * world.bodyCount) known.clear();
    figures.set(meter, known);
    const reader = new Reader(numbers);
    for (let left = world.bodyCount; left > 0; left--) {
      const [pose, { look, shapesDigest }] = [readPose(reader), readAppearance(reader)];
      if (!known.has(shapesDigest)) {
        known.set(shapesDigest, figureOf(JSON.parse(world[INNER].use((raw) => raw.figure(pose.id))) as FigureData));
      }
      bodies.set(pose.id, { ...pose, look: LOOKS[look], figure: known.get(shapesDigest)! });
    }
    return { bodies, anchors: reader.rest(() => reader.number()) };
  }

  free(): void {
    for (const part of [...this.#checkpoints.values(), this.world, this.#scratch]) part?.free();
    this.#script.free?.();
  }

  /** A replay that has left its recording joins it again at the next keyframe. */
  #step(world: World): string | undefined {
    const problem = this.#script.step!(world);
    if (world.tick > this.editedAt) return undefined;
    if (!problem || !this.#keyframes.has(world.tick)) return problem;
    this.#restoreKeyframe(world, world.tick);
    return undefined;
  }

  #restoreKeyframe(world: World, tick: number): void {
    const state = this.#script.recorded!(tick);
    world.restore(state);
    state.free();
  }

  #restore(tick: number): void {
    const checkpoint = this.#checkpoints.get(tick);
    if (checkpoint) this.world.restore(checkpoint);
    else this.#restoreKeyframe(this.world, tick);
    this.#redo(this.world);
  }

  #redo(world: World): void {
    if (world === this.world) this.#moved.clear();
    this.#edits.get(world.tick)?.forEach((edit) => this.#apply(world, edit));
  }

  #apply(world: World, edit: Edit): void {
    const body = find(world, edit.body);
    if (!body) {
      this.hasLostEdits = true;
      return;
    }
    const { x, y } = body.position;
    try {
      edit.action(body);
    } catch {
      // The engine refuses a place outside the world, and changes nothing.
    }
    if (world === this.world && (body.position.x !== x || body.position.y !== y)) this.#moved.add(body.id);
  }

  #checkpoint(): void {
    const isDue = (tick: number) => (tick - this.source.first) % this.#ticksPerCheckpoint === 0;
    const { tick } = this.world;
    if (!isDue(tick) || this.#checkpoints.has(tick)) return;
    this.#checkpoints.set(tick, this.world.snapshot());
    if (this.#checkpoints.size <= MOST_CHECKPOINTS) return;
    this.#ticksPerCheckpoint *= 2;
    this.#dropCheckpoints((at) => !isDue(at));
  }

  #dropCheckpoints(shouldGo: (tick: number) => boolean): void {
    for (const [tick, checkpoint] of this.#checkpoints) {
      if (shouldGo(tick) && this.#checkpoints.delete(tick)) checkpoint.free();
    }
  }

  #forgetAfter(tick: number): void {
    this.#dropCheckpoints((at) => at > tick);
    for (const byTick of [this.#edits, this.#problems]) {
      for (const at of byTick.keys()) if (at > tick) byTick.delete(at);
    }
  }
}
