//! Fast kinematic bodies, such as flippers and pistons. Nothing stops them, so a body in their way has to be moved.

use super::meeting::{Meeting, impact};
use super::{Path, swing};
use crate::collide::{
    BroadPhase, ColliderRef, Colliders, Impact, NarrowPhase, PackedManifold, Sweep, Tolerances, manifold,
};
use crate::math::local::{Local, UNIT};
use crate::math::real::Real;
use crate::math::round::{bound, narrow, scale};
use crate::math::turn::Turn;
use crate::solver::Tuning;
use crate::state::{Motion, State};

/// Adds a speculative contact wherever a kinematic body will run deep into a slower dynamic one in this step. It
/// has the normal and the point of the time of impact, so the solver strikes the body in the right direction,
/// and it wakes the body and reports the hit as any other contact does. The moving bodies marked in `skipped`, which
/// may be empty, get none.
pub(in crate::step) fn add_contacts(
    narrow: &mut NarrowPhase,
    broad: &BroadPhase,
    state: &State,
    skipped: &[bool],
    tuning: &Tuning,
) {
    if !broad.has_kinematic_solid() {
        return;
    }
    let colliders = broad.colliders(state);
    let Some(thinnest) = colliders.moving.thinnest.map(i64::from) else { return };
    let key = |which: ColliderRef| colliders.get(which).key;
    for other in colliders.moving.kinematic.iter().map(|&slot| ColliderRef::moving(slot as usize)) {
        let obstacle = colliders.get(other);
        let its_path = expected_path(obstacle.body, state, tuning);
        let stride = its_path.stride();
        if 2 * stride <= thinnest {
            continue;
        }
        let cover = its_path.cover(&obstacle.bounds);
        colliders.movers_within(&cover.grown(stride), |own| {
            let collider = colliders.get(own);
            if collider.sensor
                || skipped.get(collider.body as usize) == Some(&true)
                || 2 * stride <= collider.piece.inner_radius()
                || !colliders.may_meet(collider, obstacle)
            {
                return;
            }
            let manifolds = &mut narrow.manifolds;
            let Err(place) = manifolds
                .binary_search_by_key(&(collider.key, obstacle.key), |packed| (key(packed.a), key(packed.b)))
            else {
                return;
            };
            let mut path = expected_path(collider.body, state, tuning);
            // The faster of the two is swept after the solve.
            if path.stride() - path.swing > stride || !path.cover(&collider.bounds).overlaps(&cover) {
                return;
            }
            let own_contacts =
                manifolds[manifolds.partition_point(|packed| key(packed.a) < collider.key)..].iter();
            let supports = own_contacts.take_while(|packed| packed.a == own).filter(|packed| !packed.dynamic);
            path.sunk = supports.map(|packed| -packed.min_separation()).fold(0, i64::max);
            let meeting = Meeting::new(&colliders, state, own, &path, other, its_path.sweep);
            let Some(found) = meeting.as_ref().and_then(impact) else { return };
            let sweeps = [path.sweep, its_path.sweep].map(|sweep| sweep.until(found.time));
            if let Some(packed) = contact_after(&colliders, state, [own, other], sweeps) {
                manifolds.insert(place, rewound(packed, sweeps));
                narrow.touches_sleeper |= collider.is_resting();
            }
        });
    }
}

/// The path of the body at a position, if its velocity stays as it is. One that rests has none.
pub(in crate::step) fn expected_path(body_index: u32, state: &State, tuning: &Tuning) -> Path {
    let Some(&Motion { velocity, .. }) = state.motions.get(body_index as usize) else {
        return Path::default();
    };
    let data = &state.moving[body_index as usize].data;
    let rim = scale(velocity.rim.into(), -(data.sensor_bits() as i32));
    let travel = [velocity.x.into(), velocity.y.into(), rim, 0].map(|speed| speed * tuning.substeps);
    let sweep = tuning.sweep(travel, data.solid_rim_bits);
    Path { sweep, swing: swing(sweep, data.extent), ..Path::default() }
}

/// The contact that two pieces have after these moves.
fn contact_after(
    colliders: &Colliders,
    state: &State,
    pieces: [ColliderRef; 2],
    sweeps: [Sweep; 2],
) -> Option<PackedManifold> {
    let ([a, b], units) = (pieces.map(|piece| (piece, colliders.get(piece))), state.settings.units);
    let hulls =
        [0, 1].map(|side| colliders.hull(pieces[side]).rotated(Turn(sweeps[side].turn as i32).rotation()));
    let offset = units.between(a.1.origin, b.1.origin) + sweeps[1].shift - sweeps[0].shift;
    let found = manifold(hulls[0].hull(), hulls[1].hull(), offset, Tolerances::new(units))?;
    Some(PackedManifold::new(a, b, offset, &found))
}

/// Widens a contact's separations by what the moves close, as the solver will count it.
fn rewound(mut packed: PackedManifold, [a, b]: [Sweep; 2]) -> PackedManifold {
    let centers = (a.shift - b.shift).along(packed.normal());
    for point in 0..2 {
        let arm = i64::from(packed.sideways[point]);
        let closed = centers + arc(a.turn, arm) - arc(b.turn, arm - i64::from(packed.center_b[0]));
        packed.separations[point] =
            narrow(bound(i64::from(packed.separations[point]) + closed, i32::MAX.into()));
    }
    packed
}

/// The length of the arc that a turn makes at a radius.
fn arc(turn: i64, radius: i64) -> i64 {
    (Real(turn) * Real::TAU * Real::from_length(radius)).to_length()
}

/// If a kinematic obstacle would go on to turn through the piece that it met, the body's `shift` with that turn
/// added: carried along rigidly, and also sliding on. `sweeps` are those of the whole tick.
pub(super) fn carry(
    colliders: &Colliders,
    state: &State,
    pieces: [ColliderRef; 2],
    sweeps: [Sweep; 2],
    found: Impact,
    shift: Local,
) -> Option<[Local; 2]> {
    let rest = Some(sweeps[1].until(UNIT - found.time).turn).filter(|&turn| turn != 0)?;
    let packed = contact_after(colliders, state, pieces, sweeps.map(|sweep| sweep.until(found.time)))?;
    let (normal, inner) = (packed.normal(), colliders.get(pieces[0]).piece.inner_radius());
    let obstacle = normal.right().times(packed.center_b[0].into()) + normal.times(packed.center_b[1].into());
    // From the obstacle's centre to just inside the piece: for a ball, to its centre.
    let arm = packed.manifold().point(0) - normal.times(inner) - obstacle;
    // The rim of a wheel only slides past.
    if -arc(rest, arm.along(normal.right())) <= inner / 4 {
        return None;
    }
    let rotation = Turn(rest as i32).rotation();
    let (carried, tangent) = (shift + arm.rotated(rotation) - arm, normal.right().rotated(rotation));
    Some([carried, carried + tangent.times((sweeps[0].shift - carried).along(tangent))])
}
