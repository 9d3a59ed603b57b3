//! A stated centre of mass.

use isostep::limits::{MAX_CENTER_OFFSET, MAX_MOVING_REACH};
use isostep::{BodyDef, Vec2};

use crate::lab::{at, experiment};
use crate::support::*;

#[test]
fn a_free_body_turns_about_it_with_the_same_mass_and_inertia() {
    experiment(&[0.4, -30.0], |lab, x| {
        lab.weightless();
        let def = at(0.0, 0.0, rectangle(2.0, 1.0)).angular_velocity(2);
        let plain = lab.spawn(def.clone().position((0, 500)));
        let body = lab.spawn(def.center_of_mass(v(x, 0.0)));
        lab.run(1.0);
        lab.near(lab.x(body), x - x * 2f64.cos(), 0.002);
        lab.near(lab.y(body), -x * 2f64.sin(), 0.002);
        lab.near(lab.body(body).center_of_mass().x.to_f64() / lab.scale, x, 0.002);
        lab.near((lab.body(body).mass() / lab.body(plain).mass()).to_f64(), 1.0, 1e-6);
        lab.near((lab.body(body).inertia() / lab.body(plain).inertia()).to_f64(), 1.0, 1e-6);
    });
}

#[test]
fn a_weighted_ball_rights_itself() {
    experiment(&[2.0, -1.0], |lab, angle| {
        lab.floor();
        let def = at(0.0, 0.5, circle(0.5)).angle(fx(angle)).angular_damping(4);
        let toy = lab.spawn(def.center_of_mass(v(0.0, -0.3)));
        lab.run(8.0);
        lab.near(lab.angle(toy), 0.0, 0.05);
        lab.near(lab.y(toy), 0.5, 0.01);
    });
}

#[test]
fn a_plank_stays_on_a_table_for_as_long_as_its_centre_is_over_it() {
    experiment(&[()], |lab, ()| {
        lab.spawn(crate::lab::still(-2.0, -0.5, rectangle(4.0, 1.0)));
        let plank = lab.spawn(at(0.5, 0.1, rectangle(3.0, 0.2)).center_of_mass((-1, 0)));
        lab.run(2.0);
        lab.near(lab.angle(plank), 0.0, 0.01);
        lab.world.edit_body(plank, |body| body.center_of_mass = None).unwrap();
        lab.near(lab.x(plank), 0.5, 0.01);
        lab.run(2.0);
        lab.within(lab.y(plank), -30.0..=-2.0);
    });
}

#[test]
fn the_furthest_centre_of_the_largest_body_is_stepped_and_a_further_one_refused() {
    let mut world = earth();
    floor(&mut world);
    let corner = Vec2::from((MAX_CENTER_OFFSET, MAX_CENTER_OFFSET));
    let def = BodyDef::dynamic().position((0, MAX_MOVING_REACH)).shape(circle(MAX_MOVING_REACH.into()));
    assert!(world.spawn(&def.clone().center_of_mass(corner + Vec2::X)).is_err());
    let body = world.spawn(&def.center_of_mass(corner)).unwrap();
    (0..60).for_each(|_| world.step());
    assert!(world.body(body).unwrap().angular_velocity() < 0);
}
