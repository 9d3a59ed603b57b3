//! Each way in which a correction can affect an island without changing its bodies.

use super::Twins;
use crate::{BodyDef, BodyId, BodyKind, Fx, JointDef, JointId, Motor, ShapeDef, World, WorldDef};

const TICKS: u64 = 6;
const TILE: BodyId = BodyId::from_key(0);
const LOWER: BodyId = BodyId::from_key(1);
const UPPER: BodyId = BodyId::from_key(2);
const HOOK: BodyId = BodyId::from_key(3);
const BOB: BodyId = BodyId::from_key(4);
const BAT: BodyId = BodyId::from_key(5);
const STRANGER: BodyId = BodyId::from_key(6);

fn tenths(count: i64) -> Fx {
    Fx::from_ratio(count, 10)
}

fn crate_at(x: Fx, y: Fx) -> BodyDef {
    BodyDef::dynamic().position((x, y)).shape(ShapeDef::rectangle(1, 1))
}

/// Two crates on a tile, a long pendulum, a bat and a loose crate, all apart. Far away a ball bounces on a crate.
fn stage(ticks: u64) -> World {
    let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
    let small = ShapeDef::circle(tenths(2));
    for def in [
        BodyDef::fixed().key(0).position((0, -1)).shape(ShapeDef::rectangle(4, 2)),
        crate_at(Fx::ZERO, tenths(5)).key(1),
        crate_at(Fx::ZERO, tenths(15)).key(2),
        BodyDef::kinematic().key(3).position((20, 20)).shape(small.clone()),
        BodyDef::dynamic().key(4).position((30, 20)).shape(small.clone()),
        BodyDef::kinematic().key(5).position((Fx::from(-3), tenths(15))).shape(small.clone()),
        crate_at(Fx::from(-30), Fx::ZERO).key(6),
        BodyDef::fixed().position((100, -1)).shape(ShapeDef::rectangle(4, 2)),
        crate_at(Fx::from(100), tenths(5)),
        BodyDef::dynamic().position((Fx::from(100), tenths(14))).shape(small.restitution(1)),
    ] {
        world.spawn(&def).unwrap();
    }
    world.add_joint(&JointDef::revolute(HOOK, BOB, (20, 20)).key(0)).unwrap();
    (0..ticks).for_each(|_| world.step());
    world
}

/// Goes to and fro between a timeline with the edit and one without, which must differ in `affected`.
#[track_caller]
fn correct(world: &World, affected: BodyId, edit: impl Fn(&mut World)) -> u64 {
    let (start, mut ends) = (world.snapshot(), [None; 2]);
    let mut twins = Twins::new(&start);
    for run in 0..3 {
        twins.edit(|world| world.restore(&start));
        if run == 1 {
            twins.edit(&edit);
        }
        (0..TICKS).for_each(|_| drop(twins.step()));
        ends[run % 2] = twins.plain.body(affected).ok().map(|body| (body.position(), body.is_asleep()));
    }
    assert_ne!(ends[0], ends[1], "the edit had no effect");
    twins.reusing.reused_bodies()
}

/// As [`correct`], with the crates awake, about to sleep and asleep. The distant ball and crate must be reused.
#[track_caller]
fn correct_nearby(affected: BodyId, edit: impl Fn(&mut World)) {
    for ticks in [10, 28, 60] {
        assert!(correct(&stage(ticks), affected, &edit) >= 2 * TICKS);
    }
}

#[test]
fn a_rollback_that_changes_nothing_copies_every_awake_body() {
    let start = stage(10).snapshot();
    let mut twins = Twins::new(&start);
    for _ in 0..2 {
        twins.edit(|world| world.restore(&start));
        (0..TICKS).for_each(|_| drop(twins.step()));
    }
    assert_eq!(twins.reusing.reused_bodies(), 6 * TICKS);
}

#[test]
fn other_settings_leave_nothing_to_copy() {
    assert_eq!(
        correct(&stage(0), BOB, |world| world
            .edit_settings(|settings| settings.gravity = (0, -9).into())
            .unwrap()),
        0
    );
}

#[test]
fn forces_and_warm_starts_are_inputs() {
    correct_nearby(BOB, |world| world.apply_force(BOB, (0, 9)).unwrap());
    correct(&stage(10), UPPER, |world| world.state.contacts.iter_mut().for_each(|own| own.impulses = [0; 3]));
}

