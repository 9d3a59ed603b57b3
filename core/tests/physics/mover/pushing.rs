//! Characters and dynamic bodies.

use isostep::{EventKind, JointDef, Mover, Vec2};

use super::stage::*;
use crate::lab::{at, driven, still};
use crate::support::*;

fn with_mass(mut hero: Hero, mass: f64) -> Hero {
    hero.mover = hero.mover.mass(fx(mass));
    hero
}

#[test]
fn specks_do_not_move_it() {
    on_every_stage(&[(0.05, 1.2), (0.15, 1.2), (0.05, 0.1), (0.3, 0.7)], |stage, (radius, height)| {
        stage.floor();
        let mut hero = stage.hero(0.0, STANDING);
        for _ in 0..12 {
            stage.spawn(at(3.0, height, circle(radius).density(fx(0.1))).velocity((-30, 0)));
            stage.play(0.1, |stage| _ = stage.walk(&mut hero, 0.0));
        }
        stage.expect_at(hero.body, [0.0, STANDING], 0.002);
    });
}

#[test]
fn debris_neither_stops_a_jump_nor_holds_it_up() {
    on_every_stage(&[0.02, 0.15], |stage, radius| {
        stage.floor();
        let (mut hero, mut twin) = (stage.hero(0.0, STANDING), stage.hero(-50.0, STANDING));
        let speck = stage.spawn(at(0.5, 2.5, circle(radius)).gravity_scale(0));
        stage.spawn(at(2.0, 0.5, circle(radius)).gravity_scale(0));
        (hero.rise, twin.rise) = (10.0, 10.0);
        stage.play(1.0, |stage| {
            _ = (stage.walk(&mut hero, 2.5), stage.walk(&mut twin, 2.5));
            let [x, y] = stage.at(twin.body);
            stage.expect_at(hero.body, [x + 50.0, y], 0.002);
        });
        stage.lab.within(stage.at(speck)[1], 4.0..=20.0);
    });
}

#[test]
fn with_a_mass_it_pushes_a_light_ball_without_slowing() {
    on_every_stage(&[0.1, 0.3, 0.6, 1.0], |stage, radius| {
        stage.floor();
        let mut hero = with_mass(stage.hero(0.0, STANDING), 70.0);
        let ball = stage.spawn(at(3.0, radius, circle(radius).density(fx(0.01))));
        let mut speed = 6.0;
        stage.play(2.0, |stage| {
            let movement = stage.walk(&mut hero, speed);
            // A game that keeps its velocity from move to move.
            speed = stage.measure(movement.velocity)[0];
        });
        // It loses the rest of the tick in which they first meet.
        stage.lab.within(stage.at(hero.body)[0], 11.8 - 9.0 * stage.lab.dt..=12.01);
        // It may overtake debris.
        stage.expect(radius < 0.2 || stage.at(ball)[0] > stage.at(hero.body)[0]);
    });
}

#[test]
fn a_heavier_crate_slows_it_more_and_without_a_mass_any_crate_stops_it() {
    // Its push is its mass, times 10 a second, times the closing speed. Friction is 0.6 of the crate's weight.
    let variants =
        [(70.0, 7.0, 5.85), (70.0, 70.0, 4.5), (70.0, 140.0, 3.0), (70.0, 700.0, 0.0), (0.0, 0.1, 0.0)];
    on_every_stage(&variants, |stage, (mass, crate_mass, speed)| {
        stage.floor();
        let mut hero = with_mass(stage.hero(0.0, STANDING), mass);
        let box_ = stage.spawn(at(2.0, 0.5, rectangle(2.0, 1.0).density(fx(crate_mass / 2.0))));
        stage.play(2.0, |stage| _ = stage.walk(&mut hero, 6.0));
        let before = stage.at(box_)[0];
        stage.play(1.0, |stage| _ = stage.walk(&mut hero, 6.0));
        // Friction takes 15 m/s² from the crate between two pushes.
        stage.lab.near(stage.at(box_)[0] - before, speed, 0.05 + 10.0 * stage.lab.dt);
        stage.lab.within(stage.at(box_)[0] - stage.at(hero.body)[0], 1.39..=2.1);
    });
}

