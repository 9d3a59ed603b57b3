//! What the targets for a match's packets share. An input is a script: each step is a control byte, a length in
//! two bytes and a body. The control byte says how the body is sent, and how long the wait after it is.

#[path = "../../core/examples/brawl/mod.rs"]
pub mod brawl;

use std::time::Duration;

use brawl::{Brawl, Keys, Leap};
use isostep::net::{Game, Host, HostOptions, Player, PlayerCommand, View};
use isostep::{Error, World};

const HELLO: u8 = 0xa1;
pub const OFFER: u8 = 0xa2;
pub const DATA: u8 = 0xa3;
/// The low two bits of a control byte: the body goes as it is, as a sealed packet's body, or else as the next chunk.
const AS_IS: u8 = 0;
pub const AS_PACKET: u8 = 1;
pub const AS_CHUNK: u8 = 2;
const MAX_STEPS: usize = 48;
/// The rules fail on this leap.
pub const BAD_LEAP: Leap = Leap(13);

/// A brawl whose inputs are not declared, and whose rules a guest can make fail.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Rough(Brawl);

/// The keys, and a word that makes the rules fail if it is "!".
pub type Input = (Keys, Option<String>);

impl Game for Rough {
    type Input = Input;
    type Command = Leap;
    type Error = Error;

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<Input>],
        leaps: &[PlayerCommand<Leap>],
    ) -> Result<(), Error> {
        let keys: Vec<_> = players.iter().map(|player| Player::new(&player.name, player.input.0)).collect();
        self.0.tick(world, &keys, leaps)?;
        let is_rude = players.iter().any(|player| player.input.1.as_deref() == Some("!"));
        if is_rude || leaps.iter().any(|leap| leap.value.0 == BAD_LEAP.0) {
            return Err(Error::Invalid { what: "a player", why: "broke the rules" });
        }
        Ok(())
    }
}

/// The same with a view, whose frames a guest of [`Rough`] can read.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Viewed(Rough);

impl Game for Viewed {
    type Input = Input;
    type Command = Leap;
    type Error = Error;

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<Input>],
        leaps: &[PlayerCommand<Leap>],
    ) -> Result<(), Error> {
        self.0.tick(world, players, leaps)
    }

    /// Each body is hidden, interpolated and predicted in turn.
    fn view(&self, world: &World, _: &str) -> View<Self> {
        let turn = |turn| {
            world
                .moving_bodies()
                .map(|body| body.id())
                .filter(move |id| (u64::from(id.to_bits()) + world.tick() / 8) % 3 == turn)
        };
        View::new(self.clone()).show(turn(0)).predict(turn(1))
    }
}

pub fn input(seat: u64, now: Duration) -> Input {
    (brawl::keys(seat, now.as_millis() as u64), None)
}

pub fn options() -> HostOptions {
    HostOptions::default().record(true).secret(b"fuzz")
}

pub fn host(options: HostOptions) -> Host<Rough> {
    host_of(options)
}

pub fn host_of<G: Game + Default>(options: HostOptions) -> Host<G> {
    Host::new(brawl::world(1).unwrap(), G::default(), options)
}

/// Adds the seal of a packet or of a match's file.
pub fn sealed(parts: &[&[u8]]) -> Vec<u8> {
    let mut bytes = parts.concat();
    bytes.extend((xxhash_rust::xxh3::xxh3_64(&bytes) as u32).to_le_bytes());
    bytes
}

/// The magic and the versions, up to the first state.
pub fn replay_header() -> Vec<u8> {
    let replay = host(options()).replay().unwrap();
    let ends = replay.iter().enumerate().skip(4).filter(|&(_, &byte)| byte < 0x80);
    replay[..=ends.map(|(at, _)| at).nth(2).unwrap()].to_vec()
}

/// The magic and the format of a saved host.
pub const SAVE_HEADER: &[u8] = b"\x89isH\x01";

/// One step of a script, which is followed by a frame's wait. `kind` counts for a packet's body.
pub fn step(mode: u8, kind: u8, body: &[u8]) -> Vec<u8> {
    [&[mode | (kind - HELLO) << 2 | 3 << 5][..], &(body.len() as u16).to_le_bytes(), body].concat()
}

/// The packets of a script, each with the wait after it. `times` is how many times begin a data packet.
pub fn packets(mut script: &[u8], session: &[u8], times: usize) -> Vec<(Vec<u8>, Duration)> {
    let (mut packets, mut chunks) = (Vec::new(), 0);
    while let [control, low, high, rest @ ..] = script
        && packets.len() < MAX_STEPS
    {
        let body;
        (body, script) = rest.split_at(rest.len().min(u16::from_le_bytes([*low, *high]).into()));
        let packet = match control & 3 {
            AS_IS => body.to_vec(),
            AS_PACKET => sealed(&[&[HELLO + (control >> 2 & 7)], session, body]),
            _ => {
                // The round, nothing heard or acknowledged, the chunk's number, and its length in two bytes.
                let header = [chunks, 0, 0, 0, chunks, 0, body.len() as u8 | 0x80, (body.len() >> 7) as u8];
                chunks += 1;
                sealed(&[&[DATA], session, &vec![chunks; times], &header, body])
            }
        };
        let wait = [0, 0, 0, 17, 4, 34, 100, 600][usize::from(control >> 5)];
        packets.push((packet, Duration::from_millis(wait)));
    }
    packets
}
