// The logic has its tests in Rust. These check the way to it from JavaScript.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EventLedger, FixedStep, InputQueue, Interpolator, Predictor, SensorProxy, World } from 'isostep';
import { near, pile, run } from './fixtures.js';

/** A ball that an input throws at a wall three metres off. The input 'spawn' adds a body. */
function game() {
  const world = new World();
  world.spawn({ type: 'static', position: [5, 0], shapes: [{ box: [2, 10] }] });
  const ball = world.spawn({ shapes: [{ circle: 1 }] });
  const step = (input) => {
    if (input === 'spawn') world.spawn({ position: [-9, 0] });
    else if (input === 'throw') throw new Error('a fault of the game');
    else if (input !== undefined) ball.setVelocity([input, 0]);
    world.step();
  };
  return { world, ball, step };
}

function predicting(inputs) {
  const { world, ball, step } = game();
  const predictor = new Predictor({ world, step, snapDistance: 100 });
  for (const input of inputs) predictor.predict(input);
  return { world, ball, predictor };
}

function server(inputs) {
  const { world, step } = game();
  const list = inputs.flatMap((input) => (step(input), world.events()));
  return { snapshot: world.snapshot(), acknowledged: inputs.length, events: { since: 0, list } };
}

const throwAt = (speed, ticks) => Array.from({ length: ticks }, (_, tick) => (tick ? undefined : speed));
const hits = (predictor) => predictor.drainNotices().flatMap(({ status, event }) => (event.type === 'hit' ? status : []));

test('a 144 Hz display runs the world at its tick rate', () => {
  const timer = new FixedStep({ tickRate: 60 });
  const steps = Array.from({ length: 1440 }, () => timer.advance(1000 / 144)).reduce((sum, count) => sum + count);
  near(steps + timer.fraction, 600, 1e-3);
  assert.throws(() => timer.advance(NaN), /elapsed/);
});

test('a right prediction is confirmed, and its impact settles', () => {
  const { predictor } = predicting(throwAt(12, 30));
  assert.deepEqual(hits(predictor), ['delivered']);
  assert.equal(predictor.reconcile(server(throwAt(12, 25))), 'confirmed');
  assert.equal(predictor.reconcile(server(throwAt(12, 20))), 'outdated');
  assert.deepEqual([hits(predictor), predictor.rollbacks, predictor.ticksAhead], [['settled'], 0, 5]);
  assert.deepEqual(predictor.unacknowledged(), { first: 26, inputs: Array(5).fill(undefined) });
});

test('a correction cancels or delivers an impact, before or after the corrected tick', () => {
  for (const ticks of [5, 25]) {
    for (const [guess, truth, news] of [
      [12, -12, 'cancelled'],
      [-12, 12, 'delivered'],
      [12, 13, undefined],
    ]) {
      const { world, predictor } = predicting(throwAt(guess, 30));
      predictor.drainNotices();
      assert.equal(predictor.reconcile(server(throwAt(truth, ticks))), 'corrected');
      const early = hits(predictor);
      predictor.resimulate();
      assert.deepEqual(
        [...early, ...hits(predictor)].filter((status) => status !== 'settled'),
        news ? [news] : [],
      );
      assert.equal(world.hash(), server(throwAt(truth, 30)).snapshot.hash());
    }
  }
});

test('a correction fades in without touching the state', () => {
  const { world, ball, predictor } = predicting(throwAt(3, 20));
  predictor.reconcile(server(throwAt(-3, 10)));
  predictor.resimulate();
  const hash = world.hash();
  near(predictor.pose(ball).x, 1);
  predictor.smooth(50);
  near(predictor.pose(ball).x, 0);
  near(predictor.pose(ball, 0).x, 0.05);
  assert.equal(world.hash(), hash);
});

test('the handle of a mispredicted body does not pass to the one that the server made', () => {
  const { world, ball, predictor } = predicting([1, 'spawn', 1]);
  const guessed = world.body(3);
  predictor.reconcile(server(['spawn', 2]));
  predictor.predict(1);
  assert.deepEqual([guessed.exists, ball.exists, world.body(3).exists], [false, true, true]);
});

