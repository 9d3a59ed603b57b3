//! Well-formed bytes of states that cannot be, and bytes that claim more than they hold.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::alterations::{edit_ball, edit_first, edit_first_shape, edit_link, edit_shape};
use super::{furnished, reseal};
use crate::codec::Versions;
use crate::codec::encode::{write_delta, write_snapshot};
use crate::codec::selection::is_selective;
use crate::codec::tables::head;
use crate::format::FileKind;
use crate::state::{Flat, Selection, State};
use crate::{BodyDef, BodyId, BodyKind, Error, Fx, Geometry, JointDef, ShapeDef, Snapshot, World, WorldDef};

/// Part of the message that must refuse it, and the forgery.
type Forgery = (&'static str, fn(&mut Flat));

#[rustfmt::skip]
const FORGERIES: &[Forgery] = &[
    ("the tick is past", |s| s.tick = u64::MAX),
    ("tick rate is 0", |s| s.settings.given.tick_rate = 0),
    ("gravity is", |s| s.settings.given.gravity.x = Fx::MIN),
    ("the id counter", |s| s.next_id = 0),
    ("not been issued", |s| s.next_id = 3),
    ("out of order", |s| edit_ball(s, |t| t.id = BodyId(4))),
    ("names two bodies", |s| { s.loads.clear(); edit_ball(s, |t| t.id = BodyId(1)) }),
    ("named \"crate\" already", |s| edit_ball(s, |t| t.name = Some("crate".into()))),
    ("named \"floor\" already", |s| edit_ball(s, |t| t.name = Some("floor".into()))),
    ("among the moving", |s| edit_ball(s, |t| t.kind = BodyKind::Static)),
    ("among the static", |s| edit_first(&mut s.unpacked.level, |t| t.def.kind = BodyKind::Dynamic)),
    ("misnumbered", |s| edit_first_shape(s.moving.edit(), |t| t.index = u16::MAX)),
    ("radius is -1", |s| edit_shape(s, |t| t.geometry = Geometry::Circle { radius: -Fx::ONE })),
    ("position is", |s| s.motions[0].position.x = Fx::MAX),
    ("position is", |s| s.unpacked.level_motions[0].position.y = Fx::MIN),
    ("moves or sleeps", |s| s.unpacked.level_motions[0].velocity.x = 1),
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
    ("contact's impulse", |s| s.unpacked.dormant[0].contact.impulses[2] = i32::MIN),
    ("touches itself", |s| s.contacts[0].pair.b = s.contacts[0].pair.a),
    ("not of its island", |s| s.unpacked.dormant[0].island = BodyId(2)),
    ("not of its island", |s| s.state.contacts.push(s.unpacked.dormant[0].contact)),
    ("out of order", |s| s.state.contacts.push(s.state.contacts[0])),
    ("out of order", |s| s.state.disturbed.push(s.state.disturbed[0])),
    ("out of order", |s| s.state.disturbed_shapes.push(s.state.disturbed_shapes[0])),
    ("that is awake", |s| s.loads[0].body = BodyId(5)),
];

#[test]
fn impossible_states_are_refused_as_snapshots_and_as_deltas() {
    let base = furnished().snapshot();
    let everything = Selection::between(&State::new(base.state.settings, 0), &base.state);
    for (cause, forge) in FORGERIES {
        let mut forged = Flat::of(&base.state, None);
        forge(&mut forged);
        let selection = is_selective(&head(&forged), &base.state).then_some(&everything);
        let (snapshot, delta) =
            (write_snapshot(&forged, Versions::CURRENT), write_delta(&forged, &base.state, selection));
        for result in [Snapshot::from_bytes(&snapshot), base.apply_delta(&delta)] {
            let error = result.map(drop).expect_err(cause);
            assert!(
                matches!(error, Error::Impossible { .. }) && error.to_string().contains(cause),
                "{cause}: {error}"
            );
        }
    }
}

/// The base has a sleeper that hangs from a post. Each delta selects at most one of the two, and not their joint.
#[test]
fn a_delta_cannot_contradict_what_it_leaves_out() {
    let mut world = World::new(&WorldDef::new()).unwrap();
    let post = world.spawn(&BodyDef::fixed().name("post")).unwrap();
    let sleeper = world.spawn(&BodyDef::dynamic().name("sleeper").shape(ShapeDef::circle(1))).unwrap();
    world.spawn(&BodyDef::kinematic().name("lift")).unwrap();
    world.add_joint(&JointDef::revolute(post, sleeper, (0, 0))).unwrap();
    (0..60).for_each(|_| world.step());
    let base = world.snapshot();
    let nothing = Selection::default();
    let island = Selection { islands: [sleeper.0].into(), ..Selection::default() };
    let whole_post = u64::from(post.0) << Selection::PART_BITS | Selection::ALL_SHAPES;
    let level = Selection { statics: [whole_post].into(), ..Selection::default() };
    #[rustfmt::skip]
    let forgeries: [(&Selection, Forgery); 6] = [
        (&nothing, ("names two bodies", |s| edit_ball(s, |t| t.id = BodyId(1)))),
        (&nothing, ("names two bodies", |s| edit_ball(s, |t| t.id = BodyId(2)))),
        (&nothing, ("named \"sleeper\" already", |s| edit_ball(s, |t| t.name = Some("sleeper".into())))),
        (&island, ("sleeps without its bodies", |s| s.motions[0].island = None)),
        (&island, ("there is no body #2", |s| { s.remove_moving(0); s.tidy() })),
        (&level, ("there is no body #1", |s| s.unpacked = Default::default())),
    ];
    for (selection, (cause, forge)) in forgeries {
        let mut forged = Flat::of(&base.state, Some(selection));
        assert_eq!(base.apply_delta(&write_delta(&forged, &base.state, Some(selection))).as_ref(), Ok(&base));
        forge(&mut forged);
        let error = base.apply_delta(&write_delta(&forged, &base.state, Some(selection))).expect_err(cause);
        assert!(error.to_string().contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_body_without_a_position_is_refused() {
    let mut forged = Flat::of(&furnished().state, None);
    forged.motions.pop();
    assert!(
        Snapshot::from_bytes(&write_snapshot(&forged, Versions::CURRENT))
            .unwrap_err()
            .to_string()
            .contains("has no position")
    );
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
