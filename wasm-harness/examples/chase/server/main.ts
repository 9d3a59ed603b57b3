import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { init, Room } from 'isostep';
import { chase } from '../game.js';
import { ChaseServer } from './server.js';

const USAGE = 'usage: npm run chase -- [--port 8080] [--host 127.0.0.1] [--save FILE]';

function fail(error: unknown, doing: string): void {
  console.error(`chase: cannot ${doing}: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 2;
}

function load(file: string): Uint8Array | undefined {
  if (!existsSync(file)) return undefined;
  const bytes = readFileSync(file);
  // A damaged file is refused now, before a player arrives and before anything can replace it.
  Room.wake(chase, bytes).free();
  return bytes;
}

function store(file: string, bytes: Uint8Array): void {
  try {
    const partial = `${file}.${process.pid}.partial`;
    writeFileSync(partial, bytes, { flush: true });
    renameSync(partial, file);
  } catch (error) {
    fail(error, `save the room to ${file}`);
  }
}

async function main(): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { port: text, host: text, save: text, help: { type: 'boolean' } } });
  const { port = '8080', host = '127.0.0.1', save, help } = values;
  if (help) return console.log(USAGE);
  await init();
  const server = new ChaseServer({
    host,
    port: Number(port),
    asleep: save === undefined ? undefined : load(save),
    onSleep: (bytes) => save !== undefined && store(save, bytes),
    log: console.log,
  });
  const listening = await server.listen();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.stop());
  console.log(`chase is at http://${host.includes(':') ? `[${host}]` : host}:${listening}/`);
}

main().catch((error: unknown) => {
  fail(error, 'start');
  console.error(USAGE);
});
