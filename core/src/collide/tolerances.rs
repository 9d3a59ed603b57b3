use crate::geometry::Units;

/// The collision tolerances, as solver lengths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerances {
    /// 5 mm, as Box2D's linear slop: smaller differences are ignored.
    pub slop: i64,
    /// 20 mm: shapes this near have a contact, which lets them close the gap but not overlap.
    pub speculative: i64,
}

impl Tolerances {
    #[inline]
    pub fn new(units: Units) -> Self {
        Self { slop: units.meter() / 200, speculative: units.meter() / 50 }
    }
}
