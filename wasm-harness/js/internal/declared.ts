// Definitions, settings and edits cross to the engine and back as flat numbers, laid out by the generated tables.
// src/api/declared.rs is the other end.
//
//   flag, number, whole, word   one number
//   wide                        the high and the low 32 bits
//   text                        a length and that many UTF-16 units
//   vector, pair                both parts
//   list, optional              a count and that many parts
//   choice                      a tag and the variant's fields
//   fields, to the engine       for each that is given, its place from 1 and its value; then 0
//   fields, from the engine     all of them, in order
//
// So the defaults are the engine's alone. It also checks the ranges.

import type { VectorLike } from '../options.js';
import { fixed, flag, integer, knownKeys, MAX_ITEMS, record, refuse, shortText, vector } from './check.js';
import type { Reader } from './reader.js';
import { type Field, type Layout, layoutOf, type Placed, type Table, type Variant } from './table.js';

type Plain = Record<string, unknown>;

/** Checks a value and lays it out. `name` is what errors call it. The result is a plain array, which is the cheapest. */
export function encode(table: Table, value: unknown, name: string): number[] {
  const out: number[] = [];
  write(out, table, value, name);
  return out;
}

/** The same for a record, after the fields that the caller has laid out in `out`. It leaves their `keys` alone. */
export function encodeRest(out: number[], table: Table, object: Plain, name: string, keys: ReadonlySet<string>): number[] {
  writeRecord(out, table, object, name, keys);
  return out;
}

/** The same for an edit, which is of the variant that its first key names. */
export function encodeEdit(choice: Table, edit: object): number[] {
  const out: number[] = [];
  writeVariant(out, layoutOf(choice).variants.get(Object.keys(edit)[0])!, edit as Plain, '');
  return out;
}

function write(out: number[], table: Table, value: unknown, name: string): unknown {
  switch (table.is) {
    case 'flag':
      return out.push(Number(flag(value, name)));
    case 'number':
      return out.push(fixed(unwrapped(value), name));
    case 'whole':
      return out.push(integer(unwrapped(value), name, table.low, table.high));
    case 'bits':
      // JavaScript's bit operators give negative numbers, as in `~WALLS`.
      return out.push(integer(unwrapped(value), name, -(2 ** 31)) >>> 0);
    case 'wide':
      return out.push(...halves(value, name));
    case 'text':
      out.push(shortText(value, name).length);
      for (let index = 0; index < (value as string).length; index++) out.push((value as string).charCodeAt(index));
      return;
    case 'vector': {
      const parts = vectorOf(value, name);
      return out.push(parts[0], parts[1]);
    }
    case 'word':
      if (!table.words.includes(value as string)) refuse(name, `one of ${table.words.join(', ')}`, value);
      return out.push(table.words.indexOf(value as string));
    case 'optional':
      out.push(Number(value !== null));
      return value === null || write(out, table.of, value, name);
    case 'pair':
      if (!Array.isArray(value) || value.length !== 2) refuse(name, 'an array of two', value);
      return writeItems(out, table.of, value, name);
    case 'list':
      if (!Array.isArray(value) || value.length > MAX_ITEMS) refuse(name, `an array of at most ${MAX_ITEMS}`, value);
      out.push(value.length);
      return writeItems(out, table.of, value, name);
    default:
      return writeRecord(out, table, record(value, name), name);
  }
}

const unwrapped = (value: unknown) => (typeof value === 'bigint' ? Number(value) : value);

/** A declared vector, whose parts may be big integers. */
export function vectorOf(value: unknown, name: string): [number, number] {
  const isPair = Array.isArray(value) && value.length === 2;
  return vector((isPair ? [unwrapped(value[0]), unwrapped(value[1])] : value) as VectorLike, name);
}

function halves(value: unknown, name: string): [number, number] {
  const isWhole = typeof value === 'bigint' || Number.isInteger(value) || (typeof value === 'string' && /^\d{1,20}$/.test(value));
  const whole = isWhole ? BigInt(value as bigint) : -1n;
  if (BigInt.asUintN(64, whole) !== whole) refuse(name, 'a whole number of 64 unsigned bits', value);
  return [Number(whole >> 32n), Number(whole & 0xffff_ffffn)];
}

