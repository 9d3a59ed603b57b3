//! Stand-ins for remote bodies.

use isostep::net::{Motion, SensorProxy};
use isostep::{BodyId, ShapeDef};
use wasm_bindgen::prelude::*;

use super::declared::decode;
use super::world::RawWorld;
use super::{Thrown, fx, vec2};

#[wasm_bindgen]
impl RawWorld {
    /// Takes the proxy's shapes and its body, and returns its body. Without an angle the remote body is gone.
    #[wasm_bindgen(js_name = followWithProxy)]
    pub fn follow_with_proxy(
        &self,
        shapes: &[f64],
        body: Option<u32>,
        x: f64,
        y: f64,
        angle: Option<f64>,
    ) -> Thrown<Option<u32>> {
        let mut proxy = SensorProxy::new(decode::<Vec<ShapeDef>>(shapes));
        proxy.set_body(body.map(BodyId::from_bits));
        proxy.follow(&mut self.world_mut(), angle.map(|angle| Motion::at(vec2(x, y), fx(angle))))?;
        Ok(proxy.body().map(BodyId::to_bits))
    }
}
