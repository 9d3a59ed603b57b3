//! A character keeps its place on ground that turns.

use isostep::{Mover, ShapeDef, Vec2};

use crate::lab::{driven, experiment};
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outline {
    Ball,
    /// The game turns these two to stand upright.
    Capsule,
    Box,
}

#[test]
fn it_stays_where_it_stands_on_a_spinning_planet() {
    let worlds = [(5.0, 0.5, 0.5), (2.0, -1.5, 0.9), (60.0, 0.1, 1.0), (0.8, 1.0, 0.3), (300.0, -0.002, 2.0)];
    let variants: Vec<_> = [Outline::Ball, Outline::Capsule, Outline::Box]
        .iter()
        .flat_map(|&outline| worlds.map(|world| (outline, world)))
        .collect();
    experiment(&variants, |lab, (outline, (radius, spin, height))| {
        lab.weightless();
        let planet = lab.spawn(driven(0.0, 0.0, circle(radius)).angular_velocity(fx(spin)).velocity((1, 0)));
        let shape = match outline {
            Outline::Ball => circle(height),
            Outline::Capsule => {
                ShapeDef::capsule(v(0.0, -height / 2.0), v(0.0, height / 2.0), fx(height / 2.0))
            }
            Outline::Box => rectangle(height, 2.0 * height),
        };
        let hero = lab.spawn(driven(0.0, radius + height + 0.01, shape));
        let start = lab.body(planet).local_point(lab.body(hero).position());
        for _ in 0..(10.0 / lab.dt) as u32 {
            let up = (lab.body(hero).position() - lab.body(planet).position()).normalize();
            if outline != Outline::Ball {
                lab.world.set_angle(hero, Vec2::Y.angle_to(up)).unwrap();
            }
            let mover = Mover::new(&lab.world).up(up);
            lab.world.move_character(hero, &mover, up * fx(-0.5 * lab.scale)).unwrap();
            lab.run(lab.dt);
        }
        let end = lab.body(planet).local_point(lab.body(hero).position());
        lab.near(start.distance(end).to_f64() / lab.scale, 0.0, 0.03);
    });
}

#[test]
fn its_feet_stay_in_place_on_a_plank_that_tilts_while_it_stays_upright() {
    experiment(&[0.2, -0.2], |lab, spin| {
        let plank = lab.spawn(driven(0.0, -0.1, rectangle(8.0, 0.2)).angular_velocity(fx(spin)));
        let hero = lab.spawn(driven(1.0, 1.01, polygon(&[(0.0, -1.0), (0.4, 1.0), (-0.4, 1.0)])));
        for _ in 0..(2.0 / lab.dt) as u32 {
            lab.world.move_character(hero, &Mover::new(&lab.world), v(0.0, -0.5 * lab.scale)).unwrap();
            lab.run(lab.dt);
        }
        let foot = lab.body(plank).local_point(lab.body(hero).world_point(v(0.0, -lab.scale)));
        lab.near(foot.x.to_f64() / lab.scale, 1.0, 0.03);
    });
}
