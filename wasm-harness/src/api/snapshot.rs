use isostep::Snapshot;
use wasm_bindgen::prelude::*;

use super::Thrown;

#[wasm_bindgen]
pub struct RawSnapshot(pub(super) Snapshot);

#[wasm_bindgen]
impl RawSnapshot {
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> Thrown<Self> {
        Ok(Self(Snapshot::from_bytes(bytes)?))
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

    pub fn checksum(&self) -> u64 {
        self.0.checksum()
    }

    #[wasm_bindgen(js_name = deltaFrom)]
    pub fn delta_from(&self, base: &Self) -> Vec<u8> {
        self.0.delta_from(&base.0)
    }

    #[wasm_bindgen(js_name = applyDelta)]
    pub fn apply_delta(&self, delta: &[u8]) -> Thrown<Self> {
        Ok(Self(self.0.apply_delta(delta)?))
    }

    pub fn diff(&self, other: &Self) -> Vec<String> {
        self.0.diff(&other.0).iter().map(ToString::to_string).collect()
    }
}
