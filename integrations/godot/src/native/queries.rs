//! Casts and overlaps.

use godot::prelude::*;
use isostep::{CastHit, QueryFilter, ShapeDef, ShapeId};

use super::{IsostepNative, on_stage};
use crate::convert::{fx, vec2, vector2};
use crate::stage::Stage;
use crate::{Result, shapes};

fn filter(stage: &Stage, mask: i64, exclude: Option<Gd<Node>>, areas: bool) -> QueryFilter {
    let filter = QueryFilter::new().mask(mask as u32).sensors(areas);
    let excluded = exclude.and_then(|node| stage.member(&node));
    excluded
        .and_then(|member| stage.read(|world| member.body(world).ok()))
        .map_or(filter, |id| filter.ignore(id))
}

fn pieces(shape: &Gd<Object>, rotation: f64) -> Result<Vec<ShapeDef>> {
    let angle = fx(rotation)?;
    Ok(shapes::outlines(shape)?.into_iter().map(|outline| ShapeDef::new(outline).angle(angle)).collect())
}

fn collider(stage: &Stage, shape: ShapeId) -> Option<Gd<Node2D>> {
    stage.owner_of(shape).filter(|owner| owner.is_live()).map(|owner| owner.node.clone().cast())
}

#[godot_api(secondary)]
impl IsostepNative {
    /// The first hit of a shape that moves along `path`, or of a ray if there is no shape.
    #[func]
    fn cast(
        world: Gd<Node>,
        shape: Option<Gd<Object>>,
        rotation: f64,
        path: PackedVector2Array,
        mask: i64,
        exclude: Option<Gd<Node>>,
        areas: bool,
    ) -> VarDictionary {
        on_stage(&world, |stage| {
            let (filter, from, to) = (filter(stage, mask, exclude, areas), vec2(path[0])?, vec2(path[1])?);
            let hit = stage.read(|world| -> Result<Option<CastHit>> {
                let Some(shape) = shape else { return Ok(world.cast_ray(from, to, filter)?) };
                let mut hits = Vec::new();
                for piece in pieces(&shape, rotation)? {
                    hits.extend(world.cast_shape(&piece, from, to, filter)?);
                }
                Ok(hits.into_iter().min_by_key(|hit| hit.fraction))
            })?;
            Ok(hit.map_or_else(VarDictionary::new, |hit| {
                vdict! {
                    "collider" => &collider(stage, hit.shape).to_variant(),
                    "position" => vector2(hit.point),
                    "normal" => vector2(hit.normal),
                    "fraction" => hit.fraction.to_f64(),
                }
            }))
        })
    }

    /// What overlaps a shape, or a point if there is no shape.
    #[func]
    fn overlap(
        world: Gd<Node>,
        shape: Option<Gd<Object>>,
        rotation: f64,
        position: Vector2,
        mask: i64,
        areas: bool,
    ) -> Array<Gd<Node2D>> {
        on_stage(&world, |stage| {
            let (filter, position) = (filter(stage, mask, None, areas), vec2(position)?);
            let found = stage.read(|world| -> Result<Vec<ShapeId>> {
                let Some(shape) = shape else { return Ok(world.overlap_point(position, filter)?) };
                let mut found = Vec::new();
                for piece in pieces(&shape, rotation)? {
                    found.extend(world.overlap_shape(&piece, position, filter)?);
                }
                Ok(found)
            })?;
            let mut seen = std::collections::HashSet::new();
            let nodes = found.into_iter().filter_map(|shape| collider(stage, shape));
            Ok(nodes.filter(|node| seen.insert(node.instance_id())).collect())
        })
    }
}
