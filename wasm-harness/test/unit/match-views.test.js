// Matches in which each guest is sent only its view. The engine's own tests have the cases that need no room.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Guest, Host, MatchReplay, Room, World } from 'isostep';
import { CLEAR, FRAME, Party, TYPICAL } from './party.js';

const SIGHT = 10;

function walk(room, inputs) {
  for (const [id, input] of Object.entries(inputs)) if (input) room.body('players', id)?.applyForce([25 * input.x, 25 * input.y]);
}

/** A command adds an entity, moves its player, or says something. */
function game(changes = {}) {
  return {
    tickRate: 30,
    state: { score: 0, deck: [], said: [] },
    bodies: {
      players: () => ({ linearDamping: 4, shapes: [{ circle: 0.5 }] }),
      shots: () => ({ shapes: [{ circle: 0.1, mask: 0 }] }),
      mines: () => ({ type: 'static', shapes: [{ circle: 0.3 }] }),
    },
    setup(world, room) {
      world.spawn({ type: 'static', shapes: [{ chain: [[-20, -20], [-20, 20], [20, 20], [20, -20]], loop: true }] });
      world.spawn({ name: 'no entity', position: [0, 15], shapes: [{ circle: 1 }] });
      room.state.deck = [1, 2, 3].map(() => world.random());
    },
    view(room, player) {
      const eye = room.collections.players.get(player) ?? { x: 0, y: 0 };
      const sees = ({ x, y }) => Math.hypot(x - eye.x, y - eye.y) < SIGHT;
      return {
        entity: (entity, collection) => entity.id === player || (collection !== 'mines' && sees(entity) && ['hp', 'absent']),
        state: { score: room.state.score, said: room.state.said },
      };
    },
    predict: walk,
    tick(room, inputs, commands) {
      const { players } = room.collections;
      for (const id of Object.keys(inputs)) if (!players.get(id)) players.add({ id, x: id === 'bob' ? 3 : 0, y: 0, hp: 3, card: `${id}'s ace` });
      for (const { player, value } of commands) {
        if (value.add) room.collections[value.add].add(value.fields);
        if (value.to) room.body('players', player).setPosition(value.to);
        if (value.say) room.state.said.push({ tick: room.world.tick + 1, text: value.say });
      }
      walk(room, inputs);
      for (const [id, input] of Object.entries(inputs)) {
        const filter = { ignore: room.body('players', id) };
        const hit = input?.aim && room.asSeenBy(id, (world) => world.castRay(players.get(id), input.aim, filter));
        if (hit && room.entityOf(hit.body)) room.state.score++;
      }
    },
    ...changes,
  };
}

function party(definition = game(), route = CLEAR, options = {}) {
  const party = new Party(definition, options);
  party.enter = (name, options) => Object.assign(party.invite(name, route, options), { isAudited: false, input: () => null });
  party.host.join('bob', { local: true });
  return [party, party.enter('ann')];
}

const plain = (collection) => Array.from(collection, ({ x, y, vx, vy, wz, qz, qw, ...fields }) => fields);

test('a guest has the level, the entities and fields in its view, and its part of the state', () => {
  for (const definition of [game(), game({ predict: undefined })]) {
    const [match, { guest }] = party(definition, TYPICAL);
    const { guest: spectator } = match.enter('eve', { spectator: true });
    match.host.command('bob', { add: 'mines', fields: { x: 1, y: 1 } });
    match.run(1500);
    for (const room of [guest.room, Room.wake(definition, guest.confirmed), Room.wake(definition, match.host.room.viewOf('ann'))]) {
      assert.deepEqual(plain(room.collections.players), [{ id: 'bob', hp: 3 }, { id: 'ann', hp: 3, card: "ann's ace" }]);
      assert.deepEqual([room.collections.mines.size, room.state, room.world.bodies().length], [0, { score: 0, said: [] }, 3]);
      assert.equal(room.collections.players.get('bob').x, 3);
    }
    assert.deepEqual(plain(spectator.room.collections.players), [{ id: 'bob', hp: 3 }, { id: 'ann', hp: 3 }]);
    assert.equal(World.fromSnapshot(guest.room.world.snapshot()).random(), new World().random());
    assert.throws(() => Host.takeOver(guest, { send() {} }), /only part of the match/);

    const body = guest.room.body('players', 'bob');
    match.host.command('bob', { to: [15, 0] });
    match.run(1000);
    assert.deepEqual([guest.room.collections.players.size, body.exists], [1, false]);
    match.host.command('bob', { to: [-5, 1] });
    match.run(1000);
    assert.deepEqual([guest.pose(guest.room.body('players', 'bob')).x, body.exists], [-5, false]);
  }
});

test('its own entity answers at once and is never corrected, and the others glide', () => {
  const [match, ann] = party();
  const { guest } = ann;
  match.host.command('bob', { to: [-3, 3] });
  match.run(2000);
  const { rollbacks } = guest.stats;
  ann.input = () => ({ x: 1, y: 0 });
  match.host.setInput('bob', { x: 1, y: 0 });
  match.run(3 * FRAME);
  assert.ok(guest.room.collections.players.get('ann').x > 0 && match.host.room.collections.players.get('ann').x === 0);
  match.run(1200);
  for (let [frame, last] = [0, undefined]; frame < 40; frame++) {
    match.run(FRAME);
    const { x } = guest.pose(guest.room.body('players', 'bob'));
    if (last !== undefined) assert.ok(Math.abs(x - last - 8 / 60) < 0.02, `${x - last}`);
    assert.ok(Math.abs(guest.room.collections.players.get('bob').x - x) < 0.3 && guest.room.collections.players.get('bob').vx > 7);
    last = x;
  }
  match.host.setInput('bob', { x: -1, y: 0 });
  ann.input = () => ({ x: 1, y: 1 });
  match.run(6000);
  assert.ok(guest.room.collections.players.get('ann').y > 19);
  assert.equal(guest.stats.rollbacks, rollbacks);
  assert.ok(guest.drainNotices().every(({ status }) => status !== 'cancelled'));
});

