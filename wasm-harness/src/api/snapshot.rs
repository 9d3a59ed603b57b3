//! Snapshots, their bytes and their deltas.

use std::cell::{Ref, RefMut};

use isostep::Snapshot;
use wasm_bindgen::prelude::*;

use super::{Thrown, unreadable};
use crate::memory::TrapCell;

/// Calls take it by `&`, as they do a [world](super::world::RawWorld).
#[wasm_bindgen]
pub struct RawSnapshot(TrapCell<Snapshot>);

impl RawSnapshot {
    pub(super) fn new(snapshot: Snapshot) -> Self {
        Self(TrapCell::new(snapshot))
    }

    pub(super) fn get(&self) -> Ref<'_, Snapshot> {
        self.0.borrow()
    }

    pub(super) fn get_mut(&self) -> RefMut<'_, Snapshot> {
        self.0.borrow_mut()
    }
}

#[wasm_bindgen]
impl RawSnapshot {
    /// Frees all that it holds, even if a trapped call keeps the glue from freeing the object.
    pub fn clear(&self) {
        self.0.clear();
    }

    pub fn copy(&self) -> Self {
        Self::new(self.get().clone())
    }

    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> Thrown<Self> {
        Ok(Self::new(Snapshot::from_bytes(bytes).map_err(unreadable)?))
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.get().to_bytes()
    }

    pub fn tick(&self) -> f64 {
        self.get().tick() as f64
    }

    pub fn hash(&self) -> String {
        self.get().hash().to_string()
    }

    #[wasm_bindgen(js_name = hashUnder)]
    pub fn hash_under(&self, rules: u32) -> String {
        self.get().hash_under(rules).to_string()
    }

    pub fn checksum(&self) -> u64 {
        self.get().checksum()
    }

    #[wasm_bindgen(js_name = deltaFrom)]
    pub fn delta_from(&self, base: &Self) -> Vec<u8> {
        self.get().delta_from(&base.get())
    }

    #[wasm_bindgen(js_name = applyDelta)]
    pub fn apply_delta(&self, delta: &[u8]) -> Thrown<Self> {
        Ok(Self::new(self.get().apply_delta(delta).map_err(unreadable)?))
    }

    /// As `apply_delta`, on a base of its own. If this runs out of memory, all that it allocated is garbage.
    #[wasm_bindgen(js_name = fromDelta)]
    pub fn from_delta(delta: &[u8], base: &[u8]) -> Thrown<Self> {
        Self::from_bytes(base)?.apply_delta(delta)
    }

    pub fn diff(&self, other: &Self) -> Vec<String> {
        self.get().diff(&other.get()).iter().map(ToString::to_string).collect()
    }
}
