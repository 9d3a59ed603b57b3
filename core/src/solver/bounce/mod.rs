//! Bounces, solved before the substeps as impacts that take no time.
//!
//! A contact bounces if it has restitution, closes faster than the bounce threshold, and will close within the
//! step. The bounce may set the bodies' other contacts closing, and those bounce in their turn, so that a hit
//! travels through a Newton's cradle or a rack of balls within one step. What still closes at the end is stopped
//! by the substeps.
//!
//! Every limit here is per contact or per impact, so a bounce never depends on another island.

mod graph;
mod impact;

use alloc::vec::Vec;

use super::joint::{ActiveJoints, Joints};
use super::{Bodies, Tuning};
use crate::collide::{PackedManifold, Tolerances};
use crate::math::local::Local;
use crate::math::real::Real;
use crate::math::round::{bound, scale};
use crate::state::{MAX_SURPLUS, State};
use graph::Graph;
use impact::Impact;

/// How often one contact may bounce in a step. A ball that is pinched would never finish.
const MAX_BOUNCES: u8 = 16;
/// The most contacts and joints that one impact solves together.
const MAX_MEMBERS: usize = 24;

/// What is known of a contact or a joint in this step.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// The fastest approach that an impact stopped here, or zero.
    hit_speed: i32,
    /// The sum of the [impulses](Impact::impulses) that it gave.
    impulse: [Real; 3],
    bounces: u8,
    queued: bool,
    /// It is part of the impact that is being gathered.
    member: bool,
}

#[derive(Clone, Default)]
pub(super) struct Bounces {
    /// The contacts and then the joints. Empty unless this step has a bounce.
    edges: Vec<Edge>,
    graph: Graph,
    /// The contacts to look at, in order. It only grows during a step.
    queue: Vec<u32>,
    members: Vec<u32>,
    impact: Impact,
}

impl Bounces {
    /// `conveyors` are contacts in order, with their surface speeds.
    pub fn solve(
        &mut self,
        manifolds: &[PackedManifold],
        conveyors: &[(usize, i32)],
        joints: &ActiveJoints,
        bodies: &mut Bodies,
        tuning: &Tuning,
    ) {
        self.queue.clear();
        self.queue.extend(
            (0..manifolds.len() as u32)
                .filter(|&index| bouncing(&manifolds[index as usize], bodies, tuning).is_some()),
        );
        if self.queue.is_empty() {
            return;
        }
        self.graph.clear(bodies.speeds.len());
        manifolds.iter().for_each(|packed| self.graph.push(bodies.slots_of(packed)));
        joints.slots().for_each(|slots| self.graph.push(slots));
        self.edges.resize(manifolds.len() + joints.slots().len(), Edge::default());
        self.queue.iter().for_each(|&index| self.edges[index as usize].queued = true);

        let mut next = 0;
        while let Some(&first) = self.queue.get(next) {
            next += 1;
            self.edges[first as usize].queued = false;
            self.gather(first as usize, manifolds, joints, bodies, tuning);
            if self.members.is_empty() {
                continue;
            }
            self.impact.solve(conveyors, &mut bodies.speeds, tuning);
            for (index, speed) in self.impact.hits() {
                self.edges[index].hit_speed = self.edges[index].hit_speed.max(speed);
            }
            for (index, impulse) in self.impact.impulses() {
                let sum = &mut self.edges[index].impulse;
                *sum =
                    [0, 1, 2].map(|part| (sum[part] + impulse[part]).within(Real::from_length(MAX_SURPLUS)));
            }
            self.members.drain(..).for_each(|index| self.edges[index as usize].member = false);
            for index in self.impact.bodies.iter().flat_map(|body| self.graph.edges_of(body.slot)) {
                let bouncy = manifolds.get(index).is_some_and(|packed| packed.restitution != 0);
                if bouncy && !core::mem::replace(&mut self.edges[index].queued, true) {
                    self.queue.push(index as u32);
                }
            }
        }
        bodies.start_from_speeds();
    }

