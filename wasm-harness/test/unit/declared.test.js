// What follows from the declarations. These walk the generated tables, so they cover a field once it is declared.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'isostep';
import { BODY_SETTINGS, SHAPE_DEF, WORLD_SETTINGS } from '../../../dist/generated/tables.js';
import './fixtures.js';

const BOX = { box: [1, 1] };
const flattened = ({ fields }) => fields.flatMap((field) => (field.flat ? (field.of.fields ?? []) : field));

/** A value of a field that is not `old`, and within every range. */
function another({ is, of }, old) {
  if (is === 'optional') return another(of, old);
  return { flag: !old, number: old > 1 ? old / 2 : 0.5, vector: { x: 0.5, y: -1 }, whole: 3, wide: 2n ** 63n + 1n, bits: 2 ** 31 + 2 }[is];
}

const scene = (settings, body, shape, inputs = []) =>
  World.fromScene(JSON.stringify({ ...settings, bodies: [{ id: 'b', ...body, shapes: [{ ...BOX, ...shape }] }], inputs }, (_, value) => (typeof value === 'bigint' ? String(value) : value?.x === undefined ? value : [value.x, value.y])));

function made(settings, body, shape) {
  const world = new World(settings);
  world.spawn({ name: 'b', ...body, shapes: [{ ...BOX, ...shape }] });
  return world;
}

const SUBJECTS = [
  ['world', WORLD_SETTINGS, (world) => world.settings, (world, changes) => world.edit(changes)],
  ['body', BODY_SETTINGS, (world) => world.body('b').settings, (world, changes) => world.body('b').edit(changes)],
  ['shape', SHAPE_DEF, (world) => world.body('b').shapes().get(0), (world, changes) => world.body('b').setMaterial(changes)],
];

for (const [place, [noun, table, read, edit]] of SUBJECTS.entries()) {
  test(`each field of a ${noun} means the same as an option, in a scene and as an edit, and reads back`, () => {
    for (const { key, of } of flattened(table)) {
      const [edited, plain] = [made(), read(made())];
      const changes = { [key]: key === 'tickRate' ? 30 : another(of, plain[key]) };
      const given = [{}, {}, {}].with(place, changes);
      assert.deepEqual(read(made(...given)), { ...plain, ...changes }, key);
      assert.equal(made(...given).hash(), scene(...given).hash(), key);
      assert.notEqual(made(...given).hash(), edited.hash(), key);
      if (['tickRate', 'unitsPerMeter'].includes(key)) {
        assert.throws(() => edit(edited, changes), /cannot be edited in play/);
        continue;
      }
      edit(edited, changes);
      assert.deepEqual(read(edited), { ...plain, ...changes }, key);
      edit(edited, { [key]: plain[key] ?? null });
      assert.equal(edited.hash(), made().hash(), key);
    }
  });
}

test("a joint's settings are edited together, or not at all", () => {
  const world = made();
  const joint = world.addJoint({ type: 'revolute', bodyA: world.body('b'), bodyB: world.spawn({}), anchor: [0, 0], limits: [0, 1] });
  joint.edit({ limits: null, spring: { hertz: 2, damping: 1 } });
  assert.deepEqual(joint.settings, { spring: { hertz: 2, damping: 1 }, maxForce: 0 });
  assert.throws(() => joint.edit({ spring: null, motor: { max: -1 } }), /motor max is -1/);
  assert.throws(() => joint.edit({ motor: { speed: 1 } }), /motor\.max must be a finite number/);
  assert.deepEqual(joint.settings, { spring: { hertz: 2, damping: 1 }, maxForce: 0 });
});

test('a shape has one outline, and only the keys that go with it', () => {
  const spawn = (shape) => () => new World().spawn({ shapes: [shape] });
  assert.throws(spawn({}), /body\.shapes\[0\] needs one of circle, box/);
  assert.throws(spawn({ circle: 1, ...BOX }), /both circle and box/);
  assert.throws(spawn({ circle: 1, loop: true }), /no option "loop"/);
  assert.throws(spawn({ capsule: [[0, 0], [1, 0]] }), /radius must be a finite number/);
});
