// What a guest draws and plays, with default options, at several tick rates, speeds and distances.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Guest, Host, Identities, init, randomInput, Room, World } from 'isostep';

await init();

/** Plays until `end` ms. Each peer's `arrival` says when a packet that is sent now arrives. */
function play(definition, peers, end) {
  let [now, packets] = [0, []];
  const post = (name, isUp, bytes) => packets.push({ at: peers[name].arrival?.(now, isUp) ?? now + 50, name, isUp, bytes });
  const host = new Host({ room: new Room(definition), send: (name, bytes) => post(name, false, bytes) });
  for (const [name, peer] of Object.entries(peers)) {
    Object.assign(peer, { guest: new Guest({ definition, send: (bytes) => post(name, true, bytes), ...peer.options }), frame: 0 });
    host.join(name);
  }
  for (; now < end; now++) {
    const due = packets.filter(({ at }) => at <= now);
    packets = packets.filter(({ at }) => at > now);
    for (const { name, isUp, bytes } of due) {
      if (isUp) host.receive(name, bytes);
      else peers[name].guest.receive(bytes);
    }
    if (now % 4 === 0) host.update(now);
    for (const peer of Object.values(peers)) {
      const at = (peer.frame * 1000) / (peer.fps ?? 60);
      if (now < at) continue;
      peer.frame++;
      peer.guest.update(at, peer.input?.(now));
      if (peer.guest.room && now > 1500) peer.draw?.(peer.guest);
    }
  }
  return host;
}

const delivered = (guest) => guest.drainNotices().filter(({ status }) => status === 'delivered');

test("two players' shots keep their own lanes, identities and sounds", () => {
  for (const [tickRate, gap, isNamed, dies] of [[60, 2, true], [60, 0.8, false], [30, 10, false, true], [20, 1, false]]) {
    const definition = {
      tickRate,
      state: { fired: {} },
      bodies: { shots: () => ({ shapes: [{ circle: 0.1 }] }) },
      setup: (world) => world.spawn({ type: 'static', position: [1, 0], shapes: [{ box: [0.2, 1] }] }),
      tick(room, inputs) {
        for (const [owner, input] of Object.entries(inputs)) {
          if (!input?.fired || room.state.fired[owner]) continue;
          room.state.fired[owner] = true;
          room.collections.shots.add({ ...(isNamed && { id: owner }), owner, x: 0, y: owner === 'ann' ? 0 : gap, vx: 20 });
        }
      },
      afterStep(room) {
        for (const { type, a } of room.world.events()) if (dies && type === 'hit') room.world.body(a).remove();
      },
    };
    let [identities, astray, hits] = [undefined, 0, 0];
    const [owners, ids] = [new Map(), new Set()];
    function draw(guest) {
      identities ??= new Identities(guest.room.world);
      for (const { id, y, owner } of guest.room.collections.shots) {
        const body = guest.room.body('shots', id);
        astray = Math.max(astray, Math.abs(guest.pose(body).y - y));
        assert.equal(owners.get(identities.of(body)) ?? owner, owner);
        owners.set(identities.of(body), owner);
        if (owner === 'ann') ids.add(body.id);
      }
      hits += delivered(guest).filter(({ event }) => event.type === 'hit').length;
    }
    const fires = (from) => (now) => ({ fired: now >= from });
    play(definition, { ann: { draw, input: fires(2000 + 2000 / tickRate) }, bob: { input: fires(2000) } }, 3000);
    assert.deepEqual({ astray, hits, owners: [...owners.values()].sort() }, { astray: 0, hits: 1, owners: ['ann', 'bob'] });
    if (tickRate === 60) assert.equal(ids.size, 2, "the rollback did not change the id of Ann's shot");
  }
});

test('the effect of a press that reaches the host late plays once', () => {
  for (const [tickRate, stall, hold] of [[60, 100, 50], [60, 400, 20], [20, 200, 50], [120, 150, 30]]) {
    const definition = {
      tickRate,
      bodies: {},
      state: { count: 0, held: false, effects: [] },
      tick({ state, world }, { ann }) {
        state.effects = ann?.jump && !state.held ? [{ tick: world.tick + 1, number: ++state.count }] : [];
        state.held = Boolean(ann?.jump);
      },
    };
    const notices = [];
    const ann = {
      options: { events: (room) => room.state.effects, eventKey: ({ number }) => String(number) },
      arrival: (now, isUp) => 30 + (isUp && now >= 2000 && now % 1000 < stall ? now - (now % 1000) + stall : now),
      input: (now) => ({ jump: now >= 2005 && (now - 5) % 1000 < hold }),
      draw: (guest) => notices.push(...guest.drainNotices().map(({ status }) => status)),
    };
    assert.equal(play(definition, { ann }, 4950).room.state.count, 3);
    assert.deepEqual(notices, Array(3).fill(['delivered', 'settled']).flat(), `${tickRate} Hz, a stall of ${stall} ms`);
  }
});

