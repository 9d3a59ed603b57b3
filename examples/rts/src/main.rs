//! Plays the game in lockstep over a bad link, with bots for players. The third joins after five seconds.
//!
//!     cargo run --release -p rts
//!
//! The host and the guests share a process and a simulated clock. With sockets in place of the links, the calls in
//! `play` stay as they are.

mod link;

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use isostep::net::{BotRandom, Game, Guest, GuestOptions, Host, HostOptions, Role};
use link::Link;
use rts::{Order, Rts, TICK_RATE};

const VERSION: &str = "rts 1";
const FRAMES_PER_SECOND: u32 = 60;
/// Each player, and the second at which they join.
const PLAYERS: [(&str, u32); 3] = [("ann", 0), ("bob", 0), ("cy", 5)];
/// The players stop giving orders this many seconds before the end, so that all of them arrive.
const QUIET_SECONDS: u32 = 2;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A player's machine, and the two directions of its link.
struct Client {
    guest: Guest<Rts>,
    up: Link,
    down: Link,
    orders_given: u32,
}

type Clients = BTreeMap<String, Client>;

impl Client {
    fn new(name: &str, guest: Guest<Rts>) -> Self {
        Self { guest, up: Link::new(1, name), down: Link::new(2, name), orders_given: 0 }
    }

    /// Stands in for a player at the mouse, who sees only their own guest's game, in a match of so many `seconds`.
    fn orders(&mut self, name: &str, frame: u32, seconds: u32) -> Vec<Order> {
        let is_quiet = frame >= (seconds - QUIET_SECONDS) * FRAMES_PER_SECOND;
        let is_due = frame.is_multiple_of(FRAMES_PER_SECOND / TICK_RATE) && !is_quiet;
        let seen = self.guest.world().zip(self.guest.game()).filter(|_| is_due);
        let played =
            seen.and_then(|(world, game)| game.bot(world, name, &mut BotRandom::new(1, name, frame.into())));
        let orders = played.map(|((), orders)| orders).unwrap_or_default();
        self.orders_given += orders.len() as u32;
        orders
    }
}

fn newcomers(frame: u32) -> impl Iterator<Item = &'static str> {
    PLAYERS.iter().filter(move |(_, second)| second * FRAMES_PER_SECOND == frame).map(|&(name, _)| name)
}

/// Plays a match. This is all the networking that the game has.
fn play(seconds: u32) -> Outcome {
    let (world, game) = Rts::setup(1)?;
    let (mut host, mut clients) = (Host::new(world, game, HostOptions::new(VERSION)), Clients::new());
    for frame in 0..seconds * FRAMES_PER_SECOND {
        let now = Duration::from_secs(frame.into()) / FRAMES_PER_SECOND;
        for name in newcomers(frame) {
            host.join(name, Role::Player)?;
            let guest = Guest::new(GuestOptions::new(VERSION).lockstep(true));
            clients.insert(name.into(), Client::new(name, guest));
        }
        host.update(now, |name, packet| clients.get_mut(name).expect("joined").down.send(now, packet))?;
        for (name, client) in &mut clients {
            client.up.receive(now).for_each(|packet| host.receive(name, &packet));
            client.down.receive(now).for_each(|packet| client.guest.receive(&packet));
            for order in client.orders(name, frame, seconds) {
                client.guest.command(&order)?;
            }
            // A game would then draw each unit at `guest.motion(unit)`.
            client.guest.update(now, &(), |packet| client.up.send(now, packet))?;
        }
    }
    report(&host, &clients)
}

/// Prints how each player fared. It fails if a guest has gone astray, or an order was lost or doubled.
fn report(host: &Host<Rts>, clients: &Clients) -> Outcome {
    for (name, client) in clients {
        let (game, stats) = (host.game(), client.guest.stats());
        let army = game.army_of(name).ok_or("a player has no army")?;
        let (units, kills, orders) =
            (game.units_of(army).count(), game.armies[army].kills, game.armies[army].orders);
        println!(
            "{name}: {units} units, {kills} kills, {orders} of {} orders; {} checksums, {} desyncs, {} rollbacks, {} kB",
            client.orders_given,
            stats.checksums,
            stats.desyncs,
            stats.rollbacks,
            stats.bytes_received / 1000,
        );
        let is_current = stats.confirmed_tick + u64::from(TICK_RATE) > host.world().tick();
        if !is_current || stats.checksums == 0 || stats.desyncs + stats.rollbacks > 0 {
            return Err(format!("{name} is not in lockstep").into());
        }
        if orders == 0 || orders != client.orders_given {
            return Err(format!("{name}'s orders did not each arrive once").into());
        }
    }
    Ok(())
}

fn main() -> Outcome {
    play(30)
}

#[test]
fn every_order_arrives_once_and_the_late_joiner_keeps_step() {
    play(11).unwrap();
}