#[test]
fn a_key_may_name_another_body_in_the_same_place() {
    let world = stage(0);
    let replace = |world: &mut World| {
        world.remove(STRANGER).unwrap();
        world.spawn(&crate_at(Fx::from(-30), Fx::ZERO).key(6).gravity_scale(2)).unwrap();
    };
    assert!(correct(&world, STRANGER, replace) > 0);
}

#[test]
fn a_body_may_come_to_an_island_or_leave_it() {
    let beside = crate_at(tenths(9), tenths(15));
    correct_nearby(UPPER, |world| _ = world.spawn(&beside).unwrap());
    correct_nearby(UPPER, |world| world.set_position(STRANGER, beside.position).unwrap());
    correct_nearby(UPPER, |world| world.remove(LOWER).unwrap());
    correct_nearby(UPPER, |world| {
        world.set_kind(LOWER, BodyKind::Kinematic).and(world.set_velocity(LOWER, (0, 1))).unwrap()
    });
}

#[test]
fn the_level_may_be_dug_moved_or_built_on() {
    correct_nearby(UPPER, |world| world.remove(TILE).unwrap());
    correct_nearby(UPPER, |world| world.set_position(TILE, (0, -2)).unwrap());
    correct_nearby(UPPER, |world| world.set_shape(TILE.shape(0), &ShapeDef::rectangle(4, 1)).unwrap());
    let post = BodyDef::fixed().position((tenths(9), tenths(15))).shape(ShapeDef::rectangle(1, 1));
    correct_nearby(UPPER, |world| _ = world.spawn(&post).unwrap());
}

#[test]
fn a_kinematic_body_may_strike_from_afar_or_pull_on_a_joint() {
    correct_nearby(UPPER, |world| world.set_velocity(BAT, (200, 0)).unwrap());
    correct_nearby(BOB, |world| world.set_velocity(HOOK, (-5, 5)).unwrap());
}

#[test]
fn joints_may_come_go_and_change() {
    let hinge = JointId::from_key(0);
    correct_nearby(BOB, |world| world.remove_joint(hinge).unwrap());
    correct_nearby(BOB, |world| {
        world.edit_joint(hinge, |joint| joint.motor = Some(Motor::new(1, 1000))).unwrap()
    });
    correct_nearby(BOB, |world| _ = world.add_joint(&JointDef::weld(TILE, BOB, (30, 20))).unwrap());
    correct_nearby(UPPER, |world| _ = world.add_joint(&JointDef::filter(LOWER, UPPER)).unwrap());
}

#[test]
fn a_sleeper_may_be_in_the_way_or_be_filtered_out() {
    let mut world = stage(60);
    let falling = world.spawn(&crate_at(Fx::ZERO, tenths(27)).velocity((0, -4))).unwrap();
    let filter = |world: &mut World| _ = world.add_joint(&JointDef::filter(UPPER, falling)).unwrap();
    correct(&world, falling, filter);
    // On one timeline the upper crate is gone, and on the other it still sleeps when the falling one gets there.
    correct(&world, falling, |world| world.remove(UPPER).unwrap());
}

#[test]
fn a_filter_may_have_fallen_asleep_with_the_body_in_the_way() {
    let falling = BodyId::from_key(7);
    let timelines = [true, false].map(|is_filtered| {
        let mut world = stage(0);
        world.spawn(&crate_at(Fx::ZERO, tenths(80)).key(7)).unwrap();
        if is_filtered {
            world.add_joint(&JointDef::filter(UPPER, falling).key(1)).unwrap();
        }
        (0..60).for_each(|_| world.step());
        assert!(world.body(UPPER).unwrap().is_asleep());
        world.snapshot()
    });
    let mut twins = Twins::new(&timelines[0]);
    let heights = timelines.map(|start| {
        twins.edit(|world| world.restore(&start));
        (0..TICKS).for_each(|_| drop(twins.step()));
        twins.plain.body(falling).unwrap().position().y
    });
    assert!(heights[0] < heights[1]);
}

#[test]
fn a_bullet_is_swept_against_a_copied_island() {
    let bullet = BodyDef::dynamic().position((Fx::from(9), tenths(15))).velocity((-300, 0)).bullet(true);
    correct_nearby(UPPER, |world| {
        _ = world.spawn(&bullet.clone().shape(ShapeDef::circle(tenths(1)))).unwrap();
    });
}

