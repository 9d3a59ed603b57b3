//! Fills `corpus/` with valid inputs for the targets of a match.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use isostep::net::{Guest, GuestOptions, Role};
use isostep_fuzz::matches::brawl::{Brawl, keys};
use isostep_fuzz::matches::{AS_CHUNK, AS_PACKET, DATA, host, replay_header, step};

fn main() -> io::Result<()> {
    for seed in 0..8 {
        let write = |target: &str, name: &str, bytes: &[u8]| {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
            fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(format!("{name}-{seed}")), bytes))
        };
        // A replay's state names nobody as the guest, so a player without a name is the guest who reads it.
        let (mut host, mut guest) = (host(), Guest::<Brawl>::new(GuestOptions::default()));
        host.join("", Role::Player).map_err(io::Error::other)?;
        let (mut up, mut down) = (Vec::new(), Vec::new());
        let body = |packet: &[u8]| step(AS_PACKET, packet[0], &packet[5..packet.len() - 4]);
        for frame in 0..12 + 4 * seed {
            let now = Duration::from_millis(17 * frame);
            if frame % 9 == seed {
                host.join("bot", Role::Local).map_err(io::Error::other)?;
                host.set_input("bot", &keys(frame, 0)).map_err(io::Error::other)?;
            } else if frame % 13 == seed {
                host.leave("bot");
            }
            let send = |packet: &[u8]| {
                host.receive("", packet);
                up.extend(body(packet));
            };
            guest.update(now, &keys(seed, 60 * frame), send).map_err(io::Error::other)?;
            let send = |_: &str, packet: &[u8]| {
                guest.receive(packet);
                down.extend(body(packet));
            };
            host.update(now, send).map_err(io::Error::other)?;
        }
        write("host_packets", "packets", &up)?;
        write("guest_packets", "packets", &down)?;

        // An input for the coming tick, a change to it, and a desync.
        let messages = [&[8, 5, 3, 0, 3, 7, 1, 2, 1][..], &[4, 5, 1, 1, 9], &[2, 6, seed as u8]];
        write("host_packets", "chunks", &messages.map(|message| step(AS_CHUNK, DATA, message)).concat())?;
        let replay = host.replay().unwrap_or_default();
        let messages = &replay[replay_header().len()..replay.len() - 4];
        write("match_replay", "seed", messages)?;
        // The first state twice over is a repair.
        let state = &isostep_fuzz::matches::host().replay().unwrap_or_default()[replay_header().len()..];
        let stream = [&state[..(state.len() - 4) * (seed % 2) as usize], messages].concat();
        let chunks = stream.chunks(20 + 10 * seed as usize).flat_map(|chunk| step(AS_CHUNK, DATA, chunk));
        write("guest_packets", "chunks", &chunks.collect::<Vec<_>>())?;
    }
    Ok(())
}
