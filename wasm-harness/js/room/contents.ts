// A snapshot's state and entities, as copies to read.

import type { Snapshot } from '../snapshot.js';
import { World } from '../world.js';
import type { Entity } from './entity.js';
import type { SavedCollection, SavedGame } from './game.js';
import { Member } from './member.js';

/** The entities of one kind as they were saved, in the order in which they were added. */
export interface SavedEntities<Fields = object> extends Iterable<Entity<Fields>> {
  get: (id: string) => Entity<Fields> | undefined;
  readonly size: number;
}

/** @internal */
export function collectionsOf(game: SavedGame, snapshot: Snapshot): Record<string, SavedEntities> {
  const world = World.fromSnapshot(snapshot);
  try {
    return Object.fromEntries(Array.from(game.collections, ([name, saved]) => [name, entitiesOf(name, saved, world)]));
  } finally {
    world.free();
  }
}

function entitiesOf(name: string, { order, entities }: SavedCollection, world: World): SavedEntities {
  const byId = new Map<string, Entity>();
  order.ids.forEach((id, at) => {
    const [member, body] = [new Member({ name }, id), world.body(order.bodies[at])!];
    const { x: vx, y: vy } = body.realVelocity;
    member.move({ ...body.motion, vx, vy });
    member.load(entities.values[at] as never);
    byId.set(id, member.entity);
  });
  return { get: (id) => byId.get(id), size: byId.size, [Symbol.iterator]: () => byId.values() };
}