#[test]
fn a_sensor_sees_a_copied_island() {
    let sensor = BodyDef::dynamic().key(9).position((0, 1)).shape(ShapeDef::circle(3).sensor(true));
    let reused = correct(&stage(10), BodyId::from_key(9), |world| _ = world.spawn(&sensor).unwrap());
    assert_eq!(reused, 2 * 6 * TICKS);
}

#[test]
fn a_seam_may_be_covered_far_from_the_body_in_it() {
    let mut world = World::new(&WorldDef::new()).unwrap();
    for x in [-5, 5] {
        world.spawn(&BodyDef::fixed().position((x, -1)).shape(ShapeDef::rectangle(10, 2))).unwrap();
    }
    // It leaves by the top of the seam, or by the bottom if the top is covered.
    let buried =
        world.spawn(&BodyDef::dynamic().position((0, tenths(-6))).shape(ShapeDef::circle(tenths(1))));
    let lid = BodyDef::fixed().shape(ShapeDef::rectangle(tenths(1), tenths(1)));
    correct(&world, buried.unwrap(), |world| _ = world.spawn(&lid).unwrap());
}

/// Records one step from the first world, and requires the right step from the second, whose `affected` body
/// differs in nothing before it and in something after.
#[track_caller]
fn step_after_the_other(worlds: [World; 2], affected: BodyId) {
    let motion = |world: &World| *world.body(affected).unwrap().motion;
    assert_eq!(motion(&worlds[0]), motion(&worlds[1]));
    let mut twins = Twins::new(&worlds[0].snapshot());
    let [first, second] = worlds.map(|world| {
        twins.edit(|twin| twin.restore(&world.snapshot()));
        twins.step();
        let body = twins.plain.body(affected).unwrap();
        (body.position(), body.is_asleep())
    });
    assert_ne!(first, second);
}

#[test]
fn a_far_neighbour_may_decide_which_way_a_body_leaves_a_seam() {
    for kind in [BodyKind::Static, BodyKind::Kinematic] {
        let worlds = [50, 0].map(|lid_height| {
            let mut world = World::new(&WorldDef::new()).unwrap();
            for x in [-5, 5] {
                world.spawn(&BodyDef::fixed().position((x, -4)).shape(ShapeDef::rectangle(10, 8))).unwrap();
            }
            world
                .spawn(&BodyDef::new(kind).position((0, lid_height)).shape(ShapeDef::rectangle(1, 1)))
                .unwrap();
            world
                .spawn(&BodyDef::dynamic().key(6).position((0, -3)).shape(ShapeDef::circle(tenths(5))))
                .unwrap();
            world
        });
        step_after_the_other(worlds, STRANGER);
    }
}

#[test]
fn a_sleeper_may_lie_in_the_way_on_only_one_timeline() {
    let worlds = [50, 1].map(|x| {
        let mut world = World::new(&WorldDef::new()).unwrap();
        // With the higher key it leads no pair, so only the other body can find it.
        let sleeper = world.spawn(&crate_at(Fx::from(x), Fx::ZERO).key(9)).unwrap();
        (0..40).for_each(|_| world.step());
        assert!(world.body(sleeper).unwrap().is_asleep());
        world.spawn(&crate_at(Fx::ZERO, Fx::ZERO).key(6).velocity((2, 0))).unwrap();
        world
    });
    step_after_the_other(worlds, STRANGER);
}

#[test]
fn a_sweep_may_stop_a_body_on_the_tick_that_it_falls_asleep() {
    let worlds = [-50, -1].map(|x| {
        let mut world = World::new(&WorldDef::new()).unwrap();
        let ball = BodyDef::dynamic().mass(1).shape(ShapeDef::circle(tenths(2)));
        world.spawn(&ball.clone().key(6).bullet(true)).unwrap();
        (1..world.state.settings.ticks_to_sleep()).for_each(|_| world.step());
        // A whole tick of this gravity makes it just too fast to sleep. Set by an edit, it would restart the wait.
        let mut settings = world.settings();
        settings.gravity = (Fx::ZERO, tenths(36)).into();
        world.state.settings = crate::state::Settings::new(settings).unwrap();
        world.spawn(&ball.position((x, 0)).velocity((120, 0))).unwrap();
        world
    });
    step_after_the_other(worlds, STRANGER);
}
