import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as isostep from 'isostep';
import { exportedValues, membersOf } from './public-types.js';

await isostep.init();

test('the package exports the values that its types say, and no more', () => {
  assert.deepEqual(Object.keys(isostep).sort(), exportedValues().sort());
});

test('objects have the members that their types say, and no more', () => {
  const { EventLedger, FixedStep, InputQueue, Interpolator, Predictor, Room, SensorProxy } = isostep;
  const room = new Room({ bodies: { dots: () => ({ shapes: [{ circle: 1 }] }) } });
  const { world, collections } = room;
  const [bodyA, bodyB] = [0, 5].map((x) => room.body('dots', collections.dots.add({ x, y: 0 }).id));
  const joint = world.addJoint({ type: 'weld', bodyA, bodyB, anchor: [0, 0] });
  const timed = [FixedStep, Interpolator].map((Class) => new Class({ tickRate: 60 }));
  const net = [new EventLedger(), new isostep.Identities(world), new InputQueue(), new Predictor({ world, step() {} }), new SensorProxy({ world, shapes: [] })];
  for (const object of [room, world, collections.dots, bodyA, joint, world.snapshot(), ...timed, ...net]) {
    const layers = [];
    for (let layer = object; layer !== Object.prototype; layer = Object.getPrototypeOf(layer)) layers.push(layer);
    const present = layers.flatMap(Object.getOwnPropertyNames).filter((name) => name !== 'constructor');
    assert.deepEqual(present.sort(), membersOf(object.constructor.name).sort());
  }
});
