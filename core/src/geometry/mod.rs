//! Turns shape definitions into convex pieces with mass.

mod decompose;
mod form;
mod mass;
mod outline;
mod piece;
mod units;

pub(crate) use form::{Form, GAIN_BITS};
pub(crate) use outline::Outline;
pub(crate) use piece::{Corner, Piece, PieceKind};
pub(crate) use units::Units;
