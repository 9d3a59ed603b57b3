// A room while a match has it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Room } from 'isostep';
import './fixtures.js';

const [INNER] = Object.getOwnPropertySymbols(Room.prototype);
const definition = {
  state: { gold: [1] },
  bodies: { dots: () => ({ shapes: [{ circle: 1 }] }) },
  setup: (_, room) => [0, 5].forEach((x) => room.collections.dots.add({ x, y: 0, hp: 9 })),
  tick(room) {
    room.state.gold[0]++;
    for (const dot of room.collections.dots) room.body('dots', dot.id).applyForce([dot.hp--, Math.random()]);
  },
};

test('every edit from outside the rules is refused, until the match lets go', () => {
  const room = new Room(definition);
  const [{ world, collections }, body, saved, text] = [room, room.body('dots', '1'), room.snapshot(), room.serialize()];
  const edits = [
    () => room.step(),
    () => world.step(),
    () => world.random(),
    () => world.spawn({}),
    () => world.edit({ gravity: [0, 1] }),
    () => world.addJoint({ type: 'weld', bodyA: body, bodyB: room.body('dots', '2'), anchor: [0, 0] }),
    () => body.setVelocity([1, 0]),
    () => body.setMaterial({ friction: 1 }),
    () => body.addShape({ circle: 2 }),
    () => collections.dots.add({ x: 0, y: 9 }),
    () => collections.dots.remove('2'),
    () => room.restore(saved),
    () => room.deserialize(text),
    () => (room.state = {}),
  ];
  room[INNER].claim();
  for (const edit of edits) assert.throws(edit, /cannot be changed from outside its rules.*send an input or a command/, String(edit));
  assert.equal(room.checksum(), saved.checksum());
  assert.equal(world.castRay([-9, 0], [9, 0]).body, body);
  room[INNER].release();
  for (const edit of edits) edit();
});

test('a write to the state or to a field is undone before the next tick, and reported', () => {
  const [room, twin, errors] = [new Room(definition), new Room(definition), []];
  const kept = room.collections.dots.get('1');
  room[INNER].claim();
  const writes = [
    [() => kept.hp + room.state.gold[0], undefined],
    [() => room.state.gold.push(5), /\(state\.gold\.1: absent vs 5\) has been undone/],
    [() => (kept.hp = 99), /\(dots\.1\.hp: 7 vs 99\)/],
    [() => ([...room.collections.dots][1].extra = NaN), /\(dots\.2\)/],
    [() => {}, undefined],
  ];
  for (const [write, message] of writes) {
    write();
    room[INNER].advance(undefined, [], (error) => errors.push(error.message));
    twin.step();
    assert.equal(room.checksum(), twin.checksum());
    assert.equal(errors.length, message ? 1 : 0);
    if (message) assert.match(errors.pop(), message);
  }
});
