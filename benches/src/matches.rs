//! A networked match among 300 awake crates: what a guest receives, and the CPU time of a frame.
//!
//! node/src/matches.ts plays the same match with rooms.

#[path = "../../core/examples/brawl/mod.rs"]
mod brawl;
#[path = "../../core/tests/net/network.rs"]
mod network;

use std::time::Duration;

use brawl::Brawl;
use cpu_time::ThreadTime;
use isostep::World;
use isostep::net::{Guest, GuestOptions, Host, HostOptions, Role};
pub use network::Link;
use serde::{Deserialize, Serialize};

use crate::Result;

const CRATES: i32 = 300;
/// Of UDP and IPv4.
pub const HEADER_BYTES: usize = 28;
/// For everyone to join and land among the crates.
const WARM_UP_FRAMES: u64 = 180;
/// With this much input delay a guest predicts nothing. It sends the same, and costs the benchmark a step a tick.
const OTHERS_DELAY: u8 = 20;

#[derive(Clone, Copy, Serialize)]
pub struct Case {
    pub players: u64,
    /// Whether both axes change on every tick, as a stick's may, or keys change five times a second.
    pub sticks: bool,
    pub frames: u64,
}

impl Case {
    pub fn all(frames: u64) -> impl Iterator<Item = Self> {
        [4, 32]
            .into_iter()
            .flat_map(move |players| [false, true].map(|sticks| Self { players, sticks, frames }))
    }
}

/// What the timed frames came to, for the first guest. Times are CPU seconds.
#[derive(Default, Deserialize)]
pub struct Measured {
    pub bytes: usize,
    pub resimulated: u64,
    /// For each frame.
    pub guest: Vec<f64>,
    pub host: f64,
    /// Of a copy of the host's world, for a step after each frame.
    pub steps: f64,
}

pub struct Played {
    pub is_native: bool,
    pub case: Case,
    pub measured: Measured,
}

impl Played {
    pub fn kilobytes_per_second(&self) -> f64 {
        self.measured.bytes as f64 / 1000.0 * 60.0 / self.case.frames as f64
    }
}

pub fn timed(work: impl FnOnce() -> std::result::Result<(), isostep::Error>) -> Result<f64> {
    let start = ThreadTime::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

fn stick(seat: u64, now: u64) -> brawl::Keys {
    let axis = |period: f64| (127.0 * (now as f64 / period + seat as f64).sin()) as i8;
    brawl::Keys { x: axis(200.0), y: axis(270.0), ..brawl::keys(seat, now) }
}

pub fn play(case: Case) -> Result<Measured> {
    let mut host = Host::new(brawl::world(CRATES)?, Brawl::default(), HostOptions::default());
    let mut seats = Vec::new();
    for seat in 0..case.players {
        let options = GuestOptions::default().input_delay(if seat == 0 { 0 } else { OTHERS_DELAY });
        let [up, down] = [0, 1].map(|way| Link::<Vec<u8>>::new(2 * seat + way, 55, 10, 5));
        host.join(&seat.to_string(), Role::Player)?;
        seats.push((Guest::<Brawl>::new(options), up, down));
    }

    let (mut measured, mut twin) = (Measured::default(), World::from_snapshot(&host.world().snapshot()));
    let mut resimulated = 0;
    for frame in 0..WARM_UP_FRAMES + case.frames {
        if frame == WARM_UP_FRAMES {
            (measured, resimulated) = (Measured::default(), seats[0].0.stats().resimulated_ticks);
        }
        let (now, time) = (frame * 1000 / 60, Duration::from_secs(frame) / 60);
        let arrived: Vec<_> = seats.iter_mut().map(|(_, up, _)| up.receive(now)).collect();
        measured.host += timed(|| {
            for (seat, packets) in arrived.iter().enumerate() {
                packets.iter().for_each(|packet| host.receive(&seat.to_string(), packet));
            }
            host.update(time, |player, packet| {
                let seat: usize = player.parse().expect("players are named by their seats");
                // Lost packets count too.
                measured.bytes += if seat == 0 { packet.len() + HEADER_BYTES } else { 0 };
                seats[seat].2.send(now, packet.to_vec());
            })
        })?;
        twin.restore(&host.world().snapshot());
        measured.steps += timed(|| {
            twin.step();
            Ok(())
        })?;

        for (seat, (guest, up, down)) in (0..).zip(&mut seats) {
            let input = if case.sticks { stick(seat, now) } else { brawl::keys(seat, now) };
            let packets = down.receive(now);
            let seconds = timed(|| {
                packets.iter().for_each(|packet| guest.receive(packet));
                guest.drain_notices();
                guest.update(time, &input, |packet| up.send(now, packet.to_vec()))
            })?;
            measured.guest.extend((seat == 0).then_some(seconds));
        }
    }

    let is_in_step = |stats: isostep::net::GuestStats| {
        (stats.joins, stats.desyncs) == (1, 0) && stats.confirmed_tick + 60 > host.world().tick()
    };
    if !seats.iter().all(|(guest, ..)| is_in_step(guest.stats())) {
        return Err("a guest of the match is not in step".into());
    }
    Ok(Measured { resimulated: seats[0].0.stats().resimulated_ticks - resimulated, ..measured })
}
