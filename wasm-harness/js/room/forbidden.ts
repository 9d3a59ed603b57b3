// What a room's rules must not read, since it differs between machines: clocks, the locale and secure randomness.
// Each is replaced by a stand-in that throws, for as long as the rules run.

const ADVICE = {
  clock: 'Count ticks with `room.world.tick`, or send the time in a command',
  locale: 'Compare strings with `<`, and format text where you draw it',
  zone: 'Use the UTC methods, and ISO strings that end in Z',
  random: 'Use `Math.random()`, which draws from the world there',
};

function refusal(name: string, kind: keyof typeof ADVICE): () => never {
  return () => {
    throw new Error(`${name} differs between machines, so a room's rules cannot use it. ${ADVICE[kind]}`);
  };
}

const DATE_PARTS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const LOCAL_DATE_METHODS = [
  ...DATE_PARTS.flatMap((part) => [`get${part}`, `set${part}`]),
  ...['getDay', 'getYear', 'setYear', 'getTimezoneOffset', 'toString', 'toDateString', 'toTimeString'],
  ...['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'],
];
/** The only forms that every engine must read alike, whatever its time zone. */
const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d{3})?)?(Z|[+-]\d\d:\d\d))?$/;

/** A `Date` that knows neither the time nor the time zone. */
function timelessDate(Native: DateConstructor): unknown {
  const checked = (value: unknown) => (typeof value !== 'string' || ISO_DATE.test(value) ? value : refusal('Reading this date', 'zone')());
  function Timeless(...parts: unknown[]): Date {
    if (!new.target || parts.length === 0) refusal('The present date', 'clock')();
    if (parts.length > 1) refusal('A date in local time', 'zone')();
    return Reflect.construct(Native, [checked(parts[0])], new.target) as Date;
  }
  const methods = LOCAL_DATE_METHODS.map((name) => [name, refusal(`A date's ${name}()`, 'zone')]);
  Timeless.prototype = Object.assign(Object.create(Native.prototype) as object, Object.fromEntries(methods));
  Object.defineProperty(Timeless, Symbol.hasInstance, { value: (value: unknown) => value instanceof Native });
  const parse = (text: unknown) => Native.parse(checked(String(text)) as string);
  return Object.assign(Timeless, { now: refusal('Date.now()', 'clock'), UTC: Native.UTC, parse });
}

type Holder = Record<string, unknown>;

interface Swap {
  /** The object that has the property as its own. */
  holder: Holder;
  key: string;
  standIn: unknown;
  /** The property, if it is a getter. */
  getter: PropertyDescriptor | undefined;
  original?: unknown;
}

/** No swap if this runtime lacks the property, or has frozen it. */
function swapOf(object: unknown, key: string, standIn: unknown): Swap[] {
  for (let holder = object as Holder | null | undefined; holder; holder = Object.getPrototypeOf(holder) as Holder) {
    const property = Object.getOwnPropertyDescriptor(holder, key);
    if (property) return property.configurable ? [{ holder, key, standIn, getter: property.writable ? undefined : property }] : [];
  }
  return [];
}

function findSwaps(): Swap[] {
  const { performance, crypto, navigator, process, Temporal } = globalThis as Holder;
  const method = (object: unknown, name: string, kind: keyof typeof ADVICE) =>
    swapOf(object, name.split('.').at(-1)!, refusal(`${name}()`, kind));
  // Jest looks for symbols of its own on whatever is assigned to a global.
  const namespace = (name: string, kind: keyof typeof ADVICE) =>
    new Proxy({}, { get: (_, key) => (typeof key === 'symbol' ? undefined : refusal(name, kind)()) });
  const hrtime = refusal('process.hrtime()', 'clock');
  return [
    swapOf(globalThis, 'Date', timelessDate(Date)),
    method(performance, 'performance.now', 'clock'),
    method(process, 'process.uptime', 'clock'),
    swapOf(process, 'hrtime', Object.assign(hrtime, { bigint: hrtime })),
    swapOf(Temporal, 'Now', namespace('Temporal.Now', 'clock')),
    swapOf(globalThis, 'Intl', namespace('Intl', 'locale')),
    ['language', 'languages'].flatMap((key) => swapOf(navigator, key, refusal(`navigator.${key}`, 'locale'))),
    [Number, BigInt].flatMap(({ prototype }) => method(prototype, 'toLocaleString', 'locale')),
    ['localeCompare', 'toLocaleLowerCase', 'toLocaleUpperCase'].flatMap((name) => method(String.prototype, name, 'locale')),
    ['crypto.getRandomValues', 'crypto.randomUUID'].flatMap((name) => method(crypto, name, 'random')),
  ].flat();
}

let swaps: Swap[] | undefined;
/** How many rooms' rules are running, one inside another. */
let depth = 0;

export function forbid(): void {
  swaps ??= findSwaps();
  if (depth++ > 0) return;
  for (const swap of swaps) {
    const { holder, key, standIn, getter } = swap;
    if (getter) {
      Object.defineProperty(holder, key, { get: standIn as () => never });
    } else {
      swap.original = holder[key];
      holder[key] = standIn;
    }
  }
}

/** Undoes one `forbid`. */
export function allow(): void {
  if (--depth > 0) return;
  for (const { holder, key, getter, original } of swaps!) {
    if (getter) Object.defineProperty(holder, key, getter);
    else holder[key] = original;
  }
}
