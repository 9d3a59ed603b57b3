use std::time::Duration;

use isostep::net::{Interpolator, Motion, SensorProxy};
use isostep::{BodyDef, EventKind, Fx, ShapeDef, World, WorldDef};

/// A remote body flies level through a local one at x = 10, and is removed at x = 20.
fn fly_through(local: BodyDef) {
    let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
    let local = world.spawn(&local.position((10, 5))).unwrap();
    let (mut remote, mut proxy) = (Interpolator::new(60), SensorProxy::new([ShapeDef::circle(1)]));
    let mut events = Vec::new();
    for tick in 0..150 {
        let now = Duration::from_secs(tick) / 60;
        let motion = Motion::at((Fx::from_ratio(tick as i64, 6), 5), 0).moving((10, 0), 0);
        if tick.is_multiple_of(3) {
            remote.push(tick, now, (tick < 120).then_some(((), motion)));
        }
        remote.advance(now);
        proxy.follow(&mut world, remote.get(&())).unwrap();
        world.step();
        events.extend(world.events().iter().map(|event| event.kind));
        assert_eq!(proxy.body().is_some(), remote.get(&()).is_some());
        if let Some(body) = proxy.body() {
            assert_eq!(world.body(body).unwrap().position(), remote.get(&()).unwrap().position);
            assert_eq!(world.body(body).unwrap().position().y, 5);
        }
    }
    assert_eq!(events, [EventKind::SensorBegin, EventKind::SensorEnd]);
    assert_eq!(world.body(local).unwrap().position(), (10, 5).into());
    assert_eq!((proxy.body(), world.body_count()), (None, 1));
}

#[test]
fn a_proxy_does_not_fall_and_senses_a_sleeping_body() {
    fly_through(BodyDef::dynamic().gravity_scale(0).shape(ShapeDef::circle(1)));
}

#[test]
fn a_proxy_senses_a_kinematic_body() {
    fly_through(BodyDef::kinematic().shape(ShapeDef::circle(1)));
}

#[test]
fn a_proxy_senses_a_static_body() {
    fly_through(BodyDef::fixed().shape(ShapeDef::circle(1)));
}
