import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Host, init, Room } from 'isostep';
import { chase, ROOM, VERSION } from '../../examples/chase/dist/game.js';
import { scratchFolder, startProcess } from '../guests.js';

await init();

const SAVE = `room-${ROOM}.save`;
const SERVER = join(import.meta.dirname, '../../examples/chase/dist/server/main.js');

export { until } from '../guests.js';

/** A folder that lasts as long as the tests. With `arrange`, a room is saved there. */
export function saveFolder(arrange) {
  const folder = scratchFolder();
  const [file, room] = [join(folder, SAVE), new Room(chase)];
  arrange?.(room);
  if (arrange) writeFileSync(file, room.sleep());
  return folder;
}

export function savedRoom(folder) {
  const bytes = readFileSync(join(folder, SAVE));
  return bytes.toString('latin1', 0, 7) === 'ISOROOM' ? Room.wake(chase, bytes) : Host.restore(chase, bytes, { send() {}, version: VERSION }).room;
}

/** Starts the real server on loopback, for as long as the test lasts. */
export async function startServer(test, ...options) {
  const server = await startProcess(test, process.execPath, [SERVER, '--port', '0', ...options], /http:\/\/127\.0\.0\.1:(\d+)\//);
  const [url, port] = server.found;
  return { ...server, url, port };
}
