//! One impact, by Poisson's law. Compression stops the approach. Expansion then adds each contact's impulse again,
//! times its restitution.
//!
//! With a restitution of at most one this cannot add energy. Kinetic energy is a parabola in a factor on all the
//! compression's impulses, so it is back at its start at twice the factor of its minimum. Expansion begins no
//! further out than that, and each of its iterations can only lower the energy.

use alloc::vec::Vec;

use crate::collide::{FRICTION_BITS, PackedManifold};
use crate::math::real::Real;
use crate::math::round::{bound, narrow};
use crate::math::scaled::Scaled;
use crate::solver::bodies::{SPEED_BOUND, Speed};
use crate::solver::general::{GeneralContact, MAX_IMPULSE, approach_speed};
use crate::solver::joint::JointConstraint;
use crate::solver::{Bodies, Tuning};

/// The most iterations of a phase, times the impact's contacts and joints. A small impact may need many: a ball on
/// a lighter flipper that its limit holds takes about a hundred.
const MAX_SOLVES: usize = 384;
/// A phase has converged when an iteration changes no velocity by more than this part of the fastest approach.
const TOLERANCE: i32 = 4096;
/// Keeps sums of products from overflowing.
const MAX_WORK: Real = Real::whole(1 << 28);

#[derive(Clone)]
pub(super) struct Body {
    pub slot: u32,
    /// Half of what gravity and forces add in a substep.
    lag: Speed,
    /// Its velocity before the impact, and before the present iteration.
    start: Speed,
    latest: Speed,
}

#[derive(Clone)]
struct Member {
    /// Its position among the step's contacts.
    index: usize,
    contact: GeneralContact,
    restitution: Real,
    /// The sum of its bodies' inverse masses. Its impulses are real ones times this.
    inverse_mass: Scaled,
    /// The speed of each row before the impact.
    start: [Real; 3],
    /// The least impulse of each point.
    floors: [Real; 2],
}

#[derive(Clone)]
struct Link {
    /// Its position among the step's contacts and joints.
    index: usize,
    /// A copy, so that the impact stays out of the joint's warm start.
    joint: JointConstraint,
    /// The part of its reaction that this impact has not applied.
    unapplied: [Real; 3],
}

#[derive(Clone, Default)]
pub(super) struct Impact {
    /// The dynamic bodies that it moves.
    pub bodies: Vec<Body>,
    members: Vec<Member>,
    joints: Vec<Link>,
}

