//! The shapes of a body. Each is cut and hashed by itself, so that an edit of one leaves the others alone.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Deref;

use super::shared::Derived;
use super::{Digests, Table};
use crate::def::{BodyKind, BodySettings, ShapeDef};
use crate::error::Error;
use crate::geometry::{MassShapeData, Outline, Units};
use crate::limits::{MAX_MOVING_REACH, MAX_STATIC_REACH};
use crate::math::{Fx, Vec2};

/// A shape's definition, checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub index: u16,
    pub def: ShapeDef,
    /// About the body's origin. Derived: neither stored nor hashed.
    pub outline: Outline,
    pub digests: Digests,
}

impl Table<Shape> {
    /// Adds or replaces a shape of a body of this kind, if it is valid.
    pub fn put(&mut self, index: u16, def: ShapeDef, kind: BodyKind, units: Units) -> Result<(), Error> {
        let reach = if kind == BodyKind::Static { MAX_STATIC_REACH } else { MAX_MOVING_REACH };
        let outline = Outline::new(&def, units, reach)
            .map_err(|cause| Error::InShape { index, cause: Box::new(cause) })?;
        self.set(index.into(), Some(Arc::new(Shape { index, def, outline, digests: Digests::default() })));
        Ok(())
    }
}

/// A body's shapes by index, and what they add up to. That is worked out on first use, since it takes all of them,
/// and a game may add many before the next step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BodyData {
    pub shapes: Table<Shape>,
    kind: BodyKind,
    mass: Option<Fx>,
    center: Option<Vec2>,
    units: Units,
    sum: Derived<MassShapeData>,
}

impl BodyData {
    pub fn new(kind: BodyKind, settings: &BodySettings, shapes: Table<Shape>, units: Units) -> Self {
        Self {
            shapes,
            kind,
            mass: settings.mass,
            center: settings.center_of_mass,
            units,
            sum: Derived::default(),
        }
    }

    #[cold]
    fn add_up(&self) -> &MassShapeData {
        self.sum.get_or_init(|| {
            // Nothing depends on the size of a static body, which may have any number of shapes.
            let counted = if self.kind == BodyKind::Static { &Table::Empty } else { &self.shapes };
            let shapes: Vec<_> = counted.iter().map(|shape| (&shape.def, &shape.outline)).collect();
            MassShapeData::new(self.kind, &shapes, self.mass, self.center, self.units)
        })
    }

    /// As other rules might have added the shapes up.
    #[cfg(test)]
    pub fn with_sum(&self, sum: MassShapeData) -> Self {
        let copy = self.clone();
        copy.sum.get_or_init(|| sum);
        copy
    }
}

impl Deref for BodyData {
    type Target = MassShapeData;
    #[inline(always)]
    fn deref(&self) -> &MassShapeData {
        self.sum.get().unwrap_or_else(|| self.add_up())
    }
}
