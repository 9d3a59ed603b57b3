//! Keeps what a file means apart from the rules that wrote it.
//!
//! Two things in a state lean on what the rules work out from a body's shapes. Spin is the speed of the body's
//! rim, and a contact names one of a shape's convex parts. So from format 2 a body's row ends with the size of its
//! rim and a digest of how it was cut, and a reader whose own rules give others converts. Format 1 has neither:
//! it means those of rules 1, which are also today's. The corpus fails if they change.

use alloc::sync::Arc;
use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::def::{BodyId, BodyKind, Geometry, ShapeDef};
use crate::error::Error;
use crate::geometry::{Outline, Units};
use crate::limits::MAX_SHAPES;
use crate::math::round::{bound, narrow, scale};
use crate::schema::bytes::{Read, Reader};
use crate::schema::walk::{Sink, Walk};
use crate::sort::sort_by_key;
use crate::state::{Contact, Flat, RigidBody, Shape, StoredBodyDef, Table};

/// What some rules made of a body. It is in no digest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Derivation {
    /// Zero for a static body.
    pub rim_bits: u8,
    /// Zero unless a polygon was cut in several parts.
    pub cut: u16,
}

impl Derivation {
    pub fn of(rigid_body: &RigidBody) -> Self {
        let mut cut = 0;
        let is_polygon = |shape: &&Arc<Shape>| matches!(shape.def.geometry, Geometry::Polygon { .. });
        // The faces of the later parts tell one way of cutting from another, wherever the centre of mass is.
        for Outline { pieces, corners, .. } in
            rigid_body.data.shapes.iter().filter(is_polygon).map(|shape| &shape.outline)
        {
            for normal in
                pieces[1..].iter().flat_map(|piece| piece.corners(corners)).map(|corner| corner.normal())
            {
                cut = xxh3_64_with_seed(&((normal.x << 32) ^ normal.y).to_le_bytes(), cut);
            }
        }
        let rim_bits = if rigid_body.def.kind == BodyKind::Static { 0 } else { rigid_body.data.rim_bits };
        Self { rim_bits: rim_bits as u8, cut: cut as u16 }
    }

    /// Ends a body's row. [`BodyRow`] reads it.
    pub fn write(rigid_body: &RigidBody, sink: &mut impl Sink) {
        let Self { rim_bits, cut } = Self::of(rigid_body);
        rim_bits.walk(sink);
        cut.walk(sink);
    }
}

/// A body's row, as a file has it.
pub(super) struct BodyRow {
    def: StoredBodyDef,
    shapes: Vec<(u16, ShapeDef)>,
    pub derivation: Option<Derivation>,
}

impl BodyRow {
    pub fn build(self, units: Units) -> Result<RigidBody, Error> {
        self.def.check(units)?;
        let (mut shapes, mut next) = (Table::<Shape>::Empty, 0);
        for (index, shape) in self.shapes {
            if !(next..MAX_SHAPES).contains(&usize::from(index)) {
                return Err(Error::Invalid { what: "the shapes of a body", why: "are misnumbered" });
            }
            shapes.put(index, shape, self.def.kind, units)?;
            next = usize::from(index) + 1;
        }
        Ok(RigidBody::new(self.def, shapes, units))
    }
}

impl Read for BodyRow {
    fn read(reader: &mut Reader<'_>) -> Self {
        let (def, shapes) = (Read::read(reader), Read::read(reader));
        let derivation = (reader.format() >= 2)
            .then(|| Derivation { rim_bits: Read::read(reader), cut: Read::read(reader) });
        reader.require(derivation.is_none_or(|stored| stored.rim_bits <= 32), "a body's rim is too large");
        Self { def, shapes, derivation }
    }
}

