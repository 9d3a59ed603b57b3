//! What is drawn and heard, in spite of rollbacks and late packets. Nothing here is part of the world's state.

mod identity;
mod interpolator;
mod jumps;
mod ledger;
mod motion;
mod server_clock;
mod smoother;

pub use identity::{Identities, Identity};
pub use interpolator::Interpolator;
pub use ledger::{EventLedger, Notice, Occurrence};
pub use motion::Motion;
pub use smoother::Smoother;
