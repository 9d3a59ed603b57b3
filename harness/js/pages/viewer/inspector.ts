// The side panel: the fields and contacts of the chosen body, or those of the world.

import type { Body } from '../../../../wasm-harness/js/api.js';
import type { Table } from './data.js';
import { element } from './dom.js';
import { refTo } from './pairing.js';
import type { Track } from './track.js';

type Fields = Record<string, unknown>;

/** A panel lists at most this many of a body's contacts, shapes or joints. */
const MOST_LISTED = 12;
/** The engine's finest step is in the tenth decimal. */
const DECIMALS = [4, 7, 10];
/** The letters that stand for two overlaid runs. */
export const SIDES = ['A', 'B'];

/** As the command prints it. */
export function nameOf({ name, key, id }: Pick<Body, 'name' | 'key' | 'id'>): string {
  return name ?? (key === undefined ? `#${id}` : `#key${key}`);
}

function text(value: unknown, decimals: number): string {
  if (typeof value === 'number') return String(Number(value.toFixed(decimals)));
  if (value === undefined) return '–';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value) && typeof value[0] === 'object') return `${value.length} points`;
  return Object.values(value).map((part) => text(part, decimals)).join(', ');
}

/** A row for each field. Where two runs differ it has both values, with enough digits to tell them apart. */
export function fieldList(sides: (Fields | undefined)[]): HTMLElement {
  const list = element('dl', {});
  for (const key of new Set(sides.flatMap((fields) => Object.keys(fields ?? {})))) {
    const readings = DECIMALS.map((decimals) => sides.map((fields) => text(fields?.[key], decimals)));
    const unlike = readings.find((texts) => new Set(texts).size > 1);
    const values = unlike?.map((value, side) => element('span', { className: `side ${SIDES[side]}` }, value)) ?? [readings[0][0]];
    if (sides.some((fields) => fields?.[key] !== undefined)) list.append(element('dt', {}, key), element('dd', {}, ...values));
  }
  return list;
}

function section<Entry>(title: string, entries: Entry[], show: (entry: Entry) => HTMLElement[]): HTMLElement[] {
  const more = entries.length > MOST_LISTED ? [element('p', {}, `and ${entries.length - MOST_LISTED} more`)] : [];
  return [element('h3', {}, `${title} (${entries.length})`), ...entries.slice(0, MOST_LISTED).flatMap(show), ...more];
}

/** A button that chooses another body. */
function link(body: Body, side: number): HTMLElement {
  return element('button', { type: 'button', className: 'link', value: JSON.stringify(refTo(body, side)) }, nameOf(body));
}

function motionOf(body: Body): Fields {
  const { type, position, angle, velocity, angularVelocity, asleep, mass, inertia } = body;
  return { type, position, angle, velocity, angularVelocity, asleep, mass, inertia };
}

function contactsOf(body: Body, tracks: Track[], side: number): HTMLElement[] {
  const title = tracks.length > 1 ? `Contacts in ${SIDES[side]}` : 'Contacts';
  return section(title, tracks[side].contactsOf(body), ({ other, point, normal, separation, force }) => [
    element('h4', {}, 'with ', link(other, side)),
    fieldList([{ point, normal, separation, force }]),
  ]);
}

/** `bodies` has the body in each run, if it is there. */
export function bodyPanel(bodies: (Body | undefined)[], tracks: Track[], showsAll: boolean): HTMLElement[] {
  const body = bodies.find((own) => own !== undefined);
  if (!body) return [element('p', {}, 'It is not in the world on this tick.')];
  const panel = [
    fieldList(bodies.map((own) => own && motionOf(own))),
    ...bodies.flatMap((own, side) => (own ? contactsOf(own, tracks, side) : [])),
  ];
  if (!showsAll) return panel;
  const joints = body.world.joints().map((joint) => ({ joint, ...joint.state }));
  const own = joints.filter(({ bodyA, bodyB }) => bodyA === body || bodyB === body);
  return panel.concat(
    section('Joints', own, ({ joint, type, bodyA, bodyB, force, torque, limits }) => [
      element('h4', {}, `${nameOf(joint)} to `, link(bodyA === body ? bodyB : bodyA, bodies.indexOf(body))),
      fieldList([{ type, force, torque, limits }]),
    ]),
    element('h3', {}, 'Settings'),
    fieldList(bodies.map((each) => each && { id: each.id, userData: each.userData, ...each.settings })),
    section('Shapes', [...body.shapes().keys()], (index) => [
      element('h4', {}, `shape ${index}`),
      fieldList(bodies.map((each) => ({ ...each?.shapes().get(index) }))),
    ]),
  );
}

export function worldPanel(tracks: (Track | undefined)[]): HTMLElement[] {
  const fields = ({ world, canSimulate }: Track) => ({
    bodies: world.bodyCount,
    joints: world.joints().length,
    ...world.settings,
    // Older rules hashed differently, so this module's hash would not be the recorded one.
    hash: canSimulate ? world.hash() : undefined,
  });
  return [fieldList(tracks.map((track) => track && fields(track)))];
}

/** The tables that `isostep diff` prints, made narrow: the cells of the two runs go under the others. */
export function differencePanel(tables: Table[]): HTMLElement[] {
  return tables.flatMap(({ title, header, rows, leftOut }) => [
    element('h3', {}, title),
    ...rows.map((row) => {
      const label = row.filter((_, column) => !SIDES.includes(header[column])).join(' · ');
      const sides = SIDES.filter((side) => header.includes(side));
      const values = sides.map((side) => element('span', { className: `side ${side}` }, row[header.indexOf(side)]));
      return element('p', { className: 'difference' }, label, ...values);
    }),
    ...(leftOut > 0 ? [element('p', {}, `and ${leftOut} more, which isostep diff --json lists`)] : []),
  ]);
}
