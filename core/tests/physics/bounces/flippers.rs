//! Fast kinematic and motor-driven bodies strike what lies in their way.

use isostep::{BodyDef, EventKind, JointDef};

use crate::lab::{Lab, at, driven, experiment};
use crate::support::{circle, fx, rectangle, v};

/// An arm 3 m long that turns about the origin.
fn flipper(spin: f64) -> BodyDef {
    driven(0.0, 0.0, rectangle(3.0, 0.2).offset(v(1.5, 0.0))).angular_velocity(fx(spin))
}

#[test]
fn a_fast_flipper_strikes_a_resting_ball_where_it_meets_it() {
    let variants =
        [10.0f64, 20.0, -25.0].map(|spin| [(spin, 0.1, true), (spin, 0.1, false), (spin, 0.03, false)]);
    experiment(variants.as_flattened(), |lab, (spin, radius, bullet)| {
        lab.weightless();
        let angle = 0.9 * spin.signum();
        let ball = lab.spawn(
            at(2.0 * angle.cos(), 2.0 * angle.sin(), circle(radius).restitution(fx(0.5)).friction(0))
                .bullet(bullet),
        );
        lab.run(if bullet { 0.1 } else { 1.0 });
        let arm = lab.spawn(flipper(spin));
        while lab.count(EventKind::Hit) == 0.0
            && lab.x(ball) > 1.0
            && lab.events.len() < 9
            && lab.world.tick() < 999
        {
            lab.run(0.0);
        }
        // The stroke ends with the tick of the hit.
        lab.world.set_angular_velocity(arm, 0).unwrap();
        let [x, y] = lab.velocity(ball);
        let meeting = 0.9 - ((0.1 + radius) / 2.0).asin();
        lab.near(x.hypot(y), 3.0 * spin.abs(), 0.15 * spin.abs());
        lab.near((-x).atan2(y * spin.signum()), meeting, 0.05 + spin.abs() * lab.dt / 20.0);
    });
}

#[test]
fn a_flipper_does_not_pass_through_a_ball_without_bounce() {
    experiment(&[(8.0, 0.05), (20.0, 0.1), (20.0, 0.3)], |lab, (spin, radius): (f64, f64)| {
        lab.weightless();
        let ball = lab.spawn(at(0.8, 0.6, circle(radius).friction(0)));
        let arm = lab.spawn(flipper(spin));
        let ahead = |lab: &Lab| {
            let ((sin, cos), x, y) = (lab.angle(arm).sin_cos(), lab.x(ball), lab.y(ball));
            if x.hypot(y) < 3.0 { y * cos - x * sin } else { 1.0 }
        };
        let (least, _) = lab.watch(0.5, ahead);
        lab.within(least, 0.0..=3.0);
        lab.within(lab.x(ball).hypot(lab.y(ball)), 3.0..=f64::MAX);
    });
}

#[test]
fn a_thin_fast_piston_strikes_a_sleeping_crate() {
    experiment(&[20.0, 100.0], |lab, speed| {
        lab.floor();
        let block = lab.spawn(at(0.0, 0.1, rectangle(0.2, 0.2)));
        lab.run(1.0);
        lab.asleep(block, true);
        let piston = lab.spawn(driven(-3.3, 1.0, rectangle(0.05, 2.0)).velocity(v(speed, 0.0)));
        lab.run(0.5);
        lab.within(lab.x(block) - lab.x(piston), 0.05..=f64::MAX);
    });
}

#[test]
fn a_light_flipper_that_its_limit_holds_returns_a_ball() {
    experiment(&[0.5, 2.0], |lab, mass| {
        let post = lab.post();
        let arm = lab.spawn(at(0.0, 0.0, rectangle(3.0, 0.4).offset(v(1.5, 0.0))).mass(fx(mass)));
        lab.join(JointDef::revolute(post, arm, (0, 0)).limits(0, 1));
        let ball = lab.spawn(at(2.0, 1.7, circle(0.5).restitution(fx(0.8))).mass(1));
        let (_, fastest) = lab.watch(0.8, |lab| lab.velocity(ball)[1]);
        lab.near(fastest, 0.8 * 20f64.sqrt(), 0.1 + 15.0 * lab.dt);
    });
}
