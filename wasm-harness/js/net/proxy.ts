import type { RawProxy } from '../../wasm/isostep.js';
import type { Body } from '../body.js';
import { fixed, vector } from '../check.js';
import { definition } from '../definition.js';
import type { Pose } from '../motion.js';
import type { ShapeOptions } from '../options.js';
import { wasm } from '../runtime.js';
import type { World } from '../world.js';

/**
 * A kinematic sensor that follows a remote body, so that a local world can sense it and find it in queries.
 * It is placed by the local clock, so keep it out of worlds that must agree with others.
 */
export class SensorProxy {
  /** Its body, while the remote one exists. */
  body: Body | undefined;
  readonly #world: World;
  readonly #raw: RawProxy;

  constructor(world: World, shapes: readonly ShapeOptions[]) {
    [this.#world, this.#raw] = [world, wasm().RawProxy.create(definition(shapes, 'shapes'))];
  }

  /** Takes what `interpolator.get` gives, before each step. The body is spawned, moved or removed to match. */
  follow(pose: Pose | undefined): void {
    const [x, y] = vector(pose ?? [0, 0], 'pose');
    const id = this.#raw.follow(this.#world.raw, Boolean(pose), x, y, fixed(pose?.angle ?? 0, 'pose.angle'));
    this.body = id === undefined ? undefined : this.#world.body(id);
  }
}
