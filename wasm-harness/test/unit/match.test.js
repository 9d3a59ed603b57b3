import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Guest, Host, MatchReplay, readDesync, Room } from 'isostep';
import { brawl, CLEAR, FRAME, Party, TYPICAL } from './party.js';

const typesOf = (party, name) => party.events.filter(({ player }) => player === name).map(({ type }) => type);

test('`tick` gets a key for each player in order of joining, null before the first input', () => {
  const seen = [];
  const party = new Party({ bodies: {}, tick: (room, inputs) => room === party.host.room && seen.push(inputs) });
  for (const name of ['zed', '__proto__', 'ånn']) party.invite(name, CLEAR).input = () => ({ name });
  party.invite('eye', CLEAR, { spectator: true });
  assert.equal(party.visitors.get('zed').guest.room, undefined);
  party.run(1000);
  assert.deepEqual(Object.entries(seen[0]), [['zed', null], ['__proto__', null], ['ånn', null]]);
  assert.equal(Object.getPrototypeOf(seen[0]), Object.prototype);
  assert.deepEqual(Object.values(seen.at(-1)), party.host.players.map((name) => ({ name })));
  assert.deepEqual([...party.visitors.values()].map(({ guest }) => guest.player), ['zed', '__proto__', 'ånn', 'eye']);
  party.dismiss('zed');
  party.run(FRAME);
  assert.deepEqual(Object.keys(seen.at(-1)), ['__proto__', 'ånn']);
});

const VALUES = [0, -0, 1, -1, 0.1, 0.35, 5 / 127, Math.PI, 2 ** 31, -(2 ** 53), 5e-324, 1e300, true, false, null, '', 'a"é', [], {}];

test('any value that a room can save arrives exactly, and the game may keep and change it', () => {
  const tick = (room, { ann }) => {
    if (Array.isArray(ann)) ann.push('mine');
    room.state.last = ann;
  };
  const party = new Party({ bodies: {}, tick });
  const visitor = party.invite('ann', TYPICAL);
  party.run(1000);
  for (const value of [...VALUES, { deep: [VALUES, { b: 1, a: 2 }] }, 'long'.repeat(1500), null]) {
    visitor.input = () => value;
    party.run(value?.length > 99 ? 1500 : 300);
    assert.deepEqual(party.host.room.state.last, Array.isArray(value) ? ['mine'] : value);
  }
  party.assertInStep(15);
  assert.throws(() => visitor.guest.update(0, { x: NaN }), /input.x is NaN/);
  assert.throws(() => visitor.guest.update(0, 'x'.repeat(9000)), /at most 8192 bytes/);
});

for (const [place, plant, expected] of [
  ['the world', (room) => room.body('crates', '2').applyImpulse([0, 9]), /^body "?crates\/2"?: velocity\.y is/],
  ['`state`', (room) => (room.state.bumps += 100), /^state\.bumps: 1\d\d /],
  ['an entity', (room) => (room.collections.players.get('ann').drops = 9), /^players\.ann\.drops: 9 /],
]) {
  test(`a desync in ${place} is found, explained and repaired`, () => {
    const [party, desyncs] = [new Party(brawl()), []];
    const afterStep = (room) => {
      party.definition.afterStep(room);
      if (room.world.tick === 123) plant(room);
    };
    const ann = party.invite('ann', TYPICAL, { definition: { ...party.definition, afterStep }, onDesync: (it) => desyncs.push(it) });
    Object.assign(ann, { isAudited: false, input: () => ({ x: 0.25, y: 0 }) });
    party.invite('bob', TYPICAL).input = ann.input;
    party.run(1000);
    const { room } = ann.guest;
    party.run(3000);
    party.assertInStep(15);
    const [{ tick, local, host, differences, report }] = desyncs;
    assert.deepEqual(readDesync(report).differences, differences);
    assert.throws(() => readDesync(report.subarray(1)), { name: 'ReadError', code: 'damaged' });
    const replay = new MatchReplay(party.definition, report);
    replay.seek(130);
    assert.deepEqual([replay.firstTick, replay.room.checksum()], [120, host.checksum()]);
    assert.deepEqual([desyncs.length, ann.guest.stats.desyncs, tick, local.tick], [1, 1, 130, 130]);
    assert.equal(host.checksum(), party.history.get(130)[0]);
    assert.ok(differences.some((line) => expected.test(line)), differences.join('\n'));
    assert.deepEqual(party.events.at(-1), { type: 'desync', player: 'ann', tick: 130 });
    assert.equal(ann.guest.room, room);
  });
}