    /// Adds the step's bounces to the forces that the state reports, and to its hits, which stay in order of contact.
    pub fn report(
        &mut self,
        state: &mut State,
        joints: &Joints,
        hits: &mut Vec<(u32, i32)>,
        tuning: &Tuning,
    ) {
        let Some((of_contacts, of_joints)) = self.edges.split_at_checked(state.contacts.len()) else {
            return;
        };
        for ((index, edge), contact) in (0..).zip(of_contacts).zip(&mut state.contacts) {
            if edge.impulse[0] != Real::ZERO {
                contact.surplus = bound(contact.surplus + edge.impulse[0].to_length(), MAX_SURPLUS);
            }
            if edge.hit_speed > tuning.hit_speed {
                hits.insert(hits.partition_point(|hit| hit.0 < index), (index, edge.hit_speed));
            }
        }
        for (edge, joint) in of_joints.iter().zip(joints.indexes()) {
            for (surplus, impulse) in state.joint_states[joint].impulses.surplus.iter_mut().zip(edge.impulse)
            {
                *surplus = bound(*surplus + impulse.to_length(), MAX_SURPLUS);
            }
        }
        self.edges.clear();
    }

    /// Finds what acts at the same instant as the contact `first`, if that still bounces: its bodies' other
    /// bounces, their joints and their contacts without restitution, and so on outward.
    fn gather(
        &mut self,
        first: usize,
        manifolds: &[PackedManifold],
        joints: &ActiveJoints,
        bodies: &Bodies,
        tuning: &Tuning,
    ) {
        let Self { edges, graph, members, impact, .. } = self;
        let slop = Tolerances::new(tuning.units).slop;
        impact.clear();
        let mut consider = |index: usize, impact: &mut Impact| {
            let edge = &mut edges[index];
            if edge.member || edge.bounces == MAX_BOUNCES || members.len() == MAX_MEMBERS {
                return;
            }
            if let Some(packed) = manifolds.get(index) {
                let touching = [0, 1]
                    .map(|point| packed.has_point(point) && i64::from(packed.separations[point]) <= slop);
                let points = match packed.restitution {
                    0 => Some(touching).filter(|points| points.contains(&true)),
                    _ => bouncing(packed, bodies, tuning),
                };
                let Some(points) = points else { return };
                edge.bounces += u8::from(packed.restitution != 0);
                impact.add_contact(index, packed, points, bodies, tuning);
            } else {
                impact.add_joint(index, joints.constraint(index - manifolds.len(), bodies, tuning), bodies);
            }
            edge.member = true;
            members.push(index as u32);
        };
        consider(first, impact);
        let mut next = 0;
        while let Some(slot) = impact.bodies.get(next).map(|body| body.slot) {
            next += 1;
            graph.edges_of(slot).for_each(|index| consider(index, impact));
        }
    }
}

/// Which points of a contact bounce now, if any.
fn bouncing(packed: &PackedManifold, bodies: &Bodies, tuning: &Tuning) -> Option<[bool; 2]> {
    if packed.restitution == 0 {
        return None;
    }
    let [a, b] = bodies.slots_of(packed).map(|slot| slot as usize);
    let closing = |[x, y, ..]: [i32; 4], [other_x, other_y, ..]: [i32; 4]| {
        Local::new((x - other_x).into(), (y - other_y).into()).along(packed.normal())
    };
    let turning = |slot: usize, arm: i64| {
        let bits = bodies.rigids[slot].rim_bits;
        scale(i64::from(bodies.speeds[slot].0[2]) * bound(arm, 1 << bits), -(bits as i32))
    };
    let centers = closing(bodies.speeds[a].0, bodies.speeds[b].0);
    // The last substep already brakes for the one after it, and gravity and forces hurry the point on.
    let substeps = tuning.substeps + 1;
    let hurry = closing(bodies.gains[a].0, bodies.gains[b].0).max(0) * substeps;
    let mut points = [0, 1].map(|point| {
        let arm = i64::from(packed.sideways[point]);
        let approach = centers + turning(a, arm) - turning(b, arm - i64::from(packed.center_b[0]));
        packed.has_point(point)
            && approach > i64::from(tuning.bounce_speed)
            && i64::from(packed.separations[point]) * tuning.substep_rate <= (approach + hurry) * substeps
    });
    // A face that lands flat bounces flat. Of a tilted one, the nearer corner goes first.
    let tilt = i64::from(packed.separations[1]) - i64::from(packed.separations[0]);
    if points == [true; 2] && tilt.abs() > Tolerances::new(tuning.units).slop {
        points[usize::from(tilt > 0)] = false;
    }
    points.contains(&true).then_some(points)
}
