//! Hosts, guests and their replays. Times are in milliseconds.

mod bridge;
mod guest;
mod host;
mod replay;

use isostep::BodyId;
use isostep::net::Smoother;
use isostep::net::protocol::{Cue, FileError};
use wasm_bindgen::prelude::*;

use self::bridge::RawCue;
use super::net::{duration, numbers};
use super::world::RawWorld;
use super::{Thrown, coded, fx};

/// Why a file of a match was refused, with the `code` of a `ReadError`.
fn unreadable(error: FileError, what: &'static str) -> JsError {
    let code = match error {
        FileError::Damaged => "damaged",
        FileError::Newer => "newer",
        FileError::OtherVersion | FileError::BadState => "mismatch",
    };
    coded(code, error.about(what))
}

#[wasm_bindgen]
pub struct RawSmoother(Smoother);

#[wasm_bindgen]
impl RawSmoother {
    #[wasm_bindgen(constructor)]
    pub fn new(half_life: f64, snap_distance: Option<f64>) -> Self {
        let smoother = Smoother::new().half_life(duration(half_life));
        Self(snap_distance.map(fx).into_iter().fold(smoother, Smoother::snap_distance))
    }

    pub fn follow(&mut self, world: &RawWorld, cue: RawCue, elapsed: f64) {
        let cue = match cue {
            RawCue::BeforeLastStep => Cue::BeforeLastStep,
            RawCue::BeforeCorrection => Cue::BeforeCorrection,
            RawCue::AfterCorrection => Cue::AfterCorrection,
            RawCue::Joined => Cue::Joined,
            _ => Cue::Elapsed(duration(elapsed)),
        };
        cue.apply(&mut self.0, &world.world());
    }

    pub fn motion(&self, world: &RawWorld, body: u32, fraction: f64) -> Thrown<Vec<f64>> {
        Ok(numbers(self.0.motion(&world.world(), BodyId::from_bits(body), fx(fraction))?))
    }
}
