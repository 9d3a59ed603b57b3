// One run of a scene through an adapter, with the adapter's mistakes turned into clear errors.

import type { Adapter, Body, Input, Motion, Point, Scene, State } from './adapter.js';
import { fromHex, toHex } from './fields.js';
import { watch } from './watch.js';

/** An input that applies on every tick from `tick` through `until`. */
export interface Scripted {
  tick: number;
  until: number;
  input: Input;
}

export interface Setup {
  adapter: Adapter;
  scene: Scene;
  script: Scripted[];
}

/** The first byte of a save says what type the adapter gets back. */
const [BYTES, TEXT] = ['00', '01'];

const isPoint = (value: unknown): value is Point =>
  Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === 'number');

/** A copy of each body's motion, since the state may hold the world's own objects. */
export function motionsOf(state: State): Map<string, Motion> {
  return new Map(
    Object.entries(state.bodies).map(([id, body]) => {
      const { position, angle = 0, velocity = [0, 0], angularVelocity = 0 } = body ?? {};
      if (!isPoint(position) || !isPoint(velocity) || !isPoint([angle, angularVelocity])) {
        throw new Error(`state() must give body "${id}" its position and velocity as [x, y], and angles as numbers`);
      }
      return [id, { position: [...position], angle, velocity: [...velocity], angularVelocity }];
    }),
  );
}

export class Run {
  private constructor(
    private readonly setup: Setup,
    private readonly world: unknown,
    public tick: number,
  ) {}

  private static async begin(setup: Setup, tick: number, method: string, make: () => unknown) {
    const world = await watch(method, make);
    if (world == null) throw new Error(`${method}() must return the world`);
    return new Run(setup, world, tick);
  }

  // Adapters get copies, so that one that changes its scene or inputs cannot affect another run.
  static create(setup: Setup, scene = setup.scene, tick = 0) {
    return Run.begin(setup, tick, 'create', () => setup.adapter.create(structuredClone(scene)));
  }

  static restore(setup: Setup, tick: number, hex: string) {
    const bytes = fromHex(hex.slice(2));
    const saved = hex.startsWith(TEXT) ? new TextDecoder().decode(bytes) : bytes;
    return Run.begin(setup, tick, 'restore', () => setup.adapter.restore!(saved, structuredClone(setup.scene)));
  }

  /** The control: a new world of the bodies that exist at `tick`, which knows only their motion. */
  static fromMotions(setup: Setup, tick: number, motions: Map<string, Motion>) {
    const alive = new Map<string, Body>(setup.scene.bodies.map((body) => [body.id, body]));
    let joints = setup.scene.joints;
    for (const { input } of setup.script.filter((entry) => entry.tick <= tick).sort((a, b) => a.tick - b.tick)) {
      if ('spawn' in input) {
        alive.set(input.spawn.id, input.spawn);
      } else if ('remove' in input) {
        alive.delete(input.remove);
        joints = joints.filter((joint) => joint.bodyA !== input.remove && joint.bodyB !== input.remove);
      }
    }
    const bodies = [...alive.values()].map((body) => ({ ...body, ...motions.get(body.id) }));
    return Run.create(setup, { ...setup.scene, bodies, joints }, tick);
  }

  step() {
    const tick = ++this.tick;
    const due = this.setup.script.filter((entry) => entry.tick <= tick && tick <= entry.until);
    const inputs = structuredClone(due.map(({ input }) => input));
    const result: unknown = watch('step', () => this.setup.adapter.step(this.world, inputs, tick));
    if (result instanceof Promise) throw new Error('step() must finish its work before it returns');
  }

  /** The save, in hex. */
  save(): string {
    const saved: unknown = watch('save', () => this.setup.adapter.save!(this.world));
    if (typeof saved === 'string') return TEXT + toHex(new TextEncoder().encode(saved));
    if (saved instanceof Uint8Array) return BYTES + toHex(saved);
    throw new Error('save() must return a string or a Uint8Array');
  }

  state(): State {
    const state = watch('state', () => this.setup.adapter.state(this.world));
    const bodies: unknown = state?.bodies;
    if (typeof bodies !== 'object' || bodies === null || Symbol.iterator in bodies) {
      throw new Error('state() must return { bodies: { [id]: { position: [x, y], ... } } }');
    }
    return state;
  }

  free() {
    this.setup.adapter.free?.(this.world);
  }
}
