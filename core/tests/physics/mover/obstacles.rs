//! Presses, fast walls, lifts, corners, and worlds without gravity.

use isostep::{BodyDef, Mover, ShapeDef};

use super::stage::*;
use crate::lab::{driven, experiment, still};
use crate::support::*;

#[test]
fn a_press_crushes_it_and_never_drives_it_through_the_floor() {
    let floors = [
        rectangle(40.0, 1.0).offset(v(0.0, -0.5)),
        ShapeDef::segment((-20, 0), (20, 0)),
        ShapeDef::chain([(20, 0), (0, 0), (-20, 0)], false),
        rectangle(40.0, 0.2).offset(v(0.0, -0.1)).one_way((0, 1)),
    ];
    let presses = [(2.0, 2.0), (0.1, 2.0), (2.0, 40.0), (0.1, 40.0)];
    let variants: Vec<_> = (0..floors.len()).flat_map(|floor| presses.map(|press| (floor, press))).collect();
    on_every_stage(&variants, |stage, (floor, (thickness, speed))| {
        stage.spawn(still(0.0, 0.0, floors[floor].clone()));
        let press = stage.spawn(driven(0.0, 2.0 + thickness / 2.0, rectangle(8.0, thickness)));
        let (mut hero, mut crushed) = (stage.hero(0.0, STANDING), false);
        for way in [-1.0, 1.0] {
            stage.drive(press, 0.0, way * speed);
            stage.play(4.0 / speed, |stage| {
                crushed |= stage.walk(&mut hero, 0.0).crushed;
                stage.lab.within(stage.at(hero.body)[1], 0.8..=99.0);
            });
            stage.expect(crushed);
        }
    });
}

#[test]
fn a_press_that_stops_short_crushes_nothing() {
    on_every_stage(&[0.03, 0.2], |stage, room| {
        stage.floor();
        let press = stage.spawn(driven(0.0, 3.6 + room, rectangle(8.0, 2.0)));
        let mut hero = stage.hero(0.0, STANDING);
        for speed in [-2.0, 0.0] {
            stage.drive(press, 0.0, speed);
            stage.play(0.5, |stage| {
                let movement = stage.walk(&mut hero, 1.0);
                stage.expect(!movement.crushed && movement.ground.is_some());
            });
        }
        stage.expect_at(hero.body, [1.0, STANDING], 0.002);
    });
}

#[test]
fn a_thin_wall_pushes_it_at_any_speed() {
    on_every_stage(
        &[(1.0, 0.0), (30.0, 0.0), (30.0, -8.0), (90.0, 0.0), (390.0, -8.0)],
        |stage, (speed, run)| {
            for tile in 0..40 {
                stage.spawn(still(f64::from(tile * 12), -0.5, rectangle(12.0, 1.0)));
            }
            let wall = stage.spawn(driven(-1.0, 0.0, rectangle(0.1, 8.0)).velocity(v(speed, 0.0)));
            let mut hero = stage.hero(0.0, STANDING);
            stage.play(1.0, |stage| {
                stage.lab.within(stage.at(hero.body)[0] - stage.at(wall)[0], 0.45..=1.01);
                let movement = stage.walk(&mut hero, run);
                stage.expect(!movement.crushed);
            });
            stage.expect_at(hero.body, [speed - 0.54, STANDING], 0.01);
        },
    );
}

#[test]
fn a_wall_pushes_it_up_a_ramp_and_crushes_it_against_a_thin_static_one() {
    on_every_stage(&[3.0, 50.0], |stage, speed| {
        stage.floor();
        stage.spawn(still(2.0, 0.0, polygon(&[(0.0, 0.0), (20.0, 0.0), (20.0, 10.0)])));
        stage.spawn(still(8.0, 0.0, ShapeDef::segment((0, 0), (0, 40))));
        stage.spawn(driven(-1.0, 0.0, rectangle(0.1, 60.0)).velocity(v(speed, 0.0)));
        let (mut hero, mut crushed_at) = (stage.hero(0.0, STANDING), None);
        stage.play(15.0 / speed, |stage| {
            let crushed = stage.walk(&mut hero, 0.0).crushed;
            crushed_at = crushed_at.or(crushed.then(|| stage.at(hero.body)[0] + speed * stage.lab.dt));
            stage.lab.within(stage.at(hero.body)[0], -0.01..=7.6);
        });
        stage.lab.within(crushed_at.unwrap_or(0.0), 7.5..=13.0);
    });
}

