//! Lines to draw.

use isostep::{BodyId, DebugOptions, Fx};
use wasm_bindgen::prelude::*;

use super::vec2;
use super::world::RawWorld;

#[wasm_bindgen]
impl RawWorld {
    /// Rows of four numbers. First the ends of each line, as the bits of `f32`s. Then for each polyline the index
    /// at which its lines end, its colour and its body. The last row is the count of lines.
    ///
    /// `view` is two corners, or empty.
    #[wasm_bindgen(js_name = debugLines)]
    pub fn debug_lines(
        &self,
        view: &[f64],
        shapes: bool,
        joints: bool,
        contacts: bool,
        bounds: bool,
    ) -> Vec<u32> {
        let mut options = DebugOptions::new().shapes(shapes).joints(joints).contacts(contacts).bounds(bounds);
        if let &[x, y, to_x, to_y] = view {
            options = options.view(vec2(x, y), vec2(to_x, to_y));
        }
        let float = |value: Fx| (value.to_bits() as f32 / (1u64 << 32) as f32).to_bits();
        let (mut lines, mut runs) = (Vec::with_capacity(8 * self.world.body_count()), Vec::new());
        self.world.debug_polylines(&options, &mut |points, kind, body| {
            let mut last = [float(points[0].x), float(points[0].y)];
            lines.extend(points[1..].iter().map(|point| {
                let [x, y] = std::mem::replace(&mut last, [float(point.x), float(point.y)]);
                [x, y, last[0], last[1]]
            }));
            runs.push([lines.len() as u32, kind.color(), body.map_or(0, BodyId::to_bits), 0]);
        });
        runs.push([lines.len() as u32; 4]);
        lines.extend_from_slice(&runs);
        lines.into_flattened()
    }
}
