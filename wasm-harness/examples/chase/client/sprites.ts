// Where to draw each entity. A game needs only one of these two ways; they are side by side to be compared.

import { type Body, type Entity, Interpolator, type Pose, Room, type RoomSnapshot } from 'isostep';
import { chase, type ChaseRoom, type Kinds, TICK_RATE } from '../game.js';

/** An entity as it is drawn. */
export type Sprite = { [Kind in keyof Kinds]: { kind: Kind; entity: Entity<Kinds[Kind]>; pose: Pose } }[keyof Kinds];

/** The entities of a room that `place` has a pose for. */
export function spritesOf(room: ChaseRoom, place: (body: Body) => Pose | undefined): Sprite[] {
  return (Object.keys(room.collections) as (keyof Kinds)[]).flatMap((kind) =>
    Array.from<Entity>(room.collections[kind]).flatMap((entity) => {
      const pose = place(room.body(kind, entity.id)!);
      return pose ? [{ kind, entity, pose } as Sprite] : [];
    }),
  );
}

/** Draws only confirmed ticks, a little in the past: never wrong, and a round trip late. */
export class Interpolation {
  readonly interpolator = new Interpolator({ tickRate: TICK_RATE });
  readonly #room: ChaseRoom = new Room(chase);

  sprites(confirmed: RoomSnapshot | undefined, now: number): Sprite[] {
    if (confirmed && confirmed.tick > this.#room.world.tick) {
      this.#room.restore(confirmed);
      const bodies = spritesOf(this.#room, (body) => body.motion).map(({ kind, entity, pose }) => ({
        ...pose,
        id: `${kind}/${entity.id}`,
        teleports: kind === 'players' ? entity.caught : kind === 'coins' ? entity.taken : 0,
      }));
      this.interpolator.push(confirmed.tick, bodies, now);
    }
    this.interpolator.advance(now);
    return spritesOf(this.#room, (body) => this.interpolator.get(body.name!));
  }
}
