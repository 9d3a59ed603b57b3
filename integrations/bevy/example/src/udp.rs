//! Carries a match between two machines.
//!
//! The host gives its second seat to the first address that it hears from. That suits a network that you trust. The
//! engine's `match_udp` example shows how to check who sent a datagram.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use bevy::prelude::*;
use bevy_isostep::isostep::net::{HostEventKind, MAX_PACKET_BYTES};
use bevy_isostep::prelude::*;

use crate::{Keys, Sumo};

const VERSION: &str = "sumo 1";
const NAMES: [&str; 2] = ["red", "blue"];

/// What the players at this machine hold. The second set counts only when both play here.
#[derive(Resource, Default)]
pub struct LocalKeys(pub [Keys; 2]);

#[derive(Resource)]
struct Link {
    socket: UdpSocket,
    guest: Option<SocketAddr>,
}

fn open(address: SocketAddr) -> io::Result<Link> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    Ok(Link { socket, guest: None })
}

fn start_host(app: &mut App, local_players: &[&str]) -> Result {
    let mut host = MatchHost::<Sumo>::new(0, HostOptions::new(VERSION))?;
    local_players.iter().try_for_each(|name| host.join(name, Role::Local))?;
    app.add_plugins(MatchPlugin::<Sumo>::default()).init_resource::<LocalKeys>().insert_resource(host);
    Ok(())
}

/// Seats both players at this machine.
pub fn share_keyboard(app: &mut App) -> Result {
    app.add_systems(
        PreUpdate,
        |time: Res<Time<Real>>, keys: Res<LocalKeys>, mut host: ResMut<MatchHost<Sumo>>| {
            NAMES.iter().zip(&keys.0).try_for_each(|(name, keys)| host.set_input(name, keys))?;
            host.update(time.elapsed(), |_, _| {})
        },
    );
    start_host(app, &NAMES)
}

/// Hosts a match and plays in it. Returns the address that it listens on.
pub fn host(app: &mut App, address: SocketAddr) -> Result<SocketAddr> {
    let link = open(address)?;
    let address = link.socket.local_addr()?;
    start_host(app.insert_resource(link).add_systems(PreUpdate, update_host), &NAMES[..1])?;
    Ok(address)
}

/// Joins the match of the host at this address.
pub fn join(app: &mut App, host: SocketAddr) -> Result {
    let link = open(match host {
        _ if host.ip().is_loopback() => (host.ip(), 0).into(),
        SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED, 0).into(),
        SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED, 0).into(),
    })?;
    link.socket.connect(host)?;
    app.add_plugins(MatchPlugin::<Sumo>::default())
        .init_resource::<LocalKeys>()
        .insert_resource(link)
        .insert_resource(MatchGuest::<Sumo>::new(GuestOptions::new(VERSION).input_delay(2)))
        .add_systems(PreUpdate, update_guest);
    Ok(())
}

fn update_host(
    time: Res<Time<Real>>,
    keys: Res<LocalKeys>,
    mut link: ResMut<Link>,
    mut host: ResMut<MatchHost<Sumo>>,
) -> Result {
    let mut buffer = [0; MAX_PACKET_BYTES];
    while let Ok((length, sender)) = link.socket.recv_from(&mut buffer) {
        if link.guest.is_none() {
            host.join(NAMES[1], Role::Player)?;
        }
        if *link.guest.get_or_insert(sender) == sender {
            host.receive(NAMES[1], &buffer[..length]);
        }
    }
    host.set_input(NAMES[0], &keys.0[0])?;
    // A packet that cannot be sent is only a lost packet.
    host.update(time.elapsed(), |_, packet| _ = link.guest.map(|guest| link.socket.send_to(packet, guest)))?;
    if host
        .drain_events()
        .iter()
        .any(|event| matches!(event.kind, HostEventKind::Silent | HostEventKind::Closed(_)))
    {
        host.leave(NAMES[1]);
        link.guest = None;
    }
    Ok(())
}

fn update_guest(
    time: Res<Time<Real>>,
    keys: Res<LocalKeys>,
    link: Res<Link>,
    mut guest: ResMut<MatchGuest<Sumo>>,
) -> Result {
    let mut buffer = [0; MAX_PACKET_BYTES];
    while let Ok(length) = link.socket.recv(&mut buffer) {
        guest.receive(&buffer[..length]);
    }
    guest.update(time.elapsed(), &keys.0[0], |packet| _ = link.socket.send(packet))
}
