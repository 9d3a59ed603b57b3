//! Conveyors, stated masses, sleeplessness and the world's solver settings.

use isostep::{Fx, JointDef, World, WorldDef};

use crate::lab::{at, driven, experiment, still};
use crate::support::{circle, fx, rectangle, v};

#[test]
fn a_conveyor_carries_its_load_and_keeps_it_awake() {
    experiment(&[(2.0, false), (-7.0, true), (0.02, false)], |lab, (speed, kinematic): (f64, bool)| {
        let place = if kinematic { driven } else { still };
        let belt = lab.spawn(place(0.0, -1.0, rectangle(200.0, 2.0)));
        let block = lab.spawn(at(0.0, 0.25, rectangle(1.0, 0.5)));
        lab.run(1.0);
        lab.asleep(block, true);
        let scale = lab.scale;
        lab.world.edit_shape(belt.shape(0), |shape| shape.surface_speed = fx(speed * scale)).unwrap();
        lab.run(3.0);
        lab.near(lab.velocity(block)[0], speed, 0.01 * speed.abs());
        lab.world.edit_shape(belt.shape(0), |shape| shape.surface_speed = Fx::ZERO).unwrap();
        lab.run(3.0);
        lab.asleep(block, true);
    });
}

#[test]
fn a_surface_runs_clockwise_on_any_body() {
    // A tread's underside runs toward -x, which drives it toward +x.
    experiment(&[false, true], |lab, lock| {
        lab.floor();
        let tread = rectangle(2.0, 0.5).surface_speed(fx(3.0 * lab.scale));
        let tank = lab.spawn(at(0.0, 0.25, tread));
        lab.spawn(still(0.0, 20.0, rectangle(50.0, 2.0).surface_speed(fx(3.0 * lab.scale))));
        let balloon = lab.spawn(at(0.0, 18.5, rectangle(1.0, 1.0)).gravity_scale(-1).fixed_rotation(lock));
        lab.run(2.0);
        lab.near(lab.velocity(tank)[0], 3.0, 0.02);
        lab.near(lab.velocity(balloon)[0], -3.0, 0.02);
    });
}

#[test]
fn a_bouncing_ball_is_dragged_along_by_a_conveyor() {
    experiment(&[3.0, -1.0], |lab, speed: f64| {
        lab.spawn(still(0.0, -1.0, rectangle(200.0, 2.0).surface_speed(fx(speed * lab.scale))));
        let ball = lab.spawn(at(0.0, 5.5, circle(0.5).restitution(fx(0.8))));
        lab.run(1.5);
        // It rolls on the belt without slipping.
        lab.near(lab.velocity(ball)[0], speed / 3.0, 0.04);
    });
}

#[test]
fn a_stated_mass_replaces_the_shapes_and_scales_the_inertia() {
    experiment(&[0.01, 70.0, 1e5], |lab, mass: f64| {
        lab.weightless();
        let disc = lab.spawn(at(0.0, 0.0, circle(0.5)).mass(fx(mass)));
        let other = lab.spawn(at(3.0, 0.0, circle(0.5)).mass(fx(3.0 * mass)).velocity((-2, 0)));
        lab.near(lab.body(disc).mass().to_f64() / mass, 1.0, 1e-6);
        lab.near(lab.body(disc).inertia().to_f64() / (mass * lab.scale * lab.scale), 0.125, 1e-4);
        lab.run(1.2);
        lab.near(lab.velocity(disc)[0] + 3.0 * lab.velocity(other)[0], -6.0, 0.01);
        lab.world.edit_body(disc, |body| body.mass = None).unwrap();
        lab.near(lab.body(disc).mass().to_f64(), std::f64::consts::FRAC_PI_4, 1e-3);
    });
}

#[test]
fn a_body_that_cannot_sleep_keeps_its_island_awake() {
    experiment(&[0, 1], |lab, restless| {
        lab.floor();
        let stack = [0.5, 1.5].map(|y| lab.spawn(at(0.0, y, rectangle(1.0, 1.0))));
        let apart = lab.spawn(at(5.0, 0.5, rectangle(1.0, 1.0)));
        for can_sleep in [true, false, true] {
            lab.world.edit_body(stack[restless], |body| body.can_sleep = can_sleep).unwrap();
            lab.run(2.0);
            stack.iter().for_each(|&id| lab.asleep(id, can_sleep));
            lab.asleep(apart, true);
        }
    });
}

