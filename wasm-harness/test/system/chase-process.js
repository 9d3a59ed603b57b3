import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const SERVER = join(import.meta.dirname, '../../examples/chase/dist/server/main.js');

/** Waits for `condition` to give something, and returns that. The limit only ends a test that is stuck. */
export async function until(condition, what = String(condition)) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(20)) {
    const found = await condition();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** Starts the real server on loopback, for as long as the test lasts. */
export async function startServer(test, ...options) {
  const child = spawn(process.execPath, [SERVER, '--port', '0', ...options], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  test.after(() => child.kill('SIGKILL'));
  const said = (pattern) => until(() => pattern.exec(output), `the server to say ${pattern}`);
  const [url, port] = await said(/http:\/\/127\.0\.0\.1:(\d+)\//);
  const stop = async () => {
    child.kill('SIGTERM');
    return (await exited)[0];
  };
  return { url, port, said, stop };
}
