//! Characters on characters, and the speed that they show.

use isostep::net::Motion;

use super::stage::*;
use crate::lab::{driven, still};
use crate::support::*;

/// From a character's middle to that of one which stands on it.
const STOREY: f64 = 1.61;

#[test]
fn it_carries_a_stack_of_riders_in_whichever_order_they_move() {
    let orders = [[0, 1, 2], [2, 1, 0], [1, 0, 2]];
    let variants: Vec<_> = orders.iter().flat_map(|&order| [1.0, 9.0].map(|speed| (order, speed))).collect();
    on_every_stage(&variants, |stage, (order, speed): (_, f64)| {
        stage.floor();
        stage.spawn(still(
            1.0,
            0.0,
            polygon(&[(0.0, 0.0), (30.0, 0.0), (30.0, 1.2), (2.0, 1.0), (0.0, 0.2)]),
        ));
        let mut stack = [0.0, 1.0, 2.0].map(|storey| stage.hero(0.0, STANDING + storey * STOREY));
        if speed * stage.lab.dt > 0.02 {
            // Before its first move a body is no character, and a fast carrier would leave it behind.
            stage.play(stage.lab.dt, |stage| stack.iter_mut().for_each(|hero| _ = stage.walk(hero, 0.0)));
        }
        for jump in [0.0, 8.0] {
            stack[0].rise = jump;
            stage.play(1.0, |stage| {
                for index in order {
                    stage.walk(&mut stack[index], if index == 0 { speed } else { 0.0 });
                }
                let [x, y] = stage.at(stack[0].body);
                stage.expect_at(stack[2].body, [x, y + 2.0 * STOREY], 0.02);
            });
        }
        stage.lab.near(stage.at(stack[0].body)[0], 2.0 * speed, 0.1 * speed);
    });
}

#[test]
fn a_stack_rides_a_platform_that_changes_its_speed() {
    on_every_stage(&[[0, 1], [1, 0]], |stage, order| {
        let deck = stage.spawn(driven(0.0, -0.1, rectangle(4.0, 0.2)));
        let mut stack = [0.0, STOREY].map(|y| stage.hero(0.0, STANDING + y));
        for (x, y) in [(0.0, 0.0), (6.0, 8.0), (-2.0, -6.0)] {
            stage.drive(deck, x, y);
            stage.play(0.5, |stage| order.iter().for_each(|&index| _ = stage.walk(&mut stack[index], 0.0)));
        }
        stage.expect_at(stack[1].body, [2.0, 1.0 + STANDING + STOREY], 0.005);
    });
}

#[test]
fn a_wall_sweeps_a_rider_off_and_a_ceiling_stops_the_whole_stack() {
    on_every_stage(&[()], |stage, ()| {
        stage.floor();
        stage.spawn(still(0.0, 4.0, rectangle(40.0, 0.2)));
        stage.spawn(still(2.0, 2.8, rectangle(0.1, 2.0)));
        let (mut carrier, mut rider) = (stage.hero(0.0, STANDING), stage.hero(0.0, STANDING + STOREY));
        stage.play(0.1, |stage| _ = (stage.walk(&mut carrier, 0.0), stage.walk(&mut rider, 0.0)));
        carrier.rise = 9.0;
        stage.play(1.0, |stage| {
            _ = (stage.walk(&mut carrier, 0.0), stage.walk(&mut rider, 0.0));
            stage.lab.within(stage.at(rider.body)[1], stage.at(carrier.body)[1] + 1.6..=3.1);
        });
        stage.play(2.0, |stage| _ = (stage.walk(&mut carrier, 2.0), stage.walk(&mut rider, 0.0)));
        stage.expect_at(carrier.body, [4.0, STANDING], 0.01);
        stage.lab.within(stage.at(rider.body)[0], 0.0..=1.55);
        stage.lab.near(stage.at(rider.body)[1], STANDING, 0.002);
    });
}

#[test]
fn a_rider_that_the_game_has_put_elsewhere_is_left_there() {
    on_every_stage(&[()], |stage, ()| {
        stage.floor();
        let (mut carrier, mut rider) = (stage.hero(0.0, STANDING), stage.hero(0.0, STANDING + STOREY));
        stage.play(0.1, |stage| _ = (stage.walk(&mut carrier, 0.0), stage.walk(&mut rider, 0.0)));
        stage.lab.world.set_position(rider.body, stage.vector(-5.0, STANDING)).unwrap();
        stage.walk(&mut carrier, 6.0);
        stage.expect_at(rider.body, [-5.0, STANDING], 1e-4);
    });
}

#[test]
fn its_real_velocity_is_its_own_and_the_grounds_until_it_stops_moving() {
    on_every_stage(&[6.0, -0.5], |stage, speed| {
        stage.spawn(driven(0.0, -0.1, rectangle(40.0, 0.2)).velocity((1, 2)));
        let mut hero = stage.hero(0.0, STANDING);
        stage.play(0.5, |stage| _ = stage.walk(&mut hero, speed));
        for own in [speed, 0.0] {
            let body = stage.lab.body(hero.body);
            let [x, y] = stage.measure(body.real_velocity());
            stage.lab.near((x - 1.0 - own).hypot(y - 2.0), 0.0, 0.01);
            stage.lab.near(stage.measure(body.velocity())[0], 1.0, 0.01);
            stage.expect(Motion::from(body).velocity == body.real_velocity());
            stage.step();
        }
    });
}
