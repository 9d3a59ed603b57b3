//! Every joint's hold, limits, motor and spring.

mod filters;
mod friction;
mod hinges;
mod jams;
mod welds;

use std::f64::consts::{PI, TAU};

use isostep::{BodyId, JointDef, ShapeDef};

use crate::lab::{Lab, at, experiment};
use crate::support::{circle, fx, rectangle, v};

/// A post, and a block of 1 kg at the origin that never sleeps.
fn rig(lab: &mut Lab) -> (BodyId, BodyId) {
    lab.world.edit_settings(|settings| settings.sleep = false).unwrap();
    (lab.post(), lab.spawn(at(0.0, 0.0, rectangle(1.0, 1.0))))
}

#[test]
fn a_pendulum_keeps_its_length_and_its_period() {
    experiment(
        &[(0.5, true), (2.0, true), (40.0, true), (0.5, false), (40.0, false)],
        |lab, (length, hinged): (f64, bool)| {
            lab.world.edit_settings(|settings| settings.sleep = false).unwrap();
            let (x, y) = (length * 0.2f64.sin(), -length * 0.2f64.cos());
            let (post, bob) = (lab.post(), lab.spawn(at(x, y, circle(0.02))));
            lab.join(if hinged {
                JointDef::revolute(post, bob, (0, 0))
            } else {
                JointDef::distance(post, bob, (0, 0), v(x, y))
            });
            let period = TAU * (length / 10.0).sqrt() * 1.0025;
            let (shortest, longest) = lab.watch(1.25 * period, |lab| lab.x(bob).hypot(lab.y(bob)));
            lab.near(shortest, length, 0.005);
            lab.near(longest, length, 0.005);
            let phase = TAU * lab.world.tick() as f64 * lab.dt / period;
            lab.near(lab.x(bob), x * phase.cos(), 0.08 * x);
            lab.near(lab.velocity(bob)[0], -x * TAU / period * phase.sin(), 0.08 * x * TAU / period);
        },
    );
}

#[test]
fn a_hinge_stops_at_either_limit() {
    experiment(&[(-0.5, 0.5), (0.0, 0.0), (-3.0, 3.0), (0.2, 1.0)], |lab, (low, high)| {
        lab.weightless();
        let (post, arm) = (lab.post(), lab.spawn(at(1.0, 0.0, rectangle(2.0, 0.2))));
        let hinge = lab.join(JointDef::revolute(post, arm, (0, 0)).limits(fx(low), fx(high)).motor(5, 20));
        lab.run(2.0);
        lab.near(lab.angle(arm), high, 0.02);
        let mut motor = lab.world.joint(hinge).unwrap().settings().motor.unwrap();
        motor.speed = -motor.speed;
        lab.world.edit_joint(hinge, |joint| joint.motor = Some(motor)).unwrap();
        let (least, _) = lab.watch(2.0, |lab| lab.angle(arm));
        lab.near(least, low, 0.03);
    });
}

#[test]
fn a_hinge_motor_reaches_its_speed_no_faster_than_its_torque_allows() {
    experiment(&[(2.0, 100.0), (-60.0, 100.0), (50.0, 1.0)], |lab, (speed, torque): (f64, f64)| {
        let (post, block) = rig(lab);
        lab.join(JointDef::revolute(post, block, (0, 0)).motor(fx(speed), fx(torque)));
        lab.run(1.0);
        let expected = speed.clamp(-6.0 * torque, 6.0 * torque);
        lab.near(lab.spin(block), expected, 0.01 * expected.abs());
    });
}

#[test]
fn angular_springs_swing_at_their_frequency_and_settle_at_rest() {
    experiment(&[true, false], |lab, hinged| {
        let (post, block) = rig(lab);
        let def = if hinged {
            JointDef::revolute(post, block, (0, 0))
        } else {
            JointDef::weld(post, block, (0, 0))
        };
        lab.join(def.spring(1, fx(0.2)).rest(1));
        lab.run(0.5);
        // The implicit step adds about 0.03 to the damping ratio at this frequency.
        lab.within(lab.angle(block) - 1.0, (-0.24 * PI).exp()..=(-0.2 * PI).exp());
        lab.run(5.0);
        lab.near(lab.angle(block), 1.0, 0.01);
    });
}

#[test]
fn linear_springs_sag_by_gravity_over_frequency_squared() {
    let variants = ["distance", "prismatic", "wheel"].map(|kind| [0.3, 1.0, 4.0].map(|hertz| (kind, hertz)));
    experiment(variants.as_flattened(), |lab, (kind, hertz)| {
        let (post, block) = rig(lab);
        let def = match kind {
            "distance" => JointDef::distance(post, block, (0, 2), (0, 0)),
            "prismatic" => JointDef::prismatic(post, block, (0, 0), (0, 1)),
            _ => JointDef::wheel(post, block, (0, 0), (0, 1)),
        };
        lab.join(def.spring(fx(hertz), 1));
        lab.run(6.0);
        let sag = 10.0 / (TAU * hertz).powi(2);
        lab.near(lab.y(block), -sag, 0.02 * sag);
    });
}

#[test]
fn a_rope_is_slack_until_it_is_taut() {
    experiment(&[1.5, 20.0], |lab, length| {
        let (post, block) = rig(lab);
        let rope = lab.join(JointDef::distance(post, block, (0, 1), (0, 0)).limits(0, fx(length)));
        lab.run(0.2);
        lab.near(lab.velocity(block)[1], -10.0 * lab.world.tick() as f64 * lab.dt, 0.01);
        let (lowest, _) = lab.watch(4.0, |lab| lab.y(block));
        lab.near(lowest, 1.0 - length, 0.02);
        lab.near(lab.y(block), 1.0 - length, 0.005);
        lab.near(lab.world.joint(rope).unwrap().force().y.to_f64() / lab.scale, 10.0, 0.2);
    });
}

