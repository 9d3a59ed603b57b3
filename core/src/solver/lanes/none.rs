//! Stands in on processors that have no wide form.

use super::Kernel;
use super::scalar::Scalar;

pub(in crate::solver) const WIDTH: usize = 1;
pub(super) const NAME: &str = "scalar";

pub(super) fn is_available() -> bool {
    false
}

pub(in crate::solver) fn run(kernel: impl Kernel<WIDTH>) {
    kernel.run::<Scalar>();
}
