//! Lines to draw.

use isostep::DebugOptions;
use wasm_bindgen::prelude::*;

use super::world::RawWorld;
use super::{Numbers, vec2};

#[wasm_bindgen]
impl RawWorld {
    /// The address of an [answer](super::answer): the count of lines, and then for each polyline its `polyline`
    /// layout and its points.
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
    ) -> usize {
        let mut options = DebugOptions::new().shapes(shapes).joints(joints).contacts(contacts).bounds(bounds);
        if let &[x, y, to_x, to_y] = view {
            options = options.view(vec2(x, y), vec2(to_x, to_y));
        }
        let mut out = Numbers::answer();
        out.whole(0);
        self.world().debug_polylines(&options, &mut |points, kind, body| {
            let lines = points.len() as u32 - 1;
            out.polyline(lines, kind.color(), body);
            out.0[1] += f64::from(lines);
            let first = out.0.len();
            out.0.resize(first + 2 * points.len(), 0.0);
            for (pair, point) in out.0[first..].as_chunks_mut().0.iter_mut().zip(points) {
                *pair = [point.x.to_f64(), point.y.to_f64()];
            }
        });
        out.address()
    }
}
