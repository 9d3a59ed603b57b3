//! Turns shape definitions into convex pieces with mass.

mod body_data;
mod decompose;
mod mass;
mod outline;
mod piece;
mod rounding;
mod units;
mod weigh;

pub(crate) use body_data::{GAIN_BITS, MassShapeData};
pub(crate) use outline::Outline;
pub(crate) use piece::{Corner, Piece, PieceKind};
pub(crate) use units::Units;
