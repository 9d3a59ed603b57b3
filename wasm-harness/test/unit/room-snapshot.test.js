import assert from 'node:assert/strict';
import { test } from 'node:test';
import vm from 'node:vm';
import { Room, RoomSnapshot, World } from 'isostep';
import { run } from './fixtures.js';
import { furnished, trace, warehouse } from './rooms.js';

const dots = { state: { seats: {} }, bodies: { dots: ({ key }) => ({ key, shapes: [{ circle: 0.5 }] }), pins: ({ key }) => ({ key }) } };
const all = (room) => Object.values(room.collections).map((collection) => [...collection]);

test('a restore goes on as the saved room did, and keeps the objects of entities that live on', () => {
  const room = run(furnished(), 30);
  const [lamp, saved, bytes, checksum] = [room.collections.lamps.get('1'), room.snapshot(), room.sleep(), room.checksum()];
  const future = trace(room, 50);
  lamp.mood = 'added later';
  room.collections.crates.remove('1');
  assert.deepEqual([saved.tick, saved.toBytes(), saved.checksum()], [30, bytes, checksum]);
  for (const snapshot of [saved, RoomSnapshot.fromBytes(bytes), saved]) {
    room.restore(snapshot);
    assert.equal(room.collections.lamps.get('1'), lamp);
    assert.deepEqual([room.checksum(), snapshot.checksum(), snapshot.diff(saved)], [checksum, checksum, []]);
    assert.deepEqual(trace(room, 50), future);
  }
  assert.deepEqual(trace(Room.wake(warehouse, saved), 50), future);
});

test('a snapshot of a collection that the room lacks is refused, and changes nothing', () => {
  const room = new Room(dots);
  const before = room.sleep();
  assert.throws(() => room.restore(furnished().snapshot()), { code: 'mismatch' });
  assert.deepEqual(room.sleep(), before);
});

test('the checksum and the diff see every kind of change', () => {
  const changes = [
    [(room) => (room.state.seats.a = 2), 'state.seats.a: 1 vs 2'],
    [(room) => (room.state.seats.b = -0), 'state.seats.b: 0 vs -0'],
    [(room) => (room.state.seats.c = undefined), 'state.seats.c: absent vs undefined'],
    [(room) => (room.state.seats = { b: 0, a: 1 }), 'state.seats: the order differs'],
    [(room) => Object.setPrototypeOf(room.state.seats, null), 'state.seats: only one has a prototype'],
    [(room) => room.collections.dots.get('1').bag.push('key'), 'dots.1.bag.0: absent vs "key"'],
    [(room) => (room.collections.dots.get('1').bag = {}), 'dots.1.bag: [] vs {}'],
    [(room) => delete room.collections.dots.get('1').bag, 'dots.1.bag: [] vs absent'],
    [(room) => room.body('dots', '1').setVelocity([1, 0]), /dots\/1/],
  ];
  for (const [change, line] of changes) {
    const room = new Room({ ...dots, state: { seats: { a: 1, b: 0 } } });
    room.collections.dots.add({ x: 0, y: 0, bag: [] });
    const before = room.snapshot();
    change(room);
    assert.notEqual(room.checksum(), before.checksum(), String(line));
    assert.equal(Room.wake(dots, room.sleep()).checksum(), room.checksum(), String(line));
    const [first] = before.diff(room.snapshot());
    assert.ok(line.test?.(first) ?? line === first, first);
  }
});

test('a woken or restored room orders its keys as the original does', () => {
  const room = new Room(dots);
  const dot = room.collections.dots.add({ x: 0, y: 0, first: 0, second: 1 });
  dot.first = undefined;
  room.state.seats = { first: undefined, second: [Object.assign(Object.create(null), { a: undefined, b: 1 })] };
  const look = ({ state, collections }) => {
    const objects = [state.seats, state.seats.second[0], collections.dots.get('1')];
    return objects.map((object) => [Object.entries(object), 'toString' in object]);
  };
  const [expected, saved] = [look(room), room.snapshot()];
  assert.deepEqual(look(Room.wake(dots, room.sleep())), expected);
  assert.deepEqual(JSON.parse(room.serialize()).state, { seats: { second: [{ b: 1 }] } });
  delete dot.first;
  dot.first = 2;
  room.restore(saved);
  assert.deepEqual(look(room), expected);
});

test('a restore parts what has become one object since the save', () => {
  const room = new Room(dots);
  const [one, other] = [0, 5].map((x) => room.collections.dots.add({ x, y: 0, bag: [] }));
  const saved = room.snapshot();
  one.bag = other.bag;
  room.restore(saved);
  one.bag.push(1);
  assert.deepEqual(other.bag, []);
});

test('objects, arrays and buffers of another realm are as good as ours', () => {
  const room = new Room(vm.runInNewContext('({ state: { log: [{}] }, bodies: { chests: () => ({ shapes: [{ circle: 1 }] }) } })'));
  const chest = room.collections.chests.add({ x: 0, y: 0, loot: vm.runInNewContext('({ gold: 3 })') });
  chest.more = vm.runInNewContext('[{ gems: 1 }]');
  const buffer = vm.runInNewContext('Uint8Array.from(bytes).buffer', { bytes: room.sleep() });
  const { loot, more } = Room.wake({ bodies: { chests: () => ({}) } }, buffer).collections.chests.get(chest.id);
  assert.deepEqual([loot, more], [{ gold: 3 }, [{ gems: 1 }]]);
  for (const source of ['new Map()', 'new (class Sword {})()', 'Object.create({ gold: 3 })']) {
    chest.more = vm.runInNewContext(source);
    assert.throws(() => room.snapshot(), /more is .*cannot be saved/);
  }
});

