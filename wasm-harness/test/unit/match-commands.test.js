// Commands, messages, lockstep, and hosts that outlive their process. The Rust tests go deeper into the protocol.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Host, MatchReplay, Room } from 'isostep';
import { brawl, CLEAR, FRAME, Party, TYPICAL } from './party.js';

const shop = () => ({
  bodies: {},
  state: { bought: [] },
  tick(room, _, commands) {
    for (const { player, value } of commands) room.state.bought.push(`${player} ${value.item.toUpperCase()}`);
  },
});

test('commands are predicted, confirmed once and in order, and recorded', () => {
  const party = new Party(shop(), { record: true });
  const { guest } = party.invite('ann', { ...TYPICAL, loss: 0.4 });
  party.host.join('bot', { local: true });
  party.run(2000);
  party.host.command('bot', { item: 'a' });
  assert.deepEqual(['b', 'c'].map((item) => guest.command({ item })), [1, 2]);
  party.run(2 * FRAME);
  assert.deepEqual([guest.room.state.bought, guest.confirmed.state.bought, guest.confirmedCommands], [['ann B', 'ann C'], [], 0]);
  party.run(2000);
  const bought = ['bot A', 'ann B', 'ann C'];
  assert.deepEqual([guest.confirmed.state.bought, guest.confirmedCommands, party.host.commandCount], [bought, 2, 3]);

  const [replay, seen] = [new MatchReplay(shop(), party.host.replay()), []];
  while (replay.step()) seen.push(...replay.commands.map(({ value }) => value.item));
  assert.deepEqual([seen, replay.room.state.bought], [['a', 'b', 'c'], bought]);
  assert.throws(() => guest.command('x'.repeat(20_000)), /at most 16384 bytes/);
  assert.throws(() => guest.command(new Map()), /command/);
});

test('a command that makes the rules throw is left out, and one that fails `checkCommand` drops its sender', () => {
  const [party, errors] = [new Party(shop(), { checkCommand: ({ item }) => item !== 'cheat' }), []];
  const { guest } = party.invite('ann', CLEAR, { lockstep: true, onError: (error) => errors.push(error) });
  for (const item of ['a', 7, 'b']) guest.command({ item });
  party.run(1000);
  assert.deepEqual([party.host.room.state.bought, guest.confirmedCommands, errors.length], [['ann A', 'ann B'], 3, 1]);
  assert.match(party.events.at(-1).error.message, /toUpperCase/);
  guest.command({ item: 'cheat' });
  party.run(1000);
  assert.equal(guest.closeReason, 'badPacket');
});

test('`tell` reaches one guest', () => {
  const [party, heard] = [new Party(shop()), []];
  for (const name of ['ann', 'bob']) party.invite(name, TYPICAL, { onMessage: (message) => heard.push([name, message]) });
  party.host.tell('bob', { cards: [3, 'queen'] });
  party.run(1000);
  assert.deepEqual(heard, [['bob', { cards: [3, 'queen'] }]]);
});

test('a host that is restored from an old save gets every command once, and keeps one replay', () => {
  const party = new Party(shop(), { record: true, version: '3' });
  const ann = Object.assign(party.invite('ann', TYPICAL, { version: '3' }), { isAudited: false });
  ann.guest.command({ item: 'a' });
  party.run(1000);
  const saved = party.host.save();
  ann.guest.command({ item: 'b' });
  party.run(1000);
  ann.guest.command({ item: 'c' });
  party.replaceHost(Host.restore(shop(), saved, { send: party.options.send, version: '3' }));
  party.run(2000);
  party.assertInStep(15);
  const replay = new MatchReplay(shop(), party.host.replay(), { version: '3' });
  replay.seek(replay.length);
  assert.deepEqual([replay.firstTick, replay.room.state.bought], [0, ['ann A', 'ann B', 'ann C']]);
  assert.throws(() => Host.restore(shop(), saved.subarray(1), party.options), { name: 'ReadError', code: 'damaged' });
});

test('a guest takes over from its confirmed tick, and the others rejoin', () => {
  const party = new Party(brawl(), { version: '3' });
  const [ann, bob] = ['ann', 'bob'].map((name) => party.invite(name, TYPICAL, { version: '3', lockstep: name === 'ann' }));
  party.run(2000);
  const checksum = party.history.get(ann.guest.stats.confirmedTick)[0];
  party.replaceHost(Host.takeOver(ann.guest, { send: party.options.send }));
  party.visitors.delete('ann');
  bob.isAudited = false;
  assert.equal(party.host.room.checksum(), checksum);
  party.host.setInput('ann', { x: 0, y: 1 });
  party.run(3000);
  party.assertInStep(15);
  assert.deepEqual(party.host.players, ['ann', 'bob']);
  assert.ok(bob.guest.confirmed.collections.players.get('ann').y > 20);
});

test('a lockstep guest follows a pause, a change of speed and a wait, without a rollback', () => {
  const party = new Party(brawl(), { maxLag: 300 });
  const [{ guest }, bob] = ['ann', 'bob'].map((name) => Object.assign(party.invite(name, TYPICAL, { lockstep: true }), { isAudited: false }));
  const { host } = party;
  party.run(1000);
  host.pause();
  party.run(1000);
  assert.deepEqual([host.paused, guest.status, guest.room.world.tick], [true, 'paused', 59]);
  host.resume();
  host.speed = 2;
  party.run(1000);
  assert.deepEqual([host.speed, guest.status, host.room.world.tick], [2, 'playing', 178]);
  bob.frozenUntil = party.now + 1500;
  party.run(1400);
  assert.deepEqual([guest.status, host.waitingFor], ['waiting', ['bob']]);
  party.run(2000);
  const { rollbacks, desyncs, confirmedTick } = guest.stats;
  assert.deepEqual([guest.status, rollbacks, desyncs], ['playing', 0, 0]);
  assert.ok(guest.inputDelay > 10 && host.room.world.tick - confirmedTick < 40);
});

test('a host says when it next needs an update, and steps without a clock', () => {
  const host = new Host({ room: new Room({ bodies: {}, tickRate: 13 }), send() {} });
  host.update(-500);
  for (let tick = 1; tick <= 20; tick++) {
    if (tick % 3 === 0) host.step();
    else host.update(host.nextUpdate);
    assert.equal(host.room.world.tick, tick);
  }
});
