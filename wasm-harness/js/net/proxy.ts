import type { Body } from '../body.js';
import { fixed, knownKeys, list, refuse, vector } from '../internal/check.js';
import type { Pose } from '../motion.js';
import type { ShapeOptions } from '../options.js';
import { World } from '../world.js';

export interface SensorProxyOptions {
  world: World;
  /** All become sensors. */
  shapes: readonly ShapeOptions[];
}

/**
 * A kinematic sensor that follows a remote body, so that a local world can sense it and find it in queries.
 * It is placed by the local clock, so keep it out of worlds that must agree with others.
 */
export class SensorProxy {
  readonly #world: World;
  readonly #shapes: ShapeOptions[];
  #body: Body | undefined;

  constructor(options: SensorProxyOptions) {
    knownKeys(options, ['world', 'shapes'], 'SensorProxy');
    this.#world = options.world instanceof World ? options.world : refuse('world', 'a World', options.world);
    this.#shapes = list(options.shapes, 'shapes').map((shape) => ({ ...shape, sensor: true }));
  }

  /** Its body, while the remote one exists. */
  get body(): Body | undefined {
    return this.#body?.exists ? this.#body : undefined;
  }

  /** Takes what `interpolator.get` gives, before each step. The body is spawned, moved or removed to match. */
  follow(pose: Pose | undefined): void {
    const { body } = this;
    if (pose === undefined) return body?.remove();
    const [position, angle] = [vector(pose, 'pose'), fixed(pose.angle, 'pose.angle')];
    if (body) body.setPose(position, angle);
    else this.#body = this.#world.spawn({ type: 'kinematic', position, angle, shapes: this.#shapes });
  }
}
