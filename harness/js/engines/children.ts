// Everything that can be read from an object in an adapter's state. What cannot be read is an error.

export type Child = [key: string, value: unknown];

/** Whether a value is an object of no class. */
const isPlain = (value: object) => [Object.prototype, null].includes(Object.getPrototypeOf(value));

/** Their getters, such as `size`, add nothing to the contents. */
const BUILT_IN = new Set<unknown>([Object, Array, Map, Set, Date, ArrayBuffer].map((type) => type.prototype));

const sourceOf = (code: unknown) => (typeof code === 'function' ? Function.prototype.toString.call(code) : '');

/** The private fields that some source code uses. A name that is called is a method. */
const privateFields = (source: string) =>
  Array.from(source.matchAll(/this\??\.(#[\p{ID_Continue}$]+)(?![\p{ID_Continue}$]|\s*\()/gu), (match) => match[1]);

interface Inherited {
  /** Of getters, and of data that a prototype holds. */
  keys: PropertyKey[];
  /** A private field that no getter shows. */
  hidden?: string;
}

const known = new WeakMap<object, Inherited>();

function inherited(prototype: object | null): Inherited {
  if (prototype === null || BUILT_IN.has(prototype)) return { keys: [] };
  if (!known.has(prototype)) {
    const above = inherited(Object.getPrototypeOf(prototype));
    const [keys, shown, used] = [[...above.keys], new Set<string>(), [] as string[]];
    for (const key of Reflect.ownKeys(prototype)) {
      const { get, set, value } = Object.getOwnPropertyDescriptor(prototype, key)!;
      if (key === 'constructor') used.push(...privateFields(sourceOf(value)));
      for (const field of privateFields(sourceOf(key === Symbol.iterator ? value : get))) shown.add(field);
      const isData = get || !(set || typeof value === 'function');
      if (isData && key !== 'constructor' && key !== Symbol.toStringTag) keys.push(key);
    }
    known.set(prototype, { keys, hidden: above.hidden ?? used.find((field) => !shown.has(field)) });
  }
  return known.get(prototype)!;
}

/** Its own keys, less the one by which an entity of a room finds its body. */
export const ownKeys = (value: object) => Reflect.ownKeys(value).filter((key) => typeof key === 'string' || key.description !== 'isostep member');

/** What a container holds, as opposed to its properties. */
function contentsOf(value: object): Iterable<unknown> | undefined {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof DataView) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof Date) return [value.getTime()];
  // The order of a Map or a Set can steer a simulation, so it counts as state.
  return Symbol.iterator in value ? (value as Iterable<unknown>) : undefined;
}

/** Built-in types whose state no property shows. */
const OPAQUE = [WeakMap, WeakSet, WeakRef, Promise, RegExp, Number, Boolean];

/** The contents in order, and then the properties by name. Or why they cannot all be read. */
export function childrenOf(value: object): Child[] | string {
  const plain = isPlain(value);
  const contents = contentsOf(value);
  const items = contents ? Array.from(contents, (item, index): Child => [`${index}`, item]) : [];
  const { keys, hidden } = inherited(ArrayBuffer.isView(value) ? null : Object.getPrototypeOf(value));
  if (hidden) return `no getter shows its private field ${hidden}`;
  if (!plain && !contents && OPAQUE.some((type) => value instanceof type)) return 'its contents cannot be read';

  let own = ownKeys(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    own = own.filter((key) => typeof key === 'symbol' || !(key === 'length' || /^\d+$/.test(key)));
  }
  if (contents && own.length + keys.length === 0) return items;
  const properties = [...new Set([...own, ...keys])]
    .filter((key) => key !== Symbol.iterator)
    .map((key): Child => [String(key), Reflect.get(value, key)])
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return plain || contents || properties.length > 0 ? [...items, ...properties] : 'it has nothing to read';
}
