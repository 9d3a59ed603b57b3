// What a match must survive with default options.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Guest } from 'isostep';
import { CLEAR, FRAME, Party } from './party.js';

const quiet = { onError() {} };

/** Pushes each player by `x`, and counts the presses of `gun.fire`. */
const runners = (more = {}) => ({
  state: { taps: 0, held: {} },
  bodies: { players: () => ({ linearDamping: 2, shapes: [{ circle: 0.5 }] }) },
  ...more,
  tick(room, inputs) {
    const [{ players }, { state }] = [room.collections, room];
    for (const [id, input] of Object.entries(inputs)) {
      if (!players.get(id)) players.add({ id, x: 0, y: 5 * players.size });
      if (input?.x) room.body('players', id).applyForce([10 * input.x, 0]);
      state.taps += Number(Boolean(input?.gun?.fire) && !state.held[id]);
      state.held[id] = Boolean(input?.gun?.fire);
    }
    more.tick?.(room, inputs);
  },
});

function invite(party, name, input, options) {
  return Object.assign(party.invite(name, CLEAR, options), { input, isAudited: false });
}

for (const inputs of [undefined, { gun: { fire: 'button', aim: 'axis' } }]) {
  for (const [tickRate, stall] of [[10, 0], [20, 200], [60, 200], [60, 1500]]) {
    test(`every tap arrives once beside a moving aim, at ${tickRate} Hz with stalls of ${stall} ms, ${inputs ? '' : 'not '}declared`, () => {
      const party = new Party(runners({ tickRate, inputs }));
      let frame = 0;
      const ann = invite(party, 'ann', () => ({ gun: { fire: ++frame >= 75 && frame < 575 && frame % 25 === 0, aim: (frame % 100) / 100 } }));
      party.run(1000);
      for (let round = 0; round < 3; round++) {
        ann.stalledUntil = party.now + stall;
        party.run(3000);
      }
      const before = ann.guest.stats.rollbacks;
      party.run(2000);
      assert.deepEqual([party.host.room.state.taps, party.host.statsOf('ann').skippedInputs], [20, 0]);
      assert.equal(ann.guest.stats.rollbacks, before, 'its inputs are on time again');
    });
  }
}

test('presses that come faster than the ticks are counted as skipped', () => {
  const party = new Party(runners({ tickRate: 10 }));
  let frame = 0;
  const { guest } = invite(party, 'ann', () => ({ gun: { fire: ++frame % 2 === 0 } }));
  party.run(3000);
  assert.ok(guest.stats.skippedInputs > 50);
});

test("the effect of a player's own late press is delivered once, and never cancelled", () => {
  const party = new Party(runners({ tick: ({ state }) => ([state.isNew, state.seen] = [state.taps !== (state.seen ?? 0), state.taps]) }));
  const events = ({ state, world }) => (state.isNew ? [{ tick: world.tick, number: state.taps }] : []);
  const ann = invite(party, 'ann', (now) => ({ gun: { fire: now > 2000 && now < 2050 } }), { events, eventKey: ({ number }) => `${number}` });
  party.run(1950);
  const [notices, held] = [[], []];
  for (let frame = 0; frame < 90; frame++) {
    if (frame < 24) held.push(...ann.up.splice(0));
    else ann.up.unshift(...held.splice(0));
    party.run(FRAME);
    notices.push(...ann.guest.drainNotices().map(({ status }) => status));
  }
  assert.deepEqual(notices, ['delivered', 'settled']);
  assert.ok(party.host.statsOf('ann').lateInputs > 0);
});

test('an input that makes the rules throw costs only its sender', () => {
  const [party, errors] = [new Party(runners()), []];
  invite(party, 'eve', (now) => ({ x: now > 500 ? 'left' : 0 }), { onError: (error) => errors.push(error) });
  invite(party, 'ann', (now) => ({ x: now > 700 ? 1 : 0 }));
  party.run(3000);
  party.assertInStep(10);
  assert.ok(party.host.room.collections.players.get('ann').x > 5);
  const refused = party.events.filter(({ type }) => type === 'refused');
  assert.ok(refused.length > 0 && refused.every(({ player, error }) => player === 'eve' && /NaN/.test(error.message)));
  assert.match(errors[0].message, /NaN/);
});

test('an input that would make the room unsavable costs only its sender', () => {
  for (const wrong of [{ pull: 'hard' }, {}, { pull: 1e308 }]) {
    const tick = ({ state }, inputs) => Object.values(inputs).forEach((input) => (state.rope = (state.rope ?? 0) + (input ? 2 * input.pull : 0)));
    const party = new Party(runners({ tick }));
    invite(party, 'eve', (now) => (now > 500 ? wrong : { pull: 0 }), quiet);
    invite(party, 'ann', () => ({ pull: 1 }));
    party.run(1500);
    party.assertInStep(10);
    assert.ok(party.host.room.state.rope > 100);
    assert.match(party.events.at(-1).error.message, /state.rope/);
  }
});