#[test]
fn a_turning_blade_sweeps_it_along() {
    experiment(&[1.0, 4.0, -4.0], |lab, spin: f64| {
        lab.weightless();
        let blade = driven(0.0, 0.0, rectangle(60.0, 0.05)).angular_velocity(fx(spin));
        let (blade, hero) = (lab.spawn(blade), lab.spawn(driven(3.0, spin.signum(), circle(0.3))));
        for _ in 0..(1.2 / spin.abs() / lab.dt) as u32 {
            lab.world.move_character(hero, &Mover::new(&lab.world), (0, 0)).unwrap();
            lab.run(lab.dt);
            let ahead = lab.body(blade).local_point(lab.body(hero).position()).y.to_f64() / lab.scale;
            lab.within(ahead * spin.signum(), 0.29..=1.0);
        }
    });
}

#[test]
fn it_stays_on_a_one_way_lift_when_another_lands_on_it() {
    let variants: Vec<_> =
        (0..6).flat_map(|i| [4.0, 15.0].map(|speed| (f64::from(i) * 0.17, speed))).collect();
    on_every_stage(&variants, |stage, (higher, speed)| {
        let lift = stage.spawn(driven(0.0, -0.1, rectangle(10.0, 0.2).one_way((0, 1))));
        let (mut rider, mut other) = (stage.hero(0.0, STANDING), stage.hero(0.1, 4.0 + higher));
        for (seconds, speed) in [(0.1, 0.0), (1.0, speed)] {
            stage.drive(lift, 0.0, speed);
            stage.play(seconds, |stage| _ = (stage.walk(&mut rider, 0.0), stage.walk(&mut other, 0.0)));
        }
        stage.expect_at(rider.body, [0.0, speed + STANDING], 0.05);
        stage.lab.near(stage.at(other.body)[1] - stage.at(rider.body)[1], 1.6, 0.04);
    });
}

#[test]
fn it_stays_on_a_one_way_lift_that_is_reversed_late_or_moved_by_its_position() {
    on_every_stage(&[true, false], |stage, teleported| {
        let lift = stage.spawn(driven(0.0, -0.1, rectangle(10.0, 0.2).one_way((0, 1))));
        let mut hero = stage.hero(0.0, STANDING);
        for speed in [-2.0, 2.0, 0.0] {
            stage.play(0.5, |stage| {
                stage.walk(&mut hero, 0.0);
                if teleported {
                    let to = stage.vector(0.0, stage.at(lift)[1] + speed * stage.lab.dt);
                    stage.lab.world.set_position(lift, to).unwrap();
                } else {
                    stage.drive(lift, 0.0, speed);
                }
            });
        }
        stage.expect_at(hero.body, [0.0, STANDING], 0.002);
    });
}

#[test]
fn a_conveyor_carries_it_until_a_wall_stops_it() {
    on_every_stage(&[(2.0, 0.0), (-3.0, 0.0), (2.0, 1.0)], |stage, (belt, speed): (f64, f64)| {
        let shape = rectangle(40.0, 1.0).surface_speed(fx(belt * stage.lab.scale));
        stage.spawn(if speed == 0.0 {
            still(0.0, -0.5, shape)
        } else {
            driven(0.0, -0.5, shape).velocity(v(speed, 0.0))
        });
        stage.spawn(still(5.0 * belt.signum(), 0.0, ShapeDef::segment((0, 0), (0, 9))));
        let mut hero = stage.hero(0.0, STANDING);
        stage.play(1.0, |stage| {
            let ground_velocity = stage.walk(&mut hero, 0.5).ground_velocity;
            stage.lab.near(stage.measure(ground_velocity)[0], belt + speed, 0.001);
        });
        stage.expect_at(hero.body, [belt + speed + 0.5, STANDING], 0.002);
        stage.play(2.0, |stage| _ = stage.walk(&mut hero, 0.0));
        stage.expect_at(hero.body, [4.59 * belt.signum(), STANDING], 0.002);
    });
}

