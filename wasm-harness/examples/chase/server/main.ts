import { parseArgs } from 'node:util';
import { serve } from 'isostep/server';
import { chase, MAX_PLAYERS, ROOM, VERSION } from '../game.js';
import { servePage } from './files.js';

const USAGE = 'usage: npm run chase -- [--port 8080] [--host 127.0.0.1] [--saves FOLDER]';

async function main(): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({ options: { port: text, host: text, saves: text, help: { type: 'boolean' } } });
  const { port = '8080', host, saves, help } = values;
  if (help) return console.log(USAGE);
  const { url } = await serve({
    definition: chase,
    version: VERSION,
    publicRooms: [ROOM],
    // The rules remember a player who leaves, so a seat need not be held for long.
    limits: { players: MAX_PLAYERS, grace: 2000 },
    port: Number(port),
    host,
    saves,
    onRequest: servePage(),
  });
  console.log(`chase is at ${url}`);
}

main().catch((error: unknown) => {
  console.error(`chase: cannot start: ${error instanceof Error ? error.message : String(error)}\n${USAGE}`);
  process.exitCode = 2;
});