test('a guest is told why it is out', () => {
  const party = new Party(brawl(), { version: '2', checkInput: ({ x }) => x.toFixed() <= 1 });
  const others = { old: { version: '1' }, misfit: { definition: { bodies: {} } }, cheat: {}, vandal: { onError() {} }, noise: {}, leaver: {} };
  for (const [name, options] of Object.entries({ ann: {}, ...others })) party.invite(name, CLEAR, { version: '2', ...options });
  party.run(1000);
  party.visitors.get('cheat').input = () => ({ x: 9, y: 0 });
  party.visitors.get('vandal').input = () => 'x';
  party.host.receive('noise', new Uint8Array(2 ** 20));
  party.visitors.get('leaver').guest.leave();
  party.run(1000);
  const reasons = ['version', 'badState', 'badPacket', 'badPacket', 'badPacket', 'left'];
  for (const [index, name] of Object.keys(others).entries()) {
    const { status, closeReason } = party.visitors.get(name).guest;
    assert.deepEqual([status, closeReason], ['closed', reasons[index]], name);
    assert.deepEqual(party.events.findLast(({ player }) => player === name), { type: 'closed', player: name, reason: reasons[index] });
    party.visitors.delete(name);
  }
  assert.deepEqual(party.host.players, ['ann']);
  party.assertInStep(10);
});

test('a guest comes back from a hidden tab as the same player, and joins a restarted host', () => {
  const party = new Party(brawl());
  const ann = party.invite('ann', CLEAR);
  party.run(1000);
  const [{ room }, entity] = [ann.guest, party.host.room.collections.players.get('ann')];
  ann.frozenUntil = 31_000;
  party.run(32_000);
  party.assertInStep(10);
  assert.equal(party.host.room.collections.players.get('ann'), entity);
  assert.deepEqual(typesOf(party, 'ann'), ['connected', 'silent', 'resumed', 'connected']);

  ann.isAudited = false;
  party.openHost();
  party.run(2500);
  assert.equal(ann.guest.status, 'silent');
  party.host.join('ann');
  party.run(1000);
  party.assertInStep(10);
  assert.deepEqual([ann.guest.stats.joins, ann.guest.room === room, room.world.tick < 250], [3, true, true]);
});