/// Brings what was stored against other derivations over to this build's.
pub(super) fn convert(Flat { state, unpacked }: &mut Flat, foreign: &[(BodyId, Derivation)]) {
    let mut recut = Vec::new();
    for &(id, stored) in foreign {
        let index = state.moving.find(id);
        let fixed = || Some(&unpacked.level[unpacked.level.find(id)?]);
        let Some(rigid_body) = index.map(|index| &state.moving[index]).or_else(fixed) else { continue };
        let (own, cap) = (Derivation::of(rigid_body), rigid_body.max_rim_speed(state.settings.max_speed()));
        if let Some(motion) = index.and_then(|index| state.motions.get_mut(index)) {
            let rim = &mut motion.velocity.rim;
            let exponent = (i32::from(own.rim_bits) - i32::from(stored.rim_bits)).min(31);
            *rim = narrow(bound(scale((*rim).into(), exponent), cap));
        }
        recut.extend((own.cut != stored.cut).then_some(id));
    }
    if recut.is_empty() {
        return;
    }
    sort_by_key(&mut recut, |&id| id);
    // The bodies still touch, but the impulses belong to parts that are no more.
    let forget = |contact: &mut Contact| {
        if [contact.pair.a, contact.pair.b].iter().any(|key| recut.binary_search(&key.body()).is_ok()) {
            *contact = Contact { pair: contact.pair, ..Contact::default() };
        }
    };
    state.contacts.iter_mut().for_each(forget);
    unpacked.dormant.iter_mut().for_each(|dormant| forget(&mut dormant.contact));
}

#[cfg(test)]
mod tests {
    use alloc::sync::Arc;

    use crate::geometry::MassShapeData;
    use crate::state::{RigidBody, Shape};
    use crate::{BodyDef, Fx, ShapeDef, Snapshot, World, WorldDef};

    /// A world as other rules would hold it.
    fn under_other_rules(world: &World, rules: impl Fn(&mut RigidBody, &mut i32)) -> Snapshot {
        let mut snapshot = world.snapshot();
        let mut rigid_body = RigidBody::clone(&snapshot.state.moving[0]);
        rules(&mut rigid_body, &mut snapshot.state.motions[0].velocity.rim);
        snapshot.state.moving.edit().replace(0, rigid_body);
        snapshot
    }

    #[test]
    fn a_spin_is_kept_whatever_rim_it_was_stored_against() {
        let mut world = World::new(&WorldDef::new()).unwrap();
        let top = world.spawn(&BodyDef::dynamic().shape(ShapeDef::circle(3))).unwrap();
        world.set_angular_velocity(top, Fx::from_ratio(-7, 4)).unwrap();
        let resize = |body: &mut RigidBody, by: i32| {
            let rim_bits = body.data.rim_bits.wrapping_add_signed(by);
            let sum = MassShapeData { rim_bits, ..MassShapeData::clone(&body.data) };
            body.data = body.data.with_sum(sum);
        };
        let larger = under_other_rules(&world, |body, rim| (_, *rim) = (resize(body, 3), *rim * 8));
        let smaller = under_other_rules(&world, |body, rim| (_, *rim) = (resize(body, -2), *rim / 4));
        for stored in [larger, smaller] {
            assert_ne!(stored.hash(), world.hash());
            assert!(Snapshot::from_bytes(&stored.to_bytes()).unwrap() == world.snapshot());
        }
    }

    #[test]
    fn the_impulses_of_parts_that_were_cut_otherwise_are_forgotten() {
        let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
        world.spawn(&BodyDef::fixed().position((0, -1)).shape(ShapeDef::rectangle(20, 2))).unwrap();
        let arch = ShapeDef::polygon([(-3, 0), (-2, 0), (0, 1), (2, 0), (3, 0), (0, 3)]);
        world.spawn(&BodyDef::dynamic().shape(arch)).unwrap();
        (0..10).for_each(|_| world.step());
        let loaded = |snapshot: &Snapshot| {
            snapshot.state.contacts.iter().filter(|contact| contact.impulses != [0; 3]).count()
        };
        let stored = under_other_rules(&world, |body, _| {
            let mut shape = Shape::clone(body.shape(0).unwrap());
            shape.outline.corners.reverse();
            body.data.shapes.set(0, Some(Arc::new(shape)));
        });
        let opened = Snapshot::from_bytes(&stored.to_bytes()).unwrap();
        assert!(loaded(&stored) >= 2 && loaded(&opened) == 0);
        assert_eq!(opened.state.contacts.len(), stored.state.contacts.len());
        assert_eq!(opened.state.motions, stored.state.motions);
    }
}
