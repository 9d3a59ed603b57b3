//! A host and its guests on a seeded network, with a clock that the test turns a millisecond at a time.

use std::collections::BTreeMap;
use std::time::Duration;

use isostep::World;
use isostep::net::{
    Game, Guest, GuestOptions, GuestStatus, Host, HostEventKind, HostOptions, MAX_PACKET_BYTES, Role,
};

use super::brawl::{self, Brawl, Keys};
use crate::network::{Dice, Link};

/// The route between the host and one guest, the same both ways.
#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    pub round_trip: u64,
    /// Up to so many milliseconds more each way, which reorders packets.
    pub jitter: u64,
    pub loss_percent: u64,
    pub copy_percent: u64,
}

impl Route {
    pub const CLEAR: Self = Self { round_trip: 100, jitter: 0, loss_percent: 0, copy_percent: 0 };
    pub const TYPICAL: Self = Self { round_trip: 110, jitter: 10, loss_percent: 5, copy_percent: 0 };
}

pub struct Visitor<G: Game> {
    pub name: String,
    pub guest: Guest<G>,
    pub up: Link<Vec<u8>>,
    pub down: Link<Vec<u8>>,
    pub copy_percent: u64,
    /// The input at each of the party's milliseconds.
    pub input: Box<dyn FnMut(u64) -> G::Input>,
    pub frames_per_second: u64,
    /// By how many thousandths its clock runs fast.
    pub skew: i64,
    /// Until then it is not updated, as in a hidden tab.
    pub frozen_until: u64,
    /// Until then its packets are held up, to arrive in a burst.
    pub stalled_until: u64,
    /// Whether each confirmed state must be the host's.
    pub is_audited: bool,
    /// How many packets the host has sent it.
    pub packets: u64,
    epoch: u64,
    audited_joins: u64,
    audited_tick: u64,
}

pub struct Party<G: Game = Brawl> {
    pub host: Host<G>,
    pub visitors: Vec<Visitor<G>>,
    pub now: u64,
    pub dice: Dice,
    pub events: Vec<(String, HostEventKind)>,
    /// The checksum of the host's world, and its game's bytes, at each tick.
    pub history: BTreeMap<u64, (u64, Vec<u8>)>,
    /// The errors that guests' updates have returned, if the test expects any.
    pub errors: Option<Vec<(String, String)>>,
}

fn is_frame(now: u64, per_second: u64) -> bool {
    now * per_second / 1000 != (now + 1) * per_second / 1000
}

fn post(link: &mut Link<Vec<u8>>, dice: &mut Dice, copy_percent: u64, now: u64, packet: &[u8]) {
    assert!(packet.len() <= MAX_PACKET_BYTES);
    link.send(now, packet.to_vec());
    if dice.below(100) < copy_percent {
        link.send(now + dice.below(500), packet.to_vec());
    }
}

impl Party {
    /// A brawl among so many crates, with `players` guests named `p0`, `p1` and so on.
    pub fn brawl(seed: u64, crates: i32, players: usize, route: Route) -> Self {
        let mut party =
            Self::new(seed, brawl::world(crates).unwrap(), Brawl::default(), HostOptions::default());
        for seat in 0..players {
            party.invite(&format!("p{seat}"), Role::Player, route);
        }
        party
    }
}

/// An input that a guest can play without being told how.
pub trait Keyboard: Sized {
    fn keys(seat: u64, now: u64) -> Self;
}

impl Keyboard for Keys {
    fn keys(seat: u64, now: u64) -> Self {
        brawl::keys(seat, now)
    }
}

impl Keyboard for Vec<u8> {
    fn keys(seat: u64, now: u64) -> Self {
        vec![brawl::keys(seat, now).x.cast_unsigned() / 2]
    }
}

impl<G: Game<Input: Keyboard>> Party<G> {
    pub fn new(seed: u64, world: World, game: G, options: HostOptions) -> Self {
        let (visitors, events, history) = Default::default();
        Self {
            host: Host::new(world, game, options),
            visitors,
            now: 0,
            dice: Dice(seed),
            events,
            history,
            errors: None,
        }
    }

    /// Joins a guest who plays at a keyboard.
    pub fn invite(&mut self, name: &str, role: Role, route: Route) -> &mut Visitor<G> {
        self.host.join(name, role).unwrap();
        let mut link =
            || Link::new(self.dice.below(1 << 40), route.round_trip / 2, route.jitter, route.loss_percent);
        let (up, down, seat) = (link(), link(), self.dice.below(1000));
        self.visitors.push(Visitor {
            name: name.into(),
            guest: Guest::new(GuestOptions::default()),
            up,
            down,
            copy_percent: route.copy_percent,
            input: Box::new(move |now| Keyboard::keys(seat, now)),
            frames_per_second: 60,
            skew: 0,
            frozen_until: 0,
            stalled_until: 0,
            is_audited: true,
            packets: 0,
            audited_joins: 0,
            audited_tick: 0,
            epoch: self.dice.below(1 << 30),
        });
        self.visitors.last_mut().unwrap()
    }

