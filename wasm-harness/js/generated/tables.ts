// Generated from the declarations in core/src by core/tests/generated. Do not edit.

import type { Reader } from '../internal/reader.js';
import type { Table } from '../internal/table.js';

export const WORLD_DEF: Table = {
  is: 'record',
  fields: [
    { key: 'seed', of: { is: 'wide' } },
    { key: 'tickRate', of: { is: 'whole', low: 0, high: 4294967295 } },
    { key: 'gravity', of: { is: 'vector' } },
    { key: 'unitsPerMeter', of: { is: 'number' } },
    { key: 'sleep', of: { is: 'flag' } },
    { key: 'substeps', of: { is: 'optional', of: { is: 'whole', low: 0, high: 4294967295 } } },
    { key: 'contactHertz', of: { is: 'number' } },
    { key: 'bounceThreshold', of: { is: 'optional', of: { is: 'number' } } },
  ],
};

export const BODY_KIND: Table = {
  is: 'word',
  words: [
    'dynamic',
    'kinematic',
    'static',
  ],
};

export const FILTER: Table = {
  is: 'record',
  fields: [
    { key: 'category', of: { is: 'bits' } },
    { key: 'mask', of: { is: 'bits' } },
    { key: 'group', of: { is: 'whole', low: -2147483648, high: 2147483647 } },
  ],
};

export const GEOMETRY: Table = {
  is: 'choice',
  variants: [
    { key: 'circle', tag: 0, fields: [{ key: 'circle', of: { is: 'number' }, required: true }] },
    { key: 'box', tag: 1, fields: [{ key: 'box', of: { is: 'vector' }, required: true }] },
    { key: 'polygon', tag: 2, fields: [{ key: 'polygon', of: { is: 'list', of: { is: 'vector' } }, required: true }] },
    { key: 'capsule', tag: 3, fields: [{ key: 'capsule', of: { is: 'pair', of: { is: 'vector' } }, required: true }, { key: 'radius', of: { is: 'number' }, required: true }] },
    { key: 'segment', tag: 4, fields: [{ key: 'segment', of: { is: 'pair', of: { is: 'vector' } }, required: true }] },
    { key: 'chain', tag: 5, fields: [{ key: 'loop', of: { is: 'flag' } }, { key: 'chain', of: { is: 'list', of: { is: 'vector' } }, required: true }] },
  ],
};

export const SHAPE_DEF: Table = {
  is: 'record',
  fields: [
    { key: 'offset', of: { is: 'vector' } },
    { key: 'angle', of: { is: 'number' } },
    { key: 'density', of: { is: 'number' } },
    { key: 'friction', of: { is: 'number' } },
    { key: 'restitution', of: { is: 'number' } },
    { key: 'sensor', of: { is: 'flag' } },
    { key: 'filter', of: FILTER, flat: true },
    { key: 'oneWay', of: { is: 'optional', of: { is: 'vector' } } },
    { key: 'rollingResistance', of: { is: 'number' } },
    { key: 'surfaceSpeed', of: { is: 'number' } },
    { key: 'geometry', of: GEOMETRY, required: true, flat: true },
    { key: 'radius', of: { is: 'number' } },
  ],
};

export const BODY_DEF: Table = {
  is: 'record',
  fields: [
    { key: 'type', of: BODY_KIND },
    { key: 'position', of: { is: 'vector' } },
    { key: 'angle', of: { is: 'number' } },
    { key: 'velocity', of: { is: 'vector' } },
    { key: 'angularVelocity', of: { is: 'number' } },
    { key: 'linearDamping', of: { is: 'number' } },
    { key: 'angularDamping', of: { is: 'number' } },
    { key: 'gravityScale', of: { is: 'number' } },
    { key: 'fixedRotation', of: { is: 'flag' } },
    { key: 'bullet', of: { is: 'flag' } },
    { key: 'mass', of: { is: 'optional', of: { is: 'number' } } },
    { key: 'lockX', of: { is: 'flag' } },
    { key: 'lockY', of: { is: 'flag' } },
    { key: 'canSleep', of: { is: 'flag' } },
    { key: 'userData', of: { is: 'wide' } },
    { key: 'key', of: { is: 'optional', of: { is: 'whole', low: 0, high: 4294967295 } } },
    { key: 'name', of: { is: 'optional', of: { is: 'text' } } },
    { key: 'shapes', of: { is: 'list', of: SHAPE_DEF } },
  ],
};

