//! A `TileMapLayer`'s collision polygons. The engine joins shapes that meet, so nothing catches on a seam.

use godot::prelude::*;
use isostep::{Geometry, ShapeDef, Vec2};

use crate::Result;
use crate::convert::{Pose, fx, get, vec2};
use crate::shapes::{UP, points};

// The `TRANSFORM_` flags of `TileSetAtlasSource`, which are bits of a cell's alternative tile.
const FLIP_H: i64 = 1 << 12;
const FLIP_V: i64 = 1 << 13;
const TRANSPOSE: i64 = 1 << 14;

fn call<T: FromGodot>(object: &Variant, method: &str, arguments: &[Variant]) -> T {
    object.call(method, arguments).to()
}

/// Whether it is a `TileMapLayer` that has collisions.
pub fn is_solid_layer(node: &Gd<Node>) -> bool {
    node.is_class("TileMapLayer")
        && ["enabled", "collision_enabled", "tile_set"].iter().all(|&name| node.get(name).booleanize())
        && call::<i64>(&node.get("tile_set"), "get_physics_layers_count", &[]) > 0
}

/// The layer and the material that a tile set gives one of its physics layers.
fn material_of(tile_set: &Variant, layer: i64) -> Result<ShapeDef> {
    let (mut shape, layer) = (ShapeDef::circle(1), [layer.to_variant()]);
    shape.filter.category = call(tile_set, "get_physics_layer_collision_layer", &layer);
    if let Some(material) = call::<Option<Gd<Object>>>(tile_set, "get_physics_layer_physics_material", &layer)
    {
        (shape.friction, shape.restitution) =
            (fx(get(&material, "friction")?)?, fx(get(&material, "bounce")?)?);
    }
    Ok(shape)
}

fn transformed(point: Vec2, flags: i64) -> Vec2 {
    let (x, y) = if flags & TRANSPOSE == 0 { (point.x, point.y) } else { (point.y, point.x) };
    Vec2::new(if flags & FLIP_H == 0 { x } else { -x }, if flags & FLIP_V == 0 { y } else { -y })
}

/// The shapes of every cell. `pose` is the layer's on its body. Without a `material` they have the tile set's.
pub fn shapes(node: &Gd<Node>, pose: Pose, material: Option<&ShapeDef>) -> Result<Vec<ShapeDef>> {
    let (map, tile_set, mut shapes) = (node.to_variant(), node.get("tile_set"), Vec::new());
    let layers = 0..call(&tile_set, "get_physics_layers_count", &[]);
    let materials = layers.map(|layer| material.cloned().map_or_else(|| material_of(&tile_set, layer), Ok));
    let materials = materials.collect::<Result<Vec<_>>>()?;
    // Godot lists cells in the order in which they were painted.
    let mut cells = Vec::from_iter(call::<Array<Vector2i>>(&map, "get_used_cells", &[]).iter_shared());
    cells.sort_by_key(|cell| (cell.y, cell.x));
    for cell in cells {
        let cell = [cell.to_variant()];
        let tile = map.call("get_cell_tile_data", &cell);
        if !tile.booleanize() {
            continue;
        }
        let (center, flags) =
            (call(&map, "map_to_local", &cell), call(&map, "get_cell_alternative_tile", &cell));
        for (layer, material) in (0i64..).zip(&materials) {
            for index in 0..call::<i64>(&tile, "get_collision_polygons_count", &[layer.to_variant()]) {
                let polygon = [layer.to_variant(), index.to_variant()];
                let mut points = points(&call(&tile, "get_collision_polygon_points", &polygon))?;
                // The editor leaves a polygon empty until it is drawn.
                if points.is_empty() {
                    continue;
                }
                points.iter_mut().for_each(|point| *point = transformed(*point, flags));
                let mut shape = material.clone().offset(pose.point(vec2(center)?)).angle(pose.angle);
                let is_one_way = call(&tile, "is_collision_polygon_one_way", &polygon) && !shape.sensor;
                (shape.geometry, shape.one_way) =
                    (Geometry::Polygon { points }, is_one_way.then(|| pose.direction(UP)));
                shapes.push(shape);
            }
        }
    }
    Ok(shapes)
}
