import type { Body } from '../body.js';
import { SHAPE_DEF } from '../generated/tables.js';
import { fixed, knownKeys, refuse, vector } from '../internal/check.js';
import { INNER } from '../internal/module.js';
import { encode } from '../internal/declared.js';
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
  readonly #shapes: number[];
  #body: Body | undefined;

  constructor(options: SensorProxyOptions) {
    knownKeys(options, ['world', 'shapes'], 'SensorProxy');
    this.#world = options.world instanceof World ? options.world : refuse('world', 'a World', options.world);
    this.#shapes = encode({ is: 'list', of: SHAPE_DEF }, options.shapes, 'shapes');
  }

  /** Its body, while the remote one exists. */
  get body(): Body | undefined {
    return this.#body?.exists ? this.#body : undefined;
  }

  /** Takes what `interpolator.get` gives, before each step. The body is spawned, moved or removed to match. */
  follow(pose: Pose | undefined): void {
    const [x, y] = pose === undefined ? [0, 0] : vector(pose, 'pose');
    const angle = pose && fixed(pose.angle, 'pose.angle');
    const id = this.#world[INNER].edit((raw) => raw.followWithProxy(this.#shapes, this.body?.id, x, y, angle));
    if (id !== undefined) this.#body = this.#world.body(id);
  }
}
