import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as isostep from 'isostep';
import { missingFrom, presentFacts, releasedFacts, unreleasedFacts } from './api.js';

await isostep.init();
const [present, released] = [presentFacts(), releasedFacts()];

test('nothing that was released has gone or changed', () => {
  assert.deepEqual(missingFrom(present, released), []);
});

test('all that is public has been declared so with `npm run api:add`', () => {
  assert.deepEqual(missingFrom([...released, ...unreleasedFacts()], present), []);
});

test('at run time there is what the types say, and no more', () => {
  const declared = (pattern) => [...new Set(present.flatMap((fact) => pattern.exec(fact)?.[1] ?? []))].sort();
  assert.deepEqual(Object.keys(isostep).sort(), declared(/^(\w+) is a value$/));

  const { EventLedger, FixedStep, InputQueue, Interpolator, Predictor, Room, SensorProxy } = isostep;
  const room = new Room({ bodies: { dots: () => ({ shapes: [{ circle: 1 }] }) } });
  const { world, collections } = room;
  const [bodyA, bodyB] = [0, 5].map((x) => room.body('dots', collections.dots.add({ x, y: 0 }).id));
  const joint = world.addJoint({ type: 'weld', bodyA, bodyB, anchor: [0, 0] });
  const timed = [FixedStep, Interpolator].map((Class) => new Class({ tickRate: 60 }));
  const net = [new EventLedger(), new InputQueue(), new Predictor({ world, step() {} }), new SensorProxy({ world, shapes: [] })];
  for (const object of [room, world, collections.dots, bodyA, joint, world.snapshot(), ...timed, ...net]) {
    const layers = [];
    for (let layer = object; layer !== Object.prototype; layer = Object.getPrototypeOf(layer)) layers.push(layer);
    const classes = layers.map(({ constructor }) => constructor.name).join('|');
    const names = layers.flatMap(Object.getOwnPropertyNames).filter((name) => name !== 'constructor');
    assert.deepEqual(names.sort(), declared(new RegExp(`^(?:${classes})#(\\w+)`)));
  }
});
