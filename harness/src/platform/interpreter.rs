//! The wasm module in the embedded interpreter, wasmi.

use wasmi::{Engine, ExternType, Instance, Linker, Memory, Module, Store};

use super::module::NEW_INSTANCE;
use super::{Failure, Worker};

/// Loads the module, to answer requests through its plain C exports.
pub fn interpret(module: &[u8]) -> Result<Worker, Failure> {
    let crashed = |error: wasmi::Error| Failure::Crashed(error.to_string());
    let module = Module::new(&Engine::default(), module).map_err(crashed)?;
    let (mut store, mut instance) = instantiate(&module).map_err(crashed)?;
    Ok(Worker::start("wasmi 2".into(), move |request| {
        if request == NEW_INSTANCE {
            (store, instance) = instantiate(&module).map_err(crashed)?;
            return Ok(Vec::new());
        }
        call(&mut store, instance, request).map_err(|trap| {
            match read(&mut store, instance, "isostep_job_panic") {
                Ok(message) if !message.is_empty() => {
                    Failure::Refused(String::from_utf8_lossy(&message).into())
                }
                _ => crashed(trap),
            }
        })
    }))
}

fn instantiate(module: &Module) -> Result<(Store<()>, Instance), wasmi::Error> {
    let mut linker = Linker::new(module.engine());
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
    let mut store = Store::new(module.engine(), ());
    let instance = linker.instantiate_and_start(&mut store, module)?;
    Ok((store, instance))
}

fn memory(store: &Store<()>, instance: Instance) -> Result<Memory, wasmi::Error> {
    instance.get_memory(store, "memory").ok_or_else(|| wasmi::Error::new("no memory"))
}

fn call(store: &mut Store<()>, instance: Instance, request: &[u8]) -> Result<Vec<u8>, wasmi::Error> {
    let reserve = instance.get_typed_func::<u32, u32>(&*store, "isostep_job_reserve")?;
    let length = u32::try_from(request.len()).map_err(|_| wasmi::Error::new("the job is too large"))?;
    let address = reserve.call(&mut *store, length)?;
    memory(store, instance)?.write(&mut *store, address as usize, request)?;
    read(store, instance, "isostep_job_run")
}

/// Calls an export that returns the length of a reply, and reads the reply.
fn read(store: &mut Store<()>, instance: Instance, export: &str) -> Result<Vec<u8>, wasmi::Error> {
    let length = instance.get_typed_func::<(), u32>(&*store, export)?.call(&mut *store, ())?;
    let address = instance.get_typed_func::<(), u32>(&*store, "isostep_job_reply")?.call(&mut *store, ())?;
    let mut bytes = vec![0; length as usize];
    memory(store, instance)?.read(&*store, address as usize, &mut bytes)?;
    Ok(bytes)
}
