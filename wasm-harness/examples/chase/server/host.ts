// The authoritative room. It knows nothing of sockets or clocks.

import { InputQueue, Room } from 'isostep';
import { chase, type ChaseRoom, MAX_PLAYERS, type Orders, TICK_RATE } from '../game.js';
import { History, type Moment } from '../history.js';
import { encodeUpdate, type Report, TICKS_PER_UPDATE } from '../protocol.js';

/** How long the players of a woken room have to come back. */
const RETURN_TICKS = 15 * TICK_RATE;
/** A silent player's keys are released after this long. */
const SILENCE_TICKS = TICK_RATE / 2;

interface Guest {
  send: (update: Uint8Array) => void;
  inputs: InputQueue<number>;
  have: number | null;
  silentTicks: number;
}

export class Host {
  readonly room: ChaseRoom;
  readonly #guests = new Map<string, Guest>();
  /** Players who were in the room when it fell asleep, and until which tick their places are kept. */
  readonly #awaited = new Map<string, number>();
  readonly #history = new History();
  #orders: [number, Orders][] = [];

  constructor(asleep?: Uint8Array) {
    this.room = asleep ? Room.wake(chase, asleep) : new Room(chase);
    for (const { id } of this.room.collections.players) this.#awaited.set(id, this.room.world.tick + RETURN_TICKS);
    this.#broadcast();
  }

  get guestCount(): number {
    return this.#guests.size;
  }

  /** Lets a player in, unless the room is full or they are in it already. */
  join(id: string, have: number | null, send: Guest['send']): boolean {
    const hasPlace = this.#awaited.delete(id) || this.#guests.size + this.#awaited.size < MAX_PLAYERS;
    if (!hasPlace || this.#guests.has(id)) return false;
    this.#guests.set(id, { send, inputs: new InputQueue(), have, silentTicks: 0 });
    return true;
  }

  leave(id: string): void {
    this.#guests.get(id)?.inputs.free();
    this.#guests.delete(id);
  }

  hear(id: string, { first, keys, have }: Report): void {
    const guest = this.#guests.get(id);
    if (!guest) return;
    guest.inputs.receive({ first, inputs: keys });
    guest.have = have;
  }

  step(): void {
    const orders = this.#gatherOrders();
    this.room.step(orders);
    if (Object.keys(orders).length > 0) this.#orders.push([this.room.world.tick, orders]);
    if (this.room.world.tick % TICKS_PER_UPDATE === 0) this.#broadcast();
  }

  /** Tells everyone the last state, and returns it. The host is then spent. */
  sleep(): Uint8Array {
    this.#broadcast();
    const bytes = this.room.sleep();
    for (const id of this.#guests.keys()) this.leave(id);
    this.#history.clear();
    this.room.free();
    return bytes;
  }

  #gatherOrders(): Orders {
    const { players } = this.room.collections;
    const orders: Orders = {};
    for (const [id, until] of this.#awaited) if (until < this.room.world.tick) this.#awaited.delete(id);
    for (const { id } of players) if (!this.#guests.has(id) && !this.#awaited.has(id)) (orders.leave ??= []).push(id);
    for (const [id, guest] of this.#guests) {
      const [player, input] = [players.get(id), guest.inputs.take()];
      guest.silentTicks = input === undefined ? guest.silentTicks + 1 : 0;
      const keys = guest.silentTicks > SILENCE_TICKS ? 0 : input;
      if (!player) (orders.join ??= []).push(id);
      if (keys !== undefined && keys !== (player?.keys ?? 0)) (orders.keys ??= {})[id] = keys;
    }
    return orders;
  }

  #broadcast(): void {
    const now = { snapshot: this.room.world.snapshot(), game: this.room.serialize() };
    const hash = now.snapshot.hash();
    for (const [id, guest] of this.#guests) guest.send(this.#update(id, guest, now, hash));
    this.#history.keep(now);
    const { oldest } = this.#history;
    this.#orders = this.#orders.filter(([tick]) => tick > oldest);
  }

  #update(you: string, { have, inputs }: Guest, now: Moment, hash: string): Uint8Array {
    const base = this.#history.get(have);
    return encodeUpdate({
      you,
      tick: now.snapshot.tick,
      acknowledged: inputs.acknowledged,
      hash,
      base: base ? have : null,
      orders: base ? this.#orders.filter(([tick]) => tick > base.snapshot.tick) : [],
      game: now.game === base?.game ? null : now.game,
      world: base ? now.snapshot.deltaFrom(base.snapshot) : now.snapshot.toBytes(),
    });
  }
}
