// The program that carries isostep's portable job into its wasm module, through the plain C exports.

import type { Program } from './host.js';

interface JobExports {
  memory: WebAssembly.Memory;
  isostep_job_reserve(length: number): number;
  isostep_job_run(): number;
  isostep_job_reply(): number;
}

/** The imports serve the JavaScript API. A job that reached one would depend on its host, so all throw. */
function refuseImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      if (name !== '__wbindgen_init_externref_table') throw new Error(`the job called the import ${name}`);
    };
  }
  return imports;
}

const program: Program = async (host) => {
  const module = new WebAssembly.Module(await host.read('isostep.wasm'));
  const job = new WebAssembly.Instance(module, refuseImports(module)).exports as unknown as JobExports;
  // Any call may grow the memory, which detaches older views. Addresses come back as signed numbers.
  const view = (address: number, length: number) => new Uint8Array(job.memory.buffer, address >>> 0, length);
  return (request) => {
    view(job.isostep_job_reserve(request.length), request.length).set(request);
    const length = job.isostep_job_run() >>> 0;
    return view(job.isostep_job_reply(), length).slice();
  };
};

export default program;