test('a full predictor waits, and a step that throws does not jam it', () => {
  const { world, step } = game();
  const predictor = new Predictor({ world, step, capacity: 2 });
  assert.throws(() => predictor.predict('throw'), /a fault of the game/);
  assert.deepEqual([predictor.predict(1), predictor.predict(1)], [true, false]);
  assert.throws(() => predictor.reconcile(server([1, 1, 1])), /acknowledged input/);
  assert.equal(predictor.reconcile(server([1])), 'corrected');
  assert.ok(predictor.predict(1));
  assert.equal(world.hash(), server([1, 1, 1]).snapshot.hash());
});

test('a burst of corrections costs one rollback', () => {
  const { world, predictor } = predicting(throwAt(3, 20));
  for (const ticks of [3, 6, 9]) predictor.reconcile(server(throwAt(-3, ticks)));
  predictor.predict(undefined);
  assert.deepEqual([predictor.rollbacks, predictor.ticksAhead], [1, 12]);
  assert.equal(world.hash(), server(throwAt(-3, 21)).snapshot.hash());
});

test('an input queue hands back the very values, once each', () => {
  const [queue, jump] = [new InputQueue(), { jump: true }];
  queue.receive({ first: 2, inputs: [0] });
  queue.receive({ first: 1, inputs: [jump, 7] });
  assert.ok(queue.take() === jump);
  assert.deepEqual([queue.take(), queue.take(), queue.acknowledged], [0, undefined, 2]);
  assert.throws(() => queue.receive({ first: -1, inputs: [1] }), /first/);
});

test("a ledger takes a game's own events", () => {
  const ledger = new EventLedger({ key: ({ sound }) => sound, tolerance: 0 });
  const event = { tick: 4, sound: 'horn' };
  for (const again of [event, { ...event }]) ledger.record(4, [again]);
  const delivered = ledger.drain();
  assert.deepEqual(delivered, [{ status: 'delivered', event }]);
  for (const events of [[{ ...event }], []]) ledger.record(4, events);
  const [cancelled] = ledger.drain();
  assert.ok(cancelled.status === 'cancelled' && cancelled.event === delivered[0].event);
});

test('an interpolator takes entities, and drives a proxy that senses and does not fall', () => {
  const world = pile(0);
  const post = world.spawn({ type: 'kinematic', position: [5, 9], shapes: [{ circle: 1 }] });
  const remote = new Interpolator({ tickRate: 20 });
  const proxy = new SensorProxy({ world, shapes: [{ circle: 1 }] });
  const events = [];
  for (let tick = 0; tick <= 12; tick++) {
    remote.push(tick, [{ id: 'ship', x: tick, y: 9, qz: 1, qw: 0 }], 7000 + 50 * tick);
    remote.advance(7025 + 50 * tick);
    proxy.follow(remote.get('ship'));
    events.push(...run(world, 1).events());
  }
  assert.deepEqual(
    [proxy.body.position, remote.ids(), remote.delay, remote.renderTime],
    [{ x: 10.5, y: 9 }, ['ship'], 100, 525],
  );
  near(Math.abs(remote.get('ship').angle), Math.PI);
  assert.deepEqual(
    events.map(({ type, b }) => [type, b]),
    [
      ['sensorBegin', post.id],
      ['sensorEnd', post.id],
    ],
  );
  assert.throws(() => remote.push(13, [{ id: 'ship', x: NaN, y: 0 }]), /x of ship must be a finite number/);
  proxy.follow(undefined);
  assert.deepEqual([proxy.body, world.bodyCount], [undefined, 2]);
});

test('states whose ticks never rise end in an error that says what to do', () => {
  const world = new World();
  const [predictor, state] = [new Predictor({ world, step: () => world.step() }), { snapshot: world.snapshot(), acknowledged: 0 }];
  assert.equal(predictor.reconcile(state), 'corrected');
  for (let count = 1; count < 60; count++) assert.equal(predictor.reconcile(state), 'outdated');
  assert.throws(() => predictor.reconcile(state), /ticks must rise.*new predictor/);
});
