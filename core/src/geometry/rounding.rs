//! The mass that a radius adds around a box or a polygon.

use super::mass::{MassData, square};
use crate::math::Fx;
use crate::math::local::{Local, UNIT, UNIT_BITS, Unit};
use crate::math::scaled::Scaled;

/// The border of this width around a counter-clockwise outline, at density one. It is a strip along each edge and a
/// sector at each corner, with the strips mitred in a dent. Where it closes a narrow gap, both sides count.
pub(super) fn border(points: &[Local], radius: i64) -> MassData {
    let point = |index: usize| points[index % points.len()];
    let normal = |edge: usize| (point(edge + 1) - point(edge)).direction().map_or(Unit::Y, Unit::right);
    let mut whole = MassData::NONE;
    for edge in 0..points.len() {
        let (start, end) = (point(edge), point(edge + 1));
        let (before, own, after) = (normal(edge + points.len() - 1), normal(edge), normal(edge + 1));
        let half = (end - start).length() / 2;
        // The radius times the tangent of half the dent's angle.
        let mitre = |from: Unit, to: Unit| {
            let sine = (-to.dot(from.left())).max(0);
            own.left().times((radius * sine / (UNIT + from.dot(to)).max(1)).min(half))
        };
        let out = own.times(radius);
        let (outer_start, outer_end) = (start + out + mitre(before, own), end + out - mitre(own, after));
        whole.add(MassData::triangle(start, outer_start, outer_end));
        whole.add(MassData::triangle(start, outer_end, end));
        whole.add(sector(end, own, after, radius));
    }
    whole
}

/// The part of a disc that lies counter-clockwise from one direction to another, less than half a turn on.
fn sector(center: Local, from: Unit, to: Unit, radius: i64) -> MassData {
    let angle = Fx::from_bits(4 * to.dot(from.left())).atan2(Fx::from_bits(4 * to.dot(from))).to_bits() / 4;
    if angle <= 0 {
        return MassData::NONE;
    }
    // The centroid is two thirds of the radius out, times the chord over the arc.
    let chord = Local::new(to.x - from.x, to.y - from.y);
    let middle = Local::new(from.x + to.x + chord.y, from.y + to.y - chord.x).direction().unwrap_or(from);
    let arm = middle.times(2 * radius / 3).times(((chord.length() << UNIT_BITS) / angle).min(UNIT));
    let half_square = Scaled::new(radius, -1) * Scaled::from(radius);
    MassData {
        mass: half_square * Scaled::new(angle, -(UNIT_BITS as i32)),
        center: center + arm,
        gyration: half_square + Scaled::from(-1) * square(arm),
    }
}
