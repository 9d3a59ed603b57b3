// An input as bytes. The protocol sends only the bytes that change, so what changes most comes first.
//
// An input is its values, then its shape, then the shape's length in two bytes. The shape is its JSON, with each
// number and boolean replaced by the code of its form. The values are their lowest bytes side by side, then their
// second bytes, and so on. A stick that moves a little then costs a byte for each axis. Null is no bytes at all.

import { checkPlain } from '../internal/plain.js';

export const MAX_INPUT_BYTES = 8192;

const [BOOLEAN, DOUBLE, FIRST_SCALE] = [0, 1, 2];
/** A number that is a whole multiple of one over one of these is sent as that multiple. */
const SCALES = [1, 10, 100, 127, 255, 1000, 1024, 10_000];

interface Value {
  form: number;
  bytes: Uint8Array;
}

const scratch = new DataView(new ArrayBuffer(8));
const scratchBytes = new Uint8Array(scratch.buffer);
const [utf8, strictUtf8] = [new TextEncoder(), new TextDecoder('utf-8', { fatal: true })];

function widthOf(form: number): number {
  return form === BOOLEAN ? 1 : form === DOUBLE ? 8 : 4;
}

function fits(value: number, scale: number): boolean {
  const multiple = Math.round(Math.abs(value) * scale);
  return multiple < 2 ** 31 && multiple / scale === Math.abs(value);
}

/** A number keeps its last form while that holds it exactly, so that the shape seldom changes. */
function pack(value: number | boolean, last: number | undefined = BOOLEAN): Value {
  if (typeof value === 'boolean') return { form: BOOLEAN, bytes: Uint8Array.of(Number(value)) };
  const stays = last === DOUBLE || (last >= FIRST_SCALE && fits(value, SCALES[last - FIRST_SCALE]));
  const form = stays ? last : FIRST_SCALE + SCALES.findIndex((scale) => fits(value, scale));
  if (form === DOUBLE) {
    scratch.setFloat64(0, value, true);
  } else {
    const sign = Number(value < 0 || Object.is(value, -0));
    scratch.setUint32(0, 2 * Math.round(Math.abs(value) * SCALES[form - FIRST_SCALE]) + sign, true);
  }
  return { form, bytes: scratchBytes.slice(0, widthOf(form)) };
}

function unpack({ form, bytes }: Value): number | boolean {
  scratchBytes.set(bytes);
  if (form === BOOLEAN) return bytes[0] !== 0;
  if (form === DOUBLE) return scratch.getFloat64(0, true);
  const packed = scratch.getUint32(0, true);
  return ((packed & 1 ? -1 : 1) * (packed >>> 1)) / SCALES[form - FIRST_SCALE];
}

/** Visits the bytes of all values in the order in which they are laid out, and returns how many there are. */
function interleave(values: Value[], visit: (bytes: Uint8Array, index: number, at: number) => void): number {
  let at = 0;
  for (let index = 0; index < 8; index++) {
    for (const { bytes } of values) if (index < bytes.length) visit(bytes, index, at++);
  }
  return at;
}

/** A deep copy of plain data, with each number and boolean put through `map`. */
export function copyOf(value: unknown, map = (leaf: number | boolean): unknown => leaf): unknown {
  if (typeof value === 'number' || typeof value === 'boolean') return map(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => copyOf(item, map));
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) copy[key] = copyOf((value as Record<string, unknown>)[key], map);
  return copy;
}

/** Encodes one player's inputs. */
export class InputEncoder {
  #values: Value[] = [];

  encode(input: unknown): Uint8Array {
    if (input === undefined || input === null) return new Uint8Array();
    checkPlain(input, 'input');
    const values: Value[] = [];
    const forms = copyOf(input, (leaf) => values[values.push(pack(leaf, this.#values[values.length]?.form)) - 1].form);
    const shape = utf8.encode(JSON.stringify(forms));
    const length = values.reduce((sum, { bytes }) => sum + bytes.length, shape.length + 2);
    if (length > MAX_INPUT_BYTES) throw new RangeError(`an input is at most ${MAX_INPUT_BYTES} bytes, not ${length}`);
    const out = new Uint8Array(length);
    out.set(shape, interleave(values, (bytes, index, at) => (out[at] = bytes[index])));
    out.set([shape.length & 0xff, shape.length >> 8], length - 2);
    this.#values = values;
    return out;
  }
}

/** The input in untrusted bytes, or `undefined` if they hold none that a room can save. */
export function decodeInput(source: Uint8Array): unknown {
  if (source.length === 0) return null;
  const start = source.length - 2 - (source[source.length - 2] | (source[source.length - 1] << 8));
  if (start < 0) return undefined;
  try {
    const shape: unknown = JSON.parse(strictUtf8.decode(source.subarray(start, -2)));
    checkPlain(shape, 'input');
    const values: Value[] = [];
    copyOf(shape, (form) => values.push({ form: form as number, bytes: new Uint8Array(widthOf(form as number)) }));
    if (interleave(values, (bytes, index, at) => (bytes[index] = source[at])) !== start) return undefined;
    let next = 0;
    const input = copyOf(shape, () => unpack(values[next++]));
    // An unknown form gives NaN, which this refuses too.
    checkPlain(input, 'input');
    return input;
  } catch {
    return undefined;
  }
}
