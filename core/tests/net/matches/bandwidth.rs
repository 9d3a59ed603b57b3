//! What a guest receives, at a round trip of 120 ms with 5% loss, counting the headers of UDP and IP.

use super::brawl::Keys;
use super::party::{Party, Route};

const HEADER_BYTES: u64 = 28;

/// The most bytes a second that the host sends to a guest, once all have joined.
fn bytes_per_second(crates: i32, players: usize, is_analogue: bool) -> u64 {
    let mut party = Party::brawl(1, crates, players, Route::TYPICAL);
    for (seat, visitor) in (0..).zip(&mut party.visitors) {
        if is_analogue {
            // Both axes move on every tick.
            let axis = |phase: u64| ((phase % 255) as i16 - 127) as i8;
            visitor.input =
                Box::new(move |now| Keys { x: axis(now / 5 + seat), y: axis(now / 7 + seat), dash: false });
        }
    }
    let totals = |party: &Party| -> Vec<u64> {
        let total = |name, packets| party.host.stats_of(name).unwrap().bytes_sent + HEADER_BYTES * packets;
        party.visitors.iter().map(|visitor| total(&visitor.name, visitor.packets)).collect()
    };
    party.run(1500);
    let before = totals(&party);
    party.run(3000);
    party.assert_in_step(30);
    totals(&party).iter().zip(before).map(|(after, before)| (after - before) / 3).max().unwrap()
}

#[test]
fn four_players_receive_at_most_4_kilobytes_a_second_however_many_bodies_there_are() {
    for (crates, is_analogue) in [(0, false), (0, true), (100, false)] {
        let rate = bytes_per_second(crates, 4, is_analogue);
        assert!((1000..=4000).contains(&rate), "{rate} with {crates} crates");
    }
}

#[test]
fn thirty_two_players_receive_at_most_10_kilobytes_a_second() {
    for is_analogue in [false, true] {
        let rate = bytes_per_second(0, 32, is_analogue);
        assert!((1000..=10_000).contains(&rate), "{rate}");
    }
}