#[test]
fn it_leans_quietly_on_a_crate_that_is_against_a_wall() {
    on_every_stage(&[1.0, 50.0], |stage, density| {
        stage.floor();
        stage.spawn(still(3.05, 0.0, rectangle(0.1, 9.0)));
        let mut hero = with_mass(stage.hero(0.0, STANDING), 70.0);
        let box_ = stage.spawn(at(2.0, 0.5, rectangle(1.0, 1.0).density(fx(density))));
        stage.play(2.0, |stage| _ = stage.walk(&mut hero, 4.0));
        stage.lab.events.clear();
        stage.play(1.0, |stage| _ = stage.walk(&mut hero, 4.0));
        stage.expect_at(box_, [2.5, 0.5], 0.03);
        stage.expect_at(hero.body, [1.6, STANDING], 0.04);
        stage.lab.near(stage.lab.count(EventKind::Hit), 0.0, 0.0);
    });
}

#[test]
fn with_a_mass_it_tips_a_seesaw() {
    on_every_stage(&[(70.0, 1.0), (70.0, 50.0), (0.0, 1.0)], |stage, (mass, density)| {
        stage.floor();
        let plank = stage.spawn(at(0.0, 0.7, rectangle(6.0, 0.2).density(fx(density))));
        let (post, pivot) = (stage.lab.post(), stage.lab.body(plank).position());
        stage.lab.world.add_joint(&JointDef::revolute(post, plank, pivot)).unwrap();
        let (mut hero, level) = (with_mass(stage.hero(2.0, 0.8 + STANDING), mass), stage.lab.angle(plank));
        stage.play(3.0, |stage| _ = stage.walk(&mut hero, 0.0));
        stage.lab.near((stage.lab.angle(plank) - level).sin(), if mass > 0.0 { -0.2 } else { 0.0 }, 0.02);
        let movement = stage.walk(&mut hero, 0.0);
        stage.expect(movement.ground.is_some_and(|ground| ground.shape.body == plank));
    });
}

#[test]
fn with_a_mass_it_lands_and_stands_still_on_a_light_crate() {
    on_every_stage(&[0.1, 1.0, 100.0], |stage, density| {
        stage.floor();
        let box_ = stage.spawn(at(0.0, 0.5, rectangle(1.0, 1.0).density(fx(density))));
        let mut hero = with_mass(stage.hero(0.2, 3.0), 70.0);
        stage.play(2.0, |stage| _ = stage.walk(&mut hero, 0.0));
        stage.expect_at(box_, [0.0, 0.5], 0.03);
        stage.expect_at(hero.body, [0.2, 1.0 + STANDING], 0.03);
    });
}

#[test]
fn it_rides_a_falling_crate_without_driving_it_into_the_floor() {
    on_every_stage(&[0.0, 70.0], |stage, mass| {
        stage.floor();
        let box_ = stage.spawn(at(0.0, 4.5, rectangle(2.0, 1.0)));
        let mut hero = with_mass(stage.hero(0.0, 5.0 + STANDING), mass);
        stage.play(0.4, |stage| _ = stage.walk(&mut hero, 0.0));
        // A free fall would leave it at 2.5.
        stage.lab.within(stage.at(box_)[1], 1.4..=2.6);
        stage.play(2.0, |stage| _ = stage.walk(&mut hero, 0.0));
        stage.expect_at(box_, [0.0, 0.5], 0.03);
        stage.expect_at(hero.body, [0.0, 1.0 + STANDING], 0.03);
    });
}

#[test]
fn a_body_that_is_locked_along_its_way_stops_it() {
    let mut world = earth();
    floor(&mut world);
    world.spawn(&at(2.0, 0.5, rectangle(1.0, 1.0)).lock_x(true)).unwrap();
    let hero = world.spawn(&driven(1.05, STANDING, rectangle(0.8, 1.6))).unwrap();
    let movement = world.move_character(hero, &Mover::new(&world).mass(70), (6, -1)).unwrap();
    assert_eq!((movement.hits.len(), movement.velocity), (1, Vec2::ZERO));
}

#[test]
fn a_body_that_is_jointed_to_it_is_not_in_its_way() {
    on_every_stage(&[()], |stage, ()| {
        stage.floor();
        let (mut hero, shield) = (stage.hero(0.0, STANDING), stage.spawn(at(0.55, 0.9, rectangle(0.2, 1.0))));
        let grip = stage.lab.body(shield).position();
        stage.lab.world.add_joint(&JointDef::weld(hero.body, shield, grip)).unwrap();
        stage.play(1.0, |stage| _ = stage.walk(&mut hero, 3.0));
        stage.expect_at(hero.body, [3.0, STANDING], 0.002);
    });
}
