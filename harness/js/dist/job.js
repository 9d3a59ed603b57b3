// The program that carries requests into a wasm module, isostep's or a game's, through the plain C exports.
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
    const instantiate = () => new WebAssembly.Instance(module, refuseImports(module)).exports;
    let job = instantiate();
    // Any call may grow the memory, which detaches older views. Addresses come back as signed numbers.
    const view = (address, length) => new Uint8Array(job.memory.buffer, address >>> 0, length);
    const reply = (length) => view(job.isostep_job_reply(), length >>> 0).slice();
    return (request) => {
        // NEW_INSTANCE in src/platform/module.rs.
        if (request.length === 1 && request[0] === 0) {
            job = instantiate();
            return new Uint8Array();
        }
        view(job.isostep_job_reserve(request.length), request.length).set(request);
        try {
            return reply(job.isostep_job_run());
        }
        catch (trap) {
            // The jsc shell has no TextDecoder.
            const message = reply(job.isostep_job_panic?.() ?? 0);
            const escaped = Array.from(message, (byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
            throw escaped ? new Error(decodeURIComponent(escaped), { cause: trap }) : trap;
        }
    };
};
export default program;
