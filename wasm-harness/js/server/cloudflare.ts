// `isostep/cloudflare`: a Durable Object for each room, named by its code.

import { newCode, readCode } from './handshake.js';
import { isAllowedOrigin, type RoomsOptions, settingsOf } from './options.js';
import { Rooms } from './rooms.js';
import type { Store } from './store.js';

/** The little of the Workers runtime that is used here. */
export interface DurableState {
  storage: {
    get(keys: string[]): Promise<Map<string, unknown>>;
    put(entries: Record<string, unknown>): Promise<void>;
  };
}

export interface RoomNamespace {
  idFromName(name: string): unknown;
  get(id: never): { fetch(request: Request): Promise<Response> };
}

declare const WebSocketPair: new () => Record<0 | 1, WebSocket & { accept(): void }>;

export interface CloudflareRooms {
  /** The class of the Durable Object. Export it from the worker. */
  DurableRoom: new (state: DurableState) => { fetch(request: Request): Promise<Response> };
  /** Hands a client's request to its room. `namespace` is the binding of that class. */
  route: (request: Request, namespace: RoomNamespace) => Promise<Response>;
}

/** One value holds 2 MB, and one write 128 values. */
const [CHUNK_BYTES, MAX_CHUNKS] = [2 ** 20, 127];

function durableStore({ storage }: DurableState): Store {
  async function read(): Promise<Uint8Array | undefined> {
    const count = (await storage.get(['save'])).get('save') as number | null | undefined;
    if (typeof count !== 'number') return undefined;
    const keys = Array.from({ length: count }, (_, at) => `save/${at}`);
    const chunks = await storage.get(keys);
    return new Uint8Array(await new Blob(keys.map((key) => (chunks.get(key) ?? '') as BlobPart)).arrayBuffer());
  }
  function entriesOf(key: string, bytes: Uint8Array): Record<string, unknown> {
    const count = Math.ceil(bytes.length / CHUNK_BYTES);
    if (count >= MAX_CHUNKS) throw new RangeError(`a save on Cloudflare is less than ${MAX_CHUNKS} MiB`);
    const chunks = Array.from({ length: count }, (_, at) => [`${key}/${at}`, bytes.slice(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES)]);
    return { [key]: count, ...Object.fromEntries(chunks) };
  }
  return {
    read,
    write: async (_, bytes) => storage.put(entriesOf('save', bytes)),
    setAside: async () => storage.put({ ...entriesOf(`damaged-${Date.now()}`, (await read())!), save: null }),
  };
}

export function cloudflareRooms<Kinds, Input, State, Command>(options: RoomsOptions<Kinds, Input, State, Command>): CloudflareRooms {
  const settings = settingsOf(options, 'cloudflareRooms');

  async function route(request: Request, namespace: RoomNamespace): Promise<Response> {
    const url = new URL(request.url);
    if (request.headers.get('upgrade')?.toLowerCase() !== 'websocket') {
      return url.pathname === '/health' ? Response.json({}) : new Response(null, { status: 404 });
    }
    if (!isAllowedOrigin(settings, request.headers.get('origin'), url.host)) return new Response(null, { status: 403 });
    const asked = url.searchParams.get('code');
    const code = asked === null ? newCode() : readCode(asked);
    if (!code) return new Response(null, { status: 404 });
    url.search = new URLSearchParams({ code, isNew: String(asked === null) }).toString();
    return namespace.get(namespace.idFromName(code) as never).fetch(new Request(url, request));
  }

  class DurableRoom {
    readonly #rooms: Rooms;

    constructor(state: DurableState) {
      this.#rooms = new Rooms(settings, durableStore(state));
    }

    async fetch(request: Request): Promise<Response> {
      const { searchParams } = new URL(request.url);
      const { 0: client, 1: socket } = new WebSocketPair();
      socket.binaryType = 'arraybuffer';
      socket.accept();
      const connection = this.#rooms.accept(
        {
          send: (message) => socket.readyState === WebSocket.OPEN && socket.send(message as string),
          close: (code, reason) => socket.close(code, reason),
          // The runtime does not say.
          queuedBytes: () => 0,
        },
        readCode(searchParams.get('code')),
        searchParams.get('isNew') === 'true',
      );
      socket.addEventListener('message', ({ data }) => connection.receive(typeof data === 'string' ? data : new Uint8Array(data)));
      // The runtime leaves it to us to answer a client's closing.
      socket.addEventListener('close', () => connection.close(1000, ''));
      socket.addEventListener('error', () => connection.closed());
      return new Response(null, { status: 101, webSocket: client } as ResponseInit);
    }
  }

  return { DurableRoom, route };
}
