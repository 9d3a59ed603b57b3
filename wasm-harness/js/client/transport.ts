import { colyseusId, MESSAGE_TYPES } from '../server/handshake.js';

/** What a transport tells of one attempt to reach a room. */
export interface ChannelEvents {
  open: () => void;
  message: (message: Uint8Array | string) => void;
  /** It has ended, or never opened. */
  close: (code: number, reason: string) => void;
}

export interface Channel {
  send: (message: Uint8Array | string) => void;
  close: () => void;
}

/** Opens a channel to the room with this code, or without one to a new room. It tells of no event before it returns. */
export type Transport = (code: string | undefined, events: ChannelEvents) => Channel;

/** The standard class, or that of `ws`. */
export type WebSocketClass = new (url: string) => object;

/** WebSocket's code for a connection that ended without a word. */
const ABNORMAL = 1006;

/** @internal */
export function viaWebSocket(address: URL, Class: WebSocketClass): Transport {
  return (code, events) => {
    const url = new URL(address);
    [url.protocol, url.hash] = [url.protocol.replace('http', 'ws'), ''];
    if (code === undefined) url.searchParams.delete('code');
    else url.searchParams.set('code', code);
    const socket = new Class(url.href) as WebSocket;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => events.open();
    socket.onmessage = ({ data }) => events.message(typeof data === 'string' ? data : new Uint8Array(data));
    socket.onclose = ({ code, reason }) => events.close(code, reason);
    socket.onerror = (event) => events.close(ABNORMAL, (event as ErrorEvent).message ?? '');
    return { send: (message) => socket.send(message as string), close: () => socket.close() };
  };
}

/** The little of a `Client` of `@colyseus/sdk` that is used here. */
export interface ColyseusClient {
  create: (name: string, options: object) => Promise<unknown>;
  joinById: (id: string) => Promise<unknown>;
}

interface ColyseusRoom {
  reconnection: { enabled: boolean };
  onMessage(type: string, handle: (message: Uint8Array | string) => void): void;
  onLeave(handle: (code: number, reason?: string) => void): void;
  send(type: string, message: string): void;
  sendBytes(type: string, bytes: Uint8Array): void;
  leave(isConsented: boolean): unknown;
}

/** Reaches the rooms of `isostep/colyseus` that the server has defined under this name. */
export function viaColyseus(client: ColyseusClient, name: string): Transport {
  return (code, events) => {
    let room: ColyseusRoom | undefined;
    let isClosed = false;
    // A room that sleeps is in no process.
    const create = () => client.create(name, code === undefined ? {} : { code });
    (code === undefined ? create() : client.joinById(colyseusId(name, code)).catch(create)).then(
      (joined) => {
        room = joined as ColyseusRoom;
        // Colyseus would return only to the same process, and the room may wake in another.
        room.reconnection.enabled = false;
        for (const type of Object.values(MESSAGE_TYPES)) room.onMessage(type, events.message);
        room.onLeave((code, reason = '') => events.close(code, reason));
        if (isClosed) room.leave(false);
        else events.open();
      },
      (error: Error) => events.close(ABNORMAL, error.message),
    );
    return {
      send: (message) => (typeof message === 'string' ? room!.send(MESSAGE_TYPES.text, message) : room!.sendBytes(MESSAGE_TYPES.packet, message)),
      close() {
        isClosed = true;
        room?.leave(false);
      },
    };
  };
}