test('through random edits, rollbacks and parking, entities equal their bodies and those of a woken room', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const dice = new World({ seed });
    const pick = (items) => items[dice.randomInt(0, items.length)];
    const room = new Room({ ...dots, gravity: [0, seed % 2 ? 0 : -1] });
    const saves = [room.snapshot()];
    for (let turn = 0; turn < 250; turn++) {
      const [name, id, number] = [pick(['dots', 'pins']), pick([...'abcde']), dice.randomInt(-9, 9)];
      const [collection, key] = [room.collections[name], pick([undefined, 1, 2])];
      const [entity, body] = [collection.get(id), room.body(name, id)];
      const isFree = key === undefined || !room.world.body({ key });
      const add = () => entity || (isFree && collection.add({ id, x: number, y: turn % 7, angle: number, key }));
      pick([
        add,
        add,
        () => collection.remove(id),
        () => body?.remove(),
        () => body?.setPose([number, 1], number),
        () => body?.setType(pick(['static', 'dynamic', 'kinematic'])),
        () => body?.type === 'dynamic' && body.setAngularVelocity(number),
        () => entity && Object.assign(entity, { [pick(['p', 'q'])]: pick([number, [number], undefined]) }),
        () => saves.push(room.snapshot()),
        () => room.saveInto(pick(saves)),
        () => room.restore(pick(saves)),
        () => room.restore(RoomSnapshot.fromBytes(pick(saves).toBytes())),
        () => {
          const other = Room.wake(dots, pick(saves));
          room.world.restore(other.world.snapshot());
          room.deserialize(other.serialize());
        },
        () => room.world.restore(room.world.snapshot()),
        () => turn % 5 === 0 && Array.from({ length: 150 }, () => new World()),
        () => assert.equal(collection.size, [...collection].length),
      ])();
      if (dice.random() < 0.6) continue;
      room.step();
      const woken = Room.wake(dots, room.snapshot().toBytes());
      assert.deepEqual([all(room), room.checksum()], [all(woken), woken.checksum()], `seed ${seed}, turn ${turn}`);
      assert.equal(all(room).flat().length, room.world.bodyCount);
      for (const each of room.world.bodies()) {
        const [{ x, y, vx, vy, wz }, { angle, ...motion }] = [room.entityOf(each).entity, each.motion];
        assert.deepEqual({ x, y, vx, vy, angularVelocity: wz }, motion);
      }
    }
  }
});

test('an object that is stored in several places is one object after every kind of load', () => {
  const room = new Room(dots);
  const [one, other] = [0, 5].map((x) => room.collections.dots.add({ x, y: 0 }));
  const team = { score: 0, flags: [] };
  Object.assign(room.state, { teams: [team], leader: team, flags: team.flags });
  one.team = team;
  one.bag = other.bag = [];
  const [saved, text] = [room.snapshot(), room.serialize()];
  const loads = [
    () => Room.wake(dots, room.sleep()),
    () => Room.wake(dots, saved),
    () => (room.restore(saved), room),
    () => (room.deserialize(text), room),
  ];
  for (const load of loads) {
    const loaded = load();
    const [{ teams, leader, flags }, [first, second]] = [loaded.state, loaded.collections.dots];
    assert.ok(teams[0] === leader && first.team === leader && flags === leader.flags && first.bag === second.bag);
    assert.notEqual(first.bag, flags);
    assert.equal(loaded.serialize(), text);
  }
});

test("sharing a constant of the game's code does not change the checksum", () => {
  const STATS = { speed: 3 };
  const definition = { ...dots, tick: ({ collections, world }) => (collections.dots.add({ x: 2 * world.tick, y: 0 }).stats = STATS) };
  const room = run(new Room(definition), 2);
  assert.equal(run(Room.wake(definition, room.sleep()), 2).checksum(), run(room, 2).checksum());
});

test('an entity that is stored in a field is refused', () => {
  const room = new Room(dots);
  room.state.seats.best = [room.collections.dots.add({ x: 0, y: 0 })];
  assert.throws(() => room.snapshot(), /room\.state\.seats\.best\.0 is the entity dots\.1.*store its id/);
});

test('links that no room could have are refused', () => {
  const room = new Room({ ...dots, state: { a: [1], b: [2], c: [1], n: 1 } });
  room.collections.dots.add({ x: 0, y: 0 });
  const [text, entity, [a, b, c, n]] = [room.serialize(), ['collections', 'dots', 'entities', 0], [...'abcn'].map((key) => ['state', key])];
  const withLinks = (...links) => JSON.stringify({ ...JSON.parse(text), links: links.map(([path, first]) => ({ path, first })) });
  const bad = [[[a, b]], [[a, ['state']]], [[n, n]], [[entity, entity]], [[a, ['state', '__proto__']]], [[a, 'a']], Array(9).fill([c, a]).concat([[['events'], a]])];
  for (const links of bad) assert.throws(() => room.deserialize(withLinks(...links)), { code: 'impossible' });
  room.deserialize(withLinks([c, a]));
  assert.equal(room.state.c, room.state.a);
});

test("a snapshot's state and entities can be read, and follow what is saved into it", () => {
  const room = run(furnished(), 30);
  const saved = room.snapshot();
  for (let round = 0; round < 2; round++) {
    const expected = structuredClone([room.state, all(room)]);
    run(room, 20);
    assert.deepEqual([saved.state, all(saved)], expected);
    assert.deepEqual([saved.collections.lamps.size, saved.collections.hooks.get('beam').x], [1, -8]);
    room.saveInto(saved);
  }
});