#[test]
fn linear_motors_lift_what_they_are_strong_enough_to_and_stop_at_their_limits() {
    experiment(&[(true, 30.0), (true, 5.0), (false, 30.0), (false, 5.0)], |lab, (sliding, force)| {
        let (post, block) = rig(lab);
        let def = match sliding {
            true => JointDef::prismatic(post, block, (0, 0), (0, 1)).limits(-1, 3),
            false => JointDef::distance(post, block, (0, -2), (0, 0)).limits(1, 5),
        };
        lab.join(def.motor(2, fx(force)));
        lab.run(0.5);
        lab.near(lab.velocity(block)[1], if force > 10.0 { 2.0 } else { -2.5 }, 0.02);
        lab.run(2.0);
        lab.near(lab.y(block), if force > 10.0 { 3.0 } else { -1.0 }, 0.01);
    });
}

#[test]
fn a_slider_keeps_to_a_slanted_axis_under_a_lopsided_load() {
    experiment(&[1.0, 30.0], |lab, travel| {
        let (post, beam) = (lab.post(), lab.spawn(at(1.0, 0.0, rectangle(2.0, 0.3))));
        lab.join(JointDef::prismatic(post, beam, (0, 0), (3, 4)).limits(fx(-travel), 0));
        let (least, most) = lab.watch(5.0, |lab| 0.8 * (lab.x(beam) - 1.0) - 0.6 * lab.y(beam));
        lab.within(most.max(-least), 0.0..=0.03);
        lab.near(lab.y(beam), -0.8 * travel, 0.02);
        lab.near(lab.angle(beam), 0.0, 0.02);
    });
}

#[test]
fn welded_bodies_fly_and_hold_as_one() {
    experiment(&[0.2, 2.0, 20.0], |lab, size| {
        let mut beam = |x: f64, y: f64| lab.spawn(at(x * size, y * size, rectangle(size, size / 4.0)));
        let (shelf, left, right) = (beam(0.5, 0.0), beam(-0.5, -9.0), beam(0.5, -9.0));
        let post = lab.post();
        lab.join(JointDef::weld(post, shelf, (0, 0)));
        let weld = lab.join(JointDef::weld(left, right, v(0.0, -9.0 * size)));
        lab.world.set_angular_velocity(right, 20).unwrap();
        lab.run(3.0);
        let weld = lab.world.joint(weld).unwrap();
        lab.near(weld.angle().to_f64(), 0.0, 0.01);
        lab.near(weld.length().to_f64() / lab.scale, 0.0, 0.01);
        lab.near(lab.y(shelf), 0.0, 0.02);
    });
}

#[test]
fn a_car_reaches_wheel_speed_times_radius() {
    experiment(&[(1.0, 10.0), (1.0, -40.0), (3.0, 5.0)], |lab, (size, spin): (f64, f64)| {
        lab.floor();
        let car = lab.spawn(at(0.0, size, rectangle(3.0 * size, 0.4 * size)));
        for x in [-size, size] {
            let wheel = lab.spawn(at(x, 0.4 * size, circle(0.4 * size).friction(1)));
            let def = JointDef::wheel(car, wheel, v(x, 0.4 * size), (0, 1)).limits(fx(-0.2), fx(0.2));
            lab.join(def.spring(5, fx(0.7)).motor(fx(-spin), fx(2.0 * size.powi(3))));
        }
        lab.run(8.0);
        lab.near(lab.velocity(car)[0], 0.4 * size * spin, 0.02 * size * spin.abs());
        lab.near(lab.angle(car), 0.0, 0.03);
    });
}

#[test]
fn a_motor_joint_drags_a_body_to_its_target_and_turns_it() {
    experiment(&[0.5, 8.0, 200.0], |lab, distance| {
        let (post, block) = rig(lab);
        let hand = lab.join(JointDef::drag(post, block, (0, 0)).motor(0, 1000).max_torque(50).rest(2));
        lab.world.set_joint_target(hand, v(distance * lab.scale, 0.0)).unwrap();
        lab.run(8.0);
        lab.near(lab.x(block), distance, 0.01);
        lab.near(lab.y(block), 0.0, 0.02);
        lab.near(lab.angle(block), 2.0, 0.01);
    });
}

#[test]
fn a_bridge_bears_a_heavy_crate_and_falls_when_a_plank_goes() {
    experiment(&[1, 10], |lab, density| {
        let post = lab.post();
        let plank = ShapeDef::capsule(v(-0.4, 0.0), v(0.4, 0.0), fx(0.1)).density(5);
        let planks: Vec<_> = (0..12)
            .map(|i| lab.spawn(at(f64::from(i) + 0.5, 0.0, plank.clone()).angular_damping(1)))
            .collect();
        let ends = [&[post], &planks[..], &[post]].concat();
        let hinges: Vec<_> =
            (0..13).map(|i| lab.join(JointDef::revolute(ends[i], ends[i + 1], (i as i32, 0)))).collect();
        let load = lab.spawn(at(6.0, 2.0, rectangle(1.0, 1.0).density(density)).bullet(true));
        let gaps =
            |lab: &Lab| lab.world.joints().map(|joint| joint.length()).max().unwrap().to_f64() / lab.scale;
        let (_, widest) = lab.watch(6.0, gaps);
        lab.within(widest, 0.0..=0.06);
        lab.within(lab.y(load), -0.8..=0.6);
        lab.world.remove(planks[6]).unwrap();
        assert!(lab.world.joint(hinges[6]).is_err() && lab.world.joints().count() == 11);
        lab.run(3.0);
        lab.within(lab.y(load), f64::MIN..=-8.0);
    });
}
