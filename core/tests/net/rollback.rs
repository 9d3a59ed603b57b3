use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use isostep::net::Player;
use isostep::net::PlayerCommand;
use isostep::net::rollback::ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, Message, NonBlockingSocket, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};
use isostep::net::rollback::{Checked, Config, GameConfig, History, SessionError, fulfill, step_game};
use isostep::{BodyId, Error, Snapshot, World};

use crate::network::Link;
use crate::pit::{self, Pit as Game};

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
    let heights: Vec<_> = world.bodies().map(|body| body.position().y.round_to_int()).collect();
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

/// The error of a sync test in which the thirtieth step, and no other, is meddled with.
fn explained(meddle: impl Fn(&mut World, &mut Game)) -> SessionError<Game> {
    let builder = SessionBuilder::<Pit>::new().with_check_distance(3).with_input_delay(2);
    let mut session = builder.start_synctest_session().unwrap();
    let (mut world, mut game, mut calls) = (pit::world().unwrap(), Game::default(), 0);
    game.stones.push(BodyId::from_key(5));
    let mut history = History::new(&world, &game, 8);
    let mut frame = |_| {
        (0..2).try_for_each(|seat| session.add_local_input(seat, 0))?;
        history.fulfill(session.advance_frame()?, &mut world, &mut game, |world, game, _| {
            calls += 1;
            if calls == 30 {
                meddle(world, game);
            }
            pit::step(world, game, [0, 0])
        })
    };
    (0..50).try_for_each(&mut frame).unwrap_err()
}

#[test]
fn a_failed_sync_test_gives_both_states_and_their_fields() {
    let error = explained(|world, _| world.set_user_data(BodyId::from_key(1), 7).unwrap());
    let SessionError::Mismatch(found) = &error else { panic!("{error}") };
    let fields = found.first.snapshot().diff(found.again.snapshot());
    assert_eq!((found.first.tick(), found.again.tick(), fields.len()), (9, 9, 1));
    assert!(
        error.to_string().starts_with("tick 9 differs")
            && format!("{error:?}").contains("userData is 0 against 7")
    );

    let text = explained(|_, game| game.stones = vec![BodyId::from_key(6); 2]).to_string();
    assert!(text.contains("game.stones[0]") && text.contains("game.stones[1] is absent against"), "{text}");
    assert!(explained(|world, _| world.step()).to_string().contains("must step the world once"));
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
    kept: History<Game>,
    /// What `kept` called confirmed, when it first did.
    confirmed: BTreeMap<u64, Snapshot>,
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
        let mut world = World::from_snapshot(snapshot);
        world.start_recording();
        let (kept, history, confirmed) = (History::new(&world, game, 64), BTreeMap::new(), BTreeMap::new());
        Self { session, world, game: game.clone(), history, kept, confirmed, rollbacks: 0, desyncs: 0 }
    }

    fn play_frame(&mut self, seat: usize) {
        self.session.add_local_input(seat, pit::scripted_keys(seat, self.world.tick())).unwrap();
        let mut last = self.world.tick();
        let stepped =
            self.kept.advance(&mut self.session, &mut self.world, &mut self.game, |world, game, inputs| {
                self.rollbacks += usize::from(world.tick() < last);
                pit::step(world, game, inputs.iter().map(|(keys, _)| *keys))?;
                // An edit after the step, which the saves of GGRS then hold.
                world.set_user_data(BodyId::from_key(0), world.tick())?;
                last = world.tick();
                self.history.insert(world.tick(), (world.snapshot(), game.clone()));
                Ok::<(), Error>(())
            });
        stepped.unwrap();
        let tick = self.kept.confirmed_tick();
        assert!(self.kept.confirmed(tick + 1).is_none());
        self.confirmed.entry(tick).or_insert_with(|| self.kept.confirmed(tick).unwrap().snapshot().clone());
        self.desyncs +=
            self.session.events().filter(|e| matches!(e, GgrsEvent::DesyncDetected { .. })).count();
    }
}

