// Follows the server's room, and checks it. A client can play without the check; it is here to show that the
// browser, given the server's orders, arrives at the server's very hash.

import { ReadError, Room, type ServerEvents, Snapshot, type WorldEvent } from 'isostep';
import { chase, type ChaseRoom } from '../game.js';
import { History, type Moment } from '../history.js';
import type { Update } from '../protocol.js';

export class Referee {
  /** The room at the newest update. */
  readonly room: ChaseRoom = new Room(chase);
  /** The tick of that update. */
  have: number | null = null;
  agreed = 0;
  disagreed = 0;
  /** Updates that came without the orders that lead to them, as the first ones do. */
  taken = 0;
  readonly #history = new History();

  /** The state that an update carries, unless its base is not one that this client holds. */
  unpack({ base: baseTick, game, world }: Update): Moment | undefined {
    const base = this.#history.get(baseTick);
    try {
      if (base) return { snapshot: base.snapshot.applyDelta(world), game: game ?? base.game };
      if (baseTick === null && game !== null) return { snapshot: Snapshot.fromBytes(world), game };
    } catch (error) {
      // A new room has come to the same tick as the old one.
      if (!(error instanceof ReadError && error.code === 'mismatch')) throw error;
    }
    this.have = null;
    return undefined;
  }

  /** Moves on to an update. Returns the events since the last one, if the orders for those ticks came too. */
  follow(update: Update, moment: Moment): ServerEvents | undefined {
    const { room, have: since } = this;
    const canReplay = since !== null && update.base !== null && update.base <= since && since < update.tick;
    const events = canReplay ? { since, list: this.#replay(update) } : undefined;
    const agrees = canReplay && room.world.hash() === update.hash && room.serialize() === moment.game;
    if (agrees) {
      this.agreed++;
    } else {
      if (canReplay) this.disagreed++;
      else this.taken++;
      room.world.restore(moment.snapshot);
      room.deserialize(moment.game);
    }
    this.#history.keep(moment);
    this.have = update.tick;
    return events;
  }

  #replay(update: Update): WorldEvent[] {
    const orders = new Map(update.orders);
    const events: WorldEvent[] = [];
    while (this.room.world.tick < update.tick) {
      this.room.step(orders.get(this.room.world.tick + 1) ?? {});
      events.push(...this.room.world.events());
    }
    return events;
  }
}
