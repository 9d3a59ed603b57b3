// Hosts a program in a page. Each answer is posted to the harness, whose response is the next request.

import type { Handler, Program } from '../host.js';

interface AgentData {
  getHighEntropyValues(hints: string[]): Promise<{ uaFullVersion?: string }>;
}

const address = (path: string) => new URL(`../${path}`, import.meta.url).href;

async function bytesAt(path: string, options?: RequestInit) {
  const response = await fetch(address(path), options);
  if (!response.ok) throw new Error(`${path}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

const say = (kind: string, body: BodyInit) => bytesAt(`say/${kind}`, { method: 'POST', body });

async function version() {
  // Chromium's user agent string hides all but the major version.
  const data = (navigator as { userAgentData?: AgentData }).userAgentData;
  const full = (await data?.getHighEntropyValues(['uaFullVersion']))?.uaFullVersion;
  return full || (/(?:Firefox|Chrome)\/([\d.]+)/.exec(navigator.userAgent)?.[1] ?? navigator.userAgent);
}

async function serve(handle: Handler) {
  for (let request = await say('ready', await version()); request.length > 0; ) {
    try {
      request = await say('reply', new Uint8Array(await handle(request)));
    } catch (error) {
      request = await say('error', String(error));
    }
  }
  // An empty request asks for a page that remembers nothing.
  localStorage.clear();
  sessionStorage.clear();
  location.reload();
}

try {
  const program: Program = (await import(address('main.mjs'))).default;
  const escape = (path: string) => path.split('/').map(encodeURIComponent).join('/');
  const url = (mount: string, path: string) => address(`mounts/${mount}/${escape(path)}`);
  // The page's import map serves every module alike.
  await serve(await program({ read: bytesAt, url, resolve: (name) => name }));
} catch (error) {
  await say('error', String(error));
}