test('a padded, deep or undeclared input is refused at its sender', () => {
  const [guest, strict] = [undefined, { x: 'axis' }].map((inputs) => new Guest({ definition: runners({ inputs }), send() {} }));
  assert.throws(() => guest.update(0, { pad: Array.from({ length: 2700 }, () => ({})) }), /more than 256 values/);
  assert.throws(() => guest.update(0, JSON.parse('['.repeat(30) + ']'.repeat(30))), /deeper than 16/);
  assert.throws(() => strict.update(0, { x: 'left' }), /input.x must be a finite number/);
});

test('a declared input is rounded alike for its sender and the host, and another declaration is refused', () => {
  const party = new Party(runners({ inputs: { x: 'axis' }, tick: ({ state }, { ann }) => (state.x = ann?.x ?? 0) }));
  const ann = invite(party, 'ann', () => ({ x: 0.123456 }));
  const bob = invite(party, 'bob', () => null, { definition: runners({ inputs: { y: 'axis' } }) });
  party.run(1000);
  assert.deepEqual([party.host.room.state.x, ann.guest.room.state.x, bob.guest.closeReason], [0.12, 0.12, 'version']);
});

test('players are in their order of joining, whatever their names', () => {
  const party = new Party(runners({ tick: ({ state }, inputs) => (state.order = Object.keys(inputs)) }));
  const names = ['ann', '42', 'n'.repeat(256), '7'];
  for (const name of names) invite(party, name, () => ({ x: 0 }));
  party.run(1000);
  party.assertInStep(10);
  assert.deepEqual(party.visitors.get('7').guest.confirmed.state.order, names);
});

test('a silent player stops acting, and a removed one is told', () => {
  const party = new Party(runners());
  const ann = invite(party, 'ann', () => ({ x: 1 }));
  party.run(1000);
  ann.frozenUntil = 8000;
  party.run(7000);
  assert.ok(party.host.room.collections.players.get('ann').vx < 0.01);
  party.host.leave('ann');
  party.run(500);
  assert.deepEqual([ann.guest.status, ann.guest.closeReason], ['closed', 'removed']);
});

test('while the room cannot be saved no guest is rewound, and one that joins waits', () => {
  const errors = [];
  const tick = ({ state, world }) => (state.accuracy = world.tick >= 100 && world.tick < 300 ? NaN : 0);
  const party = new Party(runners({ tick }), { onError: (error) => errors.push(error) });
  party.isRecorded = false;
  const { guest } = invite(party, 'ann', (now) => ({ x: Math.floor(now / 200) % 2 }), quiet);
  party.run(2000);
  const late = invite(party, 'bob', () => null, quiet).guest;
  for (let frame = 0; frame < 170; frame++) {
    party.run(FRAME);
    assert.ok(party.host.room.world.tick - guest.room.world.tick < 10);
  }
  assert.deepEqual([guest.status, late.status], ['playing', 'connecting']);
  assert.match(errors[0].message, /accuracy is NaN/);
  party.run(500);
  party.isRecorded = true;
  party.run(2000);
  party.assertInStep(10);
  assert.deepEqual([guest.stats.desyncs, guest.stats.joins], [0, 1]);
});

test('a guest with other rules is closed', () => {
  const party = new Party(runners());
  const { guest } = invite(party, 'ann', () => null, { definition: runners({ tick: ({ state }) => state.taps++ }) });
  party.run(8000);
  assert.deepEqual([guest.closeReason, party.events.at(-1)], ['desync', { type: 'closed', player: 'ann', reason: 'desync' }]);
});

test('`afterStep` sees the events of a tick on which `tick` threw', () => {
  const definition = {
    state: { goals: 0 },
    bodies: {},
    setup(world) {
      world.spawn({ type: 'static', position: [3, 0], shapes: [{ box: [1, 4], sensor: true }] });
      world.spawn({ velocity: [5, 0], shapes: [{ circle: 0.2 }] });
    },
    tick: ({ world }) => assert.ok(world.tick < 20 || world.tick > 40),
    afterStep: ({ world, state }) => (state.goals += world.events().filter(({ type }) => type === 'sensorBegin').length),
  };
  const party = new Party(definition, quiet);
  party.invite('ann', CLEAR, quiet);
  party.run(1500);
  party.assertInStep(10);
  assert.equal(party.host.room.state.goals, 1);
});
