// Writes a joint's options as the JSON of a scene, whose reader then checks keys and ranges. A number's shortest
// decimal form is the same in every JavaScript engine, and leads to the nearest fixed-point value.

import type { Vector } from '../options.js';
import { finite, record, refuse, shortText, vector } from './check.js';

/** A joint holds records and pairs, and nothing longer or deeper. */
const MAX_DEPTH = 3;
const MAX_ITEMS = 32;

function json(value: unknown, path: string, depth: number): string {
  if (typeof value === 'number') return String(finite(value, path));
  if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
  if (typeof value === 'string') return JSON.stringify(shortText(value, path));
  const isPlain = typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
  if (!isPlain || depth > MAX_DEPTH) refuse(path, 'plain data', value);
  if (Array.isArray(value)) {
    if (value.length > MAX_ITEMS) refuse(path, 'a pair', value);
    return `[${Array.from(value, (item, index) => json(item, `${path}[${index}]`, depth + 1)).join()}]`;
  }
  if (depth > 0 && 'x' in value) return json(vector(value as Vector, path), path, depth);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]) => `${json(key, path, depth)}:${json(field, `${path}.${key}`, depth + 1)}`).join()}}`;
}

/** The options of a body or joint, which must leave the id to the world. */
export function withoutId(options: object, noun: string): Record<string, unknown> {
  const checked = record(options, `the options of a ${noun}`);
  if (checked.id !== undefined) throw new TypeError(`the world chooses a ${noun}'s id: give it a \`name\` or a \`key\``);
  return checked;
}

/** A scene calls the joint's `name` its `id`. */
export function jointDefinition(options: object): string {
  const { name, ...rest } = withoutId(options, 'joint');
  return json({ ...rest, id: name === undefined ? name : shortText(name, 'joint.name') }, 'joint', 0);
}
