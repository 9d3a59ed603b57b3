import type { Bytes } from '../bytes.js';
import { guard } from '../internal/guard.js';
import { wasm } from '../internal/module.js';
import { readable, reading } from '../internal/saved.js';
import { RoomSnapshot } from '../room/snapshot.js';
import type { Desync } from './types.js';

/** Reads the `report` of a desync. It throws a `ReadError` for any other bytes. */
export function readDesync(bytes: Uint8Array | ArrayBuffer): Desync {
  const report = new Uint8Array(readable(bytes, 'desync report')) as Bytes;
  const parts = reading(() => guard(() => wasm().readDesync(report)));
  try {
    const [local, host] = guard(() => [parts.local, parts.host]).map((room) => RoomSnapshot.fromBytes(room));
    return { tick: parts.tick, local, host, differences: local.diff(host), report };
  } finally {
    parts.free();
  }
}
