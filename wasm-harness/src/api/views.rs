//! What is behind a room's `view`, and `world.rewind`.

use isostep::net::protocol::{
    Capture, RawView, Visibility, digest_of_generator, digest_of_secret, prepare_for_views,
};
use isostep::{BodyId, Placement};
use wasm_bindgen::prelude::*;

use super::snapshot::RawSnapshot;
use super::world::RawWorld;
use super::{Thrown, fx};

#[wasm_bindgen]
pub struct RawCapture(pub(super) Capture);

#[wasm_bindgen]
pub struct RawPlacement(pub(super) Placement);

/// `listed` has each body's id, and then its visibility as `js/room/view.ts` numbers it.
pub(super) fn raw_view(listed: &[u32], game: Vec<u8>) -> RawView {
    let entry = |&[body, visibility]: &[u32; 2]| {
        let visibility = match visibility {
            1 => Visibility::Interpolated,
            2 => Visibility::Predicted,
            _ => Visibility::Hidden,
        };
        (BodyId::from_bits(body), visibility)
    };
    RawView { bodies: listed.as_chunks().0.iter().map(entry).collect(), game: Box::new(|_| game) }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn capture(&self) -> RawCapture {
        RawCapture(Capture::of(&self.world()))
    }

    /// The world of a guest who joins with this view.
    #[wasm_bindgen(js_name = viewOf)]
    pub fn view_of(&self, listed: &[u32]) -> RawSnapshot {
        RawSnapshot::new(Capture::of(&self.world()).frame(raw_view(listed, Vec::new())).snapshot)
    }

    #[wasm_bindgen(js_name = prepareForViews)]
    pub fn prepare_for_views(&self, secret: &str, is_new: bool) -> Thrown {
        Ok(prepare_for_views(&mut self.world_mut(), Some(secret.as_bytes()), is_new)?)
    }

    #[wasm_bindgen(js_name = pastPlacement)]
    pub fn past_placement(&self, ticks: f64) -> RawPlacement {
        RawPlacement(self.world().past_placement(fx(ticks)))
    }

    pub fn exchange(&self, placement: &mut RawPlacement) {
        placement.0.exchange(&mut self.world_mut());
    }

    #[wasm_bindgen(js_name = digestOfGenerator)]
    pub fn digest_of_generator(&self) -> u64 {
        digest_of_generator(&self.world())
    }
}

/// 52 bits from which the text cannot be worked out.
#[wasm_bindgen(js_name = digestOfSecret)]
pub fn digest_of(text: &str) -> f64 {
    (digest_of_secret(text.as_bytes()) >> 12) as f64
}
