// The little of Colyseus that colyseus.ts uses, so that the package builds without it. test/hosts runs the real one.

declare module '@colyseus/core' {
  export interface Client {
    ref: unknown;
    send(type: string, message: unknown): void;
    sendBytes(type: string, bytes: Uint8Array): void;
    leave(code: number, reason: string): void;
  }

  export class Room {
    roomId: string;
    roomName: string;
    autoDispose: boolean;
    clients: Client[];
    setPrivate(isPrivate: boolean): Promise<void>;
    onMessage(type: string, handle: (client: Client, message: unknown) => void): void;
    onMessageBytes(type: string, handle: (client: Client, bytes: Uint8Array) => void): void;
    disconnect(code?: number): Promise<unknown>;
  }

  export const matchMaker: {
    presence: {
      exists(key: string): Promise<boolean>;
      del(key: string): unknown;
      hget(key: string, field: string): Promise<string | null>;
      hset(key: string, field: string, value: string): Promise<boolean>;
      hdel(key: string, field: string): Promise<boolean>;
      hincrbyex(key: string, field: string, by: number, seconds: number): Promise<number>;
    };
  };
}
