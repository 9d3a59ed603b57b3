//! A body's shapes as SVG path data, for the pictures and pages of the `isostep` command.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use super::outline::{Path, trace};
use crate::def::Geometry;
use crate::geometry::{PieceKind, Units};
use crate::math::local::{Local, Unit};
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::state::Shape;
use crate::world::Body;

/// The outlines of a body, in its own frame and the world's units.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Figure {
    /// A path to fill and stroke for each solid shape, and for each sensor.
    pub solid: Vec<String>,
    pub sensor: Vec<String>,
    /// Segments, chains, and the marks that show a solid side.
    pub lines: String,
    /// The centres and radii of discs whose hull holds the figure.
    pub discs: Vec<(Vec2, Fx)>,
}

impl Body<'_> {
    /// Its outlines.
    #[doc(hidden)]
    pub fn figure(&self) -> Figure {
        let mut figure = Figure::default();
        self.rigid_body.data.shapes.iter().for_each(|shape| figure.add(shape, self.units));
        figure
    }
}

impl Figure {
    /// As `FigureData` in harness/js/pages/shared/figure.ts. Path data needs no escaping.
    pub fn to_json(&self) -> String {
        let list = |paths: &[String]| {
            if paths.is_empty() { String::new() } else { format!("\"{}\"", paths.join("\",\"")) }
        };
        let first = self.discs.first().map_or(Vec2::ZERO, |disc| disc.0);
        let (mut low, mut high) = (first, first);
        for &(center, radius) in &self.discs {
            low = low.min(center - Vec2::new(radius, radius));
            high = high.max(center + Vec2::new(radius, radius));
        }
        let (solid, sensor, lines) = (list(&self.solid), list(&self.sensor), &self.lines);
        let bounds = format!("{},{},{},{}", low.x, low.y, high.x, high.y);
        format!(r#"{{"solid":[{solid}],"sensor":[{sensor}],"lines":"{lines}","box":[{bounds}]}}"#)
    }

    fn add(&mut self, Shape { def, outline, .. }: &Shape, units: Units) {
        let [mut path, mut marks] = [(); 2].map(|()| SvgPath { units, data: String::new(), command: 'M' });
        let (offset, rotation) = (units.local(def.offset), Turn::from_radians(def.angle).rotation());
        // Marks are 0.15 m long.
        let mark = units.meter() * 3 / 20;
        for piece in &outline.pieces {
            let corners = piece.corners(&outline.corners);
            let radius = units.world_length(piece.radius());
            self.discs.extend(corners.iter().map(|corner| (units.world(corner.point()), radius)));
            path.command = 'M';
            trace(corners, piece.radius(), || rotation, &mut path);
            if piece.kind == PieceKind::ChainSegment {
                marks.polyline(&[piece.middle(), piece.middle() + corners[0].normal().times(mark)]);
            }
        }
        // The cuts between the parts of a concave polygon are no edges of it.
        if let (Geometry::Polygon { points }, [first, _, ..]) = (&def.geometry, &outline.pieces[..])
            && first.radius() == 0
        {
            path.data.clear();
            let ring = points.iter().chain(&points[..1]);
            path.polyline(&Vec::from_iter(ring.map(|&point| offset + units.local(point).rotated(rotation))));
        }
        // An arrowhead on the solid face of a one-way shape.
        if let Some(toward) = def.one_way.and_then(Unit::toward) {
            let (mut sum, mut top) = (0, i64::MIN);
            for corner in &outline.corners {
                sum += corner.point().along(toward.left());
                top = top.max(corner.point().along(toward) + outline.pieces[0].radius());
            }
            let base = toward.times(top) + toward.left().times(sum / outline.corners.len() as i64);
            marks.polyline(&[toward.left(), toward, toward.right()].map(|way| base + way.times(mark)));
        }
        match def.geometry {
            _ if def.sensor => self.sensor.push(path.data),
            Geometry::Segment { .. } | Geometry::Chain { .. } => self.lines += &path.data,
            _ => self.solid.push(path.data),
        }
        self.lines += &marks.data;
    }
}

struct SvgPath {
    units: Units,
    data: String,
    /// `M` at the start of an outline, and then `L`.
    command: char,
}

impl SvgPath {
    fn polyline(&mut self, points: &[Local]) {
        self.command = 'M';
        points.iter().for_each(|&point| self.line_to(point));
    }

    fn point(&mut self, point: Local) {
        let Vec2 { x, y } = self.units.world(point);
        _ = write!(self.data, "{x} {y}");
    }

    /// A browser finds an arc's centre from its ends, which is precise only well below half a turn.
    fn arc_to(&mut self, center: Local, radius: i64, to: Unit) {
        _ = write!(self.data, "A{0} {0} 0 0 1 ", self.units.world_length(radius));
        self.point(center + to.times(radius));
    }
}

impl Path for SvgPath {
    fn line_to(&mut self, point: Local) {
        self.data.push(core::mem::replace(&mut self.command, 'L'));
        self.point(point);
    }

    fn arc(&mut self, center: Local, radius: i64, from: Unit, to: Unit) {
        self.line_to(center + from.times(radius));
        if from.dot(to) < 0 {
            self.arc_to(center, radius, from.left());
        }
        self.arc_to(center, radius, to);
    }

    fn circle(&mut self, center: Local, radius: i64, spoke: Unit) {
        self.line_to(center);
        self.line_to(center + spoke.times(radius));
        for to in [spoke.left(), -spoke, spoke.right(), spoke] {
            self.arc_to(center, radius, to);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{BodyDef, ShapeDef, World, WorldDef};

    fn solid(shape: ShapeDef) -> alloc::string::String {
        let mut world = World::new(&WorldDef::new()).unwrap();
        let id = world.spawn(&BodyDef::dynamic().position((7, 9)).shape(shape)).unwrap();
        world.body(id).unwrap().figure().solid.concat()
    }

    #[test]
    fn a_figure_is_about_its_bodys_origin_with_true_arcs_and_no_cuts() {
        let arc = "A1 1 0 0 1 ";
        assert_eq!(
            solid(ShapeDef::circle(1).offset((2, 0))),
            alloc::format!("M2 0L3 0{arc}2 1{arc}1 0{arc}2 -1{arc}3 0")
        );
        let ell = ShapeDef::polygon([(0, 0), (4, 0), (4, 2), (2, 2), (2, 4), (0, 4)]);
        assert_eq!(solid(ell), "M0 0L4 0L4 2L2 2L2 4L0 4L0 0");
    }
}
