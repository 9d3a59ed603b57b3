import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { init, Room } from 'isostep';
import { chase, type ChaseRoom } from '../game.js';
import { serve } from './server.js';

const USAGE = 'usage: npm run chase -- [--port 8080] [--host 127.0.0.1] [--save FILE]';
const SAVE_EVERY_MS = 3000;

function complain(error: unknown, doing: string): void {
  console.error(`chase: cannot ${doing}: ${error instanceof Error ? error.message : String(error)}`);
}

/** Says whether it could. The file is replaced at once, so a crash leaves the save before whole. */
function store(file: string, room: ChaseRoom): boolean {
  try {
    writeFileSync(`${file}.partial`, room.sleep(), { flush: true });
    renameSync(`${file}.partial`, file);
    return true;
  } catch (error) {
    complain(error, `save the room to ${file}`);
    return false;
  }
}

async function main(): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { port: text, host: text, save: text, help: { type: 'boolean' } } });
  const { port = '8080', host = '127.0.0.1', save, help } = values;
  if (help) return console.log(USAGE);
  if (save === '') throw new Error('--save needs a file');
  await init();
  // A damaged file is refused here, before anything can replace it.
  const room = save && existsSync(save) ? Room.wake(chase, readFileSync(save)) : new Room(chase);
  room.state.id ??= randomUUID();
  const announce = (state: string) => console.log(`room ${state} at tick ${room.world.tick}, hash ${room.world.hash()}`);
  const server = await serve(room, host, Number(port));

  let savedTick = -1;
  function keep(): boolean {
    if (!save || (room.world.tick !== savedTick && store(save, room))) savedTick = room.world.tick;
    return savedTick === room.world.tick;
  }
  if (!keep()) process.exit(2);
  const timer = setInterval(keep, SAVE_EVERY_MS);
  // A terminal that has been closed cannot be written to, which must not end the server before it has saved.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      clearInterval(timer);
      server.stop();
      if (!keep()) process.exitCode = 2;
      announce('asleep');
    });
  }
  announce('awake');
  console.log(`chase is at http://${host.includes(':') ? `[${host}]` : host}:${server.port}/`);
}

main().catch((error: unknown) => {
  complain(error, 'start');
  console.error(USAGE);
  process.exitCode = 2;
});
