//! Fills `corpus/` with valid inputs for the targets of a match. Between them they hold every kind of message.

use std::error::Error;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use isostep::net::{Game, Guest, GuestOptions, Role};
use isostep_fuzz::matches::brawl::Leap;
use isostep_fuzz::matches::{
    AS_CHUNK, AS_PACKET, BAD_LEAP, DATA, Input, Rough, SAVE_HEADER, Viewed, host_of, input, options,
    replay_header, step,
};

/// A guest's report of a desync at tick 10, after its length.
const DESYNC: [u8; 3] = [2, 6, 10];

fn number(bytes: &mut &[u8]) -> usize {
    let digits =
        bytes.split_off(..=bytes.iter().take_while(|&&byte| byte >= 0x80).count()).unwrap_or_default();
    digits.iter().rev().fold(0, |number, digit| number << 7 | usize::from(digit & 0x7f))
}

/// The packets of one direction, as scripts.
#[derive(Default)]
struct Traffic {
    packets: Vec<u8>,
    chunks: Vec<Vec<u8>>,
}

impl Traffic {
    /// `times` is how many times begin a data packet.
    fn add(&mut self, packet: &[u8], times: usize) {
        let mut body = &packet[5..packet.len() - 4];
        self.packets.extend(step(AS_PACKET, packet[0], body));
        if packet[0] != DATA {
            return;
        }
        // The last of the channel's five numbers is that of its first chunk in flight.
        let first = (0..times + 5).fold(0, |_, _| number(&mut body));
        while !body.is_empty() {
            let (index, length) = (number(&mut body), number(&mut body));
            let chunk = body.split_off(..length).unwrap_or_default();
            if first + index == self.chunks.len() {
                self.chunks.push(chunk.to_vec());
            }
        }
    }

    fn chunk_script(&self) -> Vec<u8> {
        self.chunks.iter().flat_map(|chunk| step(AS_CHUNK, DATA, chunk)).collect()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    write_seeds::<Rough>(0..8)?;
    write_seeds::<Viewed>(8..12)
}

fn write_seeds<G>(seeds: Range<u64>) -> Result<(), Box<dyn Error>>
where
    G: Game<Input = Input, Command = Leap, Error = isostep::Error> + Default,
{
    for seed in seeds {
        let write = |target: &str, name: &str, bytes: &[u8]| {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
            fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(format!("{name}-{seed}")), bytes))
        };
        let mut host =
            host_of::<G>(if seed % 2 == 0 { options() } else { options().max_lag(Duration::ZERO) });
        let mut guest = Guest::<Rough>::new(GuestOptions::default());
        host.join("ann", Role::Player)?;
        let (mut up, mut down) = (Traffic::default(), Traffic::default());
        for frame in 0..24 + 3 * seed {
            let (now, mut keys) =
                (Duration::from_millis(17 * frame), input(seed, Duration::from_millis(60 * frame)));
            match (frame + seed) % 16 {
                1 => host.join("bot", Role::Local).and_then(|()| host.command("bot", &Leap(2)))?,
                3 => _ = guest.command(&Leap(5))?,
                4 => host.tell("ann", &("cards", [3, 7]))?,
                5 => _ = guest.command(&BAD_LEAP)?,
                7 => keys.1 = Some("!".into()),
                9 => host.pause(),
                11 => host.resume(),
                12 => host.set_speed(1 + (seed % 3) as i32)?,
                14 => host.leave("bot"),
                _ => {}
            }
            // It is told of its bad leap and its bad word.
            _ = guest.update(now, &keys, |packet| {
                host.receive("ann", packet);
                up.add(packet, 2);
            });
            host.update(now, |_, packet| {
                guest.receive(packet);
                down.add(packet, 3);
            })?;
        }
        up.chunks.push(DESYNC.to_vec());
        // The first state twice over is a repair.
        if seed % 2 == 1 && guest.stats().frames == 0 {
            let mut stream = &down.chunks.concat()[..];
            let (all, length) = (stream, number(&mut stream));
            down.chunks.insert(0, all[..all.len() - stream.len() + length].to_vec());
        }
        for (target, traffic) in [("host_packets", up), ("guest_packets", down)] {
            write(target, "packets", &traffic.packets)?;
            write(target, "chunks", &traffic.chunk_script())?;
        }
        let (replay, saved) = (host.replay().unwrap_or_default(), host.save());
        write("match_replay", "seed", &replay[replay_header().len()..replay.len() - 4])?;
        write("saved_host", "seed", &saved[SAVE_HEADER.len()..saved.len() - 4])?;
    }
    Ok(())
}
