// Tells one build of the module from another. The script and the module agree on layouts that no link error would
// catch, and a module of other rules would desync in silence.

interface Job {
  memory: WebAssembly.Memory;
  isostep_job_reserve(length: number): number;
  isostep_job_run(): number;
  isostep_job_reply(): number;
}

/** Every reply of the harness's job starts with the digest of the engine's sources, in hex: see harness/job. */
const DIGEST_LENGTH = 32;

/** The digest of the engine's sources, and one of the module's imports and exports. Undefined for a stranger. */
export async function buildIdOf(module: WebAssembly.Module): Promise<string | undefined> {
  const [imports, exports] = [WebAssembly.Module.imports(module), WebAssembly.Module.exports(module)];
  if (!exports.some(({ name }) => name === 'isostep_job_run')) return undefined;

  // An instance of its own, since the glue cannot let go of one.
  const stubs: WebAssembly.Imports = {};
  for (const { module: from, name } of imports) (stubs[from] ??= {})[name] = () => {};
  const job = (await WebAssembly.instantiate(module, stubs)).exports as unknown as Job;
  job.isostep_job_reserve(0);
  job.isostep_job_run();
  const address = job.isostep_job_reply();
  const sources = String.fromCharCode(...new Uint8Array(job.memory.buffer, address, DIGEST_LENGTH));

  const names = [...imports, ...exports].map(({ name }) => name).sort();
  let hash = 0;
  for (const letter of names.join()) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
  return `${sources}-${hash.toString(16)}`;
}
