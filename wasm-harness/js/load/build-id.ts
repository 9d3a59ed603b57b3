// Tells one build of the module from another. The script and the module agree on layouts that no link error would
// catch, and a module of other rules would desync in silence.

interface Job {
  memory: WebAssembly.Memory;
  isostep_job_reserve(length: number): number;
  isostep_job_run(): number;
}

/**
 * A digest of the module's imports, exports and data, since a compiled module does not give its bytes. The data has its
 * tables, its messages and the line of every panic. Undefined for a module that is not isostep.
 */
export async function buildIdOf(module: WebAssembly.Module): Promise<string | undefined> {
  const [imports, exports] = [WebAssembly.Module.imports(module), WebAssembly.Module.exports(module)];
  if (!exports.some(({ name }) => name === 'isostep_job_run')) return undefined;

  // An instance of its own, since the glue cannot let go of one.
  const stubs: WebAssembly.Imports = {};
  for (const { module: from, name } of imports) (stubs[from] ??= {})[name] = () => {};
  const job = (await WebAssembly.instantiate(module, stubs)).exports as unknown as Job;
  // The reply to any job names the release, the rules and the format, so they are then in memory too.
  job.isostep_job_reserve(0);
  job.isostep_job_run();

  const names = new TextEncoder().encode([...imports, ...exports].map(({ name }) => name).sort().join());
  return `${digest(new Uint32Array(job.memory.buffer))}-${digest(names)}`;
}

/** FNV-1a. The module's own hash is of no use here, as it may be the wrong module. */
function digest(words: ArrayLike<number>): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < words.length; at++) hash = Math.imul(hash ^ words[at], 0x01000193);
  return (hash >>> 0).toString(16);
}
