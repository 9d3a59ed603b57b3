//! The wasm module in the embedded interpreter, wasmi.

use wasmi::{Engine, ExternType, Instance, Linker, Module, Store};

use super::{Failure, Worker};

/// Loads the module, to answer requests through its plain C exports.
pub fn interpret(module: &[u8]) -> Result<Worker, Failure> {
    let crashed = |error: wasmi::Error| Failure::Crashed(error.to_string());
    let (mut store, instance) = instantiate(module).map_err(crashed)?;
    Ok(Worker::start("wasmi 2".into(), move |request| call(&mut store, instance, request).map_err(crashed)))
}

fn instantiate(module: &[u8]) -> Result<(Store<()>, Instance), wasmi::Error> {
    let engine = Engine::default();
    let module = Module::new(&engine, module)?;
    let mut linker = Linker::new(&engine);
    linker.allow_shadowing(true);
    // The imports serve the JavaScript API. A job that reached one would depend on its host, so all trap.
    for import in module.imports() {
        let ExternType::Func(signature) = import.ty() else { continue };
        let name = import.name().to_owned();
        linker.func_new(import.module(), import.name(), signature.clone(), move |_, _, _| match &*name {
            "__wbindgen_init_externref_table" => Ok(()),
            _ => Err(wasmi::Error::new(format!("the job called the import {name}"))),
        })?;
    }
    let mut store = Store::new(&engine, ());
    let instance = linker.instantiate_and_start(&mut store, &module)?;
    Ok((store, instance))
}

fn call(store: &mut Store<()>, instance: Instance, request: &[u8]) -> Result<Vec<u8>, wasmi::Error> {
    let memory = instance.get_memory(&*store, "memory").ok_or_else(|| wasmi::Error::new("no memory"))?;
    let reserve = instance.get_typed_func::<u32, u32>(&*store, "isostep_job_reserve")?;
    let run = instance.get_typed_func::<(), u32>(&*store, "isostep_job_run")?;
    let reply = instance.get_typed_func::<(), u32>(&*store, "isostep_job_reply")?;

    let length = u32::try_from(request.len()).map_err(|_| wasmi::Error::new("the job is too large"))?;
    let address = reserve.call(&mut *store, length)?;
    memory.write(&mut *store, address as usize, request)?;
    let mut bytes = vec![0; run.call(&mut *store, ())? as usize];
    let address = reply.call(&mut *store, ())?;
    memory.read(&*store, address as usize, &mut bytes)?;
    Ok(bytes)
}
