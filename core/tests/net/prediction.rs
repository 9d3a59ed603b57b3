use std::collections::BTreeMap;
use std::time::Duration;

use isostep::net::{InputQueue, Predictor, Reconciled, Smoother};
use isostep::{BodyDef, BodyId, Error, Fx, ShapeDef, Snapshot, World, WorldDef};

use crate::network::Link;
use crate::pit::{self, Pit as Game};

const ME: BodyId = BodyId::from_key(0);

struct Client {
    world: World,
    game: Game,
    predictor: Predictor<u8, Game>,
    /// The states received, as bases for deltas.
    bases: BTreeMap<u64, Snapshot>,
    confirmations: u32,
}

struct Update {
    base: u64,
    delta: Vec<u8>,
    game: Game,
    acknowledged: u32,
}

struct Report {
    inputs: Vec<(u32, u8)>,
    have: u64,
}

impl Client {
    fn frame(&mut self, keys: u8, updates: Vec<Update>, seats: usize) -> Report {
        for Update { base, delta, game, acknowledged } in updates {
            let snapshot = self.bases[&base].apply_delta(&delta).unwrap();
            let outcome = self.predictor.reconcile(&snapshot, game, acknowledged).unwrap();
            self.confirmations += u32::from(outcome == Reconciled::Confirmed);
            self.bases.insert(snapshot.tick(), snapshot);
        }
        self.predictor.push(keys).unwrap();
        while let Some(&keys) = self.predictor.next_step(&mut self.world, &mut self.game) {
            pit::step(&mut self.world, &mut self.game, [keys, 0].into_iter().take(seats)).unwrap();
        }
        let inputs = self.predictor.unacknowledged().map(|(number, &keys)| (number, keys)).collect();
        Report { inputs, have: *self.bases.last_key_value().unwrap().0 }
    }
}

/// Plays 600 ticks over 75 ms each way with jitter and loss. A second player, if any, rests after tick 300.
/// Returns the rollbacks up to tick 400 and after it.
fn play(seats: usize) -> (u64, u64) {
    let (mut server, mut game) = (pit::world().unwrap(), Game::default());
    let mut sent = BTreeMap::from([(0, server.snapshot())]);
    let (world, predictor, bases) = (pit::world().unwrap(), Predictor::new(), sent.clone());
    let mut client = Client { world, game: game.clone(), predictor, bases, confirmations: 0 };
    let (mut up, mut down) = (Link::new(1, 75, 10, 10), Link::new(2, 75, 10, 10));
    let (mut queue, mut held, mut base, mut early_rollbacks) = (InputQueue::new(), 0, 0, 0);
    let mut predicted = BTreeMap::new();
    let mut foreseen = 0;

    for tick in 1..=600 {
        let now = tick * 1000 / 60;
        up.send(now, client.frame(pit::scripted_keys(0, tick), down.receive(now), seats));
        predicted.insert(client.world.tick(), client.world.hash());
        for Report { inputs, have } in up.receive(now) {
            inputs.into_iter().for_each(|(number, keys)| queue.receive(number, keys));
            base = base.max(have);
        }
        held = queue.take().unwrap_or(held);
        let other = if tick < 300 { pit::scripted_keys(1, tick) } else { 0 };
        pit::step(&mut server, &mut game, [held, other].into_iter().take(seats)).unwrap();
        foreseen += u32::from(tick > 400 && predicted.get(&tick) == Some(&server.hash()));
        if tick.is_multiple_of(3) {
            let (snapshot, acknowledged) = (server.snapshot(), queue.acknowledged());
            let delta = snapshot.delta_from(&sent[&base]);
            down.send(now, Update { base, delta, game: game.clone(), acknowledged });
            sent.insert(tick, snapshot);
        }
        if tick == 400 {
            early_rollbacks = client.predictor.rollbacks();
        }
    }
    assert!(foreseen >= 170, "what the player saw was exact on {foreseen} of the last 200 ticks");
    assert!(client.confirmations > 50);
    (early_rollbacks, client.predictor.rollbacks() - early_rollbacks)
}

#[test]
fn a_lone_player_predicts_exactly() {
    let (early, late) = play(1);
    assert!(early < 12 && late <= 2, "{early} rollbacks, then {late}");
}

#[test]
fn another_players_moves_are_corrected_until_they_stop() {
    let (early, late) = play(2);
    assert!(early > 50 && late <= 2, "{early} rollbacks, then {late}");
}

fn lone_ball() -> World {
    let mut world = World::new(&WorldDef::new()).unwrap();
    world.spawn(&BodyDef::dynamic().key(0).velocity((6, 0)).shape(ShapeDef::circle(1))).unwrap();
    world
}

/// Simulates all that is due, and counts the steps.
fn run<G: Clone + PartialEq>(predictor: &mut Predictor<(), G>, world: &mut World, game: &mut G) -> usize {
    let mut steps = 0;
    while predictor.next_step(world, game).is_some() {
        world.step();
        steps += 1;
    }
    steps
}

