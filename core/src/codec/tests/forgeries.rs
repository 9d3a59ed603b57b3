//! Well-formed bytes of states that cannot be, and bytes that claim more than they hold.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::alterations::{edit_ball, edit_def, edit_link};
use super::{furnished, reseal};
use crate::codec::tables::head;
use crate::codec::{FileKind, Versions};
use crate::state::State;
use crate::{BodyDef, BodyId, BodyKind, Error, Fx, Geometry, ShapeDef, Snapshot, World, WorldDef};

/// Part of the message that must refuse it, and the forgery.
type Forgery = (&'static str, fn(&mut State));

#[rustfmt::skip]
const FORGERIES: &[Forgery] = &[
    ("the tick is past", |s| s.tick = u64::MAX),
    ("tick rate is 0", |s| s.settings.given.tick_rate = 0),
    ("gravity is", |s| s.settings.given.gravity.x = Fx::MIN),
    ("the id counter", |s| s.next_id = 0),
    ("not been issued", |s| s.next_id = 3),
    ("out of order", |s| edit_ball(s, |t| t.id = BodyId(4))),
    ("names two bodies", |s| edit_ball(s, |t| t.id = BodyId(1))),
    ("named \"crate\" already", |s| edit_ball(s, |t| t.name = Some("crate".into()))),
    ("named \"floor\" already", |s| edit_ball(s, |t| t.name = Some("floor".into()))),
    ("among the moving", |s| edit_ball(s, |t| t.kind = BodyKind::Static)),
    ("among the static", |s| edit_def(&mut s.edit_level().bodies, 0, |t| t.kind = BodyKind::Dynamic)),
    ("misnumbered", |s| edit_ball(s, |t| t.next_shape = 0)),
    ("radius is -1", |s| edit_ball(s, |t| t.shapes[0].1.geometry = Geometry::Circle { radius: -Fx::ONE })),
    ("position is", |s| s.motions[0].position.x = Fx::MAX),
    ("position is", |s| s.edit_level().motions[0].position.y = Fx::MIN),
    ("moves or sleeps", |s| s.edit_level().motions[0].velocity.x = 1),
    ("faster than the cap", |s| s.motions[0].velocity.x = i32::MIN),
    ("faster than the cap", |s| s.motions[0].velocity.rim = i32::MIN),
    ("sleep timer", |s| s.motions[0].slow_ticks = 255),
    ("sleeps that cannot", |s| s.motions[3].velocity.x = 1),
    ("sleeps that cannot", |s| s.settings.given.sleep = false),
    ("its first body", |s| s.motions[3].island = Some(BodyId(2))),
    ("not on a dynamic body", |s| s.loads[0].body = BodyId(1)),
    ("there is no body #77", |s| edit_link(s, |l| l.body_b = BodyId(77))),
    ("two different bodies", |s| edit_link(s, |l| l.body_b = l.body_a)),
    ("has no direction", |s| edit_link(s, |l| l.axis.x = i64::MIN)),
    ("count of turns", |s| s.joint_states[0].last_angle = Some(Fx::ONE)),
    ("joint's impulse", |s| s.joint_states[0].impulses.spring = i64::MIN),
    ("joint's impulse", |s| s.joint_states[0].impulses.limits[1] = -1),
    ("contact's impulse", |s| s.contacts[0].impulses[0] = -1),
    ("contact's impulse", |s| s.dormant.edit()[0].contact.impulses[2] = i32::MIN),
    ("touches itself", |s| s.contacts[0].pair.b = s.contacts[0].pair.a),
    ("not of its island", |s| s.dormant.edit()[0].island = BodyId(2)),
    ("not of its island", |s| s.contacts.push(s.dormant[0].contact)),
    ("out of order", |s| s.contacts.push(s.contacts[0])),
    ("out of order", |s| s.disturbed.push(s.disturbed[0])),
];

#[test]
fn impossible_states_are_refused_as_snapshots_and_as_deltas() {
    let base = furnished().snapshot();
    for (cause, forge) in FORGERIES {
        let mut forged = base.clone();
        forge(&mut forged.state);
        for result in [Snapshot::from_bytes(&forged.to_bytes()), base.apply_delta(&forged.delta_from(&base))]
        {
            let error = result.map(drop).expect_err(cause);
            assert!(
                matches!(error, Error::Impossible { .. }) && error.to_string().contains(cause),
                "{cause}: {error}"
            );
        }
    }
}

#[test]
fn a_body_without_a_position_is_refused() {
    let mut forged = furnished().snapshot();
    forged.state.motions.pop();
    assert!(Snapshot::from_bytes(&forged.to_bytes()).unwrap_err().to_string().contains("has no position"));
}

#[test]
fn a_newer_version_is_refused_by_name() {
    for (place, what) in [(4, "format"), (5, "rules")] {
        let mut bytes = furnished().snapshot().to_bytes();
        bytes[place] = 100;
        reseal(&mut bytes);
        let error = Snapshot::from_bytes(&bytes).unwrap_err();
        assert!(
            matches!(error, Error::Newer { what: found_in, found: 100, .. } if found_in == what),
            "{error}"
        );
    }
}

#[test]
fn a_count_that_the_bytes_cannot_hold_ends_at_once() {
    let state = furnished().snapshot().state;
    // Says that sections are unchanged and tables empty, then that one holds 2^62 of something.
    for skipped in 0..12 {
        for edit in 0..4 {
            let bytes = FileKind::Snapshot.seal(Versions::CURRENT, |writer| {
                writer.row(&head(&state));
                (0..skipped).for_each(|_| writer.bit(false));
                writer.bit(true);
                writer.varint(u64::MAX - edit);
                writer.raw(&[0; 64]);
            });
            assert!(Snapshot::from_bytes(&bytes).is_err());
        }
    }
}

/// If it could be, a small file would ask for any amount of memory.
#[test]
fn a_long_outline_is_not_repeated_by_reference() {
    let size = |copies: usize| {
        let points: Vec<_> = (1..=1000).map(|x| (x, 1)).collect();
        let mut world = World::new(&WorldDef::new()).unwrap();
        let def = BodyDef::fixed().shape(ShapeDef::chain(points, false));
        (0..copies).for_each(|_| _ = world.spawn(&def).unwrap());
        world.snapshot().to_bytes().len()
    };
    assert!(size(2) - size(1) > 2 * 1000);
}
