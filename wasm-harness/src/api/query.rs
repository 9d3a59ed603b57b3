//! Queries and the character mover. Each returns the address of its [answer](super::answer).

use isostep::{BodyId, Mover, QueryFilter};
use wasm_bindgen::prelude::*;

use super::layouts::{Filter, Move};
use super::wire::decode;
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

#[wasm_bindgen]
#[allow(clippy::too_many_arguments, reason = "numbers cross to wasm far more cheaply than arrays")]
impl RawWorld {
    /// Without a shape it is a ray.
    pub fn cast(
        &self,
        shape: Option<Vec<f64>>,
        x: f64,
        y: f64,
        to_x: f64,
        to_y: f64,
        seen: Option<Vec<f64>>,
        all: bool,
    ) -> Thrown<usize> {
        let (from, to, filter, world) = (vec2(x, y), vec2(to_x, to_y), filter(seen), &self.world);
        let hits = match (shape.as_deref().map(decode), all) {
            (None, false) => world.cast_ray(from, to, filter)?.as_slice().to_vec(),
            (None, true) => world.cast_ray_all(from, to, filter)?,
            (Some(shape), false) => world.cast_shape(&shape, from, to, filter)?.as_slice().to_vec(),
            (Some(shape), true) => world.cast_shape_all(&shape, from, to, filter)?,
        };
        let mut out = Numbers::answer();
        hits.iter().for_each(|hit| _ = out.cast_hit(hit));
        Ok(out.address())
    }

    /// Without a shape it is the box between the two points.
    pub fn overlap(
        &self,
        shape: Option<Vec<f64>>,
        x: f64,
        y: f64,
        to_x: f64,
        to_y: f64,
        seen: Option<Vec<f64>>,
    ) -> Thrown<usize> {
        let (first, second, filter) = (vec2(x, y), vec2(to_x, to_y), filter(seen));
        let shapes = match shape {
            Some(shape) => self.world.overlap_shape(&decode(&shape), first, filter),
            None => self.world.overlap_box(first, second, filter),
        };
        let mut out = Numbers::answer();
        shapes?.into_iter().for_each(|shape| _ = out.found(shape));
        Ok(out.address())
    }

    /// Returns the movement, then its ground if it has one, and its hits.
    #[wasm_bindgen(js_name = moveCharacter)]
    pub fn move_character(&mut self, id: u32, numbers: &[f64]) -> Thrown<usize> {
        let Move { vx, vy, up_x, up_y, max_slope, step_height, snap_distance, mass, drop_through } =
            Move::read(numbers);
        let (id, mut mover) = (BodyId::from_bits(id), Mover::new(&self.world));
        let Mover { up, max_slope: slope, step_height: step, snap_distance: snap, .. } = &mut mover;
        let settings = [&mut up.x, &mut up.y, slope, step, snap];
        for (setting, value) in settings.into_iter().zip([up_x, up_y, max_slope, step_height, snap_distance])
        {
            if !value.is_nan() {
                *setting = fx(value);
            }
        }
        (mover.drop_through, mover.mass) = (drop_through != 0.0, fx(mass));
        let moved = self.world.move_character(id, &mover, vec2(vx, vy))?;

        let mut out = Numbers::answer();
        out.movement(&moved);
        moved.ground.iter().chain(&moved.hits).for_each(|surface| _ = out.surface(surface));
        Ok(out.address())
    }
}
