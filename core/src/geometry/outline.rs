//! Checks a shape and cuts it into convex pieces.

use alloc::vec::Vec;

use super::decompose::{convex_parts, simple_corners};
use super::mass::MassData;
use super::rounding::border;
use super::{Corner, Piece, PieceKind, Units};
use crate::def::{Geometry, ShapeDef};
use crate::error::{Error, check_count, check_range};
use crate::limits::{MAX_CHAIN_POINTS, MAX_MOVING_REACH, MAX_POLYGON_POINTS};
use crate::math::local::{Local, Unit};
use crate::math::round::{narrow, round_div, round_shift};
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::schema::Declared;

/// The convex pieces of a shape.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outline {
    pub pieces: Vec<Piece>,
    pub corners: Vec<Corner>,
    /// The mass that a rounded shape has outside its corners.
    pub(super) borders: Vec<MassData>,
}

impl Outline {
    /// The pieces of a shape, which may reach so many metres from its body's origin.
    pub fn new(def: &ShapeDef, units: Units, reach: i32) -> Result<Self, Error> {
        check_material(def, units)?;
        units.check_vector("offset", def.offset, reach)?;
        let (offset, rotation) = (units.local(def.offset), Turn::from_radians(def.angle).rotation());
        // Most shapes are one piece, and a level may have very many.
        let mut outline = Self { pieces: Vec::with_capacity(1), ..Self::default() };
        Cutter { outline: &mut outline, units, reach, offset, rotation, part: 0 }
            .cut(&def.geometry, units.length(def.radius))?;
        Ok(outline)
    }

    /// Moves the origin of the frame to `origin`.
    pub fn recenter(&mut self, origin: Local) {
        self.corners.iter_mut().for_each(|corner| *corner = corner.recentered(origin));
        self.pieces.iter_mut().for_each(|piece| piece.middle = (piece.middle() - origin).into());
    }
}

fn check_material(def: &ShapeDef, units: Units) -> Result<(), Error> {
    def.check_ranges(units.per_meter())?;
    if def.one_way == Some(Vec2::ZERO) {
        return Err(Error::Invalid { what: "the one-way direction", why: "is zero" });
    }
    if def.radius != Fx::ZERO && !matches!(def.geometry, Geometry::Box { .. } | Geometry::Polygon { .. }) {
        return Err(Error::Invalid { what: "a radius", why: "rounds only a box or a polygon" });
    }
    Ok(())
}

struct Cutter<'a> {
    outline: &'a mut Outline,
    units: Units,
    reach: i32,
    offset: Local,
    rotation: Unit,
    part: u16,
}

