//! Two processes play through GGRS over UDP on loopback, with desync detection on, and record as they go.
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

use isostep::net::FixedStep;
use isostep::net::rollback::ggrs::{
    DesyncDetection, GgrsEvent, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};
use isostep::net::rollback::{Config, History};
use isostep::replay::RecordingOptions;
use isostep::{BodyId, World};

const TICKS: u64 = 240;

type Session = P2PSession<Config<u8, pit::Game>>;
type Failure = Box<dyn Error>;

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

fn start(seat: usize, socket: UdpSocket, peer: SocketAddr) -> Result<Session, Failure> {
    socket.set_nonblocking(true)?;
    let builder = SessionBuilder::new()
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(Duration::from_secs(5))
        .add_player(PlayerType::Local, seat)?
        .add_player(PlayerType::Remote(peer), 1 - seat)?;
    Ok(builder.start_p2p_session(Loopback(socket))?)
}

fn check_events(session: &mut Session) -> Result<(), Failure> {
    session.events().try_for_each(|event| match event {
        GgrsEvent::DesyncDetected { frame, .. } => Err(format!("desync at frame {frame}").into()),
        GgrsEvent::Disconnected { .. } => Err("the other player left".into()),
        _ => Ok(()),
    })
}

fn option(prefix: &str) -> Option<String> {
    env::args().find_map(|argument| argument.strip_prefix(prefix).map(str::to_owned))
}

/// Plays, and if that fails writes the last ten seconds to a file.
fn play(seat: usize, session: Session, cheat: bool) -> Result<(), Failure> {
    let (mut world, game) = (pit::world()?, pit::Game::default());
    world.start_recording_with(RecordingOptions::new().window(600));
    let mut history = History::new(&world, &game, 64);
    let played = run(seat, session, &mut world, game, &mut history, cheat);
    // Later ticks rest on guesses, in which even peers that agree differ.
    let replay = world.recording_through(history.confirmed_tick()).ok_or("the world was not recording")?;
    if played.is_err() {
        let path = option("--replays=")
            .map_or_else(env::temp_dir, PathBuf::from)
            .join(format!("player{seat}.replay"));
        fs::write(&path, replay.to_bytes())?;
        eprintln!("player {seat}: wrote {}", path.display());
        return played;
    }
    let hash = replay.hash_at(TICKS).filter(|_| replay.verify() == Ok(None)).ok_or("the replay is wrong")?;
    println!("player {seat}: tick {TICKS} has hash {hash}");
    Ok(())
}

fn run(
    seat: usize,
    mut session: Session,
    world: &mut World,
    mut game: pit::Game,
    history: &mut History<pit::Game>,
    cheat: bool,
) -> Result<(), Failure> {
    let mut timer = FixedStep::new(60);
    let started = std::time::Instant::now();
    let mut then = Duration::ZERO;

    // Both play a little past the end, so that neither leaves before the other has its last inputs.
    while world.tick() < TICKS + 8 || history.confirmed_tick() < TICKS {
        sleep(Duration::from_millis(1));
        session.poll_remote_clients();
        check_events(&mut session)?;
        let now = started.elapsed();
        let steps = timer.advance(now - std::mem::replace(&mut then, now));
        if session.current_state() != SessionState::Running {
            if now > Duration::from_secs(20) {
                return Err("the other player never answered".into());
            }
            continue;
        }
        for _ in 0..steps {
            session.add_local_input(seat, pit::scripted_keys(seat, world.tick()))?;
            history.advance(&mut session, world, &mut game, |world, game, inputs| {
                if cheat && world.tick() == 100 {
                    world.apply_impulse(BodyId::from_key(1), (0, 1))?;
                }
                pit::step(world, game, inputs.iter().map(|(keys, _)| *keys))?;
                world.attach("game", &serde_json::to_vec(game)?);
                Ok::<(), Failure>(())
            })?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Failure> {
    let cheat = env::args().any(|argument| argument == "--cheat");
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    if let Some(port) = option("--join=") {
        let host = SocketAddr::from((Ipv4Addr::LOCALHOST, port.parse()?));
        return play(1, start(1, socket, host)?, cheat);
    }

    let join = format!("--join={}", socket.local_addr()?.port());
    let mut guest = Command::new(env::current_exe()?).arg(join).args(env::args().skip(1)).spawn()?;
    socket.set_read_timeout(Some(Duration::from_secs(20)))?;
    let played = match socket.peek_from(&mut [0; 4096]) {
        Ok((_, peer)) => start(0, socket, peer).and_then(|session| play(0, session, false)),
        Err(error) if error.kind() == ErrorKind::WouldBlock => Err("the other player never called".into()),
        Err(error) => Err(error.into()),
    };
    let status = guest.wait()?;
    played?;
    if status.success() { Ok(()) } else { Err(format!("the second process failed ({status})").into()) }
}
