//! Two processes play through GGRS over UDP on loopback, and record as they go.
//!
//!     cargo run -p isostep --features ggrs --example rollback_udp
//!
//! It starts the second process itself. With `-- --cheat` that one nudges a body. Both then report a desync, and
//! write a replay for `isostep diff` into the folder `--replays=DIR`, or else the temporary folder.

mod pit;

use std::error::Error;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::path::PathBuf;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;
use std::{env, fs};

use isostep::net::PlayerCommand;
use isostep::net::rollback::Peer;
use isostep::net::rollback::ggrs::{GgrsEvent, Message, NonBlockingSocket, PlayerType};
use isostep::net::{Game, Player};
use isostep::replay::RecordingOptions;
use isostep::{BodyId, World};

const TICKS: u64 = 240;

type Failure = Box<dyn Error>;

/// The pit, with a fault that `--cheat` turns on.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct FaultyPit {
    pit: pit::Pit,
    #[serde(skip)]
    cheats: bool,
}

impl Game for FaultyPit {
    type Input = u8;
    type Command = ();
    type Error = isostep::Error;

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<u8>],
        _: &[PlayerCommand],
    ) -> Result<(), Self::Error> {
        if self.cheats && world.tick() == 100 {
            world.apply_impulse(BodyId::from_key(1), (0, 1))?;
        }
        self.pit.tick(world, players, &[])
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Self::Error> {
        // So that `isostep diff` compares the game's own state too.
        world.attach("game", &self.to_bytes());
        Ok(())
    }
}

/// GGRS's own `UdpNonBlockingSocket` listens on every interface. This one stays on loopback.
struct Loopback(UdpSocket);

impl NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &Message, peer: &SocketAddr) {
        // A packet that cannot be sent is a lost packet, which GGRS mends.
        if let Ok(bytes) = serde_json::to_vec(message) {
            let _ = self.0.send_to(&bytes, peer);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut buffer, mut messages) = ([0; 4096], Vec::new());
        while let Ok((length, peer)) = self.0.recv_from(&mut buffer) {
            messages.extend(serde_json::from_slice(&buffer[..length]).ok().map(|message| (peer, message)));
        }
        messages
    }
}

fn option(prefix: &str) -> Option<String> {
    env::args().find_map(|argument| argument.strip_prefix(prefix).map(str::to_owned))
}

/// Plays, and if that fails writes the last ten seconds to a file.
fn play(seat: usize, socket: UdpSocket, other: SocketAddr, cheats: bool) -> Result<(), Failure> {
    socket.set_nonblocking(true)?;
    let session = Peer::builder()
        .with_disconnect_timeout(Duration::from_secs(5))
        .add_player(PlayerType::Local, seat)?
        .add_player(PlayerType::Remote(other), 1 - seat)?
        .start_p2p_session(Loopback(socket))?;
    let mut world = pit::world()?;
    world.start_recording_with(RecordingOptions::new().window(600));
    let mut peer = Peer::new(session, world, FaultyPit { pit: pit::Pit::default(), cheats })?;
    let played = run(seat, &mut peer);
    // Later ticks rest on guesses, in which even peers that agree differ.
    let replay = peer
        .world()
        .recording_through(peer.history().confirmed_tick())
        .ok_or("the world was not recording")?;
    if played.is_err() {
        let path = option("--replays=")
            .map_or_else(env::temp_dir, PathBuf::from)
            .join(format!("player{seat}.replay"));
        fs::write(&path, replay.to_bytes())?;
        eprintln!("player {seat}: wrote {}", path.display());
        // `main` prints an error's `Debug` form, so give it the message.
        return played.map_err(|error| error.to_string().into());
    }
    let hash = replay.hash_at(TICKS).filter(|_| replay.verify() == Ok(None)).ok_or("the replay is wrong")?;
    println!("player {seat}: tick {TICKS} has hash {hash}");
    Ok(())
}

fn run(seat: usize, peer: &mut Peer<FaultyPit>) -> Result<(), Failure> {
    let started = std::time::Instant::now();
    // Both play a little past the end, so that neither leaves before the other has its last inputs.
    while peer.world().tick() < TICKS + 8 || peer.history().confirmed_tick() < TICKS {
        sleep(Duration::from_millis(1));
        peer.update(started.elapsed(), &pit::scripted_keys(seat, peer.world().tick()))?;
        if peer.drain_events().iter().any(|event| matches!(event, GgrsEvent::Disconnected { .. })) {
            return Err("the other player left".into());
        }
        if peer.world().tick() == 0 && started.elapsed() > Duration::from_secs(20) {
            return Err("the other player never answered".into());
        }
    }
    Ok(())
}

fn main() -> Result<(), Failure> {
    let cheat = env::args().any(|argument| argument == "--cheat");
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    if let Some(port) = option("--join=") {
        let host = SocketAddr::from((Ipv4Addr::LOCALHOST, port.parse()?));
        return play(1, socket, host, cheat);
    }

    let join = format!("--join={}", socket.local_addr()?.port());
    let mut guest = Command::new(env::current_exe()?).arg(join).args(env::args().skip(1)).spawn()?;
    socket.set_read_timeout(Some(Duration::from_secs(20)))?;
    let played = match socket.peek_from(&mut [0; 4096]) {
        Ok((_, peer)) => play(0, socket, peer, false),
        Err(error) if error.kind() == ErrorKind::WouldBlock => Err("the other player never called".into()),
        Err(error) => Err(error.into()),
    };
    let status = guest.wait()?;
    played?;
    if status.success() { Ok(()) } else { Err(format!("the second process failed ({status})").into()) }
}
