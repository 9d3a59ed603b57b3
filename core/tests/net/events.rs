//! The ledger with a real world's events.

use isostep::net::{EventLedger, Notice};
use isostep::{BodyDef, BodyId, EventKind, ShapeDef, Snapshot, World, WorldDef};

const BALL: BodyId = BodyId::from_key(0);

/// A ball three metres from a wall.
fn start() -> Snapshot {
    let mut world = World::new(&WorldDef::new()).unwrap();
    world.spawn(&BodyDef::fixed().position((5, 0)).shape(ShapeDef::rectangle(2, 10))).unwrap();
    world.spawn(&BodyDef::dynamic().key(0).shape(ShapeDef::circle(1))).unwrap();
    world.snapshot()
}

/// Rolls back, throws the ball, and returns how many impacts were delivered and cancelled.
fn simulate(ledger: &mut EventLedger, speed: i32) -> (usize, usize) {
    let mut world = World::from_snapshot(&start());
    world.set_velocity(BALL, (speed, 0)).unwrap();
    for _ in 0..30 {
        world.step();
        ledger.record(world.tick(), world.events());
    }
    let notices = ledger.drain();
    let delivered = notices.iter().filter(|n| matches!(n, Notice::Delivered(e) if e.kind == EventKind::Hit));
    let cancelled = notices.iter().filter(|n| matches!(n, Notice::Cancelled(e) if e.kind == EventKind::Hit));
    (delivered.count(), cancelled.count())
}

#[test]
fn an_impact_simulated_five_times_is_delivered_once() {
    let mut ledger = EventLedger::new();
    let counts = [12, 12, 12, 13, 12].map(|speed| simulate(&mut ledger, speed));
    assert_eq!(counts, [(1, 0), (0, 0), (0, 0), (0, 0), (0, 0)]);
}

#[test]
fn a_correction_that_removes_an_impact_cancels_it_once() {
    let mut ledger = EventLedger::new();
    assert_eq!([12, -12, -12].map(|speed| simulate(&mut ledger, speed)), [(1, 0), (0, 1), (0, 0)]);
}

#[test]
fn a_correction_that_adds_an_impact_delivers_it_once() {
    let mut ledger = EventLedger::new();
    assert_eq!([-12, 12, 12].map(|speed| simulate(&mut ledger, speed)), [(0, 0), (1, 0), (0, 0)]);
}
