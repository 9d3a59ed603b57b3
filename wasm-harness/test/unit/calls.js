// A good call of everything in the package that takes arguments.

import * as isostep from 'isostep';
import { canvas, pile, RAMP, run } from './fixtures.js';

const { EventLedger, FixedStep, InputQueue, Interpolator, Predictor, Room, RoomSnapshot, SensorProxy, Snapshot, World } = isostep;

const V = [1, 2];
const FILTER = { mask: 1, category: 1, sensors: true };
const MATERIAL = { density: 2, friction: 0.5, restitution: 0.5, sensor: false, category: 1, mask: 3, oneWay: [0, 1] };
const SHAPES = [
  { circle: 1, offset: V, angle: 1, ...MATERIAL },
  { box: { x: 1, y: 2 } },
  { polygon: [[0, 0], [1, 0], [0, 1]] },
  { capsule: [[0, 0], [1, 0]], radius: 0.5 },
];
const OUTLINES = [{ segment: [[0, 0], V] }, { chain: [[0, 0], [1, 0], V], loop: true }];
const SETTINGS = { gravity: V, tickRate: 30, unitsPerMeter: 2, sleep: false, seed: 1 };
const BODY = { name: 'new', key: 1, position: V, angle: 1, velocity: V, angularVelocity: 1, userData: 1 };
const TRAITS = { linearDamping: 1, angularDamping: 1, gravityScale: 1, fixedRotation: false, bullet: true };
const DRIVE = { motor: { speed: 1, max: 9 }, spring: { hertz: 2, damping: 1 }, limits: [0, 1] };
const EVENT = { type: 'contactBegin', tick: 1, a: 1, b: 2, shapeA: 0, shapeB: 0 };
const REMOTE = { id: 'a', x: 1, y: 1, angle: 1, vx: 1, vy: 1, angularVelocity: 1, teleports: 1 };
const RULES = { ...SETTINGS, bodies: { dots: () => ({ shapes: [{ circle: 1 }] }) }, setup() {}, tick() {}, afterStep() {} };

let report;

function desyncReport() {
  let desync;
  const definition = { ...RULES, tick: ({ world }) => world.random() };
  const host = new isostep.Host({ room: new Room(RULES), send: (_, bytes) => guest.receive(bytes) });
  const guest = new isostep.Guest({ definition, send: (bytes) => host.receive('ann', bytes), onDesync: (found) => (desync = found) });
  host.join('ann');
  for (let now = 0; now < 2000; now += 40) for (const side of [guest, host]) side.update(now);
  return desync.report;
}

