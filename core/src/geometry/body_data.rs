//! What a body's shapes add up to.

use super::weigh::weigh;
use super::{Outline, Units};
use crate::def::{BodyKind, ShapeDef};
use crate::math::local::{LENGTH_BITS, Local};
use crate::math::scaled::Scaled;
use crate::math::{Fx, Vec2};

/// Fraction bits of [`MassShapeData::spin_gain`] and of the solver's shares of spin.
pub(crate) const GAIN_BITS: u32 = 24;
/// A radius of gyration counts as at least 1/4,096 of the solid rim.
const MAX_SPIN_GAIN: i64 = 1 << (24 + GAIN_BITS);

/// A function of the body's kind, shapes, stated mass and stated centre alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MassShapeData {
    /// The centre of mass, from the body's origin. Zero unless the body is dynamic.
    pub center: Local,
    /// In the world's units. Unless stated, one for a body that is not dynamic or whose shapes weigh nothing.
    pub mass: Scaled,
    /// Zero unless the body is dynamic.
    pub inverse_mass: Scaled,
    /// In the world's units. Zero unless the body is dynamic.
    pub inverse_inertia: Scaled,
    /// The rim is a radius of `2^rim_bits` raw lengths that holds the whole body. Spin is stored as the
    /// speed there.
    pub rim_bits: u32,
    /// The same without a dynamic body's weightless sensors. The solver measures spin at this rim, so that
    /// size drops out of it and such a sensor changes nothing.
    pub solid_rim_bits: u32,
    /// Mass times solid rim squared over inertia: Q24. Zero unless the body is dynamic.
    pub spin_gain: i64,
    /// How far the shapes reach from the centre of mass.
    pub extent: i64,
    /// Its shapes are circles about its origin, so that turning moves none of them.
    pub is_round: bool,
    /// The least inner radius of its solid pieces.
    pub thinnest: i64,
    /// It has more than one solid piece.
    pub is_compound: bool,
}

impl MassShapeData {
    pub fn new(
        kind: BodyKind,
        shapes: &[(&ShapeDef, &Outline)],
        stated_mass: Option<Fx>,
        stated_center: Option<Vec2>,
        units: Units,
    ) -> Self {
        let dynamic = kind == BodyKind::Dynamic;
        let mass_data = dynamic.then(|| weigh(shapes)).flatten();
        let stated_center = stated_center.filter(|_| dynamic).map(|center| units.local(center));
        let center = stated_center.or(mass_data.map(|mass_data| mass_data.center)).unwrap_or_default();

        let (mut extent, mut solid_extent) = (None, None);
        let (mut thinnest, mut solid_pieces, mut is_round) = (i64::MAX, 0, center == Local::ZERO);
        for (def, outline) in shapes {
            is_round &=
                def.one_way.is_none() && outline.corners.iter().all(|corner| corner.point() == center);
            for piece in &outline.pieces {
                let corners = piece.corners(&outline.corners);
                let reach =
                    corners.iter().map(|corner| (corner.point() - center).length() + piece.radius()).max();
                extent = extent.max(reach);
                if !(dynamic && def.sensor && def.density == Fx::ZERO) {
                    solid_extent = solid_extent.max(reach);
                }
                if !def.sensor {
                    (thinnest, solid_pieces) = (thinnest.min(piece.inner_radius()), solid_pieces + 1);
                }
            }
        }
        let extent = extent.unwrap_or(units.meter());
        let [rim_bits, solid_rim_bits] = [extent, solid_extent.unwrap_or(extent)]
            .map(|reach| (reach as u64).next_power_of_two().trailing_zeros());
        let spin_gain = match mass_data {
            Some(mass_data) => (Scaled::new(1, 2 * solid_rim_bits as i32) / mass_data.gyration)
                .to_fixed(GAIN_BITS, MAX_SPIN_GAIN),
            // As a disc that fills the rim.
            None if dynamic => 2 << GAIN_BITS,
            None => 0,
        };
        let area_exponent = 2 * (units.exponent() - LENGTH_BITS as i32);
        let weighed = mass_data.map_or(Scaled::from(1), |mass_data| mass_data.mass.shifted(area_exponent));
        let mass = stated_mass.map_or(weighed, Scaled::from_fx);
        let inverse_mass = Scaled::from(i64::from(dynamic)) / mass;
        let per_rim_squared = -2 * solid_rim_bits as i32 - area_exponent;
        let inverse_inertia = inverse_mass * Scaled::new(spin_gain, per_rim_squared - GAIN_BITS as i32);
        Self {
            center,
            is_round,
            mass,
            inverse_mass,
            inverse_inertia,
            rim_bits,
            solid_rim_bits,
            spin_gain,
            extent,
            thinnest: if solid_pieces == 0 { extent } else { thinnest },
            is_compound: solid_pieces > 1,
        }
    }

    /// How many times weightless sensors double the rim.
    #[inline]
    pub fn sensor_bits(&self) -> u32 {
        self.rim_bits - self.solid_rim_bits
    }
}
