//! Contacts, hits and sensors are reported once each.

use isostep::EventKind::{ContactBegin, ContactEnd, Hit, SensorBegin, SensorEnd};

use crate::lab::{at, driven, experiment, still};
use crate::support::{circle, floats, fx, polygon, rectangle, v};

#[test]
fn a_landing_is_one_begin_and_one_hit_with_its_place_and_speed() {
    experiment(&[(0.1, 0.5), (0.5, 5.0), (0.5, 80.0)], |lab, (radius, height): (f64, f64)| {
        let floor = lab.floor();
        let ball = lab.spawn(at(3.0, radius + height, circle(radius)));
        let mut hits = Vec::new();
        lab.watch(5.0, |lab| {
            hits.extend(lab.world.events().iter().filter(|event| event.kind == Hit).copied());
            0.0
        });
        lab.near(lab.count(ContactBegin), 1.0, 0.0);
        lab.near(lab.count(ContactEnd), 0.0, 0.0);
        lab.near(lab.count(Hit), 1.0, 0.0);
        for event in hits {
            let hit = event.hit.unwrap();
            assert_eq!((event.a.body, event.b.body, floats(hit.normal)), (ball, floor, [0.0, -1.0]));
            lab.near(hit.speed.to_f64() / lab.scale, (20.0 * height).sqrt(), 0.1 + 15.0 * lab.dt);
            lab.near(hit.point.x.to_f64() / lab.scale, 3.0, 0.01);
            lab.near(hit.point.y.to_f64() / lab.scale, 0.0, 0.15);
        }
        let contacts = lab.world.contacts(ball).unwrap();
        assert_eq!((contacts.len(), floats(contacts[0].normal)), (1, [0.0, 1.0]));
        lab.near((contacts[0].force / lab.body(ball).mass()).to_f64() / lab.scale, 10.0, 0.5);
    });
}

#[test]
fn every_bounce_is_reported() {
    experiment(&[0.05, 0.5], |lab, radius| {
        lab.floor();
        lab.spawn(at(0.0, 5.0 + radius, circle(radius).restitution(1)));
        lab.run(6.2);
        for kind in [ContactBegin, Hit, ContactEnd] {
            lab.near(lab.count(kind), 3.0, 0.0);
        }
    });
}

#[test]
fn a_concave_sensor_reports_one_visit_and_slows_nothing() {
    experiment(&[true, false], |lab, kinematic| {
        lab.weightless();
        let zone = polygon(&[(0.0, -1.0), (6.0, -1.0), (6.0, 3.0), (3.0, 1.0), (0.0, 3.0)]);
        lab.spawn(still(2.0, 0.0, zone.sensor(true)));
        let def = if kinematic { driven(0.0, 0.0, circle(0.3)) } else { at(0.0, 0.0, circle(0.3)) };
        let visitor = lab.spawn(def.velocity((5, 0)));
        lab.run(2.0);
        assert_eq!(lab.events, [SensorBegin, SensorEnd]);
        lab.near(lab.velocity(visitor)[0], 5.0, 1e-4);
    });
}

#[test]

fn a_fast_body_does_not_skip_a_thin_sensor() {
    experiment(&[30.0, 399.0], |lab, speed| {
        lab.weightless();
        lab.spawn(still(7.77, 0.0, rectangle(0.05, 4.0).sensor(true)));
        lab.spawn(at(0.0, 0.0, circle(0.05)).velocity(v(speed, 0.0)).bullet(true));
        lab.run(1.0);
        lab.near(lab.count(SensorBegin), 1.0, 0.0);
        lab.near(lab.count(SensorEnd), 1.0, 0.0);
    });
}

#[test]
fn a_fast_sensor_finds_all_that_it_crosses_and_nothing_beside_its_way() {
    experiment(&[30.0, 399.0], |lab, speed| {
        lab.weightless();
        lab.spawn(still(3.3, 0.0, rectangle(0.05, 4.0)));
        lab.spawn(at(5.5, 0.0, circle(0.1)));
        lab.spawn(driven(7.7, 0.0, rectangle(0.05, 40.0)).velocity((0, 3)));
        lab.spawn(at(9.0, 0.2, circle(0.1)));
        lab.spawn(driven(0.0, 0.0, circle(0.05).sensor(true)).velocity(v(speed, 0.0)));
        lab.run(1.0);
        lab.near(lab.count(SensorBegin), 3.0, 0.0);
        lab.near(lab.count(SensorEnd), 3.0, 0.0);
    });
}

#[test]
fn a_fast_body_does_not_reach_a_sensor_behind_a_wall() {
    experiment(&[30.0, 399.0], |lab, speed| {
        lab.weightless();
        lab.spawn(still(7.0, 0.0, rectangle(0.1, 4.0)));
        lab.spawn(still(7.3, 0.0, rectangle(0.1, 4.0).sensor(true)));
        lab.spawn(at(0.0, 0.0, circle(0.05)).velocity(v(speed, 0.0)));
        lab.run(1.0);
        lab.near(lab.count(Hit), 1.0, 0.0);
        lab.near(lab.count(SensorBegin), 0.0, 0.0);
    });
}

#[test]
fn removing_or_teleporting_a_body_ends_what_it_touched() {
    experiment(&[(true, 0.2), (true, 2.0), (false, 0.2), (false, 2.0)], |lab, (remove, after)| {
        lab.floor();
        lab.spawn(still(0.0, 0.5, circle(1.0).sensor(true)));
        let block = lab.spawn(at(0.0, 0.5, rectangle(1.0, 1.0)));
        lab.run(after);
        let away = v(0.0, 90.0) * fx(lab.scale);
        if remove { lab.world.remove(block) } else { lab.world.set_position(block, away) }.unwrap();
        lab.run(0.3);
        assert_eq!(lab.events, [ContactBegin, SensorBegin, ContactEnd, SensorEnd]);
    });
}
