//! Rolling resistance: friction on the difference of two bodies' spins, limited by the contact's normal impulse.
//!
//! Its impulses start each step at zero, so it adds nothing to the state. Within a step they are warm started
//! with the contacts'.

use alloc::vec::Vec;

use super::Bodies;
use super::bodies::SPEED_BOUND;
use super::contacts::Contacts;
use super::materials::owners;
use crate::collide::{Colliders, PackedManifold};
use crate::math::Fx;
use crate::math::local::{LENGTH_BITS, UNIT, UNIT_BITS};
use crate::math::round::{bound, narrow, round_shift, scale};
use crate::math::scaled::Scaled;
use crate::state::State;

/// Fraction bits of [`RollingRow::resistance`].
const RESISTANCE_BITS: u32 = 20;

/// Spins and impulses are speeds at the smaller of the two rims. Arrays of two are for body A and body B.
#[derive(Clone)]
struct RollingRow {
    contact: usize,
    slots: [usize; 2],
    /// How many times each body's rim doubles the smaller.
    doublings: [i32; 2],
    /// Each body's part of the inverse inertia: Q30.
    shares: [i64; 2],
    /// The largest impulse for a unit of normal impulse.
    resistance: i64,
    impulse: i64,
}

#[derive(Clone, Default)]
pub(super) struct Rolling {
    rows: Vec<RollingRow>,
}

impl Rolling {
    pub fn clear(&mut self) {
        self.rows.clear();
    }

    /// Adds a row for a contact, if it resists rolling.
    pub fn add(
        &mut self,
        contact: usize,
        packed: &PackedManifold,
        colliders: &Colliders,
        state: &State,
        bodies: &Bodies,
    ) {
        let [(a, shape_a), (b, shape_b)] = [packed.a, packed.b].map(|which| owners(which, colliders, state));
        let coefficient = shape_a.rolling_resistance.max(shape_b.rolling_resistance);
        // A round hill does not roll, so its radius does not count.
        let radius_b = if packed.dynamic { colliders.get(packed.b).piece.radius() } else { 0 };
        let radius = colliders.get(packed.a).piece.radius().max(radius_b);
        let inverse_inertia = a.inverse_inertia() + b.inverse_inertia();
        if coefficient == Fx::ZERO || radius == 0 || inverse_inertia.is_zero() {
            return;
        }
        let slots = bodies.slots_of(packed).map(|slot| slot as usize);
        // Slot 0 has no rim, and never spins.
        let rim_bits =
            slots.map(|slot| bodies.rigids[if slot == 0 { slots[0] } else { slot }].rim_bits as i32);
        let smaller = rim_bits[0].min(rim_bits[1]);
        let area_exponent = 2 * (state.settings.units.exponent() - LENGTH_BITS as i32);
        let torque = Scaled::from_fx(coefficient) * Scaled::new(radius, smaller + area_exponent);
        let resistance = torque * inverse_inertia / (a.data.inverse_mass + b.data.inverse_mass);
        let share = a.inverse_inertia().share(b.inverse_inertia());
        self.rows.push(RollingRow {
            contact,
            slots,
            doublings: rim_bits.map(|bits| bits - smaller),
            shares: [share, UNIT - share],
            resistance: resistance.to_fixed(RESISTANCE_BITS, 1 << 33),
            impulse: 0,
        });
    }

    pub fn solve(&mut self, contacts: &Contacts, bodies: &mut Bodies) {
        for row in &mut self.rows {
            let limit = round_shift(contacts.normal_impulse(row.contact) * row.resistance, RESISTANCE_BITS);
            let spin = |side: usize| scale(bodies.speeds[row.slots[side]].0[2].into(), -row.doublings[side]);
            let impulse = bound(row.impulse - (spin(1) - spin(0)), limit.min(2 * i64::from(SPEED_BOUND)));
            let change = impulse - core::mem::replace(&mut row.impulse, impulse);
            for (side, change) in [-change, change].into_iter().enumerate() {
                let rim = &mut bodies.speeds[row.slots[side]].0[2];
                let gained = scale(change * row.shares[side], row.doublings[side] - UNIT_BITS as i32);
                *rim = narrow(bound(i64::from(*rim) + gained, SPEED_BOUND.into()));
            }
        }
    }
}
