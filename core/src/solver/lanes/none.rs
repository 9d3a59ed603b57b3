//! Stands in on processors that have no wide form.

use super::scalar::Scalar;
use crate::solver::contacts::WideBatch;
use crate::solver::kernel::{self, Context, Pass};

pub(in crate::solver) const WIDTH: usize = 1;
pub(super) const NAME: &str = "scalar";

pub(super) fn is_available() -> bool {
    false
}

pub(in crate::solver) fn run(pass: Pass, batches: &mut [WideBatch], context: Context) {
    kernel::run::<WIDTH, Scalar>(pass, batches.iter_mut().map(|batch| &mut batch.0), context);
}
