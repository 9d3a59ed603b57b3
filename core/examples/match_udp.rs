//! A match over UDP, in which only inputs travel.
//!
//! `match_udp host ADDRESS` serves a match and plays in it. `match_udp guest ADDRESS` joins one. Without arguments
//! a host and two guests play on this machine for five seconds.
//!
//! Anyone can forge the source of a datagram. So each begins with a token that the host derives from the guest's address
//! and a secret key. The host answers a datagram with a wrong token with the right one, and nothing else. Only someone
//! who receives at that address can then take a seat, or send in that player's name.

mod brawl;

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};
use std::{env, thread};

use brawl::Brawl;
use isostep::net::{
    Guest, GuestOptions, GuestStatus, Host, HostEventKind, HostOptions, MAX_PACKET_BYTES, Role,
};

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

const VERSION: &str = "brawl 1";
const FRAME: Duration = Duration::from_millis(8);
const TOKEN_BYTES: usize = 8;

fn open(address: SocketAddr) -> std::io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// A guest is known by its address, which all players see. A real game would log players in.
fn serve(socket: &UdpSocket, length: Duration) -> Outcome {
    let mut host = Host::new(brawl::world(50)?, Brawl::default(), HostOptions::new(VERSION));
    host.join("host", Role::Local)?;
    let key = RandomState::new();
    let token_of = |player: &str| key.hash_one(player).to_le_bytes();
    let (start, mut buffer) = (Instant::now(), [0; TOKEN_BYTES + MAX_PACKET_BYTES]);
    while start.elapsed() < length {
        while let Ok((bytes, sender)) = socket.recv_from(&mut buffer) {
            let player = sender.to_string();
            let Some((token, packet)) = buffer[..bytes].split_first_chunk() else { continue };
            if *token != token_of(&player) {
                // The answer is no longer than the question, so it is of no use for flooding someone.
                _ = socket.send_to(&token_of(&player), sender);
            } else if host.stats_of(&player).is_some() || host.join(&player, Role::Player).is_ok() {
                host.receive(&player, packet);
            }
        }
        host.set_input("host", &brawl::keys(0, start.elapsed().as_millis() as u64))?;
        // A packet that cannot be sent is only a lost packet.
        host.update(start.elapsed(), |player, packet| {
            _ = socket.send_to(&[&token_of(player), packet].concat(), player)
        })?;
        for event in host.drain_events() {
            println!("{}: {:?}", event.player, event.kind);
            if matches!(event.kind, HostEventKind::Silent | HostEventKind::Closed(_)) {
                host.leave(&event.player);
            }
        }
        thread::sleep(FRAME);
    }
    Ok(())
}

fn play(host: SocketAddr, length: Duration) -> Outcome {
    let socket = open(if host.ip().is_loopback() { (host.ip(), 0).into() } else { "0.0.0.0:0".parse()? })?;
    socket.connect(host)?;
    let seat = socket.local_addr()?.port().into();
    let mut guest = Guest::<Brawl>::new(GuestOptions::new(VERSION).input_delay(1));
    let mut token = [0; TOKEN_BYTES];
    let (start, mut buffer) = (Instant::now(), [0; TOKEN_BYTES + MAX_PACKET_BYTES]);
    while start.elapsed() < length {
        while let Ok(bytes) = socket.recv(&mut buffer) {
            match buffer[..bytes].split_first_chunk() {
                Some((given, [])) if guest.status() != GuestStatus::Playing => token = *given,
                Some((given, packet)) if *given == token => guest.receive(packet),
                _ => {}
            }
        }
        let keys = brawl::keys(seat, start.elapsed().as_millis() as u64);
        guest.update(start.elapsed(), &keys, |packet| _ = socket.send(&[&token, packet].concat()))?;
        if let GuestStatus::Closed(reason) = guest.status() {
            return Err(format!("out of the match: {reason:?}").into());
        }
        for desync in guest.drain_desyncs() {
            println!("desync at tick {}: {:#?}", desync.tick, desync.differences);
        }
        // A game would draw `guest.motion(body)` for each body of `guest.world()` here.
        thread::sleep(FRAME);
    }
    guest.leave(|packet| _ = socket.send(&[&token, packet].concat()));
    let stats = guest.stats();
    println!("{stats:#?}");
    if stats.checksums > 0 && stats.desyncs == 0 { Ok(()) } else { Err("not in step with the host".into()) }
}

fn main() -> Outcome {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match &arguments[..] {
        [role, address] if role == "host" => {
            let socket = open(address.parse()?)?;
            println!("{}", socket.local_addr()?);
            serve(&socket, Duration::MAX)
        }
        [role, address] if role == "guest" => play(address.parse()?, Duration::MAX),
        [] => {
            let (socket, length) = (open("127.0.0.1:0".parse()?)?, Duration::from_secs(5));
            let address = socket.local_addr()?;
            let guests = [(); 2].map(|()| thread::spawn(move || play(address, length)));
            serve(&socket, length)?;
            guests.into_iter().try_for_each(|guest| guest.join().map_err(|_| "a guest panicked")?)
        }
        _ => Err("usage: match_udp [host ADDRESS | guest ADDRESS]".into()),
    }
}
