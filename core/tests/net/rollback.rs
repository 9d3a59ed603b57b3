use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use isostep::net::rollback::ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};
use isostep::net::rollback::{Config, fulfill};
use isostep::{BodyId, Error, Snapshot, World};

use crate::network::Link;
use crate::pit::{self, Game};

type Pit = Config<u8, Game, usize>;

/// Runs GGRS's sync test, which simulates every frame four times and compares the checksums.
fn sync_test(frames: u64, mut meddle: impl FnMut(&mut World, &mut Game)) -> Result<World, GgrsError> {
    let mut session = SessionBuilder::<Pit>::new().with_check_distance(3).start_synctest_session()?;
    let (mut world, mut game) = (pit::world().unwrap(), Game::default());
    for frame in 0..frames {
        (0..2).try_for_each(|seat| session.add_local_input(seat, pit::scripted_keys(seat, frame)))?;
        let stepped = fulfill(session.advance_frame()?, &mut world, &mut game, |world, game, inputs| {
            meddle(world, game);
            pit::step(world, game, inputs.iter().map(|(keys, _)| *keys))
        });
        stepped.unwrap();
    }
    Ok(world)
}

#[test]
fn the_sync_test_passes_ten_thousand_frames() {
    let world = sync_test(10_000, |_, _| ()).unwrap();
    assert_eq!(world.tick(), 10_000);
    let heights: Vec<_> = world.bodies().map(|body| body.position().y.to_int()).collect();
    assert!(heights.iter().all(|y| (0..=12).contains(y)), "the game stayed in its pit: {heights:?}");
}

#[test]
fn the_sync_test_catches_state_that_does_not_roll_back() {
    let mut calls = 0;
    let in_the_world = sync_test(50, |world, _| {
        calls += 1;
        if calls == 30 {
            world.apply_impulse(BodyId::from_key(0), (0, 1)).unwrap();
        }
    });
    assert!(matches!(in_the_world, Err(GgrsError::MismatchedChecksum { .. })));
    let in_the_game = sync_test(15, |_, game| {
        calls += 1;
        game.stones = vec![BodyId::from_key(calls)];
    });
    assert!(matches!(in_the_game, Err(GgrsError::MismatchedChecksum { .. })));
}

/// Each peer's incoming packets, with their senders.
struct Network {
    now: u64,
    links: Vec<Link<(usize, Message)>>,
}

struct Socket(usize, Arc<Mutex<Network>>);

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, to: &usize) {
        let Network { now, links } = &mut *self.1.lock().unwrap();
        links[*to].send(*now, (self.0, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Network { now, links } = &mut *self.1.lock().unwrap();
        links[self.0].receive(*now)
    }
}

struct Peer {
    session: P2PSession<Pit>,
    world: World,
    game: Game,
    /// The latest simulation of each tick.
    history: BTreeMap<u64, (Snapshot, Game)>,
    rollbacks: usize,
    desyncs: usize,
}

impl Peer {
    fn new(
        seat: usize,
        seats: usize,
        (snapshot, game): &(Snapshot, Game),
        network: &Arc<Mutex<Network>>,
    ) -> Self {
        let mut builder = SessionBuilder::<Pit>::new()
            .with_num_players(seats)
            .unwrap()
            .with_max_prediction_window(24)
            .with_disconnect_timeout(Duration::from_secs(600))
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 });
        for other in 0..seats {
            let kind = if other == seat { PlayerType::Local } else { PlayerType::Remote(other) };
            builder = builder.add_player(kind, other).unwrap();
        }
        let session = builder.start_p2p_session(Socket(seat, network.clone())).unwrap();
        let world = World::from_snapshot(snapshot);
        Self { session, world, game: game.clone(), history: BTreeMap::new(), rollbacks: 0, desyncs: 0 }
    }

    fn play_frame(&mut self, seat: usize) {
        self.session.add_local_input(seat, pit::scripted_keys(seat, self.world.tick())).unwrap();
        let requests = self.session.advance_frame().unwrap();
        self.rollbacks += requests.iter().filter(|r| matches!(r, GgrsRequest::LoadGameState { .. })).count();
        let stepped = fulfill(requests, &mut self.world, &mut self.game, |world, game, inputs| {
            pit::step(world, game, inputs.iter().map(|(keys, _)| *keys))?;
            self.history.insert(world.tick(), (world.snapshot(), game.clone()));
            Ok::<(), Error>(())
        });
        stepped.unwrap();
        self.desyncs +=
            self.session.events().filter(|e| matches!(e, GgrsEvent::DesyncDetected { .. })).count();
    }
}

