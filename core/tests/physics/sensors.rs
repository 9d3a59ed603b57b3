//! Sensors that see sensors, as hitboxes and hurtboxes do.

use isostep::{BodyDef, BodyId, EventKind, Mover, ShapeDef, Snapshot, World, WorldDef};

use crate::lab::{Lab, driven, experiment, still};
use crate::support::*;

fn sensor(sees_sensors: bool) -> ShapeDef {
    rectangle(0.2, 1.0).sensor(true).sees_sensors(sees_sensors)
}

/// The sensor and the visitor of each overlap that begins while `moves` is called before each step.
fn begun(lab: &mut Lab, mut moves: impl FnMut(&mut Lab)) -> Vec<[BodyId; 2]> {
    let mut pairs = Vec::new();
    for _ in 0..(2.0 / lab.dt) as u32 {
        moves(lab);
        lab.run(lab.dt);
        let events = lab.world.events().iter().filter(|event| event.kind == EventKind::SensorBegin);
        pairs.extend(events.map(|event| [event.a.body, event.b.body]));
    }
    pairs.sort();
    pairs
}

#[test]
fn each_sensor_that_sees_sensors_reports_the_other_once_at_any_speed() {
    let flags = [[false, false], [true, false], [false, true], [true, true]];
    let ways = [
        ("kinematic", 2.0),
        ("kinematic", 300.0),
        ("dynamic", 300.0),
        ("character", 2.0),
        ("character", 300.0),
    ];
    let variants: Vec<_> = flags.iter().flat_map(|&flags| ways.map(|way| (flags, way))).collect();
    experiment(&variants, |lab, (sees, (way, speed))| {
        lab.weightless();
        let target = lab.spawn(still(1.1, 0.0, sensor(sees[0])));
        // The solid shape passes well clear of the target.
        let mut def = driven(0.0, 0.0, sensor(sees[1])).shape(circle(0.2).offset((0, 5)));
        if way == "dynamic" {
            def.kind = BodyDef::dynamic().kind;
        }
        let sword = lab.spawn(if way == "character" { def } else { def.velocity(v(speed, 0.0)) });
        let found = begun(lab, |lab| {
            if way == "character" {
                lab.world.move_character(sword, &Mover::new(&lab.world), v(speed * lab.scale, 0.0)).unwrap();
            }
        });
        let pairs = [[target, sword], [sword, target]];
        let expected: Vec<_> =
            pairs.into_iter().zip(sees).filter_map(|(pair, sees)| sees.then_some(pair)).collect();
        assert_eq!(found, expected, "{way} at {speed} m/s, {} s a tick", lab.dt);
        lab.near(lab.count(EventKind::SensorEnd), expected.len() as f64, 0.0);
    });
}

#[test]
fn a_hitbox_obeys_filters_and_edits_and_tells_which_hurtbox_it_is_in() {
    let mut world = World::new(&WorldDef::new()).unwrap();
    let [head, legs] =
        [(0, 1 << 63), (1, 7)].map(|(group, data)| sensor(false).group(-group).user_data(data));
    let victim = world.spawn(&BodyDef::dynamic().shape(head).shape(legs)).unwrap();
    let fist = world.spawn(&BodyDef::kinematic().shape(sensor(false).group(-1))).unwrap();
    (0..60).for_each(|_| world.step());
    assert!(world.body(victim).unwrap().is_asleep() && world.sensor_overlaps(fist).unwrap().is_empty());

    world.edit_shape(fist.shape(0), |shape| shape.sees_sensors = true).unwrap();
    world.step();
    let world = World::from_snapshot(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    assert_eq!(world.sensor_overlaps(fist).unwrap(), [(fist.shape(0), victim.shape(0))]);
    assert_eq!(world.shape(victim.shape(0)).unwrap().user_data, 1 << 63);
}
