//! A match's replay, and the packets that its host and guest sent. The games here are as frozen as those files.

use std::fs;
use std::path::Path;
use std::time::Duration;

use isostep::net::{
    CloseReason, Game, Guest, GuestOptions, Host, HostEventKind, HostOptions, MatchReplay, Player,
    PlayerCommand, Role, View,
};
use isostep::{BodyDef, Error, Fx, ShapeDef, World, WorldDef};

use crate::Findings;
use crate::observe::{self, Notes};

const VERSION: &str = "tag 1";
/// The results of packets that today's host refuses.
pub const OLDER_PROTOCOL: &str = "older-protocol";
const FRAMES: u8 = 150;
const TO_HOST: u8 = 0;
const TO_GUEST: u8 = 1;

/// Each input pushes the ball, and adds to the score.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Tag(u32);

impl Game for Tag {
    type Input = Vec<u8>;
    type Command = u32;
    type Error = Error;

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player],
        bonuses: &[PlayerCommand<u32>],
    ) -> Result<(), Error> {
        self.0 += bonuses.iter().map(|bonus| bonus.value).sum::<u32>();
        let ball = world.find_body("ball").unwrap();
        for &push in players.iter().flat_map(|player| &player.input) {
            world.apply_impulse(ball, (i32::from(push % 3) - 1, 0))?;
            self.0 += u32::from(push);
        }
        Ok(())
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Some(Self(u32::from_le_bytes(bytes.try_into().ok()?)))
    }
}

/// The same game with a view, so that its replay has lags, and its packets frames.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Spy(Tag);

impl Game for Spy {
    type Input = Vec<u8>;
    type Command = u32;
    type Error = Error;

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player],
        bonuses: &[PlayerCommand<u32>],
    ) -> Result<(), Error> {
        self.0.tick(world, players, bonuses)
    }

    fn view(&self, world: &World, _: &str) -> View<Self> {
        let near = world.moving_bodies().filter(|body| body.position().x.abs() < 12);
        View::new(self.clone()).show(near.map(|body| body.id())).predict(world.find_body("ball"))
    }
}

pub trait Frozen: Game<Input = Vec<u8>, Command = u32, Error = Error> {
    const SEED: u64;
    const START: Self;

    fn score(&self) -> u64;
}

impl Frozen for Tag {
    const SEED: u64 = 0;
    const START: Self = Self(0);

    fn score(&self) -> u64 {
        self.0.into()
    }
}

impl Frozen for Spy {
    const SEED: u64 = 1;
    const START: Self = Self(Tag::START);

    fn score(&self) -> u64 {
        self.0.score()
    }
}

/// Its state takes several packets.
fn host<G: Frozen>() -> Host<G> {
    let mut world = World::new(&WorldDef::new().gravity((0, -10)).seed(G::SEED)).unwrap();
    world.spawn(&BodyDef::fixed().shape(ShapeDef::rectangle(400, 1))).unwrap();
    world.spawn(&BodyDef::dynamic().name("ball").position((0, 3)).shape(ShapeDef::circle(1))).unwrap();
    for index in 0..100 {
        let position = (world.random_fraction() + Fx::from(3 * index - 150), 1 + index % 2);
        world.spawn(&BodyDef::dynamic().position(position).shape(ShapeDef::rectangle(1, 1))).unwrap();
    }
    let options = HostOptions::new(VERSION).checksum_interval(10).record(true).secret(b"corpus");
    let mut host = Host::new(world, G::START, options);
    host.join("guest", Role::Player).unwrap();
    host
}

/// Plays the match. `carry` gets the frame, the direction and the packets sent, and returns those that arrive.
fn play<G: Frozen>(mut carry: impl FnMut(u8, u8, Vec<Vec<u8>>) -> Vec<Vec<u8>>) -> (Host<G>, Guest<G>) {
    let (mut host, mut guest) = (host(), Guest::new(GuestOptions::new(VERSION)));
    for frame in 0..FRAMES {
        let (now, mut up, mut down) = (Duration::from_millis(17 * u64::from(frame)), Vec::new(), Vec::new());
        match frame {
            40 => host.join("bot", Role::Local).unwrap(),
            50 | 60 => host.set_input("bot", &vec![frame; 5]).unwrap(),
            70 => host.command("bot", &7).unwrap(),
            80 => _ = guest.command(&1000),
            90 => host.leave("bot"),
            _ => {}
        }
        let input = [frame / 7, 1, frame / 20][..usize::from(1 + frame / 50)].to_vec();
        guest.update(now, &input, |packet| up.push(packet.into())).unwrap();
        carry(frame, TO_HOST, up).iter().for_each(|packet| host.receive("guest", packet));
        host.update(now, |_, packet| down.push(packet.into())).unwrap();
        carry(frame, TO_GUEST, down).iter().for_each(|packet| guest.receive(packet));
    }
    (host, guest)
}

