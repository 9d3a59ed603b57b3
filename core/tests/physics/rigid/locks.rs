//! A locked axis does not move, and the other moves as it should.

use isostep::JointDef;

use crate::lab::{at, driven, experiment, still};
use crate::support::{circle, fx, rectangle, v};

#[test]
fn nothing_moves_a_body_along_a_locked_axis() {
    experiment(&[true, false], |lab, lock_x| {
        let def = at(0.0, 0.0, rectangle(1.0, 1.0)).velocity((3, 4)).lock_x(lock_x).lock_y(!lock_x);
        let (body, locked) = (lab.spawn(def), usize::from(!lock_x));
        lab.spawn(driven(-6.0, -6.0, circle(0.5)).velocity((40, 40)));
        let (least, most) = lab.watch(0.3, |lab| [lab.x(body), lab.y(body)][locked]);
        assert_eq!((least, most), (0.0, 0.0));
        lab.world.set_velocity(body, (1, 1)).unwrap();
        lab.world.apply_impulse(body, (5, 5)).unwrap();
        assert!(lab.velocity(body)[locked] == 0.0 && lab.velocity(body)[1 - locked] > 0.0);
        lab.world.apply_force(body, (50, 50)).unwrap();
        lab.run(0.0);
        assert_eq!([lab.x(body), lab.y(body)][locked], 0.0);
        lab.world.edit_body(body, |body| (body.lock_x, body.lock_y) = (true, true)).unwrap();
        assert_eq!(lab.velocity(body), [0.0; 2]);
    });
}

#[test]
fn a_light_paddle_returns_a_ball_as_a_wall_would() {
    experiment(&[0.01, 1.0, 100.0], |lab, density| {
        lab.weightless();
        let paddle = at(0.0, 0.0, rectangle(0.5, 4.0).friction(0).density(fx(density)));
        let paddle = lab.spawn(paddle.lock_x(true).fixed_rotation(true));
        let ball = lab.spawn(at(-2.0, 0.0, circle(0.5).restitution(1)).velocity((4, 1)));
        lab.run(1.0);
        lab.near(lab.velocity(ball)[0], -4.0, 0.01);
        lab.near(lab.velocity(ball)[1], 1.0, 0.01);
        assert_eq!([lab.x(paddle), lab.y(paddle)], [0.0; 2]);
    });
}

#[test]
fn a_light_shelf_bears_a_heavy_load_and_shares_its_momentum() {
    experiment(&[1.0, 300.0], |lab, mass| {
        let shelf = lab.spawn(at(0.0, -0.25, rectangle(40.0, 0.5)).mass(1).lock_y(true).fixed_rotation(true));
        let load = lab.spawn(at(0.0, 0.5, rectangle(2.0, 1.0)).mass(fx(mass)).velocity((2, 0)));
        lab.run(2.0);
        lab.near(lab.y(load), 0.5, 0.005);
        [shelf, load].iter().for_each(|&id| lab.near(lab.velocity(id)[0], 2.0 * mass / (mass + 1.0), 0.01));
    });
}

#[test]
fn a_wedge_lifts_a_follower_and_a_slope_holds_one_still() {
    experiment(&[0.0, 2.0], |lab, speed| {
        let place = if speed == 0.0 { still } else { driven };
        let slope = rectangle(60.0, 2.0).offset((0, -1)).friction(0);
        lab.spawn(place(0.0, 0.0, slope).angle(fx(-0.4)).velocity(v(speed, 0.0)));
        let start = 0.5 / 0.4f64.cos();
        let follower = lab.spawn(at(0.0, start, circle(0.5)).lock_x(true));
        lab.run(3.0);
        lab.near(lab.y(follower), start + 3.0 * speed * 0.4f64.tan(), 0.005);
        lab.asleep(follower, speed == 0.0);
    });
}

#[test]
fn a_pendulum_hangs_from_a_light_trolley_that_is_locked_in_y() {
    experiment(&[(1.0, true), (0.05, true), (0.05, false)], |lab, (mass, hinged): (f64, bool)| {
        let trolley = lab.spawn(at(0.0, 0.0, rectangle(0.5, 0.5)).mass(fx(mass)).lock_y(true));
        let bob = lab.spawn(at(1.2, -1.6, circle(0.3)).mass(1));
        lab.join(match hinged {
            true => JointDef::revolute(trolley, bob, (0, 0)),
            false => JointDef::distance(trolley, bob, (0, 0), v(1.2, -1.6)),
        });
        let (lowest, _) = lab.watch(2.0, |lab| lab.y(bob));
        lab.near(lowest, -2.0, 0.01 + lab.dt);
        lab.near(mass * lab.x(trolley) + lab.x(bob), 1.2, 0.005);
        assert_eq!(lab.y(trolley), 0.0);
    });
}

#[test]
fn a_joint_and_a_lock_may_hold_the_same_axis() {
    experiment(&[0, 1, 2], |lab, kind| {
        let post = lab.post();
        let body = lab.spawn(at(0.0, 0.0, rectangle(1.0, 1.0)).lock_x(true).angular_velocity(2));
        lab.join(match kind {
            0 => JointDef::revolute(post, body, (0, 0)),
            1 => JointDef::weld(post, body, (0, 0)),
            _ => JointDef::prismatic(post, body, (0, 0), (0, 1)),
        });
        lab.run(1.0);
        lab.near(lab.y(body), if kind == 2 { -5.0 } else { 0.0 }, 0.03);
        lab.near(lab.spin(body), if kind == 0 { 2.0 } else { 0.0 }, 0.01);
    });
}
