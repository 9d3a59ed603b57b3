import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { init, Room } from 'isostep';
import { chase } from '../../examples/chase/dist/game.js';

await init();

export const SERVER = join(import.meta.dirname, '../../examples/chase/dist/server/main.js');

/** Waits for `condition` to give something, and returns that. The limit only ends a test that is stuck. */
export async function until(condition, what = String(condition)) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(20)) {
    const found = await condition();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** A path in a folder that lasts as long as the tests. With `arrange`, a room is saved there. */
export function saveFile(arrange) {
  const folder = mkdtempSync(join(tmpdir(), 'isostep-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  const [file, room] = [join(folder, 'room'), new Room(chase)];
  arrange?.(room);
  if (arrange) writeFileSync(file, room.sleep());
  return file;
}

export const savedRoom = (file) => Room.wake(chase, readFileSync(file));

/** Starts the real server on loopback, for as long as the test lasts. */
export async function startServer(test, ...options) {
  const child = spawn(process.execPath, [SERVER, '--port', '0', ...options], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  test.after(() => child.kill('SIGKILL'));
  const said = (pattern) => until(() => pattern.exec(output), `the server to say ${pattern}`);
  const [url, port] = await said(/http:\/\/127\.0\.0\.1:(\d+)\//);
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    return (await exited)[0];
  };
  return { url, port, said, stop, child };
}