export const WORLD_SETTINGS: Table = {
  is: 'record',
  fields: [
    { key: 'tickRate', of: { is: 'whole', low: 0, high: 4294967295 } },
    { key: 'gravity', of: { is: 'vector' } },
    { key: 'unitsPerMeter', of: { is: 'number' } },
    { key: 'sleep', of: { is: 'flag' } },
    { key: 'substeps', of: { is: 'optional', of: { is: 'whole', low: 0, high: 4294967295 } } },
    { key: 'contactHertz', of: { is: 'number' } },
    { key: 'bounceThreshold', of: { is: 'optional', of: { is: 'number' } } },
  ],
};

export const EXPLOSION: Table = {
  is: 'record',
  fields: [
    { key: 'position', of: { is: 'vector' }, required: true },
    { key: 'radius', of: { is: 'number' }, required: true },
    { key: 'falloff', of: { is: 'number' } },
    { key: 'impulsePerLength', of: { is: 'number' }, required: true },
    { key: 'mask', of: { is: 'bits' } },
  ],
};

export const COMMAND: Table = {
  is: 'choice',
  variants: [
    { key: 'spawn', tag: 0, fields: [{ key: 'spawn', of: BODY_DEF, required: true }] },
    { key: 'gravity', tag: 4, fields: [{ key: 'gravity', of: { is: 'vector' }, required: true }] },
    { key: 'sleep', tag: 5, fields: [{ key: 'sleep', of: { is: 'flag' }, required: true }] },
    { key: 'seed', tag: 6, fields: [{ key: 'seed', of: { is: 'wide' }, required: true }] },
    { key: 'editWorld', tag: 7, fields: [{ key: 'editWorld', of: { is: 'changes', of: WORLD_SETTINGS }, required: true }] },
    { key: 'explode', tag: 8, fields: [{ key: 'explode', of: EXPLOSION, required: true }] },
  ],
};

export const BODY_SETTINGS: Table = {
  is: 'record',
  fields: [
    { key: 'linearDamping', of: { is: 'number' } },
    { key: 'angularDamping', of: { is: 'number' } },
    { key: 'gravityScale', of: { is: 'number' } },
    { key: 'fixedRotation', of: { is: 'flag' } },
    { key: 'bullet', of: { is: 'flag' } },
    { key: 'mass', of: { is: 'optional', of: { is: 'number' } } },
    { key: 'lockX', of: { is: 'flag' } },
    { key: 'lockY', of: { is: 'flag' } },
    { key: 'canSleep', of: { is: 'flag' } },
  ],
};

export const MOVE_DEF: Table = {
  is: 'record',
  fields: [
    { key: 'velocity', of: { is: 'vector' }, required: true },
    { key: 'up', of: { is: 'optional', of: { is: 'vector' } } },
    { key: 'maxSlope', of: { is: 'optional', of: { is: 'number' } } },
    { key: 'stepHeight', of: { is: 'optional', of: { is: 'number' } } },
    { key: 'snapDistance', of: { is: 'optional', of: { is: 'number' } } },
    { key: 'dropThrough', of: { is: 'flag' } },
    { key: 'mass', of: { is: 'number' } },
  ],
};

