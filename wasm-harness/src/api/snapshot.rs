use isostep::{Error, Snapshot};
use wasm_bindgen::prelude::*;

use super::Thrown;

#[wasm_bindgen]
pub struct RawSnapshot(pub(super) Snapshot);

/// The message, after the `code` of a `ReadError` and a space.
#[inline(never)]
fn coded(error: Error) -> JsError {
    let code = match error {
        Error::Newer { .. } => "newer",
        Error::Impossible { .. } => "impossible",
        Error::WrongBase { .. } => "mismatch",
        _ => "damaged",
    };
    JsError::new(&format!("{code} {error}"))
}

#[wasm_bindgen]
impl RawSnapshot {
    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    #[wasm_bindgen(js_name = fromBytes)]
    #[inline(never)]
    pub fn from_bytes(bytes: &[u8]) -> Thrown<Self> {
        Ok(Self(Snapshot::from_bytes(bytes).map_err(coded)?))
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn tick(&self) -> f64 {
        self.0.tick() as f64
    }

    pub fn hash(&self) -> String {
        self.0.hash().to_string()
    }

    #[wasm_bindgen(js_name = hashUnder)]
    pub fn hash_under(&self, rules: u32) -> String {
        self.0.hash_under(rules).to_string()
    }

    pub fn checksum(&self) -> u64 {
        self.0.checksum()
    }

    #[wasm_bindgen(js_name = deltaFrom)]
    pub fn delta_from(&self, base: &Self) -> Vec<u8> {
        self.0.delta_from(&base.0)
    }

    #[wasm_bindgen(js_name = applyDelta)]
    pub fn apply_delta(&self, delta: &[u8]) -> Thrown<Self> {
        Ok(Self(self.0.apply_delta(delta).map_err(coded)?))
    }

    /// As `apply_delta`, on a base of its own. If this runs out of memory, all that it allocated is garbage.
    #[wasm_bindgen(js_name = fromDelta)]
    pub fn from_delta(delta: &[u8], base: &[u8]) -> Thrown<Self> {
        Self::from_bytes(base)?.apply_delta(delta)
    }

    pub fn diff(&self, other: &Self) -> Vec<String> {
        self.0.diff(&other.0).iter().map(ToString::to_string).collect()
    }
}
