// The character mover through the package. The engine's own tests vary shapes, tick rates, units and gravity.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Room, Snapshot, World } from 'isostep';
import { near } from './fixtures.js';

const place = (world, type, position, shape, more) => world.spawn({ type, position, shapes: [shape], ...more });

function level() {
  const world = new World({ gravity: [0, -25] });
  place(world, 'static', [0, -0.5], { box: [200, 1] });
  return world;
}

/** A body, and a function that moves it under gravity. */
function character(world, position, { shape = { box: [0.8, 1.6] }, ...options } = {}) {
  const body = place(world, 'kinematic', position, shape);
  let rise = 0;
  const walk = (speed) => {
    const movement = body.moveCharacter([speed, rise + world.gravity.y / world.tickRate], options);
    rise = movement.velocity.y;
    return movement;
  };
  return { body, walk };
}

/** What `moves` returned before each step. */
const play = (world, ticks, moves) =>
  Array.from({ length: ticks }, (_, tick) => {
    const result = moves(tick);
    world.step();
    return result;
  });

/** Runs a test with its sizes or speeds multiplied by several factors. */
const scaled = (name, run) => test(name, () => [0.5, 1, 1.3, 3].forEach(run));

scaled('a rider stays on a one-way lift when another lands on it', (factor) => {
  for (let height = 4; height < 5; height += 0.05) {
    const world = new World({ gravity: [0, -25] });
    const lift = place(world, 'kinematic', [0, 0], { box: [10, 0.2], oneWay: [0, 1] });
    const [rider, other] = [character(world, [0, 0.91]), character(world, [0.1, height])];
    play(world, 120, (tick) => {
      if (tick === 3) lift.setVelocity([0, 4 * factor]);
      rider.walk(0);
      other.walk(0);
    });
    near(rider.body.position.y - lift.position.y, 0.91, 0.01);
  }
});

scaled('a press crushes a character, and leaves it above the floor', (factor) => {
  const world = level();
  const press = place(world, 'kinematic', [0, 4], { box: [8, 2] }, { velocity: [0, -2 * factor] });
  const hero = character(world, [0, 0.81]);
  const moves = play(world, 200, (tick) => {
    if (tick === Math.round(90 / factor)) press.setVelocity([0, 2]);
    return hero.walk(0);
  });
  assert.ok(moves.some(({ crushed }) => crushed));
  assert.ok(moves.every(({ position }) => position.y > 0.8));
});

scaled('a thin fast wall pushes a character', (factor) => {
  const world = new World();
  const wall = place(world, 'kinematic', [-2, 0], { box: [0.1, 4] }, { velocity: [30 * factor, 0] });
  const hero = character(world, [0, 0], { shape: { box: [0.6, 1.6] } });
  play(world, 60, () => hero.walk(0));
  near(hero.body.position.x - wall.position.x, 0.36, 0.01);
});

test('a capsule does not hang on a corner', () => {
  const world = new World({ gravity: [0, -25], tickRate: 30 });
  const rock = { box: [1.3746024824213237, 0.956445092568174] };
  place(world, 'static', [1.6425976417958736, -3.641061197500676], rock, { angle: -0.7845612221863121 });
  const start = [0.5112953186035156, -2.95111083984375];
  const hero = character(world, start, { shape: { capsule: [[0, -0.5], [0, 0.5]], radius: 0.3 } });
  const { ground, position } = play(world, 150, () => hero.walk(12)).at(-1);
  assert.ok(ground !== undefined || Math.abs(position.y - start[1]) > 0.1);
});

scaled('without gravity a character slides alike along mirrored walls', (factor) => {
  const [above, below] = [1, -1].map((side) => {
    const world = new World();
    place(world, 'static', [0, 0], { segment: [[2, 0], [17, 26 * factor * side]] });
    const hero = place(world, 'kinematic', [-1, side], { circle: 0.4 });
    return play(world, 180, () => hero.moveCharacter([4, 0])).at(-1);
  });
  near(above.position.x, below.position.x, 0.001);
  assert.deepEqual([above.ground, below.ground], [undefined, undefined]);
});

scaled('specks do not move a character', (factor) => {
  const world = level();
  const hero = character(world, [0, 0.81]);
  const speck = { circle: 0.05 * factor, density: 0.001 };
  play(world, 600, (tick) => {
    if (tick % 6 === 0) place(world, 'dynamic', [3, 1.2], speck, { velocity: [-30, 0] });
    hero.walk(0);
  });
  near(hero.body.position.x, 0);
});

scaled('a character with a mass pushes a light ball without slowing', (factor) => {
  const world = level();
  const hero = character(world, [0, 0.81], { mass: 70 });
  place(world, 'dynamic', [3, 0.3], { circle: 0.3 * factor, density: 0.01 });
  play(world, 120, () => hero.walk(6));
  near(hero.body.position.x, 12, 0.3);
});

scaled('a character carries one that stands on it', (factor) => {
  const world = level();
  const [carrier, rider] = [character(world, [0, 0.81]), character(world, [0, 2.42])];
  play(world, 60, () => [carrier.walk(factor), rider.walk(0)]);
  near(rider.body.position.x, factor, 0.001);
  near(rider.body.realVelocity.x, factor, 0.001);
});

test('a sensor that a character has passed is reported, even by a copy made before the step', () => {
  const world = level();
  place(world, 'static', [1, 1], { box: [0.02, 1], sensor: true });
  character(world, [0, 0.81]).walk(300);
  const copy = World.fromSnapshot(Snapshot.fromBytes(world.snapshot().toBytes()));
  for (const each of [world, copy]) {
    const types = play(each, 3, () => each.events().map(({ type }) => type));
    assert.deepEqual(types, [[], ['sensorBegin'], ['sensorEnd']]);
  }
});

scaled("a character's entity has its speed while it runs, and when its room wakes", (factor) => {
  const definition = {
    gravity: [0, -10],
    setup: (world) => place(world, 'static', [0, -0.5], { box: [200, 1] }),
    bodies: { players: () => ({ type: 'kinematic', shapes: [{ box: [0.8, 1.6] }] }) },
    tick: (room, running) => running && room.body('players', 'a').moveCharacter([6 * factor, -1]),
  };
  const room = new Room(definition);
  const player = room.collections.players.add({ id: 'a', x: 0, y: 0.81 });
  for (let tick = 0; tick < 10; tick++) room.step(true);
  near(player.vx, 6 * factor, 0.001);
  assert.equal(Room.wake(definition, room.sleep()).collections.players.get('a').vx, player.vx);
  room.step(false);
  assert.equal(player.vx, 0);
});