export const BODY_EDIT: Table = {
  is: 'choice',
  variants: [
    { key: 'remove', tag: 0, fields: [] },
    { key: 'wake', tag: 1, fields: [] },
    { key: 'position', tag: 2, fields: [{ key: 'position', of: { is: 'vector' }, required: true }] },
    { key: 'angle', tag: 3, fields: [{ key: 'angle', of: { is: 'number' }, required: true }] },
    { key: 'velocity', tag: 4, fields: [{ key: 'velocity', of: { is: 'vector' }, required: true }] },
    { key: 'angularVelocity', tag: 5, fields: [{ key: 'angularVelocity', of: { is: 'number' }, required: true }] },
    { key: 'impulse', tag: 6, fields: [{ key: 'impulse', of: { is: 'vector' }, required: true }, { key: 'point', of: { is: 'optional', of: { is: 'vector' } } }] },
    { key: 'angularImpulse', tag: 7, fields: [{ key: 'angularImpulse', of: { is: 'number' }, required: true }] },
    { key: 'force', tag: 8, fields: [{ key: 'force', of: { is: 'vector' }, required: true }, { key: 'point', of: { is: 'optional', of: { is: 'vector' } } }] },
    { key: 'torque', tag: 9, fields: [{ key: 'torque', of: { is: 'number' }, required: true }] },
    { key: 'type', tag: 10, fields: [{ key: 'type', of: BODY_KIND, required: true }] },
    { key: 'gravityScale', tag: 12, fields: [{ key: 'gravityScale', of: { is: 'number' }, required: true }] },
    { key: 'fixedRotation', tag: 13, fields: [{ key: 'fixedRotation', of: { is: 'flag' }, required: true }] },
    { key: 'bullet', tag: 14, fields: [{ key: 'bullet', of: { is: 'flag' }, required: true }] },
    { key: 'userData', tag: 15, fields: [{ key: 'userData', of: { is: 'wide' }, required: true }] },
    { key: 'addShape', tag: 16, fields: [{ key: 'addShape', of: SHAPE_DEF, required: true }] },
    { key: 'removeShape', tag: 17, fields: [{ key: 'removeShape', of: { is: 'whole', low: 0, high: 65535 }, required: true }] },
    { key: 'setShape', tag: 18, fields: [{ key: 'shape', of: { is: 'whole', low: 0, high: 65535 } }, { key: 'setShape', of: SHAPE_DEF, required: true }] },
    { key: 'friction', tag: 19, fields: [{ key: 'shape', of: { is: 'whole', low: 0, high: 65535 } }, { key: 'friction', of: { is: 'number' }, required: true }] },
    { key: 'restitution', tag: 20, fields: [{ key: 'shape', of: { is: 'whole', low: 0, high: 65535 } }, { key: 'restitution', of: { is: 'number' }, required: true }] },
    { key: 'density', tag: 21, fields: [{ key: 'shape', of: { is: 'whole', low: 0, high: 65535 } }, { key: 'density', of: { is: 'number' }, required: true }] },
    { key: 'filter', tag: 22, fields: [{ key: 'shape', of: { is: 'whole', low: 0, high: 65535 } }, { key: 'filter', of: FILTER, required: true }] },
    { key: 'editBody', tag: 23, fields: [{ key: 'editBody', of: { is: 'changes', of: BODY_SETTINGS }, required: true }] },
    { key: 'editShape', tag: 24, fields: [{ key: 'shape', of: { is: 'whole', low: 0, high: 65535 } }, { key: 'editShape', of: { is: 'changes', of: SHAPE_DEF }, required: true }] },
    { key: 'move', tag: 25, fields: [{ key: 'move', of: MOVE_DEF, required: true }] },
  ],
};

export const MOTOR: Table = {
  is: 'record',
  fields: [
    { key: 'speed', of: { is: 'number' } },
    { key: 'max', of: { is: 'number' }, required: true },
  ],
};

export const SPRING: Table = {
  is: 'record',
  fields: [
    { key: 'hertz', of: { is: 'number' }, required: true },
    { key: 'damping', of: { is: 'number' } },
  ],
};

export const JOINT_SETTINGS: Table = {
  is: 'record',
  fields: [
    { key: 'limits', of: { is: 'optional', of: { is: 'pair', of: { is: 'number' } } } },
    { key: 'motor', of: { is: 'optional', of: MOTOR } },
    { key: 'spring', of: { is: 'optional', of: SPRING } },
    { key: 'linearSpring', of: { is: 'optional', of: SPRING } },
  ],
};

