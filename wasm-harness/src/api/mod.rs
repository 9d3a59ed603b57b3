//! What the npm package calls. It is private to that package, whose TypeScript checks every number first and
//! gives the names and documentation that users see.
//!
//! All crosses as flat arrays of numbers: declared values by [`declared`], and what is measured by [`layouts`].

mod answer;
mod changes;
mod debug;
mod declared;
mod edit;
mod error;
mod float;
mod layouts;
mod matches;
mod math;
mod net;
mod proxy;
mod query;
mod read;
mod snapshot;
mod value;
mod viewer;
mod views;
mod world;

use std::time::Duration;

use isostep::{Fx, Vec2};
use wasm_bindgen::prelude::*;

use self::error::{Thrown, coded, unreadable};

fn fx(value: f64) -> Fx {
    Fx::from_f64(value).unwrap_or_default()
}

fn vec2(x: f64, y: f64) -> Vec2 {
    Vec2::new(fx(x), fx(y))
}

/// Builds a flat array.
#[derive(Default)]
struct Numbers(Vec<f64>);

impl Numbers {
    fn whole(&mut self, value: u32) -> &mut Self {
        self.0.push(value.into());
        self
    }

    fn fx(&mut self, value: Fx) -> &mut Self {
        self.0.push(value.to_f64());
        self
    }

    fn number(&mut self, value: f64) -> &mut Self {
        self.0.push(value);
        self
    }

    /// Exact up to 2^53.
    fn count(&mut self, value: u64) -> &mut Self {
        self.number(value as f64)
    }

    /// In whole milliseconds.
    fn millis(&mut self, value: Duration) -> &mut Self {
        self.count(value.as_millis() as u64)
    }

    fn flag(&mut self, value: bool) -> &mut Self {
        self.whole(value.into())
    }

    fn vec2(&mut self, value: Vec2) -> &mut Self {
        self.fx(value.x).fx(value.y)
    }

    fn done(&mut self) -> Vec<f64> {
        std::mem::take(&mut self.0)
    }
}

#[wasm_bindgen(js_name = rulesVersion)]
pub fn rules_version() -> u32 {
    isostep::RULES_VERSION
}

#[wasm_bindgen]
pub fn checksum(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}
