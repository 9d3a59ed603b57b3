//! Stands in on processors that have no wide form.

use crate::solver::contacts::WideBatch;
use crate::solver::kernel::{Context, Pass};

pub(in crate::solver) const WIDTH: usize = 1;
pub(super) const NAME: &str = "scalar";

pub(super) fn is_available() -> bool {
    false
}

pub(in crate::solver) fn run(pass: Pass, batches: &mut [WideBatch], context: &mut Context) {
    batches
        .iter_mut()
        .for_each(|batch| super::run_single(pass, core::slice::from_mut(&mut batch.0), context));
}
