//! Plays the game in lockstep over a bad link, with bots for players. The third joins after five seconds.
//!
//!     cargo run --release -p rts
//!
//! The host and the guests share a process and a simulated clock. With sockets, `Server::frame` and `Client::frame`
//! stay as they are, and they are all the networking that the game has.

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

struct Client {
    guest: Guest<Rts>,
    up: Link,
    down: Link,
    orders_given: u32,
}

impl Client {
    fn frame(&mut self, now: Duration, orders: &[Order]) -> Outcome {
        self.down.receive(now).for_each(|packet| self.guest.receive(&packet));
        for order in orders {
            self.guest.command(order)?;
        }
        // A game would then draw each unit at `self.guest.motion(unit)`.
        Ok(self.guest.update(now, &(), |packet| self.up.send(now, packet))?)
    }
}

struct Server {
    host: Host<Rts>,
    clients: BTreeMap<String, Client>,
}

impl Server {
    fn new(seed: u64) -> Outcome<Self> {
        let (world, game) = Rts::setup(seed)?;
        Ok(Self { host: Host::new(world, game, HostOptions::new(VERSION)), clients: BTreeMap::new() })
    }

    fn admit(&mut self, name: &str) -> Outcome {
        self.host.join(name, Role::Player)?;
        let guest = Guest::new(GuestOptions::new(VERSION).lockstep(true));
        let client = Client { guest, up: Link::new(1, name), down: Link::new(2, name), orders_given: 0 };
        self.clients.insert(name.into(), client);
        Ok(())
    }

    fn frame(&mut self, now: Duration) -> Outcome {
        for (name, client) in &mut self.clients {
            client.up.receive(now).for_each(|packet| self.host.receive(name, &packet));
        }
        let send =
            |name: &str, packet: &[u8]| self.clients.get_mut(name).expect("admitted").down.send(now, packet);
        Ok(self.host.update(now, send)?)
    }
}

/// Stands in for a player at the mouse, who sees only their own guest's game.
fn orders_of(name: &str, guest: &Guest<Rts>, frame: u32) -> Vec<Order> {
    let seen =
        guest.world().zip(guest.game()).filter(|_| frame.is_multiple_of(FRAMES_PER_SECOND / TICK_RATE));
    let played =
        seen.and_then(|(world, game)| game.bot(world, name, &mut BotRandom::new(1, name, frame.into())));
    played.map(|((), orders)| orders).unwrap_or_default()
}

fn play(seconds: u32) -> Outcome {
    let mut server = Server::new(1)?;
    for frame in 0..seconds * FRAMES_PER_SECOND {
        let now = Duration::from_secs(frame.into()) / FRAMES_PER_SECOND;
        for (name, _) in PLAYERS.iter().filter(|(_, second)| second * FRAMES_PER_SECOND == frame) {
            server.admit(name)?;
        }
        server.frame(now)?;
        for (name, client) in &mut server.clients {
            let is_quiet = frame >= (seconds - QUIET_SECONDS) * FRAMES_PER_SECOND;
            let orders = if is_quiet { Vec::new() } else { orders_of(name, &client.guest, frame) };
            client.orders_given += orders.len() as u32;
            client.frame(now, &orders)?;
        }
    }
    report(&server)
}

/// Prints how each player fared. It fails if a guest has gone astray, or an order was lost or doubled.
fn report(Server { host, clients }: &Server) -> Outcome {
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
