use isostep::net::Notice::{Cancelled, Delivered, Settled};
use isostep::net::{EventLedger, Occurrence};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bang(u8);

impl Occurrence for Bang {
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

/// Simulates ticks 1 to 20, with a bang on each tick listed.
fn simulate(ledger: &mut EventLedger<Bang>, bangs: &[u64]) {
    for tick in 1..=20 {
        ledger.record(tick, bangs.contains(&tick).then_some(&Bang(0)));
    }
}

#[test]
fn an_event_moved_a_little_is_the_same_event() {
    let mut ledger = EventLedger::new();
    simulate(&mut ledger, &[10]);
    assert_eq!(ledger.drain(), [Delivered(Bang(0))]);
    for moved in [12, 9] {
        simulate(&mut ledger, &[moved]);
        assert_eq!(ledger.drain(), []);
    }
    simulate(&mut ledger, &[16]);
    assert_eq!(ledger.drain(), [Cancelled(Bang(0)), Delivered(Bang(0))]);
}

#[test]
fn an_event_moved_past_the_present_is_awaited() {
    let mut ledger = EventLedger::new();
    simulate(&mut ledger, &[20]);
    ledger.drain();
    simulate(&mut ledger, &[]);
    assert_eq!(ledger.drain(), []);
    ledger.record(21, [&Bang(0)]);
    ledger.settle(21);
    assert_eq!(ledger.drain(), [Settled(Bang(0))]);
}

#[test]
fn two_like_events_stay_two() {
    let mut ledger = EventLedger::new();
    simulate(&mut ledger, &[10, 11]);
    assert_eq!(ledger.drain().len(), 2);
    simulate(&mut ledger, &[11]);
    assert_eq!(ledger.drain(), [Cancelled(Bang(0))]);
}

#[test]
fn an_event_that_came_and_went_between_drains_is_not_mentioned() {
    let mut ledger = EventLedger::new();
    simulate(&mut ledger, &[10]);
    simulate(&mut ledger, &[]);
    assert_eq!(ledger.drain(), []);
}

#[test]
fn settled_ticks_never_deliver_again() {
    let mut ledger = EventLedger::new();
    simulate(&mut ledger, &[10]);
    ledger.settle(10);
    assert_eq!(ledger.drain(), [Delivered(Bang(0)), Settled(Bang(0))]);
    simulate(&mut ledger, &[10]);
    assert_eq!(ledger.drain(), []);
}

#[test]
fn the_server_has_the_last_word_on_ticks_that_are_not_resimulated() {
    let mut ledger = EventLedger::new();
    simulate(&mut ledger, &[5, 15]);
    ledger.drain();
    ledger.correct(0, 8, [(6, Bang(1))]);
    ledger.settle(8);
    assert_eq!(ledger.drain(), [Cancelled(Bang(0)), Delivered(Bang(1)), Settled(Bang(1))]);
}