/// Plays from each peer's own start until all have confirmed `frames`, with 200 to 250 ms of delay each way and
/// 10% loss.
fn play(starts: &[(Snapshot, Game)], frames: u64) -> Vec<Peer> {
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
        if peers.iter().all(|peer| peer.kept.confirmed_tick() >= starts[0].0.tick() + frames) {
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
fn assert_agreement(peers: &[Peer], (start, game): &(Snapshot, Game), frames: u64) {
    let (mut world, mut game) = (World::from_snapshot(start), game.clone());
    for _ in 0..frames {
        let tick = world.tick();
        pit::step(&mut world, &mut game, (0..peers.len()).map(|seat| pit::scripted_keys(seat, tick)))
            .unwrap();
        world.set_user_data(BodyId::from_key(0), world.tick()).unwrap();
        let hash = world.hash();
        for (seat, peer) in peers.iter().enumerate() {
            let (theirs, their_game) = &peer.history[&world.tick()];
            assert!(theirs.hash() == hash && *their_game == game, "peer {seat} at tick {}", world.tick());
            assert!(peer.confirmed.get(&world.tick()).is_none_or(|confirmed| confirmed.hash() == hash));
        }
    }
    assert!(peers.iter().all(|peer| peer.rollbacks > 20 && peer.desyncs == 0 && peer.confirmed.len() > 50));
    let replays: Vec<_> =
        peers.iter().filter_map(|peer| peer.world.recording_through(world.tick())).collect();
    assert_eq!((replays[0].first_tick(), replays[0].verify().unwrap()), (start.tick(), None));
    assert!(
        replays
            .iter()
            .all(|replay| replay.last_tick() == world.tick() && replay.diff(&replays[0]) == Ok(None))
    );
}

#[test]
fn four_peers_and_a_late_joiner_agree_on_every_confirmed_tick() {
    let start = (pit::world().unwrap().snapshot(), Game::default());
    let four = play(&vec![start.clone(); 4], 600);
    assert_agreement(&four, &start, 600);

    // A GGRS session has a fixed set of players, so all start a new one from a confirmed tick: each of the
    // four from its own state, and the newcomer from bytes.
    let mut starts: Vec<_> = four
        .iter()
        .filter_map(|peer| peer.kept.confirmed(600))
        .map(|at| (at.snapshot().clone(), at.game().clone()))
        .collect();
    assert_eq!(starts.len(), 4);
    starts.push((Snapshot::from_bytes(&starts[0].0.to_bytes()).unwrap(), starts[0].1.clone()));
    assert_agreement(&play(&starts, 300), &starts[0], 300);
}

#[test]
fn peers_that_differ_are_told() {
    let mut world = pit::world().unwrap();
    let honest = (world.snapshot(), Game::default());
    world.edit_settings(|settings| settings.gravity = (0, -9).into()).unwrap();
    assert!(play(&[honest, (world.snapshot(), Game::default())], 150).iter().all(|peer| peer.desyncs > 0));
}

/// Plays 100 ticks in lockstep, with input delays of 2 and 5. Player 1 is meddled with before tick 41.
fn lockstep(window: usize, kept: usize, meddle: fn(&mut World, &mut Game)) -> Result<(), SessionError<Game>> {
    let links = (0..2).map(|seed| Link::new(seed, 30, 20, 0)).collect();
    let network = Arc::new(Mutex::new(Network { now: 0, links }));
    let mut peers = Vec::new();
    for seat in 0..2 {
        let session = SessionBuilder::<Config<Checked<u8>, Game, usize>>::new()
            .with_max_prediction_window(window)
            .with_input_delay(2 + 3 * seat)
            .with_disconnect_timeout(Duration::from_secs(600))
            .add_player(PlayerType::Local, seat)?
            .add_player(PlayerType::Remote(1 - seat), 1 - seat)?
            .start_p2p_session(Socket(seat, network.clone()))?;
        let (world, game) = (pit::world()?, Game::default());
        peers.push((session, History::new(&world, &game, kept), world, game));
    }
    for _ in 0..20_000 {
        network.lock().unwrap().now += 17;
        for (seat, (session, history, world, game)) in peers.iter_mut().enumerate() {
            session.poll_remote_clients();
            if world.tick() == 100 {
                return Ok(());
            } else if session.current_state() == SessionState::Running {
                session.add_local_input(seat, history.checked(pit::scripted_keys(seat, world.tick())))?;
                history.fulfill_checked(session.advance_frame()?, world, game, |world, game, inputs| {
                    if (seat, world.tick()) == (1, 40) {
                        meddle(world, game);
                    }
                    pit::step(world, game, inputs.iter().map(|(checked, _)| checked.input))
                })?;
            }
        }
    }
    panic!("the peers are stuck");
}

#[test]
fn checked_inputs_detect_a_desync_in_lockstep() {
    lockstep(0, 8, |_, _| ()).unwrap();
    let says = |result: Result<(), SessionError<Game>>| result.unwrap_err().to_string();
    let in_world = says(lockstep(0, 8, |world, _| _ = world.random_u64()));
    assert_eq!(in_world, "desync: player 0 has another world at tick 41");
    let in_game = says(lockstep(0, 8, |_, game| game.stones.push(BodyId::from_key(0))));
    assert_eq!(in_game, "desync: player 0 has another game state at tick 41");
    assert!(says(lockstep(0, 3, |_, _| ())).contains("longer than every peer's input delay"));
    assert!(says(lockstep(8, 8, |_, _| ())).contains("prediction window of 0"));
}

/// Counts each player's presses, and the contacts that `tick` sees of the step before.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Taps {
    presses: [u32; 2],
    held: [bool; 2],
    events: usize,
    #[serde(skip)]
    is_faulty: bool,
}

impl isostep::net::Game for Taps {
    type Input = (bool, u16);
    type Command = ();
    type Error = Error;

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<(bool, u16)>],
        _: &[PlayerCommand],
    ) -> Result<(), Error> {
        for (seat, &Player { input: (is_down, _), .. }) in players.iter().enumerate() {
            self.presses[seat] += u32::from(is_down && !self.held[seat]);
            self.held[seat] = is_down;
        }
        self.events += world.events().len() + usize::from(self.is_faulty && world.tick() == 40);
        Ok(())
    }
}

