// Writes option objects as the JSON of a scene, whose reader then checks keys and ranges. A number's shortest
// decimal form is the same in every JavaScript engine, and leads to the nearest fixed-point value.

import { finite, refuse, vector } from './check.js';
import type { Vector } from './options.js';

const MAX_DEPTH = 8;
const BIT_SETS = ['category', 'mask'];

function write(value: unknown, path: string, depth: number): string {
  if (typeof value === 'number') return String(finite(value, path));
  if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) refuse(path, 'plain data', value);
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => write(item, `${path}[${index}]`, depth + 1)).join()}]`;
  }
  if (depth > 0 && 'x' in value) return `[${vector(value as Vector, path).join()}]`;
  const fields = Object.entries(value).flatMap(([key, field]) => {
    // JavaScript's bit operators give negative numbers, as in `~WALLS`.
    const isSigned = BIT_SETS.includes(key) && typeof field === 'number' && field === (field | 0);
    if (field === undefined) return [];
    return `${JSON.stringify(key)}:${write(isSigned ? field >>> 0 : field, `${path}.${key}`, depth + 1)}`;
  });
  return `{${fields.join()}}`;
}

export function definition(options: object, noun: string): string {
  return write(options, noun, 0);
}

/** The same for a body or joint, whose `name` a scene calls `id`. */
export function namedDefinition(options: { name?: string }, noun: string): string {
  if (typeof options !== 'object' || options === null) refuse(`the options of a ${noun}`, 'an object', options);
  if ('id' in options) throw new TypeError(`the world chooses a ${noun}'s id: give it a \`name\` or a \`key\``);
  const { name, ...rest } = options;
  return definition({ id: name, ...rest }, noun);
}
