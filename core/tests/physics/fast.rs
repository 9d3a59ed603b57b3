//! Nothing passes through what should stop it, up to the speed cap.

use isostep::{BodyDef, ShapeDef, World, WorldDef};
use proptest::prelude::*;

use crate::lab::{at, driven, experiment};
use crate::support::{circle, fixed, fx, polygon, position, rectangle, seeded, v};

/// They pass through each other, so one run tries them all.
fn projectiles() -> impl Iterator<Item = ShapeDef> {
    let capsule = ShapeDef::capsule(v(-0.3, 0.0), v(0.3, 0.0), fx(0.05));
    let arrowhead = polygon(&[(-0.4, -0.3), (0.4, 0.0), (-0.4, 0.3), (-0.1, 0.0)]);
    let shapes =
        [circle(0.005), circle(0.4), rectangle(0.05, 0.05), rectangle(1.0, 1.0), rectangle(1.5, 0.04)];
    shapes.into_iter().chain([capsule, arrowhead]).map(|shape| shape.filter(2, 1))
}

#[derive(Clone, Copy, Debug)]
enum Walls {
    Boxes,
    Segments,
    Chain,
}

/// A room 10 m square, about the origin.
fn room(walls: Walls) -> BodyDef {
    let corners = [(-5, -5), (-5, 5), (5, 5), (5, -5)];
    let side = |i: usize| match walls {
        Walls::Boxes => rectangle(10.04, 0.02)
            .offset([(0, 5), (5, 0), (0, -5), (-5, 0)][i])
            .angle(fx(i as f64 * std::f64::consts::FRAC_PI_2)),
        _ => ShapeDef::segment(corners[i], corners[(i + 1) % 4]),
    };
    match walls {
        Walls::Chain => BodyDef::fixed().shape(ShapeDef::chain(corners, true)),
        _ => (0..4).map(side).fold(BodyDef::fixed(), BodyDef::shape),
    }
}

#[test]
fn nothing_escapes_a_room_of_thin_walls() {
    let speeds = [15.0, 90.0, 399.0];
    let variants =
        [Walls::Boxes, Walls::Segments, Walls::Chain].map(|walls| speeds.map(|speed| (walls, speed)));
    experiment(variants.as_flattened(), |lab, (walls, speed)| {
        lab.spawn(room(walls));
        let mut shots = Vec::new();
        for shape in projectiles() {
            for (aim, spin, bounce) in
                [(0.0, 0, 0), (std::f64::consts::FRAC_PI_4, 0, 1), (2.0, 40, 1), (4.4, -170, 0)]
            {
                let def = at(0.0, 0.0, shape.clone().restitution(bounce)).angular_velocity(spin);
                shots.push(lab.spawn(def.velocity(v(speed * aim.cos(), speed * aim.sin()))));
            }
        }
        lab.run(1.0);
        for shot in shots {
            lab.within(lab.x(shot).abs().max(lab.y(shot).abs()), 0.0..=5.0);
        }
    });
}

#[test]
fn a_bullet_strikes_a_thin_dynamic_plank() {
    experiment(&[30.0, 399.0], |lab, speed| {
        lab.weightless();
        let plank = lab.spawn(at(7.3, 0.0, rectangle(0.05, 4.0).density(50)));
        let bullet = lab.spawn(at(0.0, 0.0, circle(0.05).density(10)).velocity(v(speed, 0.0)).bullet(true));
        lab.run(1.0);
        let share = (lab.body(bullet).mass() / (lab.body(bullet).mass() + lab.body(plank).mass())).to_f64();
        lab.within(lab.x(plank) - lab.x(bullet), 0.06..=f64::MAX);
        lab.near(lab.velocity(plank)[0], share * speed, 0.1 * share * speed);
    });
}

#[test]
fn two_bullets_meet_head_on() {
    experiment(&[20.0, 399.0], |lab, speed| {
        lab.weightless();
        let mut fire = |side: f64| {
            lab.spawn(at(3.1 * side, 0.0, circle(0.05)).velocity(v(-side * speed, 0.0)).bullet(true))
        };
        let (left, right) = (fire(-1.0), fire(1.0));
        lab.run(1.0);
        lab.within(lab.x(right) - lab.x(left), 0.09..=f64::MAX);
    });
}