test('a shot at what is drawn hits, and the replay and a restored host agree', () => {
  const definition = game();
  const [match, ann] = party(definition, TYPICAL, { record: true });
  match.host.command('bob', { to: [-19, 5] });
  match.run(3000);
  match.host.setInput('bob', { x: 1, y: 0 });
  const target = () => ann.guest.room.body('players', 'bob');
  while (!target()) match.run(FRAME);
  for (let shot = 0; shot < 8; shot++) {
    match.run(200);
    const { x, y } = ann.guest.pose(target());
    ann.input = () => ((ann.input = () => null), { x: 0, y: 0, aim: { x, y } });
  }
  match.run(FRAME);
  match.run(1000);
  assert.equal(match.host.room.state.score, 8);
  match.replaceHost(Host.restore(definition, match.host.save(), match.options));
  match.run(1000);
  assert.deepEqual([ann.guest.stats.joins, ann.guest.room.state.score], [2, 8]);
  const replay = new MatchReplay(definition, match.host.replay());
  while (replay.step());
  assert.equal(replay.room.checksum(), match.host.room.checksum());
});

test('what happens unseen changes no packet, nor the id of what is seen', () => {
  function packets(unseen) {
    const [match, ann] = party(game({ seed: 7 }), CLEAR, { secret: 'a test' });
    const [sent, { receive }] = [[], Guest.prototype];
    ann.guest.receive = (bytes) => (sent.push(bytes), receive.call(ann.guest, bytes));
    match.run(500);
    for (let at = 0; at < unseen; at++) for (const add of ['shots', 'mines']) match.host.command('bob', { add, fields: { x: 15, y: at } });
    match.host.command('bob', { add: 'shots', fields: { x: 2, y: 2, vx: 1, hp: 1, secret: unseen } });
    match.run(1000);
    const [shot] = ann.guest.room.collections.shots;
    assert.equal(match.host.room.collections.shots.get(shot.id).secret, unseen);
    return sent;
  }
  assert.deepEqual(packets(0), packets(12));
});

test("a game's own events come once, by their ticks", () => {
  const [match] = party();
  const { guest } = match.enter('cat', { events: (room) => room.state.said, eventKey: ({ text }) => text });
  match.run(1000);
  for (const say of ['one', 'two']) {
    match.host.command('bob', { say });
    match.run(500);
  }
  assert.deepEqual(guest.drainNotices().map(({ status, event }) => `${status} ${event.text}`), ['delivered one', 'settled one', 'delivered two', 'settled two']);
});

test('a room with a view never plays on the default seed', () => {
  assert.notDeepEqual(new Room(game()).state.deck, new Room(game()).state.deck);
  assert.deepEqual(new Room(game({ seed: 4 })).state.deck, new Room(game({ seed: 4 })).state.deck);
  assert.throws(() => new Host({ room: new Room(game({ seed: 0 })), send() {} }), /drawn random numbers from the default seed/);
  const next = () => World.fromSnapshot(new Host({ room: new Room(game({ seed: 0, setup() {} })), send() {} }).room.world.snapshot()).random();
  assert.notEqual(next(), next());
});

test('a view that fails sends nothing, says why, and holds up no other guest', () => {
  const { view } = game();
  const faults = [
    [() => ({ entity: () => 'yes' }), /the view of players\.bob.*a boolean or a list of fields/],
    [() => ({ entities: () => true }), /entities/],
    [() => undefined, /a view/],
    [() => ({ entity: () => true, state: { when: NaN } }), /view\.state\.when is NaN/],
    [(room) => ({ entity: () => room.world.random() }), /cannot be changed by `view`/],
  ];
  for (const [faulty, message] of faults) {
    const errors = [];
    const definition = game({ view: (room, player) => (player === 'ann' ? faulty(room) : view(room, player)) });
    const [match, ann] = party(definition, CLEAR, { onError: (error) => errors.push(error) });
    const cat = match.enter('cat');
    match.run(1000);
    assert.match(errors[0].message, message);
    assert.deepEqual([ann.guest.room, cat.guest.status], [undefined, 'playing']);
  }
});

test('a rewound world can only be read, and comes back whatever the query does', () => {
  const world = new World({ rewindTicks: 10, tickRate: 10 });
  const runner = world.spawn({ velocity: [10, 0], shapes: [{ circle: 0.4 }] });
  for (let tick = 0; tick < 20; tick++) world.step();
  const hash = world.hash();
  assert.equal(world.rewind(4.5, () => world.castRay([15.5, -5], [15.5, 5]).body), runner);
  assert.throws(() => world.rewind(3, () => runner.setPosition([0, 0])), /while it is rewound/);
  assert.throws(() => world.rewind(-1, () => 0), /ticks/);
  assert.deepEqual([world.hash(), world.castRay([20, -5], [20, 5]).body], [hash, runner]);
});
