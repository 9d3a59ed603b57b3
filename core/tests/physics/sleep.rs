//! What sleeps, and what wakes it.

use isostep::{BodyId, EventKind, JointDef};

use crate::lab::{Lab, at, driven, experiment, still};
use crate::support::{circle, fx, rectangle, v};

fn stack(lab: &mut Lab, x: f64, base: f64) -> [BodyId; 3] {
    [0.5, 1.5, 2.5].map(|y| lab.spawn(at(x, base + y, rectangle(1.0, 1.0))))
}

#[test]
fn losing_a_support_wakes_what_rested_on_it_and_nothing_else() {
    let ways = ["remove", "teleport", "remove shape", "filter", "shrink", "make dynamic"];
    experiment(&ways, |lab, way| {
        lab.floor();
        let shelf = lab.spawn(still(0.0, 4.5, rectangle(3.0, 1.0)));
        let ([.., top], [.., bystander]) = (stack(lab, 0.0, 5.0), stack(lab, 10.0, 0.0));
        lab.run(2.0);
        lab.asleep(top, true);
        let world = &mut lab.world;
        match way {
            "remove" => world.remove(shelf),
            "teleport" => world.set_position(shelf, v(-20.0 * lab.scale, 0.0)),
            "remove shape" => world.remove_shape(shelf.shape(0)),
            "filter" => world.edit_shape(shelf.shape(0), |shape| shape.filter = isostep::Filter::new(1, 0)),
            "shrink" => world.set_shape(shelf.shape(0), &circle(0.1 * lab.scale).offset(v(-lab.scale, 0.0))),
            _ => world.set_kind(shelf, isostep::BodyKind::Dynamic),
        }
        .unwrap();
        lab.run(0.5);
        lab.near(lab.velocity(top)[1], -5.0, 0.05);
        lab.asleep(bystander, true);
    });
}

#[test]
fn a_touch_or_a_push_wakes_the_whole_stack() {
    experiment(&["kinematic", "slow kinematic", "ball", "impulse", "force", "gravity"], |lab, way| {
        lab.floor();
        let [bottom, _, top] = stack(lab, 0.0, 0.0);
        lab.run(2.0);
        lab.asleep(top, true);
        let push = v(20.0 * lab.scale, 0.0);
        match way {
            "kinematic" => _ = lab.spawn(driven(-1.2, 0.5, rectangle(1.0, 0.5)).velocity((1, 0))),
            "slow kinematic" => {
                _ = lab.spawn(driven(-1.001, 0.5, rectangle(1.0, 0.5)).velocity(v(0.02, 0.0)))
            }
            "ball" => _ = lab.spawn(at(-1.4, 0.5, circle(0.4).density(9)).velocity((3, 0))),
            "impulse" => lab.world.apply_impulse(bottom, push / 5).unwrap(),
            "force" => lab.world.apply_force(bottom, push * fx(0.2 / lab.dt)).unwrap(),
            _ => lab.world.edit_settings(|settings| settings.gravity = push).unwrap(),
        }
        lab.run(0.4);
        lab.asleep(top, false);
        lab.within(lab.x(bottom), 0.004..=2.0);
    });
}

#[test]
fn a_slow_lift_never_leaves_its_load_asleep_in_the_air() {
    experiment(&[-0.02, 0.02], |lab, speed| {
        let lift = lab.spawn(driven(0.0, -0.5, rectangle(3.0, 1.0)));
        let [.., top] = stack(lab, 0.0, 0.0);
        lab.run(2.0);
        lab.asleep(top, true);
        lab.world.set_velocity(lift, v(0.0, speed * lab.scale)).unwrap();
        lab.run(5.0);
        lab.near(lab.y(top), 2.5 + 5.0 * speed, 0.01);
    });
}

#[test]
fn a_slow_motor_keeps_turning() {
    experiment(&[0.02, 0.5], |lab, speed| {
        let (post, hand) = (lab.post(), lab.spawn(at(0.0, 0.0, circle(0.5))));
        lab.join(JointDef::revolute(post, hand, (0, 0)).motor(fx(speed), 10));
        lab.run(4.0);
        lab.near(lab.angle(hand), 4.0 * speed, 0.1 * speed);
    });
}

#[test]
fn joints_share_sleep_and_their_removal_ends_it() {
    experiment(&[()], |lab, ()| {
        let post = lab.post();
        let [upper, lower] = [-1.0, -3.0].map(|y| lab.spawn(at(0.0, y, circle(0.5))));
        let hook = lab.join(JointDef::revolute(post, upper, (0, 0)));
        lab.join(JointDef::revolute(upper, lower, (0, -2)));
        lab.run(2.0);
        lab.asleep(lower, true);
        lab.world.remove_joint(hook).unwrap();
        lab.run(0.5);
        lab.near(lab.velocity(lower)[1], -5.0, 0.05);
    });
}

#[test]
fn sleeping_and_waking_raise_no_events_and_cause_no_jolt() {
    experiment(&[()], |lab, ()| {
        lab.floor();
        lab.spawn(still(0.0, 1.0, circle(1.0).sensor(true)));
        let [bottom, _, top] = stack(lab, 0.0, 0.0);
        lab.run(2.0);
        let height = lab.y(top);
        lab.world.wake(bottom).unwrap();
        let (lowest, highest) = lab.watch(2.0, |lab| lab.y(top));
        lab.near(lowest, height, 1e-3);
        lab.near(highest, height, 1e-3);
        lab.near(lab.count(EventKind::ContactBegin), 3.0, 0.0);
        lab.near(lab.count(EventKind::ContactEnd) + lab.count(EventKind::SensorEnd), 0.0, 0.0);
    });
}
