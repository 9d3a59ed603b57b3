// Hosts a program in JavaScriptCore's shell, which runs in the program's folder. The shell has no
// `console`, `URL`, `TextEncoder` or `TextDecoder`.

import type { Program } from '../host.js';
import { serve } from './lines.js';

declare function print(line: string): void;
declare function readline(): string;
declare function readFile(path: string): string;
declare function readFile(path: string, mode: 'binary'): Uint8Array<ArrayBuffer>;

async function start() {
  const mounts: Record<string, string> = JSON.parse(readFile('hosts/mounts.json'));
  const entry = '../main.mjs';
  const program: Program = (await import(entry)).default;
  return program({
    read: async (name) => readFile(name, 'binary'),
    url: (mount, path) => `${mounts[mount]}/${path}`,
    resolve: (name) => name,
  });
}

// `readline` gives an empty string at the end of input. No request is empty.
function* requests() {
  for (let line = readline(); line !== ''; line = readline()) yield line;
}

// The shell cannot tell its own version.
await serve('JavaScriptCore', start, requests, print);
