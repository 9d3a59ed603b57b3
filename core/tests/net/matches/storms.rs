//! Random matches on bad networks. Every confirmed state of every guest is compared with the host's on the way.

use isostep::net::{Guest, GuestOptions, HostEventKind, Role};

use super::party::{Party, Route};

fn invite(party: &mut Party, name: &str, worst_loss: u64) {
    let dice = &mut party.dice;
    let route = Route {
        round_trip: dice.below(300),
        jitter: dice.below(80),
        loss_percent: worst_loss - dice.below(2) * dice.below(worst_loss + 1),
        copy_percent: dice.below(20),
    };
    let role = if dice.below(8) == 0 { Role::Spectator } else { Role::Player };
    let (rate, skew, delay) =
        ([30, 60, 144][dice.below(3) as usize], dice.below(41), dice.below(3) * dice.below(5));
    let visitor = party.invite(name, role, route);
    (visitor.frames_per_second, visitor.skew) = (rate, skew.cast_signed() - 20);
    visitor.guest.set_input_delay(delay as u8);
}

/// Loss, copies, reordering, clocks 2% off, stalls, hidden tabs, reloads, joins and leaves.
fn storm(seed: u64, players: usize, worst_loss: u64, seconds: u64) {
    let mut party = Party::brawl(seed, 6, 0, Route::CLEAR);
    for seat in 0..players {
        invite(&mut party, &format!("p{seat}"), worst_loss);
    }
    for round in 0..2 * seconds {
        party.run(500);
        let index = party.dice.below(party.visitors.len() as u64) as usize;
        let until = party.now + party.dice.below(7000);
        match party.dice.below(8) {
            0 => party.visitors[index].stalled_until = until,
            1 => party.visitors[index].frozen_until = until,
            2 => party.visitors[index].guest = Guest::new(GuestOptions::default()),
            3 | 4 => {
                party.host.leave(&party.visitors.remove(index).name);
                invite(&mut party, &format!("late{round}"), worst_loss);
            }
            _ => {}
        }
    }
    // The stalls end, and the network stays as bad.
    for visitor in &mut party.visitors {
        (visitor.stalled_until, visitor.frozen_until) = (0, 0);
    }
    party.run(6000);
    party.assert_in_step(90);
    for (name, event) in &party.events {
        assert!(
            !matches!(event, HostEventKind::Desync { .. } | HostEventKind::Closed(_)),
            "{name}: {event:?}"
        );
    }
}

/// `ISOSTEP_STORMS` asks for more seeds than the few of each run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("ISOSTEP_STORMS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn small_matches_end_on_the_hosts_state() {
    for seed in seeds(12) {
        println!("seed {seed}");
        storm(seed, 1 + seed as usize % 5, [50, 20, 0][seed as usize % 3], 10);
    }
}

#[test]
fn a_match_of_32_ends_on_the_hosts_state() {
    storm(32, 32, 50, 3);
}
