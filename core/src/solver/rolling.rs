//! Rolling resistance: friction on the difference of two bodies' spins, limited by the contact's normal impulse.
//!
//! Its impulses start each step at zero, so it adds nothing to the state. Within a step they are warm started
//! with the contacts'.

use alloc::vec::Vec;

use super::Bodies;
use super::bodies::SPEED_BOUND;
use super::contacts::Contacts;
use crate::geometry::Units;
use crate::math::Fx;
use crate::math::local::{LENGTH_BITS, UNIT, UNIT_BITS};
use crate::math::round::{bound, narrow, round_shift, scale};
use crate::math::scaled::Scaled;
use crate::state::RigidBody;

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

    /// Adds the row of a contact. `radius` is a solver length.
    pub fn add(
        &mut self,
        contact: usize,
        coefficient: Fx,
        radius: i64,
        [a, b]: [&RigidBody; 2],
        slots: [u32; 2],
        units: Units,
    ) {
        let inverse_inertia = a.inverse_inertia() + b.inverse_inertia();
        if inverse_inertia.is_zero() {
            return;
        }
        // Slot 0 never spins, so any rim will do for it.
        let rim_bits = [a, if slots[1] == 0 { a } else { b }].map(|body| body.data.solid_rim_bits as i32);
        let smaller = rim_bits[0].min(rim_bits[1]);
        let area_exponent = 2 * (units.exponent() - LENGTH_BITS as i32);
        let torque = Scaled::from_fx(coefficient) * Scaled::new(radius, smaller + area_exponent);
        let resistance = torque * inverse_inertia / (a.data.inverse_mass + b.data.inverse_mass);
        let share = a.inverse_inertia().share(b.inverse_inertia());
        self.rows.push(RollingRow {
            contact,
            slots: slots.map(|slot| slot as usize),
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