function writeItems(out: number[], table: Table, items: unknown[], name: string): void {
  for (let index = 0, { length } = items; index < length; index++) {
    if (out.length > 2 * MAX_ITEMS) throw new RangeError(`the options hold more than ${MAX_ITEMS} values`);
    write(out, table, items[index], `${name}[${index}]`);
  }
}

const inside = (name: string, key: string) => (name ? `${name}.${key}` : key);

function writeVariant(out: number[], { tag, fields }: Variant, object: Plain, name: string): void {
  out.push(tag);
  for (let index = 0; index < fields.length; index++) {
    const { key, of, required } = fields[index];
    if (!required && (object[key] === undefined || !Object.hasOwn(object, key))) continue;
    out.push(index + 1);
    write(out, of, object[key], inside(name, key));
  }
  out.push(0);
}

function variantOf({ variants }: Layout, object: Plain, keys: string[], name: string): Variant | undefined {
  let found: Variant | undefined;
  for (const key of keys) {
    const variant = object[key] === undefined ? undefined : variants.get(key);
    if (found && variant) throw new TypeError(`${name} has both ${found.key} and ${key}; each needs an object of its own`);
    found ??= variant;
  }
  return found;
}

function writeField(out: number[], { places, field }: Placed, value: unknown, name: string): void {
  for (const place of places) out.push(place);
  write(out, field.of, value, inside(name, field.key));
  // Each flat record on the way ends here. It can be entered again.
  for (let depth = 1; depth < places.length; depth++) out.push(0);
}

/** It goes by the keys that are given, which are few. A key of the variant is not the record's too. */
function writeRecord(out: number[], table: Table, object: Plain, name: string, written?: ReadonlySet<string>): void {
  const isPartial = table.is === 'changes';
  const layout = layoutOf(table.is === 'changes' ? table.of : table);
  const keys = Object.keys(object);
  const variant = layout.choice > 0 ? variantOf(layout, object, keys, name) : undefined;
  for (const key of keys) {
    const value = object[key];
    if (value === undefined || written?.has(key)) continue;
    if (variant?.fields.some((field) => field.key === key)) continue;
    const placed = layout.fields.get(key);
    if (placed) {
      writeField(out, placed, value, name);
    } else {
      const more = variant ? variant.fields.map((field) => field.key) : layout.variants.keys();
      knownKeys({ [key]: 0 }, [...new Set([...more, ...layout.fields.keys(), ...(written ?? [])])], name);
    }
  }
  for (const placed of isPartial ? [] : layout.required) {
    const { key } = placed.field;
    const isWritten = written?.has(key) || (keys.includes(key) && object[key] !== undefined);
    // It may be inherited. If it is missing, this refuses it.
    if (!isWritten) writeField(out, placed, object[key], name);
  }
  if (variant) {
    out.push(layout.choice);
    writeVariant(out, variant, object, name);
  } else if (layout.choice > 0 && !isPartial) {
    throw new TypeError(`${name} needs one of ${[...layout.variants.keys()].join(', ')}`);
  }
  out.push(0);
}

/** A value as the engine wrote it. What is optional and absent is left out. */
export function decode(table: Table, reader: Reader): unknown {
  switch (table.is) {
    case 'flag':
      return reader.flag();
    case 'vector':
      return reader.vector();
    case 'wide':
      return reader.wide();
    case 'text':
      return String.fromCharCode(...decodeItems({ is: 'number' }, reader.number(), reader) as number[]);
    case 'word':
      return table.words[reader.number()];
    case 'optional':
      return reader.flag() ? decode(table.of, reader) : undefined;
    case 'pair':
    case 'list':
      return decodeItems(table.of, table.is === 'pair' ? 2 : reader.number(), reader);
    case 'record':
    case 'choice':
      return decodeInto({}, table, reader);
    default:
      return reader.number();
  }
}

function decodeItems(table: Table, count: number, reader: Reader): unknown[] {
  const items: unknown[] = [];
  while (items.length < count) items.push(decode(table, reader));
  return items;
}

function decodeInto(object: Plain, table: Table, reader: Reader): Plain {
  const { fields } = table.is === 'choice' ? table.variants[reader.number()] : (table as { fields: Field[] });
  for (const { key, of, flat } of fields) {
    const value = flat ? void decodeInto(object, of, reader) : decode(of, reader);
    if (value !== undefined) object[key] ??= value;
  }
  return object;
}
