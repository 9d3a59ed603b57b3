// Definitions, settings and edits cross to the engine and back as flat numbers, laid out by the generated tables.
// src/api/wire.rs is the other end.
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
import type { Field, Table, Variant } from './table.js';

type Plain = Record<string, unknown>;

/** Checks a value and lays it out. `name` is what errors call it. */
export function encode(table: Table, value: unknown, name: string): Float64Array {
  const out: number[] = [];
  write(out, table, value, name);
  // The glue copies any array, and making a typed one would cost more than all the rest.
  return out as unknown as Float64Array;
}

/** The same for an edit, which is of the variant that its first key names. */
export function encodeEdit(choice: Table, edit: object): Float64Array {
  const [out, [key]] = [[] as number[], Object.keys(edit)];
  writeVariant(out, (choice as { variants: Variant[] }).variants.find((each) => each.key === key)!, edit as Plain, '');
  return out as unknown as Float64Array;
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
    case 'vector':
      return out.push(...vector((Array.isArray(value) && value.length === 2 ? value.map(unwrapped) : value) as VectorLike, name));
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

const at = (object: Plain, key: string) => (Object.hasOwn(object, key) ? object[key] : undefined);
const inside = (name: string, key: string) => (name ? `${name}.${key}` : key);

function variantOf(variants: Variant[], object: Plain, name: string): Variant | undefined {
  let found: Variant | undefined;
  for (const key of Object.keys(object)) {
    const variant = object[key] === undefined ? undefined : variants.find((each) => each.key === key);
    if (found && variant) throw new TypeError(`${name} has both ${found.key} and ${key}; each needs an object of its own`);
    found ??= variant;
  }
  return found;
}

function writeVariant(out: number[], variant: Variant, object: Plain, name: string): void {
  out.push(variant.tag);
  writeFields(out, variant.fields, object, name, false);
}

/** The keys that a record takes beside those of its variant, if it holds one. */
const ownKeys = new Map<Field[], string[]>();

function keysOf(fields: Field[]): string[] {
  if (!ownKeys.has(fields)) {
    const keys = fields.flatMap(({ key, of, flat }) => (!flat ? key : of.is === 'record' ? keysOf(of.fields) : []));
    ownKeys.set(fields, keys);
  }
  return ownKeys.get(fields)!;
}

function writeRecord(out: number[], table: Table, object: Plain, name: string): void {
  const isPartial = table.is === 'changes';
  const { fields } = (table.is === 'changes' ? table.of : table) as { fields: Field[] };
  const choice = fields.find(({ of, flat }) => flat && of.is === 'choice')?.of as { variants: Variant[] } | undefined;
  const variant = choice && variantOf(choice.variants, object, name);
  const known = keysOf(fields);
  for (const key of Object.keys(object)) {
    if (object[key] === undefined || known.includes(key) || variant?.fields.some((field) => field.key === key)) continue;
    const more = variant ? variant.fields : (choice?.variants ?? []);
    knownKeys({ [key]: 0 }, [...more.map((each) => each.key), ...known], name);
  }
  if (choice && !variant && !isPartial) {
    throw new TypeError(`${name} needs one of ${choice.variants.map(({ key }) => key).join(', ')}`);
  }
  writeFields(out, fields, object, name, isPartial, variant);
}

/** `variant` is what the record's flat enum is. A key of its own is not the record's too. */
function writeFields(out: number[], fields: Field[], object: Plain, name: string, isPartial: boolean, variant?: Variant): void {
  for (let index = 0; index < fields.length; index++) {
    const { key, of, flat, required } = fields[index];
    if (flat && of.is === 'record') {
      out.push(index + 1);
      writeFields(out, of.fields, object, name, isPartial);
    } else if (flat && variant) {
      out.push(index + 1);
      writeVariant(out, variant, object, name);
    } else if (!flat && (at(object, key) !== undefined || (required && !isPartial))) {
      if (variant?.fields.some((field) => field.key === key)) continue;
      out.push(index + 1);
      write(out, of, object[key], inside(name, key));
    }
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
      return (BigInt(reader.number()) << 32n) | BigInt(reader.number());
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