fn ahead_by_ten(smoother: Smoother) -> (Predictor<()>, World) {
    let (mut predictor, mut world) = (Predictor::new().with_smoother(smoother), lone_ball());
    (0..10).for_each(|_| assert!(predictor.push(()).is_ok()));
    assert_eq!(run(&mut predictor, &mut world, &mut ()), 10);
    (predictor, world)
}

/// The server after `ticks`, with the ball moved to height `y`.
fn server_state(ticks: u32, y: i32) -> Snapshot {
    let mut server = lone_ball();
    if y != 0 {
        server.set_pose(ME, (0, y), 0).unwrap();
    }
    (0..ticks).for_each(|_| server.step());
    server.snapshot()
}

#[test]
fn a_correction_is_exact_in_the_state_and_gradual_on_screen() {
    let (mut predictor, mut world) = ahead_by_ten(Smoother::new());
    let drawn = |predictor: &Predictor<()>, world: &World, fraction| {
        let position = predictor.smoother().motion(world, ME, fraction).unwrap().position;
        [position.x, position.y].map(|value| (value.to_f64() * 100.0).round() / 100.0)
    };
    assert_eq!(predictor.reconcile(&server_state(4, 2), (), 4), Ok(Reconciled::Corrected));
    assert_eq!(run(&mut predictor, &mut world, &mut ()), 6);
    assert_eq!(drawn(&predictor, &world, Fx::ONE), [1.0, 0.0]);
    assert_eq!(drawn(&predictor, &world, Fx::HALF), [0.95, 0.0]);
    for (milliseconds, y) in [(50, 1.0), (25, 1.29), (25, 1.5), (5000, 2.0)] {
        predictor.smoother_mut().fade(Duration::from_millis(milliseconds));
        assert_eq!(drawn(&predictor, &world, Fx::ONE), [1.0, y]);
    }
    assert_eq!(world.hash(), server_state(10, 2).hash());
}

#[test]
fn a_large_correction_snaps() {
    let (mut predictor, mut world) = ahead_by_ten(Smoother::new().snap_distance(1));
    predictor.reconcile(&server_state(4, 2), (), 4).unwrap();
    run(&mut predictor, &mut world, &mut ());
    assert_eq!(predictor.smoother().motion(&world, ME, Fx::ONE).unwrap().position.y, Fx::TWO);
}

#[test]
fn several_corrections_in_a_frame_cost_one_rollback() {
    let (mut predictor, mut world) = ahead_by_ten(Smoother::new());
    let outcomes = [(2, 0), (4, 1), (3, 5), (6, 0)]
        .map(|(tick, y)| predictor.reconcile(&server_state(tick, y), (), tick).unwrap());
    use Reconciled::{Confirmed, Corrected, Outdated};
    assert_eq!(outcomes, [Confirmed, Corrected, Outdated, Corrected]);
    assert_eq!((run(&mut predictor, &mut world, &mut ()), predictor.rollbacks()), (4, 1));
    assert_eq!(world.hash(), server_state(10, 0).hash());
}

#[test]
fn the_games_own_state_is_compared_and_corrected() {
    let (mut predictor, mut world, mut score) = (Predictor::new(), lone_ball(), 0);
    predictor.push(()).unwrap();
    run(&mut predictor, &mut world, &mut score);
    assert_eq!(predictor.reconcile(&server_state(1, 0), 7, 1), Ok(Reconciled::Corrected));
    run(&mut predictor, &mut world, &mut score);
    assert_eq!(score, 7);
}

#[test]
fn an_impossible_acknowledgement_and_a_full_ring_are_refused() {
    let (predictor, mut world) = ahead_by_ten(Smoother::new());
    let mut predictor = predictor.capacity(10);
    assert!(matches!(predictor.push(()), Err(Error::TooMany { .. })));
    assert!(predictor.reconcile(&server_state(5, 3), (), 11).is_err());
    assert_eq!(predictor.reconcile(&server_state(4, 0), (), 4), Ok(Reconciled::Confirmed));
    assert!(predictor.reconcile(&server_state(5, 3), (), 3).is_err());
    assert_eq!((predictor.push(()), run(&mut predictor, &mut world, &mut ())), (Ok(11), 1));
}

#[test]
fn a_delta_on_the_wrong_base_is_an_error() {
    let delta = server_state(3, 0).delta_from(&server_state(2, 0));
    assert!(server_state(2, 1).apply_delta(&delta).is_err());
    assert_eq!(server_state(2, 0).apply_delta(&delta), Ok(server_state(3, 0)));
}

#[test]
fn states_whose_ticks_never_rise_end_in_an_error() {
    let (snapshot, mut predictor) = (pit::world().unwrap().snapshot(), Predictor::<u8>::new());
    assert_eq!(predictor.reconcile(&snapshot, (), 0), Ok(Reconciled::Corrected));
    (1..60).for_each(|_| assert_eq!(predictor.reconcile(&snapshot, (), 0), Ok(Reconciled::Outdated)));
    assert!(predictor.reconcile(&snapshot, (), 0).unwrap_err().to_string().contains("their ticks must rise"));
}
