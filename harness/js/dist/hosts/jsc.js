// Hosts a program in JavaScriptCore's shell, which runs in the program's folder. The shell has no
// `console`, `URL`, `TextEncoder` or `TextDecoder`.
import { serve } from './lines.js';
async function start() {
    const mounts = JSON.parse(readFile('hosts/mounts.json'));
    const entry = '../main.mjs';
    const program = (await import(entry)).default;
    return program({
        read: async (name) => readFile(name, 'binary'),
        url: (mount, path) => `${mounts[mount]}/${path}`,
        resolve: (name) => name,
    });
}
// `readline` gives an empty string at the end of input. No request is empty.
function* requests() {
    for (let line = readline(); line !== ''; line = readline())
        yield line;
}
// The shell cannot tell its own version.
await serve('JavaScriptCore', start, requests, print);
