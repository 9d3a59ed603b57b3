// Matches on bad networks. Every confirmed room of every guest is compared with the host's on the way.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { brawl, Party, TYPICAL } from './party.js';

function invite(party, name, worstLoss) {
  const { random } = party;
  const loss = worstLoss * (random() < 0.5 ? 1 : random());
  const route = { roundTrip: 300 * random(), jitter: 80 * random(), loss, copies: random() / 5 };
  const options = { spectator: random() < 1 / 8, inputDelay: Math.floor(3 * random()) ** 2 };
  party.invite(name, route, options).skew = 0.98 + 0.04 * random();
}

/** Loss, copies, reordering, clocks 2% off, stalls, hidden tabs, reloads, joins and leaves. */
function storm(seed, players, worstLoss, seconds) {
  const party = new Party(brawl(), { seed });
  for (let seat = 0; seat < players; seat++) invite(party, `p${seat}`, worstLoss);
  for (let round = 0; round < 2 * seconds; round++) {
    party.run(500);
    const visitor = [...party.visitors.values()][Math.floor(players * party.random())];
    const [until, choice] = [party.now + 7000 * party.random(), Math.floor(8 * party.random())];
    if (choice === 0) visitor.stalledUntil = until;
    if (choice === 1) visitor.frozenUntil = until;
    if (choice === 2) visitor.reload();
    if (choice === 3 || choice === 4) {
      party.dismiss(visitor.name);
      invite(party, `late${round}`, worstLoss);
    }
  }
  // The stalls end, and the network stays as bad.
  for (const visitor of party.visitors.values()) visitor.stalledUntil = visitor.frozenUntil = 0;
  party.run(6000);
  party.assertInStep(90);
  assert.deepEqual(party.events.filter(({ type }) => type === 'desync' || type === 'closed'), []);
  for (const name of [...party.visitors.keys()]) party.dismiss(name);
}

// ISOSTEP_STORMS asks for more seeds than the few of each run.
for (let seed = 0; seed < Number(process.env.ISOSTEP_STORMS ?? 6); seed++) {
  const [players, loss] = [1 + (seed % 5), [0.5, 0.2, 0][seed % 3]];
  test(`seed ${seed}: ${players} guests end on the host's room at a loss of ${loss}`, () => storm(seed, players, loss, 8));
}

test("32 guests end on the host's room at a loss of 0.5", () => storm(32, 32, 0.5, 2));

test('a state of 10 kB reaches each of 100 joiners within ten round trips, at a loss of 0.4', () => {
  const party = new Party({ bodies: {}, state: { level: 'x'.repeat(10_000) } });
  party.isRecorded = false;
  for (let seat = 0; seat < 100; seat++) {
    const visitor = party.invite(`p${seat}`, { roundTrip: 300, jitter: 0, loss: 0.4, copies: 0 }, { spectator: true });
    visitor.isAudited = false;
    for (let waited = 0; visitor.guest.status !== 'playing'; waited += 50) {
      assert.ok(waited < 3000, visitor.name);
      party.run(50);
    }
    party.dismiss(visitor.name);
  }
});

for (const [players, limit] of [[4, 4000], [32, 10_000]]) {
  for (const isAnalogue of [false, true]) {
    test(`${players} players with ${isAnalogue ? 'sticks' : 'keys'} receive at most ${limit} bytes a second`, (context) => {
      // Bodies cost no bytes, so this room has none. The benchmark has 300.
      const party = new Party({ bodies: {} });
      const visitors = Array.from({ length: players }, (_, seat) => party.invite(`p${seat}`, TYPICAL));
      const axis = (angle) => Math.round(100 * Math.sin(angle)) / 100;
      for (const [seat, visitor] of isAnalogue ? visitors.entries() : []) {
        visitor.input = (now) => ({ x: axis(now / 200 + seat), y: axis(now / 270 + seat), drop: now % 900 < 300 });
      }
      // With the 28 bytes of UDP and IP.
      const totals = () => visitors.map(({ name, packets }) => party.host.statsOf(name).bytesSent + 28 * packets);
      party.run(1500);
      const before = totals();
      party.run(4000);
      party.assertInStep(30);
      const rate = Math.max(...totals().map((total, seat) => (total - before[seat]) / 4));
      context.diagnostic(`${rate} bytes a second`);
      assert.ok(rate > 1000 && rate <= limit, String(rate));
    });
  }
}
