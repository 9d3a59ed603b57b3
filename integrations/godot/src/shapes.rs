//! Godot's shape nodes as the engine's shapes.

use godot::prelude::*;
use isostep::{Fx, Geometry, ShapeDef, Vec2};

use crate::Result;
use crate::convert::{Pose, fx, get, vec2};
use crate::tiles;

/// Half the width, and the depth, of the slab that stands in for a `WorldBoundaryShape2D`, in pixels.
const BOUNDARY: [i32; 2] = [50_000, 1_000];
/// `CollisionPolygon2D.BUILD_SEGMENTS`
const BUILD_SEGMENTS: i64 = 1;

/// Up on the screen: the solid face of a one-way shape.
pub const UP: Vec2 = Vec2::new(Fx::ZERO, Fx::from_int(-1));

pub fn points(points: &PackedVector2Array) -> Result<Vec<Vec2>> {
    points.as_slice().iter().map(|&point| vec2(point)).collect()
}

/// The outlines of a `Shape2D`.
pub fn outlines(shape: &Object) -> Result<Vec<Geometry>> {
    let (number, vector) = (|name| fx(get(shape, name)?), |name| vec2(get(shape, name)?));
    Ok(vec![match shape.get_class().to_string().as_str() {
        "CircleShape2D" => Geometry::Circle { radius: number("radius")? },
        "RectangleShape2D" => Geometry::Box { size: vector("size")? },
        "CapsuleShape2D" => {
            let radius = number("radius")?;
            match Vec2::Y * (number("height")? / 2 - radius) {
                end if end == Vec2::ZERO => Geometry::Circle { radius },
                end => Geometry::Capsule { centers: [-end, end], radius },
            }
        }
        "SegmentShape2D" => Geometry::Segment { points: [vector("a")?, vector("b")?] },
        "ConvexPolygonShape2D" => Geometry::Polygon { points: points(&get(shape, "points")?)? },
        "ConcavePolygonShape2D" => {
            let ends = points(&get(shape, "segments")?)?;
            return Ok(ends.as_chunks().0.iter().map(|&points| Geometry::Segment { points }).collect());
        }
        "WorldBoundaryShape2D" => {
            let normal = vector("normal")?.normalize();
            let (middle, along, down) =
                (normal * number("distance")?, normal.perp() * BOUNDARY[0], -normal * BOUNDARY[1]);
            let corners = [-along, along, along + down, down - along];
            Geometry::Polygon { points: corners.map(|corner| middle + corner).into() }
        }
        other => return Err(format!("a {other} is not supported").into()),
    }])
}

fn outlines_of_node(node: &Gd<Node>) -> Result<Vec<Geometry>> {
    if node.is_class("CollisionShape2D") {
        let shape: Option<Gd<Object>> = get(node, "shape")?;
        return outlines(shape.as_ref().ok_or("it has no `shape`")?);
    }
    let points = points(&get(node, "polygon")?)?;
    if get::<i64>(node, "build_mode")? != BUILD_SEGMENTS {
        return Ok(vec![Geometry::Polygon { points }]);
    }
    let next = points.iter().cycle().skip(1);
    Ok(points.iter().zip(next).map(|(&from, &to)| Geometry::Segment { points: [from, to] }).collect())
}

pub fn is_shape_node(node: &Gd<Node>) -> bool {
    node.is_class("CollisionShape2D") || node.is_class("CollisionPolygon2D") || tiles::is_solid_layer(node)
}

/// The shapes of a node's children, each of this material. `pose` is the node's on its body.
pub fn of_children(node: &Gd<Node>, pose: Pose, material: &ShapeDef) -> Result<Vec<ShapeDef>> {
    let mut shapes = Vec::new();
    for child in node.get_children().iter_shared().filter(is_shape_node) {
        let mut add = || -> Result {
            let pose = pose.then(Pose::of(&child)?);
            let mut shape = material.clone().offset(pose.position).angle(pose.angle);
            if tiles::is_solid_layer(&child) {
                shapes.extend(tiles::shapes(&child, pose, Some(material))?);
            } else if !get::<bool>(&child, "disabled")? {
                shape.one_way =
                    (get(&child, "one_way_collision")? && !shape.sensor).then(|| pose.direction(UP));
                for geometry in outlines_of_node(&child)? {
                    shape.geometry = geometry;
                    shapes.push(shape.clone());
                }
            }
            Ok(())
        };
        add().map_err(|error| format!("{}: {error}", child.get_name()))?;
    }
    Ok(shapes)
}
