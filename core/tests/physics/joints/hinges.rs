//! Hinge limits at half a turn and beyond.

use std::f64::consts::{PI, TAU};

use isostep::{BodyId, Fx, JointDef, JointId, Motor, Snapshot, World};

use crate::lab::{Lab, at, driven, experiment};
use crate::support::{fx, rectangle};

/// An arm that turns about its middle, in a world without gravity.
fn arm(lab: &mut Lab, hinge: impl FnOnce(JointDef) -> JointDef) -> (BodyId, JointId) {
    lab.weightless();
    let (post, arm) = (lab.post(), lab.spawn(at(0.0, 0.0, rectangle(2.0, 0.2))));
    (arm, lab.join(hinge(JointDef::revolute(post, arm, (0, 0)))))
}

fn angle(lab: &Lab, hinge: JointId) -> f64 {
    lab.world.joint(hinge).unwrap().angle().to_f64()
}

/// Runs, and gives how far the body turned. It must turn less than half a turn in a tick.
fn turning(lab: &mut Lab, body: BodyId, seconds: f64) -> f64 {
    let (mut turned, mut last) = (0.0, lab.angle(body));
    lab.watch(seconds, |lab| {
        turned += (lab.angle(body) - std::mem::replace(&mut last, lab.angle(body)) + PI).rem_euclid(TAU) - PI;
        0.0
    });
    turned
}

fn drive(lab: &mut Lab, hinge: JointId, speed: f64) {
    let motor = Motor::new(fx(speed), fx(20.0 * lab.scale * lab.scale));
    lab.world.edit_joint(hinge, |joint| joint.motor = Some(motor)).unwrap();
}

#[test]
fn limits_hold_at_half_a_turn_and_beyond() {
    let ranges = [(-PI, PI), (0.002 - PI, PI - 0.002), (-5.0, 5.0), (0.0, TAU), (-0.5, 20.0), (-40.0, 1.0)];
    experiment(&ranges, |lab, (low, high)| {
        let (arm, hinge) = arm(lab, |hinge| hinge.limits(fx(low), fx(high)));
        let mut turned = 0.0;
        for (speed, stop) in [(9.0, high), (-25.0, low), (25.0, high)] {
            drive(lab, hinge, speed);
            turned += turning(lab, arm, 3.0);
            lab.near(turned, stop, 0.02);
            lab.near(angle(lab, hinge), turned, 1e-4);
            // The count of turns is in the state.
            lab.world.restore(&Snapshot::from_bytes(&lab.world.snapshot().to_bytes()).unwrap());
        }
    });
}

#[test]
fn turns_are_counted_however_many_a_tick_holds() {
    experiment(&[170.0, -170.0], |lab, spin: f64| {
        let (arm, hinge) = arm(lab, |hinge| hinge.limits(-300, 300));
        lab.world.set_angular_velocity(arm, fx(spin)).unwrap();
        lab.run(1.0);
        lab.near(angle(lab, hinge), spin, 0.5);
        let (least, most) = lab.watch(2.0, |lab| angle(lab, hinge));
        lab.near(most.max(-least), 300.0, 0.05);
    });
}

#[test]
fn a_hinge_on_a_turning_body_counts_only_its_own_turns() {
    experiment(&[7.0], |lab, spin| {
        lab.weightless();
        let base = lab.spawn(driven(0.0, 0.0, rectangle(0.2, 0.2)).angular_velocity(fx(spin)));
        let arm = lab.spawn(at(0.0, 0.0, rectangle(2.0, 0.2)));
        let hinge = lab.join(JointDef::revolute(base, arm, (0, 0)).limits(-10, 10));
        lab.run(4.0);
        lab.near(angle(lab, hinge), -10.0, 0.02);
        lab.near(lab.spin(arm), spin, 0.05);
    });
}

#[test]
fn a_spring_winds_over_several_turns_between_limits_and_takes_the_short_way_without() {
    experiment(
        &[(true, 15.0), (false, 15.0), (false, -PI), (false, PI)],
        |lab, (is_limited, rest): (bool, f64)| {
            let (arm, hinge) = arm(lab, |hinge| hinge.spring(Fx::HALF, 1).rest(fx(rest)));
            lab.world
                .edit_joint(hinge, |joint| joint.limits = is_limited.then_some([Fx::from(-1), Fx::from(20)]))
                .unwrap();
            let turned = turning(lab, arm, 8.0);
            lab.near(
                turned.abs(),
                if is_limited || rest < 4.0 { rest.abs() } else { rest - 2.0 * TAU },
                0.02,
            );
        },
    );
}

#[test]
fn a_wheel_that_is_given_limits_does_not_unwind_its_past() {
    experiment(&[0.5, 9.0], |lab, limit: f64| {
        let (arm, hinge) = arm(lab, |hinge| hinge);
        for _ in 0..2 {
            drive(lab, hinge, 10.0);
            lab.run(3.0);
            lab.within(angle(lab, hinge), -PI..=PI);
            let start = angle(lab, hinge);
            lab.world.edit_joint(hinge, |joint| joint.limits = Some([fx(-limit), fx(limit)])).unwrap();
            let turned = turning(lab, arm, 2.0);
            lab.near(start + turned, limit, 0.02);
            lab.world.edit_joint(hinge, |joint| joint.limits = None).unwrap();
        }
    });
}

#[test]
fn a_body_that_is_set_to_an_angle_within_the_limits_stays_there() {
    experiment(
        &[(3.1, -3.0, 3.0), (3.1, 3.0, -3.0), (1.0, 0.9, -0.9)],
        |lab, (limit, from, to): (f64, f64, f64)| {
            let (arm, hinge) = arm(lab, |hinge| hinge.limits(fx(-limit), fx(limit)));
            for set in [from, to] {
                lab.world.set_angle(arm, fx(set)).unwrap();
                lab.near(angle(lab, hinge), set, 1e-4);
                lab.run(0.3);
                lab.near(angle(lab, hinge), set, 1e-4);
            }
        },
    );
}

/// A format 1 save of a hinge with limits of 0 and pi, which a motor has pushed a little past the high one.
const OLD_SAVE: &str = "\
    896973530101f3b40178207b02080302041e2013020200610380e303047920020202006202f82060b4e6cc991302feffffff\
    1f3f024024e6cc99b30603c98798f90fc23c034d06020480808080082c02020068030a80dbf881c601dcb9f881c601c502f2\
    a9fbc364027fa002803200d080a0b9bb05f7a1";

#[test]
fn a_save_without_a_count_keeps_its_angle_and_its_side_of_the_limit() {
    let bytes =
        (0..OLD_SAVE.len()).step_by(2).map(|at| u8::from_str_radix(&OLD_SAVE[at..at + 2], 16).unwrap());
    let mut world = World::from_snapshot(&Snapshot::from_bytes(&bytes.collect::<Vec<_>>()).unwrap());
    let angle = |world: &World| world.joints().next().unwrap().angle().to_f64();
    assert!((-PI..-3.1).contains(&angle(&world)), "{}", angle(&world));
    for _ in 0..30 {
        world.step();
        assert!((angle(&world) - PI).abs() < 0.05, "{}", angle(&world));
    }
}

#[test]
fn limits_beyond_the_range_are_refused() {
    experiment(&[()], |lab, ()| {
        let (_, hinge) = arm(lab, |hinge| hinge.limits(-8000, 8000));
        lab.run(0.1);
        let error =
            lab.world.edit_joint(hinge, |joint| joint.limits = Some([Fx::ZERO, Fx::from(8001)])).unwrap_err();
        assert!(error.to_string().contains("the high limit"), "{error}");
    });
}
