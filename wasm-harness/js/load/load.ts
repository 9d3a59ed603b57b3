// From whatever `init` was given to a running engine.

import { BUILD_ID } from '../../wasm/build-id.js';
import { refuse } from '../internal/check.js';
import { startOnce } from '../internal/module.js';
import { buildIdOf } from './build-id.js';
import * as advice from './errors.js';

/** The name of an object's built-in class. Unlike `instanceof` it holds across realms, such as Jest's. */
function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

export function isAddress(value: unknown): value is string | URL {
  return typeof value === 'string' || classOf(value) === 'URL';
}

function isBytes(value: unknown): value is BufferSource {
  return ArrayBuffer.isView(value) || classOf(value).endsWith('ArrayBuffer');
}

/** Looks for a member first, since the mere mention of `Response` makes Node load its HTTP client. */
function isResponse(value: unknown): value is Response {
  return 'ok' in Object(value) && typeof Response === 'function' && value instanceof Response;
}

function isRequest(value: unknown): value is Request {
  return 'method' in Object(value) && typeof Request === 'function' && value instanceof Request;
}

async function compileBytes(source: BufferSource, name: string): Promise<WebAssembly.Module> {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw await advice.notCompiled(name, error, bytes);
  }
}

async function compileResponse(response: Response, name: string): Promise<WebAssembly.Module> {
  if (!response.ok) throw advice.notServed(name, response.status);
  const type = response.headers.get('content-type');
  const isWasm = type === 'application/wasm';
  // Browsers compile a stream as it arrives, and cache the compiled code.
  if (isWasm && typeof WebAssembly.compileStreaming === 'function') {
    return WebAssembly.compileStreaming(response).catch(async (error: unknown) => {
      throw await advice.notCompiled(name, error);
    });
  }
  const bytes = await response.arrayBuffer().catch((error: unknown) => Promise.reject(advice.notFetched(name, error)));
  const module = await compileBytes(bytes, name);
  if (!isWasm && /^https?:/.test(response.url)) console.warn(advice.wrongType(name, type));
  return module;
}

async function download(address: string | URL | Request, name: string): Promise<Response> {
  try {
    return await fetch(address);
  } catch (error) {
    throw advice.notFetched(name, error);
  }
}

/** What to call the source in a message. A `data:` URL is the whole module. */
function nameOf(source: unknown): string | undefined {
  const address = isResponse(source) || isRequest(source) ? source.url : isAddress(source) ? String(source) : '';
  return address && !address.startsWith('data:') ? address.slice(0, 300) : undefined;
}

async function compile(source: unknown, name: string): Promise<WebAssembly.Module> {
  if (classOf(source) === 'WebAssembly.Module') return source as WebAssembly.Module;
  if (isBytes(source)) return compileBytes(source, name);
  if (isResponse(source)) return compileResponse(source, name);
  if (isAddress(source) || isRequest(source)) return compileResponse(await download(source, name), name);
  return refuse("init()'s argument", 'a URL, a path, a Response, bytes or a WebAssembly.Module', source);
}

/**
 * Loads the engine, unless it is loaded already: from `source` if the caller gave one, or else from what `findOwn`
 * gives. `open` may turn either into bytes.
 */
export function load(source: unknown, findOwn: () => unknown, open = (found: unknown) => found): Promise<void> {
  return startOnce(async () => {
    if (typeof WebAssembly !== 'object') throw advice.noWebAssembly();
    const found = await (source === undefined ? findOwn() : source);
    const name = nameOf(found) ?? (source === undefined ? "the package's module" : 'what was passed to init()');
    const module = await compile(await open(found), name);
    if ((await buildIdOf(module)) !== BUILD_ID) throw advice.otherVersion(name);
    return module;
  });
}
