import type { HostEvent, HostOptions, Inputs, RoomDefinition } from 'isostep';
import { callable, integer, knownKeys, list, record, refuse, text } from '../internal/check.js';
import { readCode } from './handshake.js';

/** What a server allows. Times are in milliseconds. */
export interface Limits {
  /** In one room, counting the seats that are held. */
  players: number;
  /** In one room. */
  spectators: number;
  connections: number;
  /** That are awake at once. */
  rooms: number;
  newRoomsPerMinute: number;
  /** From one connection, in bursts of up to two seconds' worth. */
  messagesPerSecond: number;
  /** That one connection has not read yet. */
  queuedBytes: number;
  /** How long a connection may send nothing. */
  silence: number;
  /** How long a player's seat is held after their connection ends, while the room runs. */
  grace: number;
  /** How long one update of a room may take. */
  stall: number;
}

const LIMITS: Limits = {
  players: 16,
  spectators: 0,
  connections: 5000,
  rooms: 1000,
  newRoomsPerMinute: 1000,
  messagesPerSecond: 500,
  queuedBytes: 2 ** 20,
  silence: 30_000,
  grace: 30_000,
  stall: 2000,
};

const HOST_KEYS = ['version', 'checkInput', 'checkCommand', 'checksumInterval', 'maxLag', 'record'] as const;

/** What every kind of server takes. */
export interface RoomsOptions<Kinds = Record<string, object>, Input = unknown, State = Record<string, unknown>, Command = unknown>
  extends Pick<HostOptions<Kinds, Input, State, Command>, (typeof HOST_KEYS)[number]> {
  /** The game. Each new room gets a random `seed`, in place of the definition's. */
  definition: RoomDefinition<Kinds, Inputs<Input>, State, Command>;
  /** The codes of rooms that anyone may ask for. Each is made on its first visit. */
  publicRooms?: readonly string[];
  /** The origins of pages that may connect, beside the server's own, such as `https://example.com`. */
  origins?: readonly string[];
  limits?: Partial<Limits>;
  /** How often a running room is saved, beside after each command. Default 5,000 ms. */
  saveInterval?: number;
  onEvent?: (event: HostEvent, code: string) => void;
  /** Gets what a room's rules threw, and each failure to save or to wake it. Default: `console.error`. */
  onError?: (error: unknown, code: string) => void;
}

/** @internal The options, checked and with their defaults. */
export interface Settings extends Required<Pick<RoomsOptions, 'definition' | 'publicRooms' | 'origins' | 'saveInterval'>> {
  host: Pick<RoomsOptions, (typeof HOST_KEYS)[number]>;
  limits: Limits;
  onEvent: RoomsOptions['onEvent'];
  /** It never throws. */
  report: (error: unknown, code: string) => void;
}

/** @internal `more` are the keys that this kind of server adds. */
export function settingsOf(given: object, name: string, more: string[] = []): Settings {
  knownKeys(given, ['definition', 'publicRooms', 'origins', 'limits', 'saveInterval', 'onEvent', 'onError', ...HOST_KEYS, ...more], name);
  const options = given as RoomsOptions;
  const { definition, publicRooms = [], origins = [], limits = {}, saveInterval = 5000, onEvent, onError } = options;
  record(definition, 'definition');
  knownKeys(limits, Object.keys(LIMITS), 'limits');
  for (const key of ['onEvent', 'onError'] as const) if (options[key] !== undefined) callable(options[key], key);
  const limitOf = (key: keyof Limits) => integer(limits[key] ?? LIMITS[key], `limits.${key}`, key === 'spectators' ? 0 : 1, 2 ** 31 - 1);
  const log = (error: unknown, code: string) => console.error(`isostep: room ${code}:`, error);
  return {
    definition,
    publicRooms: list(publicRooms, 'publicRooms').map((code) => readCode(code) ?? refuse('a code', 'up to 32 letters and digits', code)),
    origins: list(origins, 'origins').map((origin) => text(origin, 'an origin').replace(/\/$/, '')),
    saveInterval: integer(saveInterval, 'saveInterval', 1),
    host: Object.fromEntries(HOST_KEYS.map((key) => [key, options[key]])),
    limits: Object.fromEntries(Object.keys(LIMITS).map((key) => [key, limitOf(key as keyof Limits)])) as unknown as Limits,
    onEvent,
    report(error, code) {
      try {
        (onError ?? log)(error, code);
      } catch (thrown) {
        log(thrown, code);
      }
    },
  };
}

/** @internal A browser always sends its page's origin. Other clients send none, and could claim any. */
export function isAllowedOrigin({ origins }: Settings, origin: string | null | undefined, host: string | null | undefined): boolean {
  return !origin || [`http://${host}`, `https://${host}`, ...origins].includes(origin);
}
