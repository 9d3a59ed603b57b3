// The changes to a room that one view must not show.

import type { Body, RoomSnapshot } from 'isostep';

import type { Room } from './room-rules.js';

export type Snapshot = RoomSnapshot<Record<string, object>>;

export interface Change {
  cause: string;
  way: number;
  /** Whether the rules should go on alike for the viewer. */
  isStepped: boolean;
  /** Changes the room, which has been restored since. */
  make: () => void;
}

const DIRECTIONS = [[0.8, 0.6], [-0.6, 0.8], [-0.8, -0.6], [0.6, -0.8]];
/** The keys of an entity that are not the game's. */
const GIVEN_KEYS = ['id', 'x', 'y', 'vx', 'vy', 'wz', 'qz', 'qw'];

export const ownFields = (entity: object): [string, unknown][] => Object.entries(entity).filter(([key]) => !GIVEN_KEYS.includes(key));

/** A value of the same shape, with everything in it slightly off. */
function altered(value: unknown): unknown {
  if (typeof value === 'number') return value + 1;
  if (typeof value === 'string') return `${value}?`;
  if (typeof value === 'boolean') return !value;
  if (typeof value !== 'object' || value === null) return value;
  return Array.isArray(value) ? value.map(altered) : Object.fromEntries(Object.entries(value).map(([key, own]) => [key, altered(own)]));
}

function emptied(value: unknown): unknown {
  if (typeof value === 'number') return 0;
  if (typeof value === 'string') return '';
  if (typeof value !== 'object' || value === null) return value;
  return Array.isArray(value) ? [] : {};
}

const differ = (one: unknown, other: unknown) => JSON.stringify(one) !== JSON.stringify(other);

function ofBodies(room: Room, view: Snapshot, round: number): Change[] {
  const hidden = room.world.bodies().filter((body) => {
    const found = room.entityOf(body);
    return found ? !view.collections[found.collection].get(found.entity.id) : body.type !== 'static';
  });
  const [x, y] = DIRECTIONS[round % DIRECTIONS.length].map((part) => part * room.world.settings.unitsPerMeter);
  const change = (what: string, way: number, bodies: Body[], edit: (body: Body) => void): Change[] => {
    const ids = bodies.map(({ id }) => id);
    const make = () => ids.forEach((id) => edit(room.world.body(id)!));
    return ids.length > 0 ? [{ cause: `the ${what} of hidden bodies`, way, isStepped: true, make }] : [];
  };
  const shift = (meters: number) => (body: Body) => body.setPosition([body.position.x + meters * x, body.position.y + meters * y]);
  return [
    ...change('position', 0, hidden, shift(0.01)),
    ...change('position', 1, hidden, shift(1)),
    // If they all went far, one would nearly always come into view.
    ...change('position', 2, hidden.filter((_, at) => at === round % hidden.length), shift(10)),
    ...change('angle', 0, hidden, (body) => body.setAngle(body.angle + 1)),
    ...change('velocity', 0, hidden.filter(({ type }) => type !== 'static'), (body) => {
      body.setVelocity([body.velocity.x + x, body.velocity.y + y]);
      body.setAngularVelocity(body.angularVelocity + 1);
    }),
    ...change('user data', 0, hidden, (body) => body.setUserData(body.userData ^ 1n)),
  ];
}

/** The fields of hidden entities, and those of visible ones that the view leaves out. Players know their own. */
function ofFields(room: Room, view: Snapshot, name: string, viewer: string): Change[] {
  const collection = room.collections[name];
  const all = [...collection].flatMap((entity) =>
    ownFields(entity).map(([key, value]) => ({ id: entity.id, key, value: structuredClone(value) })),
  );
  const secrets = new Map<string, typeof all>();
  for (const field of all) {
    const shown = view.collections[name].get(field.id);
    if (shown && (field.id === viewer || ownFields(shown).some(([key]) => key === field.key))) continue;
    const cause = `the field \`${field.key}\` of ${shown ? `${name} where the view leaves it out` : `hidden ${name}`}`;
    if (!secrets.has(cause)) secrets.set(cause, []);
    secrets.get(cause)!.push(field);
  }
  return [...secrets].flatMap(([cause, fields]) => {
    // Only another entity can supply another value that the rules know, such as a card.
    const other = all.find(({ key, value }) => key === fields[0].key && differ(value, fields[0].value));
    const borrowed = (value: unknown) => (other ? structuredClone(other.value) : value);
    return [altered, emptied, borrowed].flatMap((replace, way) => {
      const make = () => fields.forEach(({ id, key, value }) => Object.assign(collection.get(id)!, { [key]: replace(value) }));
      return fields.some(({ value }) => differ(value, replace(value))) ? [{ cause, way, isStepped: true, make }] : [];
    });
  });
}

export function changesOf(room: Room, view: Snapshot, viewer: string, round: number): Change[] {
  const unstepped = (cause: string, make: () => unknown): Change => ({ cause, way: 0, isStepped: false, make });
  const removal = (name: string) => {
    const hidden = [...room.collections[name]].map(({ id }) => id).filter((id) => !view.collections[name].get(id));
    const remove = () => room.collections[name].remove(hidden[round % hidden.length]);
    return hidden.length > 0 ? [unstepped(`the number of hidden ${name}`, remove)] : [];
  };
  const names = Object.keys(room.collections);
  return [
    unstepped('the random generator', () => room.world.random()),
    unstepped('the count of bodies spawned', () => room.world.spawn({ type: 'static', shapes: [] }).remove()),
    ...ofBodies(room, view, round),
    ...names.flatMap((name) => ofFields(room, view, name, viewer)),
    ...names.flatMap(removal),
  ];
}
