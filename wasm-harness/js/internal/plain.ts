// Plain data, checked and frozen. A frozen copy shares with the copy before it all that has not changed, so saving
// a room on every tick allocates only for what the tick changed.

const MAX_DEPTH = 64;

/** Where a value is, for messages. */
export type Path = (string | number)[];
/** `undefined` is only ever the value of an object's key. */
export type Frozen = Tree | number | string | boolean | null | undefined;
type Fields = Record<string, unknown>;
/** The keys that a copy leaves out, in the order in which the object has them. */
type Skip = readonly string[];

/** An array or object that never changes. */
export class Tree {
  /** It holds no array or object. */
  readonly isFlat: boolean;
  /** JSON says all of it: nothing in it is `undefined`, or an object without a prototype. */
  readonly isJson: boolean;
  #text: string | undefined;

  constructor(
    /** An array has none. */
    readonly keys: readonly string[] | undefined,
    readonly values: readonly Frozen[],
    readonly prototype: unknown = Array.prototype,
  ) {
    this.isFlat = !values.some((value) => value instanceof Tree);
    this.isJson =
      prototype !== null && values.every((value) => (value instanceof Tree ? value.isJson : value !== undefined));
  }

  get text(): string {
    const { keys, values } = this;
    if (!keys) return (this.#text ??= `[${values.map(textOf).join()}]`);
    const field = (key: string, at: number) => values[at] !== undefined && `${JSON.stringify(key)}:${textOf(values[at])}`;
    return (this.#text ??= `{${keys.map(field).filter(Boolean).join()}}`);
  }

  /** Whether `value` has these very contents, in this order. */
  matches(value: unknown, skip?: Skip): boolean {
    const { keys, values } = this;
    if (typeof value !== 'object' || value === null) return false;
    // Whoever skips keys made the object, and knows its prototype.
    if (!skip && Object.getPrototypeOf(value) !== this.prototype) return false;
    let at = 0;
    if (!keys) {
      if (!Array.isArray(value) || value.length !== values.length) return false;
      while (at < values.length && isSame(values[at], value[at])) at++;
    } else {
      let skipped = 0;
      for (const key in value) {
        if (at < keys.length && key === keys[at]) {
          if (!isSame(values[at++], (value as Fields)[key])) return false;
        } else if (key !== skip?.[skipped++]) return false;
      }
    }
    return at === values.length;
  }
}

function isSame(frozen: Frozen, value: unknown): boolean {
  if (frozen === value) return frozen !== 0 || Object.is(frozen, value);
  return frozen instanceof Tree && frozen.matches(value);
}

/** By its shape and not its identity, since each realm (a `vm` context, a frame, Jest) has its own. */
function isPlainPrototype(prototype: object | null): boolean {
  return prototype === null || (Object.getPrototypeOf(prototype) === null && prototype.constructor?.name === 'Object');
}

/**
 * A frozen copy of `value`, which shares what it can with the copy made `before`. What a save would change or lose,
 * such as NaN or a Map, is an error that says where it is.
 */
export function freeze(value: unknown, path: Path, before?: Frozen, skip?: Skip): Frozen {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) {
    return value as Frozen;
  }
  const old = before instanceof Tree ? before : undefined;
  if (old?.matches(value, skip)) return old;
  if (path.length > MAX_DEPTH) {
    throw new TypeError(`${path.slice(0, 8).join('.')}... contains itself, or nests deeper than ${MAX_DEPTH}`);
  }
  const prototype = typeof value === 'object' ? (Object.getPrototypeOf(value) as object | null) : undefined;
  // Not `!(a || b)`, which the minifier of webpack 5.114 gets wrong when it inlines `b`.
  if (prototype === undefined || (!Array.isArray(value) && !isPlainPrototype(prototype))) {
    const found = typeof value === 'number' ? value : ((value as object | undefined)?.constructor?.name ?? typeof value);
    throw new TypeError(
      `${path.join('.')} is ${found}, which cannot be saved: ` +
        'use finite numbers, strings, booleans, null, arrays and plain objects',
    );
  }
  const keys = Array.isArray(value) ? undefined : Object.keys(value as object).filter((key) => !skip?.includes(key));
  const values: Frozen[] = [];
  for (let at = 0; at < (keys ?? (value as unknown[])).length; at++) {
    const key = keys ? keys[at] : at;
    // Assigning this key would change an object's prototype.
    if (key === '__proto__') throw new TypeError(`${path.join('.')} has a field named __proto__`);
    const field = (value as Fields)[key];
    path.push(key);
    values.push(keys && field === undefined ? undefined : freeze(field, path, old?.values[at]));
    path.pop();
  }
  return new Tree(keys, values, keys ? prototype : (prototype ?? undefined));
}

/** A new copy that may be changed. */
export function thaw(frozen: Frozen): unknown {
  if (!(frozen instanceof Tree)) return frozen;
  return frozen.keys ? assign(frozen.prototype === null ? Object.create(null) : {}, frozen) : frozen.values.map(thaw);
}

/** Gives `target` new copies of an object's fields. */
function assign(target: object, { keys = [], values }: Tree): object {
  for (let at = 0; at < keys.length; at++) (target as Fields)[keys[at]] = thaw(values[at]);
  return target;
}

/** JSON, with negative zero kept and `undefined` fields left out. */
export function textOf(frozen: Frozen): string {
  if (frozen instanceof Tree) return frozen.text;
  return Object.is(frozen, -0) ? '-0' : JSON.stringify(frozen);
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

/** Throws unless `value` is plain data. */
export function checkPlain(value: unknown, name: string): void {
  freeze(value, [name]);
}

/** The `textOf` a value, which must be plain data. */
export function exactJson(value: unknown, name: string): string {
  return textOf(freeze(value, [name]));
}