#[test]
fn more_substeps_and_stiffer_contacts_bear_a_heavier_load() {
    experiment(&[(32, 120), (64, 1000)], |lab, (substeps, hertz)| {
        lab.world.edit_settings(|settings| settings.sleep = false).unwrap();
        lab.floor();
        lab.spawn(at(0.0, 0.5, rectangle(1.0, 1.0)));
        let heavy = lab.spawn(at(0.0, 1.5, rectangle(1.0, 1.0).density(100)));
        lab.run(3.0);
        let sag = 1.5 - lab.y(heavy);
        lab.world.edit_settings(|world| world.substeps = Some(substeps)).unwrap();
        let (lowest, highest) = lab.watch(0.5, |lab| lab.y(heavy));
        lab.within(highest - lowest, 0.0..=0.002);
        lab.world.edit_settings(|world| world.contact_hertz = Fx::from_int(hertz)).unwrap();
        lab.run(3.0);
        let allowed = f64::from(hertz).min(f64::from(substeps) / lab.dt / 8.0);
        lab.near(1.5 - lab.y(heavy), sag * (30.0 / allowed).powi(2), 0.001);
    });
}

#[test]
fn any_number_of_substeps_lets_bodies_fall_swing_and_topple_alike() {
    experiment(&[2, 5, 64], |lab, substeps| {
        lab.world.edit_settings(|world| world.substeps = Some(substeps)).unwrap();
        let (floor, substep) = (lab.floor(), lab.dt / f64::from(substeps));
        let stone = lab.spawn(at(-9.0, 100.0, circle(0.5)));
        let bob = lab.spawn(at(10.0, 10.0, circle(0.5)));
        lab.join(JointDef::revolute(floor, bob, (8, 10)));
        let pole = lab.spawn(at(0.0, 6.0, rectangle(0.5, 12.0)).angle(fx(0.3)));
        lab.run(2.0);
        lab.near(lab.velocity(stone)[1], -20.0, 0.05);
        lab.near((lab.x(bob) - 8.0).hypot(lab.y(bob) - 10.0), 2.0, 0.01 + 2.0 * substep);
        lab.run(6.0);
        lab.near(lab.y(pole), 0.25, 0.01 + substep);
    });
}

#[test]
fn only_hits_above_the_threshold_bounce() {
    let variants = [(None, 0.9, false), (None, 1.1, true), (Some(0.0), 0.01, true), (Some(5.0), 4.0, false)];
    experiment(&variants, |lab, (threshold, speed, bounces): (Option<f64>, f64, bool)| {
        let threshold = threshold.map(|threshold| fx(threshold * lab.scale));
        lab.world.edit_settings(|world| (world.bounce_threshold, world.sleep) = (threshold, false)).unwrap();
        lab.weightless();
        lab.floor();
        let ball = lab.spawn(at(0.0, 0.5 + speed / 2.0, circle(0.5).restitution(1)).velocity(v(0.0, -speed)));
        lab.run(1.0);
        lab.near(lab.velocity(ball)[1], if bounces { speed } else { 0.0 }, 0.01 * speed);
    });
}

#[test]
fn settings_out_of_range_are_refused() {
    let def = WorldDef::new;
    for bad in [def().substeps(0), def().substeps(65), def().contact_hertz(0), def().bounce_threshold(-1)] {
        assert!(World::new(&bad).is_err(), "{bad:?}");
    }
    let (mut world, ball) = (World::new(&def()).unwrap(), || circle(1.0));
    for bad in [
        at(0.0, 0.0, ball()).mass(0),
        at(0.0, 0.0, ball().surface_speed(401)),
        at(0.0, 0.0, ball().restitution(101)),
    ] {
        assert!(world.spawn(&bad).is_err(), "{bad:?}");
    }
}
