// One connection's worth of netcode: prediction and interpolation side by side, so that the page can switch.

import { type Entity, Interpolator, type Notice, type Pose, Predictor, Room } from 'isostep';
import { chase, type ChaseRoom, type Kinds, TICK_RATE } from '../game.js';
import { MAX_INPUTS_PER_REPORT, type Report, type Update } from '../protocol.js';
import type { Referee } from './referee.js';

/** An entity as it is drawn. */
export type Sprite = { [Kind in keyof Kinds]: { kind: Kind; entity: Entity<Kinds[Kind]>; pose: Pose } }[keyof Kinds];

/** Corrections further than this, in pixels, are jumps and not slides. */
const SNAP_DISTANCE = 120;

export class Session {
  readonly me: string;
  readonly room: ChaseRoom = new Room(chase);
  readonly predictor: Predictor<number>;
  readonly interpolator = new Interpolator({ tickRate: TICK_RATE });
  readonly #referee: Referee;
  #newest = -1;

  constructor(me: string, referee: Referee) {
    [this.me, this.#referee] = [me, referee];
    this.predictor = new Predictor({
      world: this.room.world,
      game: this.room,
      step: (keys) => this.room.step({ keys: { [me]: keys } }),
      snapDistance: SNAP_DISTANCE,
    });
  }

  get hasState(): boolean {
    return this.#newest >= 0;
  }

  receive(update: Update, now: number): void {
    const moment = update.tick > this.#newest && this.#referee.unpack(update);
    if (!moment) return;
    this.#newest = update.tick;
    const events = this.#referee.follow(update, moment);
    this.predictor.reconcile({ ...moment, acknowledged: update.acknowledged, events });

    const { room } = this.#referee;
    const motions = entities(room).map(({ kind, entity, name }) => ({
      ...room.body(kind, entity.id)!.motion,
      id: name,
      teleports: 'caught' in entity ? entity.caught : 'taken' in entity ? entity.taken : 0,
    }));
    this.interpolator.push(update.tick, motions, now);
  }

  /** Predicts one tick. */
  play(keys: number): void {
    if (this.hasState) this.predictor.predict(keys);
  }

  report(): Report {
    const { first, inputs } = this.predictor.unacknowledged();
    const skipped = Math.max(0, inputs.length - MAX_INPUTS_PER_REPORT);
    return { first: first + skipped, keys: inputs.slice(skipped), have: this.#referee.have };
  }

  /** Moves the display on by a frame, and returns news of impacts. */
  advance(now: number, elapsed: number): Notice[] {
    this.interpolator.advance(now);
    this.predictor.resimulate();
    this.predictor.smooth(elapsed);
    return this.predictor.drainNotices();
  }

  predicted(fraction: number): Sprite[] {
    return entities(this.room).map(({ kind, entity }) => {
      const pose = this.predictor.pose(this.room.body(kind, entity.id)!, fraction);
      return { kind, entity, pose } as Sprite;
    });
  }

  interpolated(): Sprite[] {
    return entities(this.#referee.room).flatMap(({ kind, entity, name }) => {
      const pose = this.interpolator.get(name);
      return pose ? [{ kind, entity, pose } as Sprite] : [];
    });
  }

  free(): void {
    for (const part of [this.predictor, this.interpolator, this.room]) part.free();
  }
}

function entities({ collections }: ChaseRoom) {
  return (Object.keys(collections) as (keyof Kinds)[]).flatMap((kind) =>
    Array.from<Entity<Kinds[keyof Kinds]>>(collections[kind]).map((entity) => ({
      kind,
      entity,
      name: `${kind}/${entity.id}`,
    })),
  );
}
