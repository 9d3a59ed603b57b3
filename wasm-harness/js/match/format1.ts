// Reads the inputs of a match replay of format 1.
//
// An input is its values, then its shape, then the shape's length in two bytes. The shape is its JSON, with each
// number and boolean replaced by the code of its form. The values are their lowest bytes side by side, then their
// second bytes, and so on.

import { checkPlain, copyOf } from '../internal/plain.js';

const [BOOLEAN, DOUBLE, FIRST_SCALE] = [0, 1, 2];
/** A number that is a whole multiple of one over one of these is sent as that multiple. */
const SCALES = [1, 10, 100, 127, 255, 1000, 1024, 10_000];

interface Value {
  form: number;
  bytes: Uint8Array;
}

const scratch = new DataView(new ArrayBuffer(8));
const scratchBytes = new Uint8Array(scratch.buffer);
const strictUtf8 = new TextDecoder('utf-8', { fatal: true });

function widthOf(form: number): number {
  return form === BOOLEAN ? 1 : form === DOUBLE ? 8 : 4;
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

/** The input in untrusted bytes, or `undefined` if they hold none that a room can save. */
export function decodeFormat1Input(source: Uint8Array): unknown {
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