#[test]
fn a_fast_ball_does_not_cross_a_kinematic_paddle() {
    experiment(&[0.0, -5.0, 5.0], |lab, paddle_speed| {
        lab.weightless();
        let paddle = lab.spawn(driven(9.0, 0.0, rectangle(0.1, 4.0)).velocity(v(paddle_speed, 0.0)));
        let ball = lab.spawn(at(0.0, 0.0, circle(0.1).restitution(1)).velocity((100, 0)));
        lab.run(1.0);
        lab.within(lab.x(paddle) - lab.x(ball), 0.1..=f64::MAX);
        lab.near(lab.velocity(ball)[0], 2.0 * paddle_speed - 100.0, 2.0);
    });
}

#[test]
fn a_hard_landing_neither_sinks_nor_bounces() {
    experiment(&[8.0, 40.0, 80.0, 160.0, 390.0], |lab, speed| {
        lab.floor();
        let block = lab.spawn(at(0.0, 3.3, rectangle(1.0, 1.0)).velocity(v(0.0, -speed)));
        let (lowest, _) = lab.watch(0.6, |lab| lab.y(block));
        lab.within(lowest, 0.25..=0.51);
        let (_, highest) = lab.watch(1.0, |lab| lab.y(block));
        lab.near(highest, 0.5, 0.02);
        lab.near(lab.angle(block), 0.0, 0.02);
    });
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Bodies of very different masses drive each other into the sharp corners of a triangle of lines.
    #[test]
    fn a_brawl_stays_inside_a_wedge(
        rate in prop::sample::select(&[10, 30, 60, 240][..]),
        apex in 4.0..40.0,
        chained in any::<bool>(),
        shots in prop::collection::vec((0..7usize, -280.0..280.0, -280.0..280.0, -180..180, -2..3, 0..2), 6),
    ) {
        let mut world = World::new(&WorldDef::new().tick_rate(rate).gravity((0, -10)))?;
        let corners = [v(-8.0, -2.0), v(0.0, apex), v(8.0, -2.0)];
        if chained {
            fixed(&mut world, 0.0, 0.0, ShapeDef::chain(corners, true));
        } else {
            (0..3).for_each(|i| _ = fixed(&mut world, 0.0, 0.0, ShapeDef::segment(corners[i], corners[(i + 1) % 3])));
        }
        let mut bodies = Vec::new();
        for ((kind, x, y, spin, weight, bounce), place) in shots.into_iter().zip(0..) {
            let shape = projectiles().nth(kind).unwrap().filter(1, 1).density(fx(10f64.powi(weight)));
            let def = at(1.7 * f64::from(place) - 4.25, -0.5, shape.restitution(bounce));
            bodies.push(world.spawn(&def.velocity(v(x, y)).angular_velocity(spin).bullet(place % 3 == 0))?);
        }
        for tick in 1..=60 {
            world.step();
            for &body in &bodies {
                let [x, y] = position(&world, body);
                let inside = (y + 2.0).min(apex - y - x.abs() * (apex + 2.0) / 8.0);
                prop_assert!(inside > -0.2, "body {body} is out at tick {tick}: {x}, {y}");
            }
        }
    }
}

#[test]
fn a_thin_stick_lying_across_a_line_does_not_slip_through_it() {
    let mut world = World::new(&WorldDef::new().tick_rate(10)).unwrap();
    fixed(&mut world, 0.0, 0.0, ShapeDef::segment((-8, 0), (8, 0)));
    let stick = rectangle(1.5, 0.04).filter(2, 1);
    let throw = |i: i32| {
        let def = at(7.0 + 0.1 * f64::from(i % 7), 0.006, stick.clone()).angle(fx(0.1 * f64::from(i)));
        world.spawn(&def.velocity((-30, -64)).angular_velocity(170 - 5 * i)).unwrap()
    };
    let sticks: Vec<_> = (0..70).map(throw).collect();
    world.step();
    assert!(sticks.iter().all(|&stick| position(&world, stick)[1] > 0.0));
}