impl Cutter<'_> {
    fn cut(&mut self, geometry: &Geometry, rounding: i64) -> Result<(), Error> {
        match geometry {
            Geometry::Circle { radius } => {
                let radius = self.size("radius", *radius, self.reach)?;
                self.push(PieceKind::Circle, &[Local::ZERO], radius)
            }
            Geometry::Box { size } => {
                let x = round_shift(self.size("width", size.x, 2 * self.reach)?, 1);
                let y = round_shift(self.size("height", size.y, 2 * self.reach)?, 1);
                let corners = [(-x, -y), (x, -y), (x, y), (-x, y)].map(|(x, y)| Local::new(x, y));
                self.push(PieceKind::Box, &corners, rounding)?;
                self.add_border(&corners, rounding);
                Ok(())
            }
            Geometry::Polygon { points } => self.polygon(points, rounding),
            Geometry::Capsule { centers, radius } => {
                let radius = self.size("radius", *radius, self.reach)?;
                self.line(PieceKind::Polygon, "the distance between the centres", *centers, radius)
            }
            Geometry::Segment { points } => self.line(PieceKind::Polygon, "the segment's length", *points, 0),
            Geometry::Chain { points, closed } => self.chain(points, *closed),
        }
    }

    fn polygon(&mut self, points: &[Vec2], rounding: i64) -> Result<(), Error> {
        check_count("polygon points", points.len(), MAX_POLYGON_POINTS)?;
        if points.len() < 3 {
            return Err(Error::Invalid { what: "a polygon", why: "needs at least 3 points" });
        }
        let points = points.iter().map(|&point| self.point(point).map(|point| [point.x, point.y]));
        let points = points.collect::<Result<Vec<_>, _>>()?;
        let invalid = |why| Error::Invalid { what: "the polygon", why };
        let local = |points: &[[i64; 2]]| points.iter().map(|&[x, y]| Local::new(x, y)).collect::<Vec<_>>();
        for part in convex_parts(&points).map_err(invalid)? {
            self.push(PieceKind::Polygon, &local(&part), rounding)?;
        }
        if rounding > 0 {
            self.add_border(&local(&simple_corners(&points).map_err(invalid)?), rounding);
        }
        Ok(())
    }

    /// Notes the mass of the rounding of the shape whose pieces were added last. Static bodies need none.
    fn add_border(&mut self, corners: &[Local], radius: i64) {
        if radius > 0 && self.reach <= MAX_MOVING_REACH {
            let part = border(corners, radius);
            let center = self.offset + part.center.rotated(self.rotation);
            self.outline.borders.push(MassData { center, ..part });
        }
    }

    fn chain(&mut self, points: &[Vec2], closed: bool) -> Result<(), Error> {
        check_count("chain points", points.len(), MAX_CHAIN_POINTS)?;
        // Editors often repeat a point, exactly or nearly, and end a loop with its first.
        let least = self.units.min_size();
        let repeats = |a: Vec2, b: Vec2| (a - b).length() < least;
        let mut corners: Vec<Vec2> = Vec::with_capacity(points.len());
        for &point in points {
            self.point(point)?;
            if corners.last().is_none_or(|&last| !repeats(last, point)) {
                corners.push(point);
            }
        }
        while closed && matches!(corners[..], [first, .., last] if repeats(first, last)) {
            corners.pop();
        }
        if corners.len() < 2 + usize::from(closed) {
            return Err(Error::Invalid { what: "a chain", why: "needs at least 2 points, or 3 as a loop" });
        }
        (0..corners.len() - usize::from(!closed)).try_for_each(|index| {
            let ends = [corners[index], corners[(index + 1) % corners.len()]];
            self.line(PieceKind::ChainSegment, "the distance between two chain points", ends, 0)
        })
    }

    fn line(
        &mut self,
        kind: PieceKind,
        field: &'static str,
        ends: [Vec2; 2],
        radius: i64,
    ) -> Result<(), Error> {
        let points = [self.point(ends[0])?, self.point(ends[1])?];
        self.size(field, (ends[1] - ends[0]).length(), 2 * self.reach)?;
        self.push(kind, &points, radius)
    }

    fn size(&self, field: &'static str, size: Fx, meters: i32) -> Result<i64, Error> {
        self.units.check_size(field, size, meters)?;
        Ok(self.units.length(size))
    }

    fn point(&self, point: Vec2) -> Result<Local, Error> {
        self.units.check_vector("a point's coordinate", point, self.reach)?;
        Ok(self.units.local(point))
    }

    /// Adds a piece whose points are in the shape's frame.
    fn push(&mut self, kind: PieceKind, points: &[Local], radius: i64) -> Result<(), Error> {
        let first_corner = self.outline.corners.len();
        for (index, &point) in points.iter().enumerate() {
            let face = points[(index + 1) % points.len()] - point;
            let normal = face.direction().map_or(Unit::Y, Unit::right).rotated(self.rotation);
            let point = self.offset + point.rotated(self.rotation);
            let reach = self.units.world_length(point.length() + radius);
            check_range("the reach from the body's origin", reach, Fx::ZERO, self.units.meters(self.reach))?;
            self.outline.corners.push(Corner::new(point, normal));
        }
        let corners = &self.outline.corners[first_corner..];
        let sum = corners.iter().fold(Local::ZERO, |sum, corner| sum + corner.point());
        let count = corners.len() as i64;
        let middle = Local::new(round_div(sum.x, count), round_div(sum.y, count));
        let nearest_face =
            corners.iter().map(|corner| (corner.point() - middle).along(corner.normal())).min();
        self.outline.pieces.push(Piece {
            kind,
            part: self.part,
            corner_count: count as u8,
            first_corner: first_corner as u32,
            radius: narrow(radius),
            middle: middle.into(),
            inner_radius: narrow(nearest_face.unwrap_or(0).max(0) + radius),
            half_size: if kind == PieceKind::Box { points[2] } else { Local::ZERO }.into(),
        });
        self.part += 1;
        Ok(())
    }
}