test('what the game throws reaches the caller once, and the match goes on in step', () => {
  const [errors, definition] = [[], brawl()];
  const tick = (room, inputs) => (room.world.tick === 90 ? assert.fail('boom') : definition.tick(room, inputs));
  const party = new Party({ ...definition, tick }, { onError: ({ message }) => errors.push(`host: ${message}`) });
  party.invite('ann', CLEAR, { onError: ({ message }) => errors.push(`ann: ${message}`) });
  party.invite('bob', CLEAR, { onError() {} });
  party.run(2000);
  party.assertInStep(10);
  assert.deepEqual([errors, party.host.room.world.tick], [['host: boom', 'ann: boom'], 119]);

  const host = new Host({ room: new Room({ bodies: {}, tick: () => host.leave('ann') }), send() {} });
  host.update(0);
  assert.throws(() => host.update(50), /inside its room's own/);
  assert.equal(host.room.world.tick, 3);
});

test('packets may be delivered from inside `send`, and the host may play', () => {
  const definition = brawl();
  const host = new Host({ room: new Room(definition), send: (_, bytes) => guest.receive(bytes) });
  const guest = new Guest({ definition, send: (bytes) => host.receive('ann', bytes) });
  host.join('ann');
  host.join('me', { local: true });
  host.setInput('me', { x: 0.05, y: 0 });
  for (let now = 0; now < 1010; now += 4) {
    host.update(now);
    guest.update(now, { x: 0, y: 0 });
  }
  assert.ok(guest.stats.confirmedTick > 55 && guest.stats.checksums >= 5 && guest.stats.desyncs === 0);
  const [body, { x, vx }] = [host.room.body('players', 'me'), host.room.collections.players.get('me')];
  assert.ok(vx > 0.5 && host.pose(body).x < x && host.pose(body).x > x - vx / 60);
  assert.throws(() => host.setInput('nobody', 1), /no player named "nobody"/);
});

test("corrections are drawn as slides, and the game's own events are delivered once", () => {
  const play = (halfLife) => {
    const party = new Party(brawl(0), { seed: 3 });
    const events = (room) => Array.from(room.collections.crates, ({ id }) => ({ id, tick: room.world.tick })).filter(({ tick }) => tick % 30 === 1);
    const { guest } = party.invite('ann', { ...CLEAR, roundTrip: 200 }, { halfLife, events, eventKey: ({ id }) => id });
    party.visitors.get('ann').input = () => null;
    party.invite('bob', CLEAR).input = (now) => ({ x: now % 800 < 400 ? 1 : -1, y: 0, drop: true });
    party.run(2000);
    guest.drainNotices();
    const [path, heard] = [[], []];
    for (let frame = 0; frame < 180; frame++) {
      party.run(FRAME);
      path.push(guest.pose(guest.room.body('players', 'bob')).x);
      heard.push(...guest.drainNotices().filter(({ status }) => status === 'delivered'));
    }
    assert.ok(guest.stats.rollbacks > 5);
    assert.deepEqual(heard.map(({ event }) => event.id - heard[0].event.id), [0, 1, 2, 3, 4, 5]);
    return Math.max(...path.slice(2).map((x, at) => Math.abs(x - 2 * path[at + 1] + path[at])));
  };
  const [raw, smoothed] = [play(0), play(50)];
  assert.ok(3 * smoothed < raw, `${smoothed} against ${raw}`);
});

test('a replay goes through every room of the match', () => {
  const party = new Party(brawl(), { record: true });
  party.invite('ann', TYPICAL);
  party.run(1000);
  party.invite('bob', TYPICAL);
  party.run(1000);
  party.dismiss('ann');
  party.run(1000);
  const bytes = party.host.replay();
  const replay = new MatchReplay(brawl(), bytes);
  while (replay.step()) assert.equal(replay.room.checksum(), party.history.get(replay.room.world.tick)[0]);
  assert.deepEqual([replay.room.world.tick, replay.firstMismatch, Object.keys(replay.inputs)], [179, undefined, ['bob']]);

  for (const tick of [0, 179, 61, 60, 150]) {
    replay.seek(tick);
    assert.deepEqual([replay.tick, replay.length, replay.room.checksum()], [tick, 179, party.history.get(tick)[0]]);
    assert.deepEqual(Object.keys(replay.inputs), { 0: [], 60: ['ann', 'bob'], 61: ['ann', 'bob'] }[tick] ?? ['bob']);
  }
  assert.throws(() => replay.seek(180), RangeError);

  const other = { ...brawl(), afterStep: (room) => room.state.bumps++ };
  const [strict, lax] = [false, true].map((allowMismatch) => new MatchReplay(other, bytes, { allowMismatch }));
  assert.throws(() => strict.seek(50), { name: 'ReadError', code: 'mismatch', message: /at tick 10/ });
  assert.throws(() => strict.step(), { code: 'mismatch' });
  while (lax.step());
  assert.deepEqual([strict.tick, lax.tick, lax.firstMismatch], [10, 179, 10]);
  assert.throws(() => new MatchReplay(brawl(), bytes.subarray(1)), { name: 'ReadError', code: 'damaged' });
  assert.throws(() => new MatchReplay(brawl(), bytes, { version: '2' }), { code: 'mismatch', message: /version of the game/ });
  assert.throws(() => new MatchReplay({ bodies: {} }, bytes), { code: 'mismatch' });
  assert.throws(() => new Party(brawl()).host.replay(), /record: true/);
});