#[test]
fn a_fast_lift_catches_it_in_the_air() {
    on_every_stage(&[(20.0, true), (100.0, true), (100.0, false)], |stage, (speed, one_way)| {
        let deck = if one_way { rectangle(4.0, 0.1).one_way((0, 1)) } else { rectangle(4.0, 0.1) };
        stage.spawn(driven(0.0, -0.05, deck).velocity(v(0.0, speed)));
        let mut hero = stage.hero(0.0, 7.3);
        stage.play(1.0, |stage| _ = stage.walk(&mut hero, 0.0));
        stage.expect_at(hero.body, [0.0, speed + STANDING], 0.002);
    });
}

#[test]
fn it_climbs_a_step_with_a_slope_behind_it_at_any_speed() {
    on_every_stage(&[0.1, 1.0, 9.0, 30.0], |stage, speed: f64| {
        stage.floor();
        stage.spawn(still(0.45, 0.0, polygon(&[(0.0, 0.0), (99.0, 0.0), (99.0, 30.0), (0.0, 0.2)])));
        let mut hero = stage.hero(0.0, STANDING);
        stage.play(2.0, |stage| _ = stage.walk(&mut hero, speed));
        stage.lab.near(stage.at(hero.body)[0], 2.0 * speed, 0.02 + speed * stage.lab.dt);
    });
}

#[test]
fn a_round_foot_lands_on_a_corner_or_slides_off_it() {
    let capsule = ShapeDef::capsule(v(0.0, -0.5), v(0.0, 0.5), fx(0.3));
    let variants: Vec<_> =
        (0..12).flat_map(|i| [3.0, 12.0].map(|speed| (f64::from(i) * 0.01, speed))).collect();
    experiment(&variants, |lab, (higher, speed)| {
        let mut stage = Stage::new(lab, Foot::Round, 0.0);
        stage.spawn(still(1.6425976, -3.6410612, rectangle(1.3746025, 0.9564451)).angle(fx(-0.7845612)));
        let start = -2.9511108 + higher;
        let body = stage.spawn(driven(0.5112953, start, capsule.clone()));
        let (mut hero, mut stands) = (Hero { body, mover: Mover::new(&stage.lab.world), rise: 0.0 }, false);
        stage.play(1.0, |stage| stands = stage.walk(&mut hero, speed).ground.is_some());
        stage.expect(stands || (stage.at(body)[1] - start).abs() > 0.1);
    });
}

#[test]
fn without_gravity_it_slides_alike_along_walls_of_every_direction() {
    let turns = [0.0, 1.0, std::f64::consts::FRAC_PI_2, 3.0, -2.0];
    let variants: Vec<_> =
        turns.iter().flat_map(|&turn| [26.0, -26.0, 5.0, -5.0].map(|y| (turn, y))).collect();
    experiment(&variants, |lab, (turn, y): (f64, f64)| {
        let mut stage = Stage::new(lab, Foot::Round, turn);
        stage.lab.weightless();
        stage.spawn(still(0.0, 0.0, ShapeDef::segment((0, 0), v(15.0, y))));
        let hero = stage.spawn(driven(-1.0, y.signum(), circle(0.4)));
        stage.play(3.0, |stage| {
            let (mover, velocity) = (Mover::new(&stage.lab.world), stage.vector(4.0, 0.0));
            let movement = stage.lab.world.move_character(hero, &mover, velocity).unwrap();
            stage.expect(movement.ground.is_none());
        });
        // A slide keeps the part of the move that is along the wall.
        let (sin, cos) = y.atan2(15.0).sin_cos();
        let [end_x, end_y] = stage.at(hero);
        stage.lab.near(end_x * cos + end_y * sin, 11.0 * cos + sin.abs(), 0.01);
        stage.lab.near((end_y * cos - end_x * sin).abs(), 0.41, 0.001);
    });
}

#[test]
fn without_gravity_it_has_ground_only_if_it_is_given_an_up() {
    let mut world = earth();
    floor(&mut world);
    world.edit_settings(|settings| settings.gravity = (0, 0).into()).unwrap();
    let hero = world.spawn(&BodyDef::kinematic().position(v(0.0, 0.51)).shape(circle(0.5))).unwrap();
    let mover = Mover::new(&world);
    assert!(world.move_character(hero, &mover, (1, -1)).unwrap().ground.is_none());
    assert!(world.move_character(hero, &mover.up((0, 1)), (1, -1)).unwrap().ground.is_some());
    world.edit_settings(|settings| settings.gravity = (0, -10).into()).unwrap();
    assert!(world.move_character(hero, &mover, (1, -1)).unwrap().ground.is_some());
}