/// Each packet that arrived is stored after its frame, its direction and two bytes of length.
pub fn write_files<G: Frozen>(stem: &Path) {
    let mut packets = Vec::new();
    let (host, guest) = play::<G>(|frame, direction, mut sent| {
        sent.retain(|_| (frame + 3 * direction) % 7 != 3);
        for packet in &sent {
            packets.extend([frame, direction]);
            packets.extend(u16::try_from(packet.len()).unwrap().to_le_bytes());
            packets.extend(packet);
        }
        sent
    });
    assert!(
        guest.stats().checksums + guest.stats().frames > 10
            && guest.stats().desyncs == 0
            && host.game().score() > 0
    );
    fs::write(stem.with_extension("match"), host.replay().unwrap()).unwrap();
    fs::write(stem.with_extension("host"), host.save()).unwrap();
    fs::write(stem.with_extension("packets"), packets).unwrap();
}

pub fn examine<G: Frozen>(extension: &str, bytes: &[u8]) -> Findings {
    match extension {
        "match" => examine_replay::<G>(bytes),
        "host" => examine_host::<G>(bytes),
        _ => examine_packets::<G>(bytes),
    }
}

fn examine_replay<G: Frozen>(bytes: &[u8]) -> Findings {
    let (mut replay, mut notes) = (MatchReplay::<G>::open(bytes, VERSION).unwrap(), Notes::default());
    notes.whole(&[replay.rules_version().into()]);
    notes.bytes(observe::contents(replay.world()));
    while replay.step().unwrap() {
        notes.whole(&[replay.world().tick(), replay.game().score()]);
        for player in replay.players() {
            notes.bytes(&player.name);
            notes.bytes(&player.input);
            notes.unless_zero("lag", player.lag);
        }
    }
    let results = replay.first_mismatch().map_or("verified".into(), |tick| format!("differs-at-{tick}"));
    Findings { contents: notes.finish(), results }
}

fn examine_host<G: Frozen>(bytes: &[u8]) -> Findings {
    let (host, mut notes) = (Host::<G>::restore(bytes, HostOptions::new(VERSION)).unwrap(), Notes::default());
    notes.bytes(observe::contents(host.world()));
    notes.whole(&[host.game().score()]);
    host.players().iter().for_each(|player| notes.bytes(&player.name));
    Findings { contents: notes.finish(), results: "-".into() }
}

/// Today's host hears the guest of the release, and today's guest its host. Only peers of one protocol and equal rules
/// play together. A guest of an older protocol must be told so, and then there are no results to compare.
fn examine_packets<G: Frozen>(mut bytes: &[u8]) -> Findings {
    let (mut host, guest) = play::<G>(|frame, direction, _| {
        let mut arrived = Vec::new();
        while let Some([low, high, rest @ ..]) = bytes.strip_prefix(&[frame, direction]) {
            let (packet, rest) = rest.split_at(u16::from_le_bytes([*low, *high]).into());
            arrived.push(packet.into());
            bytes = rest;
        }
        arrived
    });
    if host.drain_events().iter().any(|event| event.kind == HostEventKind::Closed(CloseReason::Protocol)) {
        assert!(guest.world().is_none() && host.stats_of("guest").unwrap().bytes_sent > 0);
        return Findings { contents: "-".into(), results: OLDER_PROTOCOL.into() };
    }
    let (mut notes, stats) = (Notes::default(), guest.stats());
    notes.bytes(host.world().hash().to_bytes());
    notes.whole(&[
        host.game().score(),
        stats.confirmed_tick,
        stats.checksums,
        stats.desyncs,
        stats.bad_packets,
    ]);
    if stats.frames > 0 {
        notes.bytes(guest.confirmed().unwrap().snapshot.hash().to_bytes());
    }
    Findings { contents: "-".into(), results: notes.finish() }
}
