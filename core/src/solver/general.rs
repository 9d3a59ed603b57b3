//! A contact solved on its own, in 64 bits, on the rows that general joints use.
//!
//! The lanes assume that both bodies move freely in the plane and that their spin gains fit 32 bits. This form
//! takes the rest: bodies with a locked axis, and bodies whose mass is far more concentrated than their outline.
//! Bounces are solved on it too.

use super::bodies::{Bodies, Speed};
use super::kernel::{Context, Pass};
use super::row::{Ends, Row, Yield};
use super::tuning::{ContactSoftness, Tuning};
use crate::collide::{FRICTION_BITS, PackedManifold};
use crate::math::local::Unit;
use crate::math::real::Real;
use crate::math::round::{bound, narrow};
use crate::state::{MAX_CONTACT_IMPULSE, MAX_SURPLUS};

/// The largest impulse of a row. Three rows' changes, times a direction, still fit 64 bits.
pub(super) const MAX_IMPULSE: Real = Real::whole(4096);

/// How fast a point closes, in Q18, given its row's speed. It saturates, since a point far beyond a spinning body's
/// rim moves faster than any body may.
pub(super) fn approach_speed(speed: Real) -> i32 {
    narrow(bound(-speed.to_length(), i32::MAX.into()))
}

/// A row with its effective mass and its accumulated impulse.
#[derive(Clone, Copy, Default)]
pub(super) struct ContactRow {
    row: Row,
    mass: Real,
    /// The speed that it aims for: zero, but for friction on a conveyor.
    target: Real,
    pub impulse: Real,
}

impl ContactRow {
    fn new(direction: Unit, moments: [i64; 2], yields: &Yield) -> Self {
        let row = Row::with_moments(direction, moments, yields);
        Self { row, mass: row.mass(), target: Real::ZERO, impulse: Real::ZERO }
    }

    /// How far its speed is above its target.
    pub fn speed(&self, ends: &Ends) -> Real {
        ends.speed(&self.row) - self.target
    }

    /// The accumulated impulse at which the row's speed would be `-bias`.
    pub fn cancelling(&self, ends: &Ends, bias: Real) -> Real {
        self.impulse - self.mass * (self.speed(ends) + bias)
    }

    /// Sets the accumulated impulse, and applies the change.
    pub fn settle(&mut self, ends: &mut Ends, impulse: Real) {
        let impulse = impulse.within(MAX_IMPULSE);
        ends.apply(&self.row, impulse - self.impulse);
        self.impulse = impulse;
    }
}

#[derive(Clone)]
pub(super) struct GeneralContact {
    pub slots: [u32; 2],
    yields: Yield,
    /// Along the normal at each point, and then along the tangent. An unused point's row is zero.
    pub rows: [ContactRow; 3],
    friction: Real,
    /// As those of a [`Point`](super::batch::Point), but with room for any gap.
    separations: [Real; 2],
    approach: [i32; 2],
    totals: [Real; 2],
    softness: ContactSoftness,
}

impl GeneralContact {
    /// A contact of the points chosen, without impulses.
    pub fn new(packed: &PackedManifold, points: [bool; 2], bodies: &Bodies, tuning: &Tuning) -> Self {
        let (slots, normal) = (bodies.slots_of(packed), packed.normal());
        let yields = Yield::new(slots.map(|slot| &bodies.rigids[slot as usize]));
        let [sideways_to_b, forward_to_b] = packed.center_b.map(i64::from);
        let mut rows = [ContactRow::default(); 3];
        for point in (0..2).filter(|&point| points[point]) {
            let arm = i64::from(packed.sideways[point]);
            rows[point] = ContactRow::new(normal, [arm, arm - sideways_to_b], &yields);
        }
        let arm = -i64::from(packed.forward);
        rows[2] = ContactRow::new(normal.right(), [arm, arm + forward_to_b], &yields);
        Self {
            slots,
            yields,
            rows,
            friction: Real(i64::from(packed.friction) << (32 - FRICTION_BITS)),
            separations: packed
                .separations
                .map(|gap| Real::from_length(i64::from(gap) * tuning.substep_rate)),
            approach: [0; 2],
            totals: [Real::ZERO; 2],
            softness: tuning.contact[usize::from(!packed.dynamic)],
        }
    }

    /// Takes over the impulses that the last step ended with.
    pub fn with_impulses(mut self, impulses: [i32; 3]) -> Self {
        for (row, impulse) in self.rows.iter_mut().zip(impulses).filter(|(row, _)| row.mass != Real::ZERO) {
            row.impulse = Real::from_length(impulse.into());
        }
        self
    }

    pub fn set_surface_speed(&mut self, speed: i32) {
        self.rows[2].target = Real::from_length(speed.into());
    }

    pub fn ends(&self, speeds: &[Speed]) -> Ends {
        Ends::load(speeds, self.slots, &self.yields)
    }

    /// The passes of the [kernel](super::kernel).
    pub fn run(&mut self, pass: Pass, context: &mut Context) {
        let mut ends = self.ends(context.speeds);
        match pass {
            Pass::MeasureApproach => {
                self.approach = [0, 1].map(|point| approach_speed(self.rows[point].speed(&ends)));
            }
            Pass::WarmStart => {
                for row in &mut self.rows {
                    let impulse = core::mem::take(&mut row.impulse);
                    row.settle(&mut ends, impulse);
                }
            }
            Pass::Solve => self.solve(&mut ends, Some(context.tuning.max_push)),
            Pass::Relax => {
                let moved = self.ends(context.moves);
                for (separation, row) in self.separations.iter_mut().zip(&self.rows) {
                    *separation = *separation + row.speed(&moved);
                }
                self.solve(&mut ends, None);
                self.totals = [0, 1].map(|point| self.totals[point] + self.rows[point].impulse);
            }
            Pass::Even => {}
        }
        ends.store(context.speeds, self.slots);
    }

    /// With `max_push`, an overlap is a spring that parts the bodies at up to that speed.
    fn solve(&mut self, ends: &mut Ends, max_push: Option<i32>) {
        let fraction = |q30: i32| Real(i64::from(q30) * 4);
        for point in 0..2 {
            let (row, separation) = (&mut self.rows[point], self.separations[point]);
            let wanted = match max_push {
                Some(max_push) if separation <= Real::ZERO => {
                    let bias =
                        (separation * fraction(self.softness.rate)).max(-Real::from_length(max_push.into()));
                    row.cancelling(ends, bias) * fraction(self.softness.mass_scale)
                }
                _ => row.cancelling(ends, separation.max(Real::ZERO)),
            };
            row.settle(ends, wanted.max(Real::ZERO));
        }
        self.solve_friction(ends);
    }

    pub fn solve_friction(&mut self, ends: &mut Ends) {
        let [first, second, tangent] = &mut self.rows;
        let max_friction = self.friction * (first.impulse + second.impulse);
        tangent.settle(ends, tangent.cancelling(ends, Real::ZERO).within(max_friction));
    }

    /// As the state holds them.
    pub fn impulses(&self) -> [i32; 3] {
        self.rows.map(|row| narrow(bound(row.impulse.to_length(), MAX_CONTACT_IMPULSE.into())))
    }

    /// The step's whole impulse along the normal: Q18.
    pub fn total(&self) -> i64 {
        bound((self.totals[0] + self.totals[1]).to_length(), MAX_SURPLUS)
    }

    /// The approach speed of each point that went on to push, and otherwise zero.
    pub fn hit_speeds(&self) -> [i32; 2] {
        [0, 1].map(|point| if self.totals[point] > Real::ZERO { self.approach[point] } else { 0 })
    }
}
