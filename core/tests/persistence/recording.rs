//! A recording under edits, draws and rollbacks at any moment.

use std::path::PathBuf;

use isostep::replay::{RecordingOptions, Replay};
use isostep::{
    BodyDef, BodyEdit, BodyId, BodyKind, Command, Error, Fx, JointDef, Mover, ShapeDef, Snapshot, World,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{kick, yard};

/// What a game does to a world, apart from saving and restoring it.
#[derive(Clone, Debug)]
enum Play {
    Step,
    Draw,
    Edit(Command),
}

#[derive(Clone, Debug)]
enum Action {
    Play(Play),
    Save {
        as_bytes: bool,
    },
    /// To one of the saves, which may be of an abandoned timeline.
    Restore(prop::sample::Index),
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let name = || prop::sample::select(vec!["ball", "crate0", "crate2", "floor", "extra"]);
    let extra = BodyDef::dynamic().name("extra").position((3, 4)).shape(ShapeDef::circle(1));
    let edit = prop_oneof![
        4 => (name(), 0..3).prop_map(|(name, strength)| kick(name, strength)),
        1 => name().prop_map(|name| Command::body(name, BodyEdit::Wake)),
        1 => name().prop_map(|name| Command::body(name, BodyEdit::Torque { torque: Fx::ONE })),
        1 => (name(), 0..3).prop_map(|(name, y)| Command::body(name, BodyEdit::Position { position: (0, y).into() })),
        1 => Just(Command::spawn(extra)),
        1 => Just(Command::body("extra", BodyEdit::Remove)),
        1 => (0..3u64).prop_map(|seed| Command::SeedRandom { seed }),
    ];
    let action = prop_oneof![
        5 => Just(Action::Play(Play::Step)),
        2 => Just(Action::Play(Play::Draw)),
        5 => edit.prop_map(|command| Action::Play(Play::Edit(command))),
        3 => any::<bool>().prop_map(|as_bytes| Action::Save { as_bytes }),
        2 => any::<prop::sample::Index>().prop_map(Action::Restore),
    ];
    prop::collection::vec(action, 0..80)
}

/// A world that records itself.
struct Game {
    world: World,
}

impl Game {
    fn new(options: RecordingOptions) -> Self {
        let mut world = yard();
        world.start_recording_with(options);
        Self { world }
    }

    fn play(&mut self, play: &Play) {
        match play {
            Play::Draw => _ = self.world.random_u64(),
            Play::Step => self.world.step(),
            Play::Edit(command) => _ = self.world.apply(command),
        }
    }

    /// Plays the actions and a last step. Returns the plays that were not undone. Unless `any_save`, only saves on
    /// the way to the present are restored, as in a game with rollback.
    fn run(&mut self, actions: &[Action], any_save: bool, keeps_bytes: bool) -> Vec<Play> {
        let (mut history, mut saves) = (Vec::new(), Vec::<(Snapshot, Vec<Play>)>::new());
        for action in actions.iter().chain([&Action::Play(Play::Step)]) {
            match action {
                Action::Play(play) => {
                    self.play(play);
                    history.push(play.clone());
                }
                Action::Save { as_bytes } => {
                    let mut saved = self.world.snapshot();
                    if *as_bytes && keeps_bytes {
                        saved = Snapshot::from_bytes(&saved.to_bytes()).unwrap();
                    }
                    saves.push((saved, history.clone()));
                }
                Action::Restore(_) if saves.is_empty() => {}
                Action::Restore(which) => {
                    let index = which.index(saves.len());
                    self.world.restore(&saves[index].0);
                    history.clone_from(&saves[index].1);
                    saves.truncate(if any_save { saves.len() } else { index + 1 });
                }
            }
        }
        history
    }

    fn replay(&self) -> Replay {
        let replay = self.world.recording().unwrap();
        Replay::from_bytes(&replay.to_bytes()).unwrap()
    }
}

fn options() -> impl Strategy<Value = RecordingOptions> {
    (0..4usize, 0..6u64).prop_map(|(recent, interval)| {
        RecordingOptions::new().recent_states(recent).keyframe_interval(interval)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rollbacks_leave_the_recording_of_a_straight_run(
        actions in actions(),
        options in options(),
        keeps_bytes: bool,
    ) {
        let (mut game, mut straight) = (Game::new(options), Game::new(options));
        game.run(&actions, false, keeps_bytes).iter().for_each(|play| straight.play(play));
        let (replay, expected) = (game.replay(), straight.replay());
        prop_assert_eq!((replay.first_tick(), replay.last_tick()), (0, expected.last_tick()));
        prop_assert_eq!((replay.verify().unwrap(), replay.diff(&expected)), (None, Ok(None)));
        // Bytes do not tell of edits that changed nothing.
        if !keeps_bytes {
            for tick in 0..=expected.last_tick() {
                prop_assert_eq!(replay.commands_at(tick), expected.commands_at(tick));
            }
        }
    }

    #[test]
    fn any_jump_and_any_window_leave_a_replay_that_leads_to_the_world(
        actions in actions(),
        mut options in options(),
        window in prop::option::of(0..12u64),
    ) {
        options.window = window;
        let mut game = Game::new(options);
        game.run(&actions, true, true);
        let replay = game.replay();
        prop_assert_eq!((replay.last_tick(), replay.verify().unwrap()), (game.world.tick(), None));
        prop_assert_eq!(replay.state_at(replay.last_tick()), Ok(Some(game.world.snapshot())));
        for tick in replay.keyframe_ticks() {
            prop_assert!(matches!(replay.state_at(tick), Ok(Some(_))));
        }
    }
}

#[test]
fn every_edit_of_a_world_is_recorded_once() -> Result<(), Error> {
    let mut world = yard();
    world.start_recording();
    let (ball, top) = (world.find_body("ball").unwrap(), world.find_body("crate2").unwrap());
    let (hero, joint) = (BodyId::from_key(1), isostep::JointId::from_key(1));
    type Edit<'a> = &'a dyn Fn(&mut World) -> Result<(), Error>;
    let edits: &[(usize, Edit<'_>)] = &[
        (1, &|w| w.spawn(&BodyDef::kinematic().key(1).position((9, 3)).shape(ShapeDef::circle(1))).map(drop)),
        (1, &|w| w.wake(ball)),
        (1, &|w| w.explode(&isostep::Explosion::new((0, 0), 20, 1))),
        (1, &|w| w.set_user_data(ball, 7)),
        (2, &|w| w.set_pose(ball, (-9, 3), 1)),
        (1, &|w| w.set_position(ball, (-9, 4))),
        (1, &|w| w.set_angle(ball, 2)),
        (1, &|w| w.set_velocity(ball, (1, 2))),
        (1, &|w| w.set_angular_velocity(ball, 3)),
        (1, &|w| w.apply_impulse(ball, (1, 0))),
        (1, &|w| w.apply_impulse_at(ball, (1, 0), (0, 0))),
        (1, &|w| w.apply_angular_impulse(ball, 1)),
        (1, &|w| w.apply_force(ball, (1, 0))),
        (1, &|w| w.apply_force_at(ball, (1, 0), (0, 0))),
        (1, &|w| w.apply_torque(ball, 1)),
        (1, &|w| w.add_shape(ball, &ShapeDef::rectangle(1, 3)).map(drop)),
        (1, &|w| w.set_shape(ball.shape(1), &ShapeDef::rectangle(3, 1))),
        (1, &|w| w.remove_shape(ball.shape(1))),
        (1, &|w| w.add_joint(&JointDef::revolute(ball, top, (0, 3)).key(1)).map(drop)),
        (1, &|w| w.set_joint_rest(joint, 1)),
        (1, &|w| w.set_joint_target(joint, (0, 4))),
        (1, &|w| w.edit_joint(joint, |hinge| hinge.limits = None)),
        (1, &|w| w.remove_joint(joint)),
        (1, &|w| w.add_joint(&JointDef::weld(ball, top, (0, 3))).map(drop)),
        (1, &|w| w.add_joint(&JointDef::friction(ball, top, (0, 3)).key(1)).map(drop)),
        (1, &|w| w.set_joint_max_torque(joint, 2)),
        (1, &|w| w.edit_settings(|settings| settings.substeps = Some(8))),
        (1, &|w| w.edit_body(ball, |body| body.lock_x = true)),
        (1, &|w| w.edit_shape(ball.shape(0), |shape| shape.rolling_resistance = Fx::HALF)),
        (1, &|w| w.set_kind(top, BodyKind::Static)),
        (1, &|w| w.move_character(hero, &Mover::new(w).mass(70), (4, -1)).map(drop)),
        (1, &|w| w.remove(ball)),
    ];
    for (index, (commands, edit)) in edits.iter().enumerate() {
        edit(&mut world)?;
        assert!(world.set_pose(top, (Fx::MAX, Fx::ZERO), 1).is_err());
        world.step();
        assert_eq!(world.recording().unwrap().commands_at(world.tick()).len(), *commands, "edit {index}");
    }
    assert_eq!(world.recording().unwrap().verify().unwrap(), None);
    Ok(())
}

/// Holds for edits that are yet to be written, which the test above cannot know of.
#[test]
fn every_public_method_that_changes_a_world_passes_the_recording_point() {
    // These are recorded in another way, or change no state.
    let others = "step restore rewind set_events \
        set_pose random_u64 random_below random_fraction start_recording start_recording_with \
        stop_recording unrecorded<T> attach set_lanes set_max_threads force_threads \
        set_exhaustive_broad_phase set_island_reuse forget_solver_memory";
    let (mut paths, mut edits) = (vec![PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))], 0);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        let blocks = source.split("\nimpl World {").skip(1).filter_map(|rest| rest.split("\n}").next());
        for rest in blocks.flat_map(|block| block.split("\n    pub fn ").skip(1)) {
            let method: String = rest.split("\n    }").next().unwrap().split_whitespace().collect();
            let (name, rest) = method.split_once('(').unwrap();
            if rest.starts_with("&mutself") && !others.split(' ').any(|other| other == name) {
                let ways = ["self.apply(", "self.record_edit(", "self.edit_record("];
                assert!(ways.iter().any(|way| rest.contains(way)), "World::{name}");
                edits += 1;
            }
        }
    }
    assert!(edits >= 27, "only {edits} edits were found");
}

#[test]
fn a_look_at_the_past_or_at_another_world_loses_nothing() {
    let mut game = Game::new(RecordingOptions::new());
    let (past, mut other) = (game.world.snapshot(), yard());
    other.edit_settings(|settings| settings.gravity = (0, 1).into()).unwrap();
    (0..20).for_each(|_| game.play(&Play::Step));
    game.play(&Play::Edit(kick("ball", 1)));
    let now = game.world.snapshot();
    for there in [&past, &other.snapshot()] {
        for snapshot in [there, &now] {
            game.world.restore(snapshot);
        }
    }
    game.play(&Play::Step);
    let replay = game.replay();
    assert_eq!((replay.first_tick(), replay.last_tick(), replay.verify().unwrap()), (0, 21, None));
    assert_eq!(replay.commands_at(21), [kick("ball", 1)]);
}

#[test]
fn a_window_keeps_its_ticks_and_at_most_a_quarter_more() {
    for window in [0, 1, 7, 40] {
        let mut world = yard();
        world.start_recording_with(
            RecordingOptions::new().window(window).keyframe_interval(25).recent_states(0),
        );
        for tick in 1..=130 {
            world.apply(&kick("ball", -1)).unwrap();
            world.step();
            world.attach("tick", &[tick as u8]);
            let replay = world.recording().unwrap();
            let kept = tick - replay.first_tick();
            assert!((window.min(tick)..=window + window / 4).contains(&kept), "{kept} ticks at {tick}");
            assert_eq!(
                (replay.verify().unwrap(), replay.attachment_at(tick, "tick")),
                (None, Some(&[tick as u8][..]))
            );
        }
        assert_eq!(world.recording().unwrap().keyframe_ticks().any(|tick| tick == 125), window > 5);
    }
}

#[test]
fn a_recording_can_be_stopped() {
    let mut world = yard();
    assert_eq!((world.is_recording(), world.recording()), (false, None));
    world.start_recording();
    world.step();
    assert_eq!((world.is_recording(), world.recording().map(|replay| replay.last_tick())), (true, Some(1)));
    world.stop_recording();
    assert_eq!((world.is_recording(), world.recording()), (false, None));
}