export const JOINT_EDIT: Table = {
  is: 'choice',
  variants: [
    { key: 'removeJoint', tag: 0, fields: [] },
    { key: 'motor', tag: 1, fields: [{ key: 'motor', of: { is: 'optional', of: MOTOR }, required: true }] },
    { key: 'limits', tag: 2, fields: [{ key: 'limits', of: { is: 'optional', of: { is: 'pair', of: { is: 'number' } } }, required: true }] },
    { key: 'spring', tag: 3, fields: [{ key: 'spring', of: { is: 'optional', of: SPRING }, required: true }] },
    { key: 'rest', tag: 4, fields: [{ key: 'rest', of: { is: 'number' }, required: true }] },
    { key: 'target', tag: 5, fields: [{ key: 'target', of: { is: 'vector' }, required: true }] },
    { key: 'editJoint', tag: 6, fields: [{ key: 'editJoint', of: { is: 'changes', of: JOINT_SETTINGS }, required: true }] },
  ],
};

export const JOINT_KIND: Table = {
  is: 'word',
  words: [
    'revolute',
    'distance',
    'prismatic',
    'weld',
    'wheel',
    'motor',
    'filter',
  ],
};

export const JOINT_DEF: Table = {
  is: 'record',
  fields: [
    { key: 'type', of: JOINT_KIND, required: true },
    { key: 'bodyA', of: { is: 'whole', low: 0, high: 4294967295 }, required: true },
    { key: 'bodyB', of: { is: 'whole', low: 0, high: 4294967295 }, required: true },
    { key: 'anchorA', of: { is: 'vector' } },
    { key: 'anchorB', of: { is: 'vector' } },
    { key: 'axis', of: { is: 'vector' } },
    { key: 'maxTorque', of: { is: 'number' } },
    { key: 'collide', of: { is: 'flag' } },
    { key: 'rest', of: { is: 'optional', of: { is: 'number' } } },
    { key: 'limits', of: { is: 'optional', of: { is: 'pair', of: { is: 'number' } } } },
    { key: 'motor', of: { is: 'optional', of: MOTOR } },
    { key: 'spring', of: { is: 'optional', of: SPRING } },
    { key: 'linearSpring', of: { is: 'optional', of: SPRING } },
    { key: 'key', of: { is: 'optional', of: { is: 'whole', low: 0, high: 4294967295 } } },
    { key: 'name', of: { is: 'optional', of: { is: 'text' } } },
  ],
};

export const JOINT_KINDS = {
  revolute: { needsAnchors: true, axis: [1, 0], restKey: 'rest' },
  distance: { needsAnchors: true, axis: [1, 0], restKey: 'length' },
  prismatic: { needsAnchors: true, axis: [1, 0], restKey: 'rest' },
  weld: { needsAnchors: true, axis: [1, 0], restKey: 'rest' },
  wheel: { needsAnchors: true, axis: [0, 1], restKey: 'rest' },
  motor: { needsAnchors: true, axis: [1, 0], restKey: 'rest' },
  filter: { needsAnchors: false, axis: [1, 0], restKey: 'rest' },
} as const;

export function readShape(reader: Reader): unknown {
  const shape: Record<string, unknown> = {};
  shape.offset = reader.vector();
  shape.angle = reader.number();
  shape.density = reader.number();
  shape.friction = reader.number();
  shape.restitution = reader.number();
  shape.sensor = reader.flag();
  shape.category = reader.number();
  shape.mask = reader.number();
  shape.group = reader.number();
  if (reader.flag()) shape.oneWay = reader.vector();
  shape.rollingResistance = reader.number();
  shape.surfaceSpeed = reader.number();
  const tag = reader.number();
  if (tag === 0) { shape.circle = reader.number(); }
  if (tag === 1) { shape.box = reader.vector(); }
  if (tag === 2) { shape.polygon = Array.from({ length: reader.number() }, () => reader.vector()); }
  if (tag === 3) { shape.capsule = [reader.vector(), reader.vector()]; shape.radius = reader.number(); }
  if (tag === 4) { shape.segment = [reader.vector(), reader.vector()]; }
  if (tag === 5) { shape.loop = reader.flag(); shape.chain = Array.from({ length: reader.number() }, () => reader.vector()); }
  const radius = reader.number();
  shape.radius ??= radius;
  return shape;
}