/// Two peers with default options and 144 Hz displays. Each taps for one frame, ten times, while aiming.
fn peers(window: usize, is_faulty: bool) -> Result<[Taps; 2], SessionError<Taps>> {
    use isostep::net::rollback::Peer;

    let links = (0..2).map(|seed| Link::new(seed, 30, 20, 0)).collect();
    let network = Arc::new(Mutex::new(Network { now: 0, links }));
    let mut peers = Vec::new();
    for seat in 0..2 {
        let session = Peer::builder()
            .with_max_prediction_window(window)
            .with_input_delay(if window == 0 { 4 } else { 0 })
            .with_disconnect_timeout(Duration::from_secs(600))
            .add_player(PlayerType::Local, seat)?
            .add_player(PlayerType::Remote(1 - seat), 1 - seat)?
            .start_p2p_session(Socket(seat, network.clone()))?;
        peers.push(Peer::new(
            session,
            pit::world()?,
            Taps { is_faulty: is_faulty && seat == 1, ..Taps::default() },
        )?);
    }
    for frame in 0..900 {
        let now = u64::from(frame) * 1000 / 144;
        network.lock().unwrap().now = now;
        let is_down = (200..600).contains(&frame) && frame % 40 == 0;
        peers.iter_mut().try_for_each(|peer| peer.update(Duration::from_millis(now), &(is_down, frame)))?;
    }
    Ok([0, 1].map(|seat| peers[seat].game().clone()))
}

#[test]
fn a_game_plays_in_rollback_and_lockstep_with_no_press_lost_and_no_desync_missed() {
    for window in [8, 0] {
        for game in peers(window, false).unwrap() {
            assert!(game.presses == [10, 10] && game.events > 0, "{game:?}");
        }
        let error = peers(window, true).unwrap_err();
        assert!(matches!(error, SessionError::Desync { tick: 41..=50, in_world: false, .. }), "{error}");
    }
}

#[test]
fn a_game_that_reads_the_last_steps_events_passes_the_sync_test() {
    let builder = SessionBuilder::<GameConfig<Taps>>::new().with_check_distance(3);
    let mut session = builder.start_synctest_session().unwrap();
    let (mut world, mut game) = (pit::world().unwrap(), Taps::default());
    let mut history = History::new(&world, &game, 8);
    for _ in 0..120 {
        (0..2).for_each(|seat| session.add_local_input(seat, Checked::default()).unwrap());
        history.fulfill(session.advance_frame().unwrap(), &mut world, &mut game, step_game).unwrap();
    }
    assert!(game.events > 0);
}
