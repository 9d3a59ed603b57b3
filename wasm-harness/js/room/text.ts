// A room's game as JSON. docs/internals/room-saves.md describes it.

import { ReadError } from '../bytes.js';
import { readEvent, writeEvents } from '../events.js';
import { integer, list, record, refuse, text } from '../internal/check.js';
import { INNER } from '../internal/module.js';
import { checkPlain, freeze, textOf, Tree } from '../internal/plain.js';
import { Reader } from '../internal/reader.js';
import type { World } from '../world.js';
import type { SavedCollection, SavedGame } from './game.js';
import { applyLayouts, layoutsOf } from './layouts.js';
import { readLinks } from './links.js';
import { bodyName, isMotionKey } from './member.js';
import { MAX_TEXT, TEXT_LIMIT } from './save.js';

/** `tick` is the world's. */
export function writeText({ state, collections, links, events }: SavedGame, tick: number): string {
  const each = Array.from(collections, ([name, { added, entities }]) => ({
    text: `${JSON.stringify(name)}:{"added":${added},"entities":${entities.text}}`,
    layouts: layoutsOf(entities, ['collections', name, 'entities']),
  }));
  const layouts = [...layoutsOf(state, ['state']), ...each.flatMap(({ layouts }) => layouts)];
  const fields = [
    state !== undefined && `"state":${textOf(state)}`,
    `"collections":{${each.map(({ text }) => text).join()}}`,
    `"events":${JSON.stringify(Reader.list(events, (reader) => readEvent(reader, tick)))}`,
    layouts.length > 0 && `"layouts":${JSON.stringify(layouts)}`,
    links.length > 0 && `"links":${JSON.stringify(links)}`,
  ];
  return `{${fields.filter(Boolean).join()}}`;
}

/** Reads and checks a room's text. `world` must have its entities' bodies. */
export function readText(json: string, world: World): SavedGame {
  if (text(json, "a room's text").length > MAX_TEXT) throw new ReadError('damaged', TEXT_LIMIT);
  const find = (name: string) => world[INNER].use((raw) => raw.findBody(name));
  try {
    const parsed = record(JSON.parse(json), 'room');
    if (parsed.layouts !== undefined) applyLayouts(parsed, parsed.layouts);
    const { state, collections, events, layouts, links = [], ...others } = parsed;
    checkPlain(others, 'room');
    const read = Object.entries(record(collections, 'room.collections'));
    return {
      state: state === undefined ? state : freeze(state, ['room', 'state']),
      collections: new Map(read.map(([name, collection]) => [name, readCollection(collection, name, find)])),
      links: readLinks(parsed, links, json.length),
      events: writeEvents(list(events as unknown[], 'room.events')),
    };
  } catch (error) {
    throw new ReadError('impossible', `the saved room holds an impossible state: ${(error as Error).message}`);
  }
}

function readCollection(saved: unknown, name: string, find: (name: string) => number | undefined): SavedCollection {
  const { added, entities } = record(saved, name);
  integer(added, `${name}.added`, 0, 2 ** 52);
  const bodies = new Map<string, number>();
  const frozen = list(entities as unknown[], `${name}.entities`).map((item, at) => {
    const entity = record(item, `an entity of ${name}`);
    const id = text(entity.id, `an id in ${name}`);
    if (bodies.has(id)) refuse(`each id in ${name}`, 'used once', id);
    const taken = Object.keys(entity).find(isMotionKey);
    if (taken) throw new Error(`${name}.${id} has its own ${taken}`);
    const body = find(bodyName(name, id));
    if (body === undefined) {
      throw new Error(`the world has no body for the entity ${JSON.stringify(bodyName(name, id).slice(0, 80))}`);
    }
    bodies.set(id, body);
    // As a live entity has it: with a prototype, and its id first.
    return freeze({ id, ...entity }, ['room', 'collections', name, 'entities', at]);
  });
  const order = { ids: [...bodies.keys()], bodies: [...bodies.values()] };
  return { added: added as number, order, entities: new Tree(undefined, frozen) };
}
