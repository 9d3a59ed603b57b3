//! A wasm module that answers requests through the exports `isostep_job_*`, on any wasm platform.

use std::borrow::Cow;
use std::time::Duration;

use super::interpreter::interpret;
use super::{Failure, Platform, Program, Runner, start_limit};

const CARRIER: &[u8] = include_bytes!("../../js/dist/job.js");
/// The request that the module's host answers itself, by making a new instance.
pub(super) const NEW_INSTANCE: &[u8] = &[0];

struct Module(Box<dyn Runner>);

/// Starts a module in the interpreter or in a JavaScript runtime.
pub fn open_module(platform: &Platform, module: Cow<'static, [u8]>) -> Result<Box<dyn Runner>, Failure> {
    Ok(Box::new(Module(if *platform == Platform::Wasmi {
        Box::new(interpret(&module)?)
    } else {
        let files = vec![("main.mjs".into(), CARRIER.into()), ("isostep.wasm".into(), module)];
        platform.open_js(&Program { files, ..Program::default() })?
    })))
}

impl Runner for Module {
    fn version(&self) -> String {
        self.0.version()
    }

    fn call(&mut self, request: &[u8], limit: Duration) -> Result<Vec<u8>, Failure> {
        self.0.call(request, limit)
    }

    /// A module can call no import, so a new instance is as good as a new process.
    fn restart(&mut self) -> Result<(), Failure> {
        self.0.call(NEW_INSTANCE, start_limit()).map(drop)
    }
}
