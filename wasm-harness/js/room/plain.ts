const MAX_DEPTH = 64;

/**
 * JSON that parses back to exactly `value`, negative zero included. What JSON would change or lose without a
 * word, such as NaN or a Map, is an error that names its `path`. A field that is `undefined` is left out.
 */
export function exactJson(value: unknown, path: string, depth = 0): string {
  if (Object.is(value, -0)) return '-0';
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
    return JSON.stringify(value);
  }
  if (depth === MAX_DEPTH) {
    throw new TypeError(`${path.slice(0, 80)}... contains itself, or nests deeper than ${MAX_DEPTH}`);
  }
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => exactJson(item, `${path}[${index}]`, depth + 1)).join()}]`;
  }
  if (typeof value === 'object' && [Object.prototype, null].includes(Object.getPrototypeOf(value) as object)) {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    const texts = fields.map(([key, field]) => `${JSON.stringify(key)}:${exactJson(field, `${path}.${key}`, depth + 1)}`);
    return `{${texts.join()}}`;
  }
  const found = typeof value === 'number' ? value : Object.prototype.toString.call(value).slice(8, -1);
  throw new TypeError(
    `${path} is ${found}, which a room cannot save: use finite numbers, strings, booleans, null, arrays and plain objects`,
  );
}