/// Plays from each peer's own start until all have confirmed `frames`, with 200 to 250 ms of delay each way and
/// 10% loss.
fn play(starts: &[(Snapshot, Game)], frames: i32) -> Vec<Peer> {
    let links = (0..starts.len() as u64).map(|seed| Link::new(seed, 200, 50, 0)).collect();
    let network = Arc::new(Mutex::new(Network { now: 0, links }));
    let mut peers: Vec<_> = starts
        .iter()
        .enumerate()
        .map(|(seat, start)| Peer::new(seat, starts.len(), start, &network))
        .collect();

    // GGRS retries by the wall clock, so the handshake, which is all waiting, goes without loss.
    while peers.iter().any(|peer| peer.session.current_state() != SessionState::Running) {
        network.lock().unwrap().now += 17;
        peers.iter_mut().for_each(|peer| peer.session.poll_remote_clients());
    }
    network.lock().unwrap().links.iter_mut().for_each(|link| link.loss_percent = 10);
    for round in 0.. {
        assert!(round < 20_000, "the peers are stuck");
        network.lock().unwrap().now += 17;
        let ticks = |peers: &[Peer]| peers.iter().map(|peer| peer.world.tick()).sum::<u64>();
        let before = ticks(&peers);
        peers.iter_mut().enumerate().for_each(|(seat, peer)| peer.play_frame(seat));
        if peers.iter().all(|peer| peer.session.confirmed_frame() >= frames) {
            break;
        }
        if ticks(&peers) == before {
            sleep(Duration::from_millis(5));
        }
    }
    assert!(network.lock().unwrap().links.iter().all(|link| link.lost > 10));
    peers
}

/// Every peer must have what a straight run with the true inputs has, on every tick.
fn assert_agreement(peers: &[Peer], (start, game): &(Snapshot, Game), frames: i32) {
    let (mut world, mut game) = (World::from_snapshot(start), game.clone());
    for _ in 0..frames {
        let tick = world.tick();
        pit::step(&mut world, &mut game, (0..peers.len()).map(|seat| pit::scripted_keys(seat, tick)))
            .unwrap();
        let hash = world.hash();
        for (seat, peer) in peers.iter().enumerate() {
            let (theirs, their_game) = &peer.history[&world.tick()];
            assert!(theirs.hash() == hash && *their_game == game, "peer {seat} at tick {}", world.tick());
        }
    }
    assert!(peers.iter().all(|peer| peer.rollbacks > 20 && peer.desyncs == 0));
}

#[test]
fn four_peers_and_a_late_joiner_agree_on_every_confirmed_tick() {
    let start = (pit::world().unwrap().snapshot(), Game::default());
    let four = play(&vec![start.clone(); 4], 600);
    assert_agreement(&four, &start, 600);

    // A GGRS session has a fixed set of players, so all start a new one from a confirmed tick: each of the
    // four from its own state, and the newcomer from bytes.
    let mut starts: Vec<_> = four.iter().map(|peer| peer.history[&600].clone()).collect();
    starts.push((Snapshot::from_bytes(&starts[0].0.to_bytes()).unwrap(), starts[0].1.clone()));
    assert_agreement(&play(&starts, 300), &starts[0], 300);
}

#[test]
fn peers_that_differ_are_told() {
    let mut world = pit::world().unwrap();
    let honest = (world.snapshot(), Game::default());
    world.set_gravity((0, -9)).unwrap();
    assert!(play(&[honest, (world.snapshot(), Game::default())], 150).iter().all(|peer| peer.desyncs > 0));
}