/** Fresh objects, and for each name the thing that has it and its calls: a method, then the arguments. */
export function stage() {
  const room = new Room(RULES);
  const world = pile(3);
  const [body, other] = [world.body(2), world.body(3)];
  const hero = world.spawn({ type: 'kinematic', position: [-3, 1], shapes: [{ circle: 0.5 }, { box: [1, 1] }] });
  const pair = { bodyA: body, bodyB: other };
  const joint = world.addJoint({ name: 'hinge', type: 'revolute', ...pair, anchor: V });
  const [base, snapshot] = [world.snapshot(), run(world, 2).snapshot()];
  const predictor = new Predictor({ world, step: () => world.step() });
  const remote = new Interpolator({ tickRate: 60 });
  const hosted = new Room(RULES);
  const dot = hosted.body('dots', hosted.collections.dots.add({ x: 0, y: 0 }).id);
  const host = new isostep.Host({ room: hosted, send: (_, bytes) => guest.receive(bytes), record: true });
  const guest = new isostep.Guest({ definition: RULES, send: (bytes) => host.receive('ann', bytes) });
  host.join('ann');
  for (let now = 0; !guest.room; now += 40) for (const side of [guest, host]) side.update(now);
  const constructors = Object.fromEntries(
    Object.entries(isostep).map(([name, Class]) => [name, (...options) => new Class(...options)]),
  );
  room.collections.dots.add({ x: 0, y: 0 });
  remote.push(1, [REMOTE], 0);
  world.startRecording();
  predictor.predict(0);

  const each = (methods, ...options) => methods.split(' ').map((method) => [method, ...options]);
  const calls = {
    '': [
      isostep,
      ...each('sin cos tan asin acos exp ln fromAngle angleTo2d', 1),
      ...each('atan2 pow hypot angleFrom2d', 1, 1),
      ['drawWorld', Object.create(canvas(9, 9)), world, { center: V, scale: 2, yDown: true, clear: true, shapes: true }],
      ['deterministic', () => 0.5, () => {}],
      ['normalize', V],
      ['readDesync', (report ??= desyncReport())],
      ['randomInput', { fire: 'button', aim: { min: 0, max: 9, step: 1 }, item: ['a', 'b'] }, 1, 'ann', 1],
      ...each('withLength clampLength rotate', V, 1),
      ...each('distance angleTo projectOnto reflect', V, [1, 0]),
      ['moveTowards', V, [1, 0], 1],
    ],
    'new ': [
      constructors,
      ['World', SETTINGS],
      ['Room', RULES],
      ['FixedStep', { tickRate: 60, maxSteps: 3 }],
      ['Identities', world],
      ['EventLedger', { key: String, tolerance: 1 }],
      ['Interpolator', { tickRate: 60, delay: 1, maxDelay: 9, maxExtrapolation: 1, teleportDistance: 1 }],
      ['Predictor', { world, step() {}, game: room, capacity: 2, halfLife: 1, snapDistance: 1 }],
      ['Host', { room: new Room(RULES), send() {}, version: '1', checkInput() {}, onEvent() {}, onError() {}, checksumInterval: 1, record: true }],
      ['Guest', { definition: { bodies: {} }, send() {}, version: '1', inputDelay: 1, maxPrediction: 9, maxStateBytes: 9 }],
      ['Guest', { definition: RULES, send() {}, halfLife: 1, snapDistance: 1, events() {}, eventKey() {}, onDesync() {} }],
      ['Host', { room: new Room(RULES), send() {}, checkCommand() {}, maxLag: 9, grace: 9, secret: 'a' }],
      ['Guest', { definition: RULES, send() {}, lockstep: true, onMessage() {} }],
      ['MatchReplay', RULES, host.replay(), { version: '', allowMismatch: true }],
      ['SensorProxy', { world, shapes: [] }],
    ],
    'World.': [World, ['fromScene', RAMP], ['fromSnapshot', snapshot]],
    'World#': [
      world,
      ['edit', { gravity: V, sleep: false }],
      ['rewind', 1.5, () => 0],
      ['explode', { position: V, radius: 3, falloff: 1, impulsePerLength: 2, mask: 1 }],
      ['spawn', { ...BODY, ...TRAITS, shapes: SHAPES }],
      ['spawn', { type: 'static', shapes: OUTLINES }],
      ['addJoint', { type: 'prismatic', ...pair, name: 'j', key: 1, anchor: V, axis: V, rest: 0, collide: true, ...DRIVE }],
      ['addJoint', { type: 'distance', ...pair, anchorA: V, anchorB: [0, 0], length: 2 }],
      ['addJoint', { type: 'motor', ...pair, anchor: V, motor: { max: 9 }, maxTorque: 9 }],
      ...each('body joint', { key: 1 }),
      ...each('castRay castRayAll', [0, 9], [0, -9], { ...FILTER, ignore: hero }),
      ...each('castShape castShapeAll', SHAPES[3], [0, 9], [0, -9], FILTER),
      ['overlapPoint', V, FILTER],
      ['nearest', V, 9, FILTER],
      ['kNearest', V, 9, 2, FILTER],
      ['forEachInCircle', V, 9, () => {}, FILTER],
      ['forEachInBox', V, [0, 0], () => {}, FILTER],
      ['overlapBox', V, [0, 0], FILTER],
      ['overlapShape', SHAPES[2], V, FILTER],
      ['debugLines', { view: [V, [0, 0]], shapes: true, joints: true, contacts: true, bounds: true }],
      ['randomInt', 1, 9],
      ...each('saveInto restore', base),
      ['recording', { through: 2 }],
      ['startRecording', { window: 9 }],
      ['attach', 'game', { score: 1 }],
    ],
    'Body#': [
      body,
      ['edit', TRAITS],
      ['setType', 'static'],
      ...each('setUserData setAngle setAngularVelocity', 1),
      ...each('applyAngularImpulse applyTorque removeShape', 0),
      ...each('setPosition setVelocity worldPoint localPoint velocityAt', V),
      ...each('applyImpulse applyForce', V, V),
      ['setPose', V, 1],
      ['addShape', SHAPES[1]],
      ['setShape', 0, SHAPES[0]],
    ],
    'Body# ': [
      hero,
      ['moveCharacter', [3, -9], { up: [0, 1], maxSlope: 1, stepHeight: 1, snapDistance: 1, dropThrough: true, mass: 1 }],
      ['setMaterial', MATERIAL],
      ['setMaterial', {}, 1],
    ],
    'Joint#': [joint, ['edit', DRIVE], ['setRest', 1], ['setTarget', V], ['setMaxTorque', 0]],
    'Snapshot.': [Snapshot, ['fromBytes', snapshot.toBytes()]],
    'Snapshot#': [base, ...each('deltaFrom diff', snapshot), ['applyDelta', snapshot.deltaFrom(base)], ['hashUnder', 1]],
    'Room.': [Room, ['wake', RULES, room.sleep()]],
    'Room#': [room, ['body', 'dots', '1'], ['entityOf', 1], ['asSeenBy', 'ann', () => 0], ['viewOf', 'ann'], ['step', 'any', []], ['deserialize', room.serialize()]],
    'Room# ': [room, ...each('saveInto restore', room.snapshot())],
    'RoomSnapshot.': [RoomSnapshot, ['fromBytes', room.sleep()]],
    'RoomSnapshot#': [room.snapshot(), ['diff', room.snapshot()]],
    'Collection#': [
      room.collections.dots,
      ['add', { id: 'a', x: 1, y: 1, vx: 1, vy: 1, wz: 1, qz: 0, qw: 1, own: 1 }],
      ['add', { x: 1, y: 1, angle: 1, angularVelocity: 1 }],
      ...each('get remove', '1'),
    ],
    'Predictor#': [
      predictor,
      ['predict', 'any'],
      ['reconcile', { snapshot, acknowledged: 1, events: { since: 0, list: [EVENT] } }],
      ['smooth', 9],
      ['pose', body, 0.5],
    ],
    'Host.': [isostep.Host, ['restore', RULES, host.save(), { send() {}, grace: 9 }], ['takeOver', guest, { send() {} }]],
    'MatchReplay#': [new isostep.MatchReplay(RULES, host.replay()), ['seek', 1]],
    'Host#': [
      host,
      ['join', 'bob', { spectator: false, local: true }],
      ...each('leave statsOf', 'ann'),
      ['receive', 'ann', new Uint8Array(9)],
      ['setInput', 'ann', { x: 1 }],
      ...each('command tell', 'ann', 'any'),
      ['update', 999],
      ['pose', dot],
    ],
    'Guest#': [guest, ['receive', new Uint8Array(9)], ['update', 999, { x: 1 }], ['command', 'any'], ['pose', guest.room.body('dots', '1')]],
    'FixedStep#': [new FixedStep({ tickRate: 60 }), ['advance', 9]],
    'Identities#': [new isostep.Identities(world), ['of', hero, 1], ...each('body shape joint', 2n)],
    'InputQueue#': [new InputQueue(), ['receive', { first: 1, inputs: ['any', 'any'] }]],
    'Interpolator#': [remote, ['push', 2, [REMOTE], 9], ...each('advance serverTime', 9), ['get', 'a']],
    'SensorProxy#': [new SensorProxy({ world, shapes: SHAPES }), ['follow', { x: 1, y: 1, angle: 1 }]],
    'EventLedger#': [
      new EventLedger({ key: ({ type }) => type }),
      ['record', 1, [{ type: 'bang' }], world],
      ['correct', 0, 2, [{ type: 'bang', tick: 1 }]],
      ...each('rewind settle', 1),
    ],
  };

  /** What a game would do next. */
  function goOn() {
    predictor.predict(0);
    predictor.drainNotices();
    remote.advance(50);
    remote.get('a');
    for (const each of [world, run(room, 1).world]) Snapshot.fromBytes(each.snapshot().toBytes());
  }

  return {
    calls: Object.entries(calls).flatMap(([owner, [target, ...list]]) =>
      list.map(([method, ...options]) => ({ name: owner.replace('# ', '#') + method, options, call: target[method].bind(target) })),
    ),
    state: () => [world.checksum(), room.world.checksum(), room.serialize(), predictor.ticksAhead].join(),
    goOn,
  };
}
