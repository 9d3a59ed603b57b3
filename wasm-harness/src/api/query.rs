//! Queries and the character mover. Each returns the address of its [answer](super::answer).

use isostep::{BodyId, CastHit, Mover, QueryFilter, ShapeId};
use wasm_bindgen::prelude::*;

use super::declared::decode;
use super::layouts::{Filter, Move};
use super::world::RawWorld;
use super::{Numbers, Thrown, fx, vec2};

/// Most queries have no filter, and so no array to pass.
fn filter(numbers: Option<Vec<f64>>) -> QueryFilter {
    let Some(numbers) = numbers else { return QueryFilter::new() };
    let Filter { mask, category, group, sensors, ignore } = Filter::read(&numbers);
    let given = |value: f64| (!value.is_nan()).then_some(value as u32).into_iter();
    let filter = given(mask).fold(QueryFilter::new().sensors(sensors != 0.0), QueryFilter::mask);
    let filter = given(category).fold(filter, QueryFilter::category).group(group as i32);
    given(ignore).map(BodyId::from_bits).fold(filter, QueryFilter::ignore)
}

fn hits(hits: &[CastHit]) -> usize {
    let mut out = Numbers::answer();
    hits.iter().for_each(|hit| _ = out.cast_hit(hit));
    out.address()
}

fn found(shapes: Vec<ShapeId>) -> usize {
    let mut out = Numbers::answer();
    shapes.into_iter().for_each(|shape| _ = out.found(shape));
    out.address()
}

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = castRay)]
    pub fn cast_ray(&self, x: f64, y: f64, to_x: f64, to_y: f64, seen: Option<Vec<f64>>) -> Thrown<usize> {
        Ok(hits(self.world().cast_ray(vec2(x, y), vec2(to_x, to_y), filter(seen))?.as_slice()))
    }

    #[wasm_bindgen(js_name = castRayAll)]
    pub fn cast_ray_all(
        &self,
        x: f64,
        y: f64,
        to_x: f64,
        to_y: f64,
        seen: Option<Vec<f64>>,
    ) -> Thrown<usize> {
        Ok(hits(&self.world().cast_ray_all(vec2(x, y), vec2(to_x, to_y), filter(seen))?))
    }

    #[wasm_bindgen(js_name = castShape)]
    pub fn cast_shape(
        &self,
        shape: &[f64],
        x: f64,
        y: f64,
        to_x: f64,
        to_y: f64,
        seen: Option<Vec<f64>>,
    ) -> Thrown<usize> {
        Ok(hits(
            self.world().cast_shape(&decode(shape), vec2(x, y), vec2(to_x, to_y), filter(seen))?.as_slice(),
        ))
    }

    #[wasm_bindgen(js_name = castShapeAll)]
    pub fn cast_shape_all(
        &self,
        shape: &[f64],
        x: f64,
        y: f64,
        to_x: f64,
        to_y: f64,
        seen: Option<Vec<f64>>,
    ) -> Thrown<usize> {
        Ok(hits(&self.world().cast_shape_all(&decode(shape), vec2(x, y), vec2(to_x, to_y), filter(seen))?))
    }

    #[wasm_bindgen(js_name = overlapBox)]
    pub fn overlap_box(&self, x: f64, y: f64, to_x: f64, to_y: f64, seen: Option<Vec<f64>>) -> Thrown<usize> {
        let mut out = Numbers::answer();
        self.world()
            .for_each_in_box(vec2(x, y), vec2(to_x, to_y), filter(seen), |shape| _ = out.found(shape))?;
        Ok(out.address())
    }

    #[wasm_bindgen(js_name = overlapShape)]
    pub fn overlap_shape(&self, shape: &[f64], x: f64, y: f64, seen: Option<Vec<f64>>) -> Thrown<usize> {
        Ok(found(self.world().overlap_shape(&decode(shape), vec2(x, y), filter(seen))?))
    }

    #[wasm_bindgen(js_name = overlapCircle)]
    pub fn overlap_circle(&self, x: f64, y: f64, radius: f64, seen: Option<Vec<f64>>) -> Thrown<usize> {
        let mut out = Numbers::answer();
        self.world()
            .for_each_in_circle(vec2(x, y), fx(radius), filter(seen), |shape| _ = out.found(shape))?;
        Ok(out.address())
    }

    /// The `count` nearest shapes, without the first `skipped` of them.
    pub fn nearest(
        &self,
        x: f64,
        y: f64,
        reach: f64,
        count: usize,
        skipped: usize,
        seen: Option<Vec<f64>>,
    ) -> Thrown<usize> {
        let (mut out, mut hits) = (Numbers::answer(), Vec::new());
        self.world().k_nearest(vec2(x, y), fx(reach), count, filter(seen), |_| true, &mut hits)?;
        hits.iter().skip(skipped).for_each(|hit| _ = out.near_hit(hit));
        Ok(out.address())
    }

    /// Returns the movement, then its ground if it has one, and its hits.
    #[wasm_bindgen(js_name = moveCharacter)]
    pub fn move_character(&self, id: u32, numbers: &[f64]) -> Thrown<usize> {
        let Move { vx, vy, up_x, up_y, max_slope, step_height, snap_distance, mass, drop_through } =
            Move::read(numbers);
        let (id, mut mover) = (BodyId::from_bits(id), Mover::new(&self.world()));
        let Mover { up, max_slope: slope, step_height: step, snap_distance: snap, .. } = &mut mover;
        let settings = [&mut up.x, &mut up.y, slope, step, snap];
        for (setting, value) in settings.into_iter().zip([up_x, up_y, max_slope, step_height, snap_distance])
        {
            if !value.is_nan() {
                *setting = fx(value);
            }
        }
        (mover.drop_through, mover.mass) = (drop_through != 0.0, fx(mass));
        let moved = self.world_mut().move_character(id, &mover, vec2(vx, vy))?;

        let mut out = Numbers::answer();
        out.movement(&moved);
        moved.ground.iter().chain(&moved.hits).for_each(|surface| _ = out.surface(surface));
        Ok(out.address())
    }
}
