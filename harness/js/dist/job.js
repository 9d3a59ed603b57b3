// The program that carries isostep's portable job into its wasm module, through the plain C exports.
/** The imports serve the JavaScript API. A job that reached one would depend on its host, so all throw. */
function refuseImports(module) {
    const imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
        (imports[from] ??= {})[name] = () => {
            if (name !== '__wbindgen_init_externref_table')
                throw new Error(`the job called the import ${name}`);
        };
    }
    return imports;
}
const program = async (host) => {
    const module = new WebAssembly.Module(await host.read('isostep.wasm'));
    const job = new WebAssembly.Instance(module, refuseImports(module)).exports;
    // Any call may grow the memory, which detaches older views. Addresses come back as signed numbers.
    const view = (address, length) => new Uint8Array(job.memory.buffer, address >>> 0, length);
    return (request) => {
        view(job.isostep_job_reserve(request.length), request.length).set(request);
        const length = job.isostep_job_run() >>> 0;
        return view(job.isostep_job_reply(), length).slice();
    };
};
export default program;
