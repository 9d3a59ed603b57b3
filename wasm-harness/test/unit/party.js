// A host and its guests on a seeded network, with a clock that the test turns a frame at a time.

import assert from 'node:assert/strict';
import { Guest, Host, init, Room } from 'isostep';

await init();

export const FRAME = 1000 / 60;
export const CLEAR = { roundTrip: 100, jitter: 0, loss: 0, copies: 0 };
export const TYPICAL = { roundTrip: 110, jitter: 10, loss: 0.05, copies: 0 };

/** Numbers from 0 up to 1. */
export function dice(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** Players barge about among crates, and drop more of them. */
export function brawl(crates = 4) {
  return {
    gravity: [0, -10],
    sleep: false,
    state: { bumps: 0 },
    bodies: { players: () => ({ shapes: [{ circle: 1 }] }), crates: () => ({ shapes: [{ box: [1, 1] }] }) },
    setup(world, room) {
      world.spawn({ type: 'static', shapes: [{ chain: [[-32, 0], [-32, 24], [32, 24], [32, 0]], loop: true }] });
      for (let at = 0; at < crates; at++) room.collections.crates.add({ x: 1.2 * (at % 50) - 30, y: 0.5 + Math.floor(at / 50) });
    },
    tick(room, inputs) {
      const { players, crates: all } = room.collections;
      for (const { id } of [...players]) if (!Object.hasOwn(inputs, id)) players.remove(id);
      for (const [id, input] of Object.entries(inputs)) {
        const player = players.get(id) ?? players.add({ id, x: 56 * room.world.random() - 28, y: 12, drops: 0 });
        if (input) room.body('players', id).applyImpulse([input.x, input.y]);
        if (input?.drop && room.world.tick % 30 === 0) {
          all.remove([...all][0]?.id ?? '');
          all.add({ x: player.x, y: 20 });
          player.drops++;
        }
      }
    },
    afterStep(room) {
      room.state.bumps += room.world.events().filter(({ type }) => type === 'contactBegin').length;
    },
  };
}

/** Keys that change about five times a second. */
export function keyboard(seed) {
  const random = dice(seed);
  const axis = () => Math.floor(3 * random()) - 1;
  let held = null;
  return () => (held && random() > 1 / 12 ? held : (held = { x: axis(), y: axis(), drop: random() < 0.2 }));
}

export class Party {
  now = 0;
  visitors = new Map();
  events = [];
  /** The checksum of the host's room, and the hash of its world, at each tick. */
  history = new Map();
  /** A room that cannot be saved has no checksum. */
  isRecorded = true;

  constructor(definition, { seed = 1, ...options } = {}) {
    [this.definition, this.random] = [definition, dice(seed)];
    this.openHost(options);
  }

  openHost(options = {}) {
    const send = (player, bytes) => this.#post(this.visitors.get(player), 'down', bytes);
    this.options = { send, onEvent: (event) => this.events.push(event), ...options };
    this.replaceHost(new Host({ room: new Room(this.definition), ...this.options }));
  }

  replaceHost(host) {
    this.host = host;
    this.history.clear();
  }

  invite(name, route, { spectator, ...options } = {}) {
    const input = keyboard(this.random() * 2 ** 30);
    const visitor = { name, route, input, up: [], down: [], skew: 1, epoch: 1e6 * (this.random() - 0.5) };
    Object.assign(visitor, { frozenUntil: 0, stalledUntil: 0, isAudited: true, packets: 0 });
    visitor.reload = () => {
      visitor.guest?.free();
      visitor.guest = new Guest({ definition: this.definition, send: (bytes) => this.#post(visitor, 'up', bytes), ...options });
    };
    visitor.reload();
    this.host.join(name, { spectator });
    this.visitors.set(name, visitor);
    return visitor;
  }

  dismiss(name) {
    this.host.leave(name);
    this.visitors.get(name).guest.free();
    this.visitors.delete(name);
  }

  run(milliseconds) {
    for (let frames = Math.round(milliseconds / FRAME); frames > 0; frames--) {
      for (const visitor of this.visitors.values()) for (const bytes of this.#due(visitor, 'up')) this.host.receive(visitor.name, bytes);
      this.host.update(this.now);
      const { room } = this.host;
      if (this.isRecorded) this.history.set(room.world.tick, [room.checksum(), room.world.hash()]);
      for (const visitor of this.visitors.values()) this.#runGuest(visitor);
      this.now += FRAME;
    }
  }

  /** Asserts that every guest plays, and has confirmed the host's own room of at most `lag` ticks ago. */
  assertInStep(lag) {
    for (const { name, guest } of this.visitors.values()) {
      assert.equal(guest.status, 'playing', name);
      const { confirmed, stats } = guest;
      assert.ok(stats.confirmedTick + lag >= this.host.room.world.tick, `${name} is at ${stats.confirmedTick}`);
      assert.deepEqual([confirmed.checksum(), confirmed.world.hash()], this.history.get(stats.confirmedTick), name);
    }
  }

  #runGuest(visitor) {
    const { guest } = visitor;
    for (const bytes of this.#due(visitor, 'down')) guest.receive(bytes);
    if (visitor.frozenUntil > this.now) return;
    guest.update(visitor.epoch + this.now * visitor.skew, visitor.input(this.now));
    const { confirmed } = guest;
    if (confirmed && visitor.isAudited) assert.equal(confirmed.checksum(), this.history.get(confirmed.tick)[0], visitor.name);
  }

  #post(visitor, way, bytes) {
    assert.ok(bytes instanceof Uint8Array && bytes.length <= 1024);
    const { roundTrip, jitter, loss, copies } = visitor.route;
    if (way === 'down') visitor.packets++;
    for (const wait of this.random() < copies ? [0, 500 * this.random()] : [0]) {
      if (this.random() >= loss) visitor[way].push({ due: this.now + wait + roundTrip / 2 + jitter * this.random(), bytes });
    }
  }

  #due(visitor, way) {
    if (visitor.stalledUntil > this.now) return [];
    const arrived = visitor[way].filter(({ due }) => due <= this.now).sort((a, b) => a.due - b.due);
    visitor[way] = visitor[way].filter(({ due }) => due > this.now);
    return arrived.map(({ bytes }) => bytes);
  }
}
