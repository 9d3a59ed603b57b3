import { JointChange } from '../wasm/isostep.js';
import type { Body } from './body.js';
import { Handle } from './handle.js';
import { fixed, knownKeys, refuse, vector } from './internal/check.js';
import { INNER } from './internal/module.js';
import { Reader } from './internal/reader.js';
import type { JointType, Motor, Spring, Vector, VectorLike } from './options.js';

const TYPES: JointType[] = ['revolute', 'distance', 'prismatic', 'weld', 'wheel', 'motor'];

/** A joint at one moment. Points and directions are in the world. */
export interface JointState {
  type: JointType;
  bodyA: Body;
  bodyB: Body;
  anchorA: Vector;
  anchorB: Vector;
  axis: Vector;
  /** How far body B has turned against body A since the joint was made. */
  angle: number;
  /** How far anchor B is from anchor A along the axis. */
  travel: number;
  /** The distance between the anchors. */
  length: number;
  /** The length, travel or angle at which it settles. */
  rest: number;
  /** On body B, in the last step. Remove the joint when it is too large, to make one that breaks. */
  force: Vector;
  torque: number;
  maxTorque: number;
  collide: boolean;
  limits: [number, number] | undefined;
  motor: Required<Motor> | undefined;
  spring: Required<Spring> | undefined;
}

/** A joint of a world. It goes when either of its bodies does. */
export class Joint extends Handle {
  get state(): Readonly<JointState> {
    const reader = new Reader(this[INNER].joint(this.id));
    const measures = {
      type: TYPES[reader.number()],
      bodyA: this.world.body(reader.number())!,
      bodyB: this.world.body(reader.number())!,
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
    };
    const [limits, motor, spring] = [reader.optional(), reader.optional(), reader.optional()];
    return {
      ...measures,
      limits: limits && [limits.x, limits.y],
      motor: motor && { speed: motor.x, max: motor.y },
      spring: spring && { hertz: spring.x, damping: spring.y },
    };
  }

  /** Sets its motor, or with `undefined` removes it. */
  setMotor(motor: Motor | undefined): void {
    if (motor !== undefined) knownKeys(motor, ['speed', 'max'], 'a motor');
    this.#change(JointChange.Motor, motor && [fixed(motor.speed ?? 0, 'speed'), fixed(motor.max, 'max')]);
  }

  /** Sets its low and high limit, or with `undefined` removes them. */
  setLimits(limits: readonly number[] | undefined): void {
    const isPair = Array.isArray(limits) && limits.length === 2;
    if (limits !== undefined && !isPair) refuse('limits', '[low, high]', limits);
    this.#change(JointChange.Limits, limits && [fixed(limits[0], 'the low limit'), fixed(limits[1], 'the high limit')]);
  }

  /** Sets its spring, or with `undefined` removes it. */
  setSpring(spring: Spring | undefined): void {
    if (spring !== undefined) knownKeys(spring, ['hertz', 'damping'], 'a spring');
    this.#change(JointChange.Spring, spring && [fixed(spring.hertz, 'hertz'), fixed(spring.damping ?? 0.7, 'damping')]);
  }

  /** Sets the length, travel or angle at which it settles. */
  setRest(rest: number): void {
    this.#change(JointChange.Rest, [fixed(rest, 'rest'), 0]);
  }

  /** Moves its anchor on body A to a point in the world. For a motor joint that is the target. */
  setTarget(target: VectorLike): void {
    this.#change(JointChange.Target, vector(target, 'target'));
  }

  remove(): void {
    this.#change(JointChange.Remove);
  }

  #change(change: JointChange, pair?: [number, number]): void {
    this[INNER].changeJoint(this.id, change, Boolean(pair), ...(pair ?? [0, 0]));
  }
}
