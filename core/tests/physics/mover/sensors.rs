//! The sensors that a character passes.

use isostep::{EventKind, ShapeDef, World};

use super::stage::*;
use crate::lab::{driven, still};
use crate::support::*;

fn expect_events(stage: &Stage, count: f64) {
    stage.lab.near(stage.lab.count(EventKind::SensorBegin), count, 0.0);
    stage.lab.near(stage.lab.count(EventKind::SensorEnd), count, 0.0);
}

#[test]
fn it_sets_off_each_thin_sensor_on_its_way_once() {
    on_every_stage(&[4.0, 60.0, 390.0], |stage, speed: f64| {
        stage.floor();
        for x in [1.0, 1.7, 3.0] {
            stage.spawn(still(x, 1.0, rectangle(0.02, 2.0).sensor(true)));
        }
        stage.spawn(driven(2.0, 1.1, ShapeDef::segment((0, -1), (0, 1)).sensor(true)));
        stage.spawn(still(
            2.0,
            1.0,
            polygon(&[(0.0, 0.0), (0.5, 0.0), (0.5, 0.4), (0.3, 0.1), (0.0, 0.4)]).sensor(true),
        ));
        stage.spawn(still(2.0, 1.0, circle(0.1).sensor(true).filter(2, 2)));
        stage.spawn(still(2.0, 1.8, circle(0.1).sensor(true)));
        let mut hero = stage.hero(0.0, STANDING);
        for run in [speed, -speed] {
            stage.play((4.0 / speed).max(0.1), |stage| _ = stage.walk(&mut hero, run));
            stage.play(0.2, |stage| _ = stage.walk(&mut hero, 0.0));
        }
        expect_events(stage, 10.0);
    });
}

#[test]
fn it_sets_off_what_is_on_its_route_and_not_what_is_on_the_straight_line() {
    on_every_stage(&[(0.05, 1.0), (2.2, 0.0)], |stage, (height, count)| {
        stage.floor();
        stage.spawn(still(6.0, 0.0, polygon(&[(0.0, 0.0), (99.0, 0.0), (99.0, 3.0), (3.0, 3.0)])));
        stage.spawn(still(5.0, height, circle(0.05).sensor(true)));
        let mut hero = stage.hero(0.0, STANDING);
        // At 10 and 20 ticks a second the whole way is one move.
        stage.play(0.1, |stage| _ = stage.walk(&mut hero, 180.0));
        stage.step();
        expect_events(stage, count);
    });
}

#[test]
fn its_own_sensor_sees_what_it_passes() {
    on_every_stage(&[()], |stage, ()| {
        stage.floor();
        stage.spawn(still(3.0, 2.0, circle(0.05)));
        let mut hero = stage.hero(0.0, STANDING);
        let antenna = circle(0.1 * stage.lab.scale).offset(v(0.0, 1.2 * stage.lab.scale)).sensor(true);
        stage.lab.world.add_shape(hero.body, &antenna).unwrap();
        stage.play(0.2, |stage| _ = stage.walk(&mut hero, 100.0));
        expect_events(stage, 1.0);
    });
}

#[test]
fn a_save_between_the_move_and_the_step_keeps_the_sensor_and_its_removal_drops_it() {
    on_every_stage(&[()], |stage, ()| {
        stage.floor();
        let sensor = stage.spawn(still(0.6, 1.0, rectangle(0.02, 2.0).sensor(true)));
        let mut hero = stage.hero(0.0, STANDING);
        stage.walk(&mut hero, 390.0);
        let bytes = stage.lab.world.snapshot().to_bytes();
        let mut loaded = World::from_snapshot(&isostep::Snapshot::from_bytes(&bytes).unwrap());
        loaded.step();
        stage.expect(loaded.events().iter().map(|event| event.kind).eq([EventKind::SensorBegin]));
        stage.lab.world.remove(sensor).unwrap();
        stage.play(0.2, |_| {});
        expect_events(stage, 0.0);
    });
}
