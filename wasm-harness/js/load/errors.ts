// Why the module did not load, and what to do about it. docs/deployment.md lists the same.

const FILE = 'node_modules/isostep/wasm/isostep_bg.wasm';
const INLINE = "import from 'isostep/inline', which needs no file";
const SERVE_IT = `Serve a copy of ${FILE} at that address, pass its own address to init(), or ${INLINE}.`;
const BROWSERS = 'Safari 16.4, Chrome 96, Firefox 93, Node 20 or later';

/** The magic number and version that every module starts with, which are also a whole, empty module. */
const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
/** Adds a section that declares one function type, which takes a `v128`. */
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 0x60, 1, 0x7b, 0];

function failure(text: string, cause?: unknown): Error {
  return new Error(`isostep could not load: ${text}`, cause === undefined ? undefined : { cause });
}

function quote(error: unknown): string {
  return `(${(error as Error | undefined)?.message ?? String(error)})`;
}

export function noWebAssembly(): Error {
  return failure(`there is no WebAssembly here. Use ${BROWSERS}, without Lockdown Mode or --jitless.`);
}

export function noAddress(cause: unknown): Error {
  return failure(`this bundle has no import.meta.url to find the module by. Pass init() the address of a copy of ${FILE}, or ${INLINE}.`, cause);
}

export function notImported(cause: unknown): Error {
  return failure(`the script that holds the module could not be imported ${quote(cause)}. Deploy every file that the bundler wrote, or ${INLINE}.`, cause);
}

export function notBundled(cause: unknown): Error {
  const advice =
    'Deploy with Wrangler, or upload isostep_bg.wasm as a WebAssembly module of the worker, import it and pass it to init().';
  return failure(`isostep_bg.wasm is not a compiled module of this worker ${quote(cause)}. ${advice}`, cause);
}

export function notRead(path: string, cause: unknown): Error {
  return failure(`${path} could not be read ${quote(cause)}. Call init() with no argument, or with the path of a copy of ${FILE}.`, cause);
}

export function notFetched(name: string, cause: unknown): Error {
  const advice = name.startsWith('file:')
    ? `A page that is opened from a file cannot fetch. Serve it over HTTP, or ${INLINE}.`
    : `Check the network, the server's CORS headers and the page's connect-src policy, or ${INLINE}.`;
  return failure(`${name} could not be fetched ${quote(cause)}. ${advice}`, cause);
}

export function notServed(name: string, status: number): Error {
  return failure(`the server answered ${status} for ${name}. ${SERVE_IT}`);
}

export function wrongType(name: string, type: string | null): string {
  return `isostep: ${name} is served as ${type ?? 'no type'}, so it loads more slowly. Serve it as application/wasm.`;
}

export function otherVersion(name: string): Error {
  const advice = `Replace it with ${FILE}, and give each version its own address so that no cache serves an old one.`;
  return failure(`${name} is not the module of this version of isostep. ${advice}`);
}

/** Runtimes word their errors differently, so this finds the reason by trying small modules. */
export async function notCompiled(name: string, cause: unknown, bytes?: Uint8Array): Promise<Error> {
  const start = String.fromCharCode(...(bytes?.subarray(0, 64) ?? []));
  if (/^(\xef\xbb\xbf)?\s*</.test(start)) {
    return failure(`${name} is HTML, not WebAssembly. Servers often send index.html for a missing file. ${SERVE_IT}`, cause);
  }
  try {
    await WebAssembly.compile(new Uint8Array(EMPTY_MODULE));
  } catch {
    const advice =
      "In a page, add 'wasm-unsafe-eval' to script-src in the Content-Security-Policy. On Cloudflare Workers and " +
      "other edge runtimes, `import module from 'isostep/isostep_bg.wasm'` and call `init(module)`.";
    return failure(`compiling WebAssembly is forbidden here ${quote(cause)}. ${advice}`, cause);
  }
  if (!WebAssembly.validate(new Uint8Array(SIMD_MODULE))) {
    return failure(`there is no WebAssembly SIMD here. Use ${BROWSERS}; on x86 the processor needs SSE4.1.`, cause);
  }
  const advice = `It must arrive as an exact copy of ${FILE}. If it is served compressed, send its Content-Encoding.`;
  return failure(`${name} is cut short, altered or not WebAssembly ${quote(cause)}. ${advice}`, cause);
}
