//! Building blocks for networked games. None of them does I/O or reads a clock.
//!
//! | To | Use |
//! |---|---|
//! | Run at the tick rate on any display | [`FixedStep`] |
//! | Draw remote bodies smoothly | [`Interpolator`], with its [`ServerClock`] |
//! | Play each sound once in spite of rollbacks | [`EventLedger`] |

mod clock;
mod fixed_step;
mod input_queue;
mod interpolator;
mod ledger;
mod motion;
mod time;

pub use clock::ServerClock;
pub use fixed_step::FixedStep;
pub use input_queue::InputQueue;
pub use interpolator::Interpolator;
pub use ledger::{EventLedger, Notice, Occurrence};
pub use motion::Motion;
