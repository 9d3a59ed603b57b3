// One world that can be taken to any tick: back by a restore, and forward by stepping.

import type { Snapshot, World } from '../../../../wasm-harness/js/api.js';
import { INNER } from '../../../../wasm-harness/js/internal/module.js';
import { type Figure, figureOf } from '../shared/figure.js';
import type { Look, Picture, Placed } from '../shared/painter.js';
import type { Source } from './data.js';
import { type Script, scriptOf } from './script.js';

/** Something that the user did. It is done again whenever the world comes to its tick. */
export type Edit = (world: World) => void;

/** With more checkpoints than this, every second one goes. */
const MOST_CHECKPOINTS = 100;
const MOST_FIGURES = 20_000;
/** The layout of `RawWorld.picture`. */
const LOOKS: Look[] = ['static', 'kinematic', 'dynamic', 'asleep'];
const STRIDE = 6;

/** Each figure by the digest of its shapes and the length of a metre. Equal bodies share one, in every track. */
const figures = new Map<number, Map<number, Figure>>();

export class Track {
  readonly world: World;
  /** The last tick that it can reach. */
  readonly last: number;
  /** The first tick that the user edited. What follows is no longer the file's run. */
  editedAt = Infinity;
  readonly #script: Script;
  readonly #keyframes: Set<number>;
  /** States before their tick's edits. */
  readonly #checkpoints = new Map<number, Snapshot>();
  readonly #edits = new Map<number, Edit[]>();
  readonly #problems = new Map<number, string | undefined>();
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
  edit(edit: Edit): void {
    const { tick } = this.world;
    edit(this.world);
    this.#forgetAfter(tick);
    this.#edits.set(tick, [...(this.#edits.get(tick) ?? []), edit]);
    this.editedAt = Math.min(this.editedAt, tick);
  }

  undoEdits(): void {
    this.#forgetAfter(this.editedAt);
    this.#edits.clear();
    this.editedAt = Infinity;
    this.#restore(this.source.first);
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
    const [numbers, end, meter] = [world[INNER].raw.picture(), STRIDE * world.bodyCount, world.unitsPerMeter];
    const [known, bodies] = [figures.get(meter) ?? new Map<number, Figure>(), new Map<number, Placed>()];
    if (known.size > MOST_FIGURES + 2 * world.bodyCount) known.clear();
    figures.set(meter, known);
    for (let at = 0; at < end; at += STRIDE) {
      const [id, digest] = [numbers[at], numbers[at + 5]];
      if (!known.has(digest)) known.set(digest, figureOf(world.body(id)!.shapes().values(), meter));
      const [look, figure] = [LOOKS[numbers[at + 4]], known.get(digest)!];
      bodies.set(id, { id, x: numbers[at + 1], y: numbers[at + 2], angle: numbers[at + 3], look, figure });
    }
    return { bodies, anchors: numbers.subarray(end) };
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
    this.#edits.get(world.tick)?.forEach((edit) => edit(world));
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