impl Impact {
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.members.clear();
        self.joints.clear();
    }

    pub fn add_contact(
        &mut self,
        index: usize,
        packed: &PackedManifold,
        points: [bool; 2],
        bodies: &Bodies,
        tuning: &Tuning,
    ) {
        let contact = GeneralContact::new(packed, points, bodies, tuning);
        let [a, b] = contact.slots.map(|slot| bodies.rigids[slot as usize].inverse_mass);
        self.add_bodies(contact.slots, bodies);
        self.members.push(Member {
            index,
            restitution: Real(i64::from(packed.restitution) << (32 - FRICTION_BITS)),
            inverse_mass: a + b,
            start: [Real::ZERO; 3],
            floors: [Real::ZERO; 2],
            contact,
        });
    }

    pub fn add_joint(&mut self, index: usize, joint: JointConstraint, bodies: &Bodies) {
        self.add_bodies(joint.slots, bodies);
        self.joints.push(Link { index, unapplied: joint.reaction().map(Real), joint });
    }

    fn add_bodies(&mut self, slots: [u32; 2], bodies: &Bodies) {
        for slot in slots {
            if bodies.rigids[slot as usize].dynamic && self.bodies.iter().all(|body| body.slot != slot) {
                let lag = Speed(bodies.gains[slot as usize].0.map(|gain| gain / 2));
                self.bodies.push(Body { slot, lag, start: Speed::default(), latest: Speed::default() });
            }
        }
    }

    pub fn solve(&mut self, conveyors: &[(usize, i32)], speeds: &mut [Speed], tuning: &Tuning) {
        // A stored velocity is that of the last substep's move, so it lags the position by half a substep. Without
        // this correction an elastic ball would lose height at each bounce.
        self.add_lags(1, speeds);
        for Member { index, contact, start, .. } in &mut self.members {
            if let Ok(found) = conveyors.binary_search_by_key(index, |conveyor| conveyor.0) {
                contact.set_surface_speed(conveyors[found].1);
            }
            let ends = contact.ends(speeds);
            *start = [0, 1, 2].map(|row| contact.rows[row].speed(&ends));
        }
        self.iterate(speeds, tuning);

        let compression = self.best_factor(speeds);
        let bounciest = self.members.iter().map(|member| member.restitution).fold(Real::ZERO, Real::max);
        let factor = compression * (Real::ONE + bounciest);
        for member in &mut self.members {
            let own_factor = compression * (Real::ONE + member.restitution);
            member.floors = [0, 1].map(|point| member.contact.rows[point].impulse * own_factor);
            member
                .contact
                .rows
                .iter_mut()
                .for_each(|row| row.impulse = (row.impulse * factor).within(MAX_IMPULSE));
        }
        for Link { joint, unapplied, .. } in &mut self.joints {
            for (unapplied, now) in unapplied.iter_mut().zip(joint.reaction().map(Real)) {
                *unapplied = now - (now - *unapplied) * factor;
            }
        }
        for body in &mut self.bodies {
            body.latest = body.start.with(speeds[body.slot as usize], |start, now| {
                let change = Real::from_length((now - start).into()) * factor;
                narrow(bound(i64::from(start) + change.to_length(), SPEED_BOUND.into()))
            });
            speeds[body.slot as usize] = body.latest;
        }
        self.iterate(speeds, tuning);
        self.add_lags(-1, speeds);
    }

    fn add_lags(&mut self, sign: i32, speeds: &mut [Speed]) {
        for body in &mut self.bodies {
            let speed = &mut speeds[body.slot as usize];
            *speed = speed.with(body.lag, |speed, lag| (speed + sign * lag).clamp(-SPEED_BOUND, SPEED_BOUND));
            (body.start, body.latest) = (*speed, *speed);
        }
    }

    fn iterate(&mut self, speeds: &mut [Speed], tuning: &Tuning) {
        let fastest =
            self.members.iter().map(|member| member.approach(0).max(member.approach(1))).fold(0, i32::max);
        for _ in 0..MAX_SOLVES / (self.members.len() + self.joints.len()) {
            for Member { contact, floors, .. } in &mut self.members {
                let mut ends = contact.ends(speeds);
                for (row, floor) in contact.rows.iter_mut().zip(*floors) {
                    let wanted = row.cancelling(&ends, Real::ZERO);
                    row.settle(&mut ends, wanted.max(floor));
                }
                contact.solve_friction(&mut ends);
                ends.store(speeds, contact.slots);
            }
            self.joints.iter_mut().for_each(|link| link.joint.solve(speeds, tuning, false));
            let mut largest_change = 0;
            for body in &mut self.bodies {
                let change = body.latest.with(speeds[body.slot as usize], |before, now| (now - before).abs());
                largest_change = change.0.into_iter().fold(largest_change, i32::max);
                body.latest = speeds[body.slot as usize];
            }
            if largest_change <= fastest / TOLERANCE + 1 {
                return;
            }
        }
    }

    /// The factor on the impulses, up to one, that leaves the least energy. It is one if they have converged.
    fn best_factor(&self, speeds: &[Speed]) -> Real {
        let (mut slope, mut curvature) = (Real::ZERO, Real::ZERO);
        for member in &self.members {
            let mass = Real((self.members[0].inverse_mass / member.inverse_mass).to_fixed(32, MAX_WORK.0));
            let ends = member.contact.ends(speeds);
            for (row, &start) in member.contact.rows.iter().zip(&member.start) {
                let impulse = row.impulse * mass;
                slope = (slope - impulse * start).within(MAX_WORK);
                curvature = (curvature + impulse * (row.speed(&ends) - start)).within(MAX_WORK);
            }
        }
        if Real::ZERO < slope && slope < curvature { slope.over(curvature) } else { Real::ONE }
    }

    /// Each contact and joint, with the impulse that it gave: along a contact's normal, or as a joint's reaction.
    pub fn impulses(&self) -> impl Iterator<Item = (usize, [Real; 3])> {
        let contacts = self.members.iter().map(|Member { index, contact, .. }| {
            (*index, [contact.rows[0].impulse + contact.rows[1].impulse, Real::ZERO, Real::ZERO])
        });
        contacts.chain(self.joints.iter().map(|Link { index, joint, unapplied }| {
            let reaction = joint.reaction();
            (*index, [0, 1, 2].map(|part| Real(reaction[part]) - unapplied[part]))
        }))
    }

    /// Each contact, with the fastest approach that it pushed against.
    pub fn hits(&self) -> impl Iterator<Item = (usize, i32)> {
        self.members.iter().map(|member| {
            let pushed = (0..2).filter(|&point| member.contact.rows[point].impulse > Real::ZERO);
            (member.index, pushed.map(|point| member.approach(point)).fold(0, i32::max))
        })
    }
}

impl Member {
    fn approach(&self, point: usize) -> i32 {
        approach_speed(self.start[point])
    }
}