/** The poses that a guest draws for the body named `it`. */
function drawn(definition, fps) {
  const poses = [];
  const draw = (guest) => guest.room.world.body('it') && poses.push(guest.pose(guest.room.world.body('it')));
  play({ bodies: {}, ...definition }, { ann: { fps, draw } }, 3000);
  return poses;
}
const it = (options) => (world) => world.spawn({ name: 'it', shapes: [{ circle: 0.3 }], ...options });
const atTwoSeconds = (edit) => ({ world }) => world.tick === 2 * world.tickRate && edit(world);

test('a short teleport is drawn as a jump', () => {
  for (const [tickRate, distance, rule] of [[20, 2.5, 'tick'], [60, 0.2, 'tick'], [30, 1, 'afterStep']]) {
    const poses = drawn({ tickRate, setup: it(), [rule]: atTwoSeconds((world) => world.body('it').setPosition([distance, 0])) }, 144);
    assert.deepEqual([...new Set(poses.map(({ x }) => x.toFixed(3)))], ['0.000', distance.toFixed(3)]);
  }
});

test('a fast body and a new body move on every frame', () => {
  for (const [tickRate, speed, rule] of [[20, 70, 'tick'], [10, 40, 'afterStep'], [60, 5, 'tick']]) {
    const poses = drawn({ tickRate, [rule]: atTwoSeconds(it({ velocity: [speed, 0] })) }, 144);
    const steps = poses.slice(1).map(({ x }, frame) => (144 * (x - poses[frame].x)) / speed);
    assert.ok(steps.length > 100 && steps.every((step) => Math.abs(step - 1) < 0.2), `${Math.min(...steps)} to ${Math.max(...steps)}`);
  }
});

test('a fast wheel is drawn turning forward', () => {
  for (const [tickRate, spin] of [[20, 80], [10, -50]]) {
    const poses = drawn({ tickRate, setup: it({ angularVelocity: spin }) }, 240);
    const turns = poses.slice(1).map(({ angle }, frame) => angle - poses[frame].angle);
    for (const turn of turns) assert.ok(Math.abs((240 * Math.atan2(Math.sin(turn), Math.cos(turn))) / spin - 1) < 0.2);
  }
});

test("an identity finds its own shape and joint when a restore gives their ids to others", () => {
  const world = new World();
  const [hull, ann, bob] = [0, 5, 10].map((y) => world.spawn({ position: [0, y], shapes: [{ circle: 1 }] }));
  const [identities, before] = [new Identities(world), world.snapshot()];
  const equip = (bodyB, size) => [hull.addShape({ circle: size }), world.addJoint({ type: 'weld', bodyA: hull, bodyB, anchor: [0, 0] })];
  const [index, weld] = equip(ann, 1);
  const [shape, joint] = [identities.of(hull, index), identities.of(weld)];
  world.restore(before);
  assert.equal(equip(bob, 2)[0], index);
  assert.deepEqual([identities.shape(shape), identities.joint(joint)], [undefined, undefined]);
  const again = equip(ann, 1);
  assert.deepEqual([identities.shape(shape).shape, identities.joint(joint).id], [again[0], again[1].id]);
  assert.equal(identities.body(identities.of(bob)).id, bob.id);
});

test('a bot plays every declared input, and a wrong declaration is named', () => {
  const inputs = { fire: 'button', walk: { x: 'axis' }, aim: { min: 0, max: 270, step: 90 }, item: ['sword', null] };
  const played = Array.from({ length: 3000 }, (_, tick) => randomInput(inputs, 1, 'ann', tick));
  const seen = (field) => [...new Set(played.map((input) => input[field]))].sort();
  assert.deepEqual(['fire', 'aim', 'item'].map(seen), [[false, true], [0, 180, 270, 90], [null, 'sword']]);
  assert.ok(played.every(({ walk: { x } }) => Math.abs(x) <= 1 && x === Math.round(100 * x) / 100));
  assert.throws(() => randomInput({ walk: { x: 'axes' } }, 1, 'ann', 1), /inputs\.walk\.x must be/);
});