    pub fn run(&mut self, milliseconds: u64) {
        for _ in 0..milliseconds {
            self.now += 1;
            self.run_host();
            for index in 0..self.visitors.len() {
                self.run_guest(index);
            }
        }
    }

    /// Puts another host in the place of this one. Guests are not compared with it until they have joined it.
    pub fn replace_host(&mut self, host: Host<G>) {
        self.history.clear();
        self.host = host;
        self.note_history();
        for visitor in &mut self.visitors {
            visitor.down.receive(u64::MAX);
            // What it has already received may still be a first state of the old host.
            let is_joining = visitor.guest.status() != GuestStatus::Playing;
            visitor.audited_joins = visitor.guest.stats().joins + 1 + u64::from(is_joining);
        }
    }

    pub fn note_history(&mut self) {
        let (world, game) = (self.host.world(), self.host.game());
        self.history.entry(world.tick()).or_insert_with(|| (world.checksum(), game.to_bytes()));
    }

    pub fn guest(&mut self, index: usize) -> &mut Guest<G> {
        &mut self.visitors[index].guest
    }

    pub fn names(&self) -> Vec<String> {
        self.host.players().into_iter().map(|player| player.name).collect()
    }

    /// What has happened to one guest.
    pub fn events_of(&self, name: &str) -> Vec<HostEventKind> {
        self.events.iter().filter(|(player, _)| player == name).map(|&(_, kind)| kind).collect()
    }

    /// Asserts that every guest plays, and has confirmed the host's own state of at most `lag` ticks ago.
    pub fn assert_in_step(&self, lag: u64) {
        for Visitor { name, guest, .. } in &self.visitors {
            assert_eq!(guest.status(), GuestStatus::Playing, "{name}");
            let confirmed = guest.confirmed().unwrap();
            let tick = confirmed.snapshot.tick();
            assert!(
                tick + lag >= self.host.world().tick(),
                "{name} is at {tick} of {}",
                self.host.world().tick()
            );
            assert_eq!(
                (confirmed.snapshot.checksum(), confirmed.game.to_bytes()),
                self.history[&tick],
                "{name}"
            );
        }
    }

    fn run_host(&mut self) {
        let Self { host, visitors, dice, now, .. } = self;
        for visitor in visitors.iter_mut().filter(|visitor| visitor.stalled_until <= *now) {
            visitor.up.receive(*now).iter().for_each(|packet| host.receive(&visitor.name, packet));
        }
        if !now.is_multiple_of(4) {
            return;
        }
        let send = |name: &str, packet: &[u8]| {
            for visitor in visitors.iter_mut().filter(|visitor| visitor.name == name) {
                visitor.packets += 1;
                post(&mut visitor.down, dice, visitor.copy_percent, *now, packet);
            }
        };
        host.update(Duration::from_millis(*now), send).unwrap();
        self.events.extend(host.drain_events().into_iter().map(|event| (event.player, event.kind)));
        self.note_history();
    }

    fn run_guest(&mut self, index: usize) {
        let (now, visitor) = (self.now, &mut self.visitors[index]);
        let Visitor { guest, up, down, copy_percent, .. } = visitor;
        if visitor.stalled_until <= now {
            down.receive(now).iter().for_each(|packet| guest.receive(packet));
        }
        if visitor.frozen_until > now || !is_frame(now + visitor.epoch, visitor.frames_per_second) {
            return;
        }
        let own_time = Duration::from_micros(visitor.epoch + now * (1000 + visitor.skew).cast_unsigned());
        let send = |packet: &[u8]| post(up, &mut self.dice, *copy_percent, now, packet);
        if let Err(error) = guest.update(own_time, &(visitor.input)(now), send) {
            let errors = self.errors.as_mut().unwrap_or_else(|| panic!("{}: {error}", visitor.name));
            errors.push((visitor.name.clone(), error.to_string()));
        }
        let is_audited = visitor.is_audited && guest.stats().joins >= visitor.audited_joins;
        let tick = guest.stats().confirmed_tick;
        if is_audited
            && std::mem::replace(&mut visitor.audited_tick, tick) != tick
            && let Some(confirmed) = guest.confirmed()
        {
            let state = (confirmed.snapshot.checksum(), confirmed.game.to_bytes());
            assert_eq!(state, self.history[&tick], "{} at tick {tick}", visitor.name);
        }
    }
}
