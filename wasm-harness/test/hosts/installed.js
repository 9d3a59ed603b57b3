// Puts the built package beside the tools, where it finds them as it would in a user's project.

import { once } from 'node:events';
import { cpSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../../..');
const target = join(import.meta.dirname, 'node_modules/isostep');

rmSync(target, { recursive: true, force: true });
for (const name of ['package.json', 'dist', 'wasm']) cpSync(join(ROOT, name), join(target, name), { recursive: true });

/** For servers that must know their port before they listen. */
export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
