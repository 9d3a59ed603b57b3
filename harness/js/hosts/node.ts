// Hosts a program in Node or Bun.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

import type { Program } from '../host.js';
import { serve } from './lines.js';

const beside = (name: string) => new URL(name, import.meta.url);

async function start() {
  const mounts: Record<string, string> = JSON.parse(await readFile(beside('mounts.json'), 'utf8'));
  const program: Program = (await import(beside('../main.mjs').href)).default;
  return program({
    read: async (name) => new Uint8Array(await readFile(beside(`../${name}`))),
    url: (mount, path) => pathToFileURL(join(mounts[mount], path)).href,
    resolve: (name, from) => import.meta.resolve(name, from),
  });
}

// Bun can be installed under the name `node`, and must not then count as a second runtime.
const [asked, actual] = [process.argv[2], process.versions.bun ? 'bun' : 'node'];
if (asked !== actual) {
  console.error(`this ${asked} is really ${actual}; set ISOSTEP_${asked.toUpperCase()}`);
  process.exit(1);
}

await serve(
  process.versions.bun ?? process.versions.node,
  start,
  () => createInterface({ input: process.stdin }),
  (line) => process.stdout.write(`${line}\n`),
);
