import type { Body } from './body.js';
import type { JointEdit } from './generated/edits.js';
import { readJointState } from './generated/readers.js';
import { JOINT_EDIT, JOINT_KIND, JOINT_SETTINGS } from './generated/tables.js';
import { Handle } from './handle.js';
import { answer } from './internal/answer.js';
import { INNER } from './internal/module.js';
import { decode, encodeEdit } from './internal/declared.js';
import type { JointChanges, JointProperties, JointType, Motor, Spring, Vector, VectorLike } from './options.js';

/** A joint at one moment. Points and directions are in the world. */
export interface JointState {
  type: JointType;
  bodyA: Body;
  bodyB: Body;
  anchorA: Vector;
  anchorB: Vector;
  axis: Vector;
  /** How far body B has turned against body A since the joint was made. A hinge with limits counts turns. */
  angle: number;
  /** How far anchor B is from anchor A along the axis. */
  travel: number;
  /** The distance between the anchors. */
  length: number;
  /** The length, travel or angle at which it settles. */
  rest: number;
  /** On body B: the mean over the last step. Remove the joint when it is too large, to make one that breaks. */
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
    const { limits, motor, spring } = this.settings;
    const reader = answer(this[INNER].use((raw) => raw.jointState(this.id)), this.world);
    const type = decode(JOINT_KIND, reader) as JointType;
    return Object.assign({ type }, readJointState(reader), { limits, motor, spring });
  }

  /** All of its settings, as they were given. */
  get settings(): Readonly<JointProperties> {
    return decode(JOINT_SETTINGS, answer(this[INNER].use((raw) => raw.jointSettings(this.id)))) as JointProperties;
  }

  /** Changes any of its settings. */
  edit(changes: JointChanges): void {
    this.#apply({ editJoint: changes });
  }

  /** Sets the length, travel or angle at which it settles. */
  setRest(rest: number): void {
    this.#apply({ rest });
  }

  /** Sets the most torque that a motor or friction joint uses. */
  setMaxTorque(maxTorque: number): void {
    this.#apply({ maxTorque });
  }

  /** Moves its anchor on body A to a point in the world. For a motor joint that is the target. */
  setTarget(target: VectorLike): void {
    this.#apply({ target });
  }

  remove(): void {
    this.#apply({ removeJoint: true });
  }

  #apply(edit: JointEdit): void {
    const numbers = encodeEdit(JOINT_EDIT, edit);
    this[INNER].edit((raw) => raw.editJoint(this.id, numbers));
  }
}
