//! The friction joint, which stands in for the floor of a top-down game.

use isostep::{Error, JointDef};

use crate::lab::{at, experiment};
use crate::support::*;

#[test]
fn it_slows_a_body_evenly_in_any_direction_and_does_not_pull_it_back() {
    experiment(&[(2.0, 0.0_f64), (0.02, 0.8), (900.0, 4.0)], |lab, (mass, heading)| {
        lab.weightless();
        let puck =
            at(0.0, 0.0, circle(0.5)).mass(fx(mass)).velocity(v(6.0 * heading.cos(), 6.0 * heading.sin()));
        let (floor, puck) = (lab.post(), lab.spawn(puck.angular_velocity(-8)));
        // 3 m/s² and 4 rad/s².
        let joint = lab.join(
            JointDef::friction(floor, puck, (0, 0)).max_force(fx(3.0 * mass)).max_torque(fx(0.5 * mass)),
        );
        lab.run(1.0);
        lab.near(lab.velocity(puck)[0], 3.0 * heading.cos(), 0.02);
        lab.near(lab.velocity(puck)[1], 3.0 * heading.sin(), 0.02);
        lab.near(lab.spin(puck), -4.0, 0.02);
        let (force, torque) = lab.world.joint(joint).map(|joint| (joint.force(), joint.torque())).unwrap();
        lab.near(force.length().to_f64() / lab.scale / mass, 3.0, 0.01);
        lab.near(torque.to_f64() / lab.scale / lab.scale / mass, 0.5, 0.01);
        lab.run(3.0);
        lab.near(lab.x(puck), 6.0 * heading.cos(), 0.05);
        lab.near(lab.y(puck), 6.0 * heading.sin(), 0.05);
        lab.asleep(puck, true);
    });
}

#[test]
fn it_holds_against_less_than_its_force_and_yields_to_more() {
    experiment(&[()], |lab, ()| {
        let (wall, magnet) =
            (lab.post(), lab.spawn(at(0.0, 0.0, rectangle(1.0, 1.0)).mass(2).angular_velocity(1)));
        let joint = lab.join(JointDef::friction(wall, magnet, (0, 0)).max_force(25));
        lab.run(1.0);
        lab.near(lab.y(magnet), 0.0, 0.001);
        lab.near(lab.spin(magnet), 1.0, 0.001);
        let weaker = fx(12.0 * lab.scale);
        lab.world.edit_joint(joint, |joint| joint.max_force = weaker).unwrap();
        lab.world.set_joint_max_torque(joint, fx(lab.scale * lab.scale)).unwrap();
        lab.run(1.0);
        lab.near(lab.velocity(magnet)[1], -4.0, 0.02);
        lab.near(lab.spin(magnet), 0.0, 0.001);
    });
}

#[test]
fn between_two_dynamic_bodies_it_keeps_their_momentum() {
    experiment(&[()], |lab, ()| {
        lab.weightless();
        let cart = lab.spawn(at(0.0, 0.0, rectangle(6.0, 2.0)).mass(3).velocity((4, 0)));
        let load = lab.spawn(at(0.0, 0.0, rectangle(1.0, 1.0)).mass(1));
        lab.join(JointDef::friction(cart, load, (0, 0)).max_force(6).max_torque(1));
        lab.run(1.0);
        [cart, load].into_iter().for_each(|body| lab.near(lab.velocity(body)[0], 3.0, 0.005));
        lab.near(lab.x(cart) - lab.x(load), 1.0, 0.02);
    });
}

#[test]
fn settings_that_it_has_no_use_for_are_refused() {
    let mut world = earth();
    let (a, b) = (floor(&mut world), dynamic(&mut world, 0.0, 2.0, circle(0.5)));
    let friction = || JointDef::friction(a, b, (0, 2));
    let hinge = JointDef::revolute(a, b, (0, 2));
    for def in [friction().motor(0, 1), friction().spring(1, 1), friction().limits(0, 0), hinge.max_force(1)]
    {
        assert!(matches!(world.add_joint(&def), Err(Error::Invalid { .. })), "{def:?}");
    }
    for def in [friction().max_force(-1), friction().max_torque(-1), friction().rest(1)] {
        assert!(world.add_joint(&def).is_err(), "{def:?}");
    }
}
