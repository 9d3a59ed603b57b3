// The page and its scripts. They are read once into a table, so no request can name any other file.

import { readdirSync, readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.wasm', 'application/wasm'],
]);

export function servePage(): RequestListener {
  const files = new Map<string, { type: string; content: Buffer }>();
  const offer = (url: string, path: string) => {
    const type = TYPES.get(extname(path));
    if (type) files.set(url, { type, content: readFileSync(path) });
  };
  const mount = (prefix: string, folder: URL) => {
    const root = fileURLToPath(folder);
    for (const name of readdirSync(root, { recursive: true, encoding: 'utf8' })) {
      offer(prefix + name.replaceAll(sep, '/'), join(root, name));
    }
  };
  const library = import.meta.resolve('isostep');
  offer('/', fileURLToPath(new URL('../../index.html', import.meta.url)));
  mount('/chase/', new URL('..', import.meta.url));
  mount('/isostep/dist/', new URL('.', library));
  mount('/isostep/wasm/', new URL('../wasm/', library));

  return (request, response) => {
    const file = request.method === 'GET' ? files.get(request.url?.split('?')[0] ?? '') : undefined;
    if (file) response.writeHead(200, { 'content-type': file.type }).end(file.content);
    else response.writeHead(404).end();
  };
}
