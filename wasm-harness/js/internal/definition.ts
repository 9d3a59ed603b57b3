// The options of a new body or joint. A joint's anchors, axis and rest follow the rules of a scene file.

import { JOINT_DEF, JOINT_KINDS } from '../generated/tables.js';
import type { VectorLike } from '../options.js';
import { fixed, record, refuse, vector } from './check.js';
import { encodeRest, vectorOf } from './declared.js';
import { layoutOf } from './table.js';

const ORIGIN = [0, 0];
/** The options of a joint that `encodeJoint` reads itself. */
const OWN_KEYS = new Set(['bodyA', 'bodyB', 'anchor', 'anchorA', 'anchorB', 'axis', 'rest', 'length']);

const placeOf = (key: string) => layoutOf(JOINT_DEF).fields.get(key)!.places[0];
const [BODY_A, BODY_B, ANCHOR_A, ANCHOR_B, AXIS, REST] = ['bodyA', 'bodyB', 'anchorA', 'anchorB', 'axis', 'rest'].map(placeOf);

/** The options of a body or joint, which must leave the id to the world. */
export function withoutId(options: object, noun: 'body' | 'joint'): Record<string, unknown> {
  const checked = record(options, noun === 'body' ? 'the options of a body' : 'the options of a joint');
  if (checked.id !== undefined) throw new TypeError(`the world chooses a ${noun}'s id: give it a \`name\` or a \`key\``);
  return checked;
}

/** `bodyA` and `bodyB` are the ids of the bodies that the options name. */
export function encodeJoint(options: Record<string, unknown>, bodyA: number, bodyB: number): number[] {
  const { type, anchor } = options;
  if (typeof type !== 'string' || !Object.hasOwn(JOINT_KINDS, type)) {
    refuse('joint.type', `one of ${Object.keys(JOINT_KINDS).join(', ')}`, type);
  }
  const kind = JOINT_KINDS[type as keyof typeof JOINT_KINDS];

  const otherKey = kind.restKey === 'rest' ? 'length' : 'rest';
  if (options[otherKey] !== undefined) throw new TypeError(`a ${type} joint takes \`${kind.restKey}\`, not \`${otherKey}\``);
  const given = options[kind.restKey];
  const rest = given === undefined ? given : fixed(typeof given === 'bigint' ? Number(given) : given, `joint.${kind.restKey}`);

  let { anchorA = kind.needsAnchors ? undefined : ORIGIN, anchorB = kind.needsAnchors ? undefined : ORIGIN } = options;
  if (anchor !== undefined) {
    if (options.anchorA !== undefined || options.anchorB !== undefined) {
      throw new TypeError('a joint takes `anchor`, or `anchorA` and `anchorB`, and not both');
    }
    anchorA = anchorB = vector(anchor as VectorLike, 'joint.anchor');
  } else if (anchorA === undefined || anchorB === undefined) {
    throw new TypeError(`a ${type} joint needs \`anchor\`, or \`anchorA\` and \`anchorB\``);
  }
  const { axis = kind.axis } = options;
  const out = [BODY_A, bodyA, BODY_B, bodyB];
  writeVector(out, ANCHOR_A, anchorA, 'joint.anchorA');
  writeVector(out, ANCHOR_B, anchorB, 'joint.anchorB');
  writeVector(out, AXIS, axis, 'joint.axis');
  // It is optional, so a count of one comes first.
  if (rest !== undefined) out.push(REST, 1, rest);
  return encodeRest(out, JOINT_DEF, options, 'joint', OWN_KEYS);
}

function writeVector(out: number[], place: number, value: unknown, name: string): void {
  const parts = vectorOf(value, name);
  out.push(place, parts[0], parts[1]);
}
