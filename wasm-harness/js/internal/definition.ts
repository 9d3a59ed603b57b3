// Writes option objects as the JSON of a scene, whose reader then checks keys and ranges. A number's shortest
// decimal form is the same in every JavaScript engine, and leads to the nearest fixed-point value.

import type { Vector } from '../options.js';
import { finite, MAX_ITEMS, record, refuse, shortText, vector } from './check.js';

const MAX_DEPTH = 8;
const BIT_SETS = ['category', 'mask'];

export function definition(options: object, noun: string): string {
  let values = 0;

  function write(value: unknown, path: string, depth: number): string {
    if (++values > MAX_ITEMS) throw new RangeError(`the options of a ${noun} hold more than ${MAX_ITEMS} values`);
    if (typeof value === 'number') return String(finite(value, path));
    if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
    if (typeof value === 'string') return JSON.stringify(shortText(value, path));
    if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) refuse(path, 'plain data', value);
    if (Array.isArray(value)) {
      const items: string[] = [];
      for (const item of value) items.push(write(item, `${path}[${items.length}]`, depth + 1));
      return `[${items.join()}]`;
    }
    if (ArrayBuffer.isView(value)) refuse(path, 'a plain array', value);
    if (depth > 0 && 'x' in value) return write(vector(value as Vector, path), path, depth);
    const fields = Object.entries(value).flatMap(([key, field]) => {
      // JavaScript's bit operators give negative numbers, as in `~WALLS`.
      const isSigned = BIT_SETS.includes(key) && typeof field === 'number' && field === (field | 0);
      if (field === undefined) return [];
      return `${write(key, path, depth)}:${write(isSigned ? field >>> 0 : field, `${path}.${key}`, depth + 1)}`;
    });
    return `{${fields.join()}}`;
  }

  return write(record(options, `the options of a ${noun}`), noun, 0);
}

/** The same for a body or joint, whose `name` a scene calls `id`. */
export function namedDefinition(options: object, noun: string): string {
  const { name, id, ...rest } = record(options, `the options of a ${noun}`);
  if (id !== undefined) throw new TypeError(`the world chooses a ${noun}'s id: give it a \`name\` or a \`key\``);
  return definition({ id: name === undefined ? name : shortText(name, `${noun}.name`), ...rest }, noun);
}
