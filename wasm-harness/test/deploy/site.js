// The project's files on a loopback server, and Chromium to open them.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { after } from 'node:test';
import { startBrowser } from '../system/browser.js';
import { at } from './project.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const endings = [];
let browser;
after(() => Promise.all(endings.map((end) => end())));

/** For `game`: shows the outcome in the page. */
export const SHOW = `(text) => document.body.append(Object.assign(document.createElement('output'), { textContent: text }))`;
/** For a page whose game is in a worker. */
export const inWorker = (path) =>
  `new Worker(new URL('${path}', import.meta.url), { type: 'module' }).onmessage = ({ data }) => (${SHOW})(data);`;
export const page = (script, head = '') => `<!doctype html>${head}<body><script type="module" src="${script}"></script>`;

/** Serves the project for as long as the test lasts. `answer(path, response)` may answer first, and return true. */
export async function serve(test, answer = () => false) {
  const sent = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname;
    if (answer(path, response)) return;
    if (!TYPES[extname(path)] || !existsSync(at(path))) return response.writeHead(404).end();
    sent.push(readFileSync(at(path)));
    response.writeHead(200, { 'content-type': TYPES[extname(path)] }).end(sent.at(-1));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, sent };
}

/** Opens a page, and returns the outcome that it shows and what it warned of. */
export async function visit(url) {
  browser ??= await startBrowser({ after: (end) => endings.push(end) });
  const warnings = [];
  let crashed;
  const prepare = (tab) => {
    tab.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
    crashed = new Promise((resolve) => tab.on('pageerror', (error) => resolve(`uncaught: ${error.message}`)));
  };
  const tab = await browser.open(url, { prepare });
  const outcome = await Promise.race([tab.textContent('output', { timeout: 120_000 }), crashed]);
  await tab.close();
  return { outcome, warnings };
}

/** How many times these files hold the module, in each form. */
export function copiesIn(files) {
  const module = readFileSync(at('node_modules/isostep/wasm/isostep_bg.wasm'));
  const sample = module.toString('base64', 0, 300);
  return {
    wasm: files.filter((file) => file.equals(module)).length,
    base64: files.reduce((count, file) => count + String(file).split(sample).length - 1, 0),
  };
}
