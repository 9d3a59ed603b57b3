const MAX_DEPTH = 64;

/**
 * JSON that parses back to exactly `value`, negative zero included. What JSON would change or lose without a
 * word, such as NaN or a Map, is an error that says where in `name` it is. `undefined` fields are left out.
 */
export function exactJson(value: unknown, name: string): string {
  return checkPlain(value, name) ? withNegativeZeros(value) : JSON.stringify(value);
}

/** Throws unless `value` is plain data, and says whether it holds a negative zero. */
export function checkPlain(value: unknown, name: string): boolean {
  return check(value, [name]);
}

function check(value: unknown, path: (string | number)[]): boolean {
  if (Number.isFinite(value)) return Object.is(value, -0);
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return false;
  if (path.length > MAX_DEPTH) {
    throw new TypeError(`${path.slice(0, 8).join('.')}... contains itself, or nests deeper than ${MAX_DEPTH}`);
  }
  const isArray = Array.isArray(value);
  const prototype: unknown = typeof value === 'object' && Object.getPrototypeOf(value);
  if (!isArray && prototype !== Object.prototype && prototype !== null) {
    const found = typeof value === 'number' ? value : ((value as object | undefined)?.constructor?.name ?? typeof value);
    throw new TypeError(
      `${path.join('.')} is ${found}, which a room cannot save: ` +
        'use finite numbers, strings, booleans, null, arrays and plain objects',
    );
  }
  let hasNegativeZero = false;
  for (const key of isArray ? value.keys() : Object.keys(value as object)) {
    // Assigning this key would change an object's prototype.
    if (key === '__proto__') throw new TypeError(`${path.join('.')} has a field named __proto__`);
    const field = (value as Record<string, unknown>)[key];
    path.push(key);
    if ((isArray || field !== undefined) && check(field, path)) hasNegativeZero = true;
    path.pop();
  }
  return hasNegativeZero;
}

function withNegativeZeros(value: unknown): string {
  if (Object.is(value, -0)) return '-0';
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(withNegativeZeros).join()}]`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${withNegativeZeros(field)}`).join()}}`;
}
