//! The strategy example in lockstep: the CPU time of a guest beside its host's.

#[path = "../../examples/rts/src/lib.rs"]
#[allow(dead_code)]
mod rts;

use std::time::Duration;

use isostep::net::{BotRandom, Game, Guest, GuestOptions, Host, HostOptions, Role};
use rts::Rts;

use crate::Result;
use crate::matches::{HEADER_BYTES, Link, timed};

/// The guest plays the first army. The others are bots on the host.
const PLAYERS: [&str; 3] = ["guest", "second", "third"];
/// For the guest to join and the armies to set out.
const WARM_UP_FRAMES: u64 = 300;

/// What the timed frames came to. Times are CPU seconds.
#[derive(Default)]
pub struct Lockstep {
    pub frames: u64,
    /// At the end.
    pub units: usize,
    pub bytes: usize,
    /// For each frame.
    pub host: Vec<f64>,
    pub guest: Vec<f64>,
}

impl Lockstep {
    pub fn guest_over_host(&self) -> f64 {
        self.guest.iter().sum::<f64>() / self.host.iter().sum::<f64>()
    }
}

pub fn play(frames: u64) -> Result<Lockstep> {
    let (world, game) = Rts::setup(1)?;
    let mut host = Host::new(world, game, HostOptions::default());
    let mut guest = Guest::<Rts>::new(GuestOptions::default().lockstep(true));
    let [mut up, mut down] = [0, 1].map(|way| Link::<Vec<u8>>::new(way, 55, 10, 5));
    for name in PLAYERS {
        host.join(name, if name == PLAYERS[0] { Role::Player } else { Role::Local })?;
    }

    let mut measured = Lockstep::default();
    for frame in 0..WARM_UP_FRAMES + frames {
        if frame == WARM_UP_FRAMES {
            measured = Lockstep::default();
        }
        let (now, time) = (frame * 1000 / 60, Duration::from_secs(frame) / 60);
        for name in PLAYERS.into_iter().filter(|_| frame % 2 == 0) {
            let played = host.game().bot(host.world(), name, &mut BotRandom::new(1, name, frame));
            for order in played.iter().flat_map(|(_, orders)| orders) {
                if name == PLAYERS[0] {
                    guest.command(order)?;
                } else {
                    host.command(name, order)?;
                }
            }
        }
        let packets = up.receive(now);
        let seconds = timed(|| {
            packets.iter().for_each(|packet| host.receive(PLAYERS[0], packet));
            host.update(time, |_, packet| {
                measured.bytes += packet.len() + HEADER_BYTES;
                down.send(now, packet.to_vec());
            })
        })?;
        measured.host.push(seconds);
        let packets = down.receive(now);
        measured.guest.push(timed(|| {
            packets.iter().for_each(|packet| guest.receive(packet));
            guest.drain_notices();
            guest.update(time, &(), |packet| up.send(now, packet.to_vec()))
        })?);
    }

    let stats = guest.stats();
    if (stats.joins, stats.desyncs, stats.rollbacks) != (1, 0, 0)
        || stats.confirmed_tick + 15 < host.world().tick()
    {
        return Err("the guest of the strategy game is not in lockstep".into());
    }
    Ok(Lockstep { frames, units: host.game().units.len(), ..measured })
}
