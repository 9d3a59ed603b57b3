//! How far each jointed body has moved and turned since the step began.

use alloc::vec::Vec;

use crate::math::local::{Local, Unit};
use crate::math::real::Real;
use crate::math::round::{narrow, round_shift};
use crate::math::turn::Turn;
use crate::solver::bodies::Speed;
use crate::solver::{Bodies, Tuning};

/// Fraction bits of an angle on the lanes, in radians. A body turns at most 18 in a step.
pub(super) const ANGLE_BITS: u32 = 24;

#[derive(Clone, Copy)]
struct JointedBody {
    /// Its velocity before the joints' pass.
    speed: Speed,
    slot: u32,
    start_angle: Turn,
}

/// The tables are by slot, in the form that the lanes gather. Slot 0 stays zero, and so does a slot without joints.
#[derive(Clone, Default)]
pub(super) struct Poses {
    /// The cosine and sine of the body's angle, and the radians that it has turned.
    pub rotations: Vec<Speed>,
    /// The move of its centre along x and y, and its turn as a [`Turn`].
    pub moves: Vec<Speed>,
    bodies: Vec<JointedBody>,
}

/// An entry of [`Poses::rotations`] as a step begins.
#[inline]
fn unturned(angle: Turn) -> Speed {
    let Unit { x, y } = angle.rotation();
    Speed([narrow(x), narrow(y), 0, 0])
}

impl Poses {
    pub fn reset(&mut self, slots: usize) {
        self.bodies.clear();
        for table in [&mut self.rotations, &mut self.moves] {
            table.clear();
            table.resize(slots, Speed::default());
        }
    }

    /// Starts to follow a body, unless another of its joints has.
    #[inline(always)]
    pub fn add(&mut self, slot: u32, start_angle: Turn) {
        let rotation = &mut self.rotations[slot as usize];
        if slot != 0 && rotation.0[0] | rotation.0[1] == 0 {
            *rotation = unturned(start_angle);
            self.bodies.push(JointedBody { speed: Speed::default(), slot, start_angle });
        }
    }

    /// Follows the same bodies from the start of another step, given the angle of each slot.
    #[inline]
    pub fn restart(&mut self, angle: impl Fn(usize) -> Turn) {
        for body in &mut self.bodies {
            let slot = body.slot as usize;
            let (last_angle, Speed([cos, sin, ..])) =
                (body.start_angle + Turn(self.moves[slot].0[2]), self.rotations[slot]);
            body.start_angle = angle(slot);
            // Nearly every body is as the last substep left it, which has measured its rotation already.
            self.rotations[slot] = if body.start_angle == last_angle {
                Speed([cos, sin, 0, 0])
            } else {
                unturned(body.start_angle)
            };
            self.moves[slot] = Speed::default();
        }
    }

    /// Follows the bodies' last move.
    pub fn update(&mut self, bodies: &Bodies, tuning: &Tuning) {
        const TAU: i64 = round_shift(Real::TAU.0, 32 - ANGLE_BITS);
        for body in &self.bodies {
            let slot = body.slot as usize;
            let sweep = tuning.sweep(bodies.travel[slot], bodies.rigids[slot].rim_bits);
            let turn = Turn(sweep.turn as i32);
            let Unit { x, y } = (body.start_angle + turn).rotation();
            self.rotations[slot] =
                Speed([narrow(x), narrow(y), narrow(round_shift(sweep.turn * TAU, 32)), 0]);
            self.moves[slot] = Speed([narrow(sweep.shift.x), narrow(sweep.shift.y), turn.0, 0]);
        }
    }

    #[inline(always)]
    pub fn note_speeds(&mut self, bodies: &Bodies) {
        for body in &mut self.bodies {
            body.speed = bodies.speeds[body.slot as usize];
        }
    }

    /// Keeps what the joints did since [`note_speeds`](Self::note_speeds) out of the contacts' warm start.
    #[inline(always)]
    pub fn discount(&self, bodies: &mut Bodies) {
        for body in &self.bodies {
            bodies.discount(body.slot as usize, body.speed);
        }
    }

    /// Zero for slot 0.
    #[inline]
    pub fn rotation(&self, slot: u32) -> Unit {
        let Speed([x, y, ..]) = self.rotations[slot as usize];
        Unit::new(x.into(), y.into())
    }

    /// How far B's centre has moved against A's, and how far B has turned against A.
    #[inline]
    pub fn relative_move(&self, [a, b]: [u32; 2]) -> (Local, Turn) {
        let (Speed(a), Speed(b)) = (self.moves[a as usize], self.moves[b as usize]);
        (Local::new((b[0] - a[0]).into(), (b[1] - a[1]).into()), Turn(b[2]) - Turn(a[2]))
    }

    /// The radians that B has turned against A, with whole turns.
    #[inline]
    pub fn relative_angle(&self, [a, b]: [u32; 2]) -> Real {
        let turned = self.rotations[b as usize].0[2] - self.rotations[a as usize].0[2];
        Real(i64::from(turned) << (32 - ANGLE_BITS))
    }
}
