use isostep::replay::{RecordingOptions, Replay};
use isostep::{BodyDef, BodyEdit, Command, Fx, Mover, ShapeDef, Vec2, World};

use crate::{kick, yard};

/// Records up to tick `last`, through bytes. `play` is called before the step to each tick.
fn record(options: RecordingOptions, last: u64, play: impl Fn(u64, &mut World)) -> Replay {
    let mut world = yard();
    world.start_recording_with(options);
    for tick in 1..=last {
        play(tick, &mut world);
        world.step();
    }
    let replay = Replay::from_bytes(&world.recording().unwrap().to_bytes()).unwrap();
    assert!(replay == world.recording().unwrap());
    replay
}

fn with_commands(last: u64, commands: &[(u64, Command)]) -> Replay {
    record(RecordingOptions::new().recent_states(0), last, |tick, world| {
        for (_, command) in commands.iter().filter(|(own, _)| *own == tick) {
            world.apply(command).unwrap();
        }
    })
}

/// Moves `crate1` by the least amount at tick 50, as a machine that steps differently would.
fn glitch(tick: u64, world: &mut World) {
    if tick == 50 {
        let id = world.find_body("crate1").unwrap();
        let position = world.body(id).unwrap().position() + Vec2::new(Fx::EPSILON, Fx::ZERO);
        world.unrecorded(|world| world.set_position(id, position)).unwrap();
    }
}

#[test]
fn a_replay_gives_back_the_state_of_every_tick() {
    let commands = [(5, kick("ball", 2)), (20, Command::body("crate2", BodyEdit::Remove))];
    let replay = with_commands(40, &commands);
    assert_eq!((replay.first_tick(), replay.last_tick(), replay.verify().unwrap()), (0, 40, None));
    let mut world = yard();
    for tick in 1..=40 {
        commands
            .iter()
            .filter(|(own, _)| *own == tick)
            .for_each(|(_, command)| world.apply(command).unwrap());
        world.step();
        assert_eq!(replay.state_at(tick), Ok(Some(world.snapshot())));
    }
    assert_eq!(replay.state_at(41), Ok(None));
}

#[test]
fn random_draws_and_refused_commands_do_not_spoil_a_replay() {
    let replay = record(RecordingOptions::new(), 20, |tick, world| {
        assert!(world.apply(&kick("nobody", 1)).is_err());
        if tick % 3 == 0 {
            let strength = world.random_below(5) as i32;
            world.apply(&kick("ball", strength)).unwrap();
        }
    });
    assert_eq!(replay.verify().unwrap(), None);
}

#[test]
fn a_character_is_recorded_as_it_moves_unrecorded() {
    let (mut plain, mut world) = (yard(), yard());
    let def = BodyDef::kinematic().position((9, 1)).shape(ShapeDef::rectangle(1, 2));
    let mover = Mover::new(&world);
    world.start_recording();
    let hero = world.spawn(&def).unwrap();
    assert_eq!(plain.spawn(&def), Ok(hero));
    for _ in 0..30 {
        let moved = world.move_character(hero, &mover, (4, -1));
        assert_eq!(moved, plain.move_character(hero, &mover, (4, -1)));
        world.step();
        plain.step();
    }
    assert!(world.body(hero).unwrap().position().x > 10);
    assert_eq!(
        (world.recording().unwrap().hash_at(30), world.recording().unwrap().verify().unwrap()),
        (Some(plain.hash()), None)
    );
}

#[test]
fn restoring_a_state_that_was_not_recorded_starts_afresh() {
    for (is_recorded, first_tick) in [(true, 0), (false, 1)] {
        let mut world = yard();
        world.start_recording();
        world.step();
        world.random_u64();
        if is_recorded {
            world.apply(&kick("ball", 1)).unwrap();
        } else {
            world.unrecorded(|world| world.apply(&kick("ball", 1))).unwrap();
        }
        let saved = world.snapshot();
        world.step();
        world.restore(&saved);
        world.step();
        let replay = world.recording().unwrap();
        assert_eq!(
            (replay.first_tick(), replay.last_tick(), replay.verify().unwrap()),
            (first_tick, 2, None)
        );
    }
}

#[test]
fn an_edit_that_was_not_recorded_is_found_at_its_tick() {
    assert_eq!(record(RecordingOptions::new(), 60, glitch).verify().unwrap(), Some(50));
}

#[test]
fn a_diff_names_the_tick_the_command_its_body_and_the_field() {
    let shared = (30, kick("ball", 1));
    let a = with_commands(60, &[shared.clone(), (30, kick("crate2", 2))]);
    let b = with_commands(50, &[(30, kick("crate2", 3)), shared]);
    assert_eq!(a.diff(&a), Ok(None));
    let found = a.diff(&b).unwrap().unwrap();
    assert_eq!((found.tick, found.states_at), (30, Some(30)));
    let commands: Vec<_> =
        found.commands.iter().map(|own| (own.in_first, &*own.bodies[0], &*own.text)).collect();
    let expected = [
        (true, "crate2", "impulse impulse.x=2 impulse.y=0"),
        (false, "crate2", "impulse impulse.x=3 impulse.y=0"),
    ];
    assert_eq!(commands, expected);
    let fields: Vec<_> = found.command_fields.iter().map(ToString::to_string).collect();
    assert_eq!((fields, found.is_reordered), (vec!["body crate2: impulse.x is 2 against 3".into()], false));
    assert!(found.differences.iter().any(|own| own.name == "crate2" && own.field == "velocity.x"));
}

#[test]
fn a_value_far_into_a_long_command_is_named() {
    let [a, b] = [1, 2].map(|last| {
        let points = (0..60).map(|x| (x, if x == 59 { last } else { 0 }));
        with_commands(2, &[(1, Command::spawn(BodyDef::fixed().shape(ShapeDef::chain(points, false))))])
    });
    let found = a.diff(&b).unwrap().unwrap();
    let [field] = &found.command_fields[..] else { panic!("{found:?}") };
    assert!(field.field.ends_with("[59].y") && (&*field.a, &*field.b) == ("1", "2"), "{field}");
}

#[test]
fn commands_in_another_order_are_noticed_before_they_matter() {
    let spawn = |name| Command::spawn(BodyDef::dynamic().name(name));
    let mut commands = [(3, kick("ball", 1)), (3, kick("crate2", 1)), (8, spawn("one")), (8, spawn("two"))];
    let a = with_commands(9, &commands);
    commands.reverse();
    let b = with_commands(9, &commands);
    assert_eq!((a.reordered_ticks(&b).collect::<Vec<_>>(), a.reordered_ticks(&a).count()), (vec![3], 0));
    let found = a.diff(&b).unwrap().unwrap();
    assert_eq!(
        (found.tick, found.is_reordered, found.commands.len(), found.command_fields),
        (8, true, 4, vec![])
    );
}

#[test]
fn a_command_by_id_is_shown_with_the_name_of_its_body() {
    let ball = yard().find_body("ball").unwrap();
    let other = with_commands(5, &[(3, Command::body(ball, BodyEdit::Remove))]);
    assert_eq!(with_commands(5, &[]).diff(&other).unwrap().unwrap().commands[0].bodies, ["ball"]);
}

#[test]
fn the_games_own_state_is_compared_too() {
    let scored = |bonus: u8| {
        record(RecordingOptions::new(), 20, move |tick, world| {
            world.attach("score", &[if tick > 12 { bonus } else { 0 }]);
            world.attach("lives", &[3]);
        })
    };
    let found = scored(1).diff(&scored(2)).unwrap().unwrap();
    let [score] = &found.attachments[..] else { panic!("{found:?}") };
    assert_eq!((found.tick, &*score.name, &score.a, &score.b), (12, "score", &Some(vec![1]), &Some(vec![2])));
    assert!(found.differences.is_empty());
}

#[test]
fn a_misprediction_that_is_corrected_raises_no_alarm() {
    let truth = with_commands(40, &[(21, kick("ball", 2))]);
    let mut world = yard();
    world.start_recording_with(RecordingOptions::new().keyframe_interval(5));
    (0..20).for_each(|_| world.step());
    let confirmed = world.snapshot();
    world.apply(&Command::spawn(BodyDef::dynamic().shape(ShapeDef::circle(1)))).unwrap();
    (0..8).for_each(|_| world.step());
    assert_eq!(truth.diff(&world.recording().unwrap()).unwrap().unwrap().tick, 21);
    assert_eq!(truth.diff(&world.recording_through(confirmed.tick()).unwrap()), Ok(None));

    world.restore(&confirmed);
    world.apply(&kick("crate0", 9)).unwrap();
    world.restore(&confirmed);
    world.apply(&kick("ball", 2)).unwrap();
    (0..20).for_each(|_| world.step());
    let corrected = world.recording().unwrap();
    assert_eq!((truth.diff(&corrected), corrected.verify().unwrap()), (Ok(None), None));
    assert_eq!(corrected.state_at(25), truth.state_at(25));
}

#[test]
fn a_desync_noticed_30_ticks_late_is_shown_at_its_first_tick() {
    let found = with_commands(80, &[]).diff(&record(RecordingOptions::new(), 80, glitch)).unwrap().unwrap();
    assert_eq!((found.tick, found.states_at, found.commands.len()), (50, Some(50), 0));
    assert!(found.differences.iter().any(|own| own.name == "crate1" && own.field == "position.x"));
}

#[test]
fn a_state_that_is_lost_is_not_made_up() {
    let diff = |interval| {
        let lossy = record(RecordingOptions::new().recent_states(0).keyframe_interval(interval), 80, glitch);
        assert_eq!(lossy.state_at(50), Ok(None));
        let found = with_commands(80, &[]).diff(&lossy).unwrap().unwrap();
        (found.tick, found.states_at, found.differences.is_empty())
    };
    assert_eq!(diff(20), (50, Some(60), false));
    assert_eq!(diff(0), (50, None, true));
}

#[test]
fn a_late_joiner_is_compared_where_the_recordings_overlap() {
    let whole = with_commands(40, &[(10, kick("ball", 1))]);
    // It was started on another world, and follows the jump.
    let mut world = yard();
    world.start_recording();
    world.restore(&whole.state_at(10).unwrap().unwrap());
    (0..50).for_each(|_| world.step());
    let late = world.recording().unwrap();
    assert_eq!((late.first_tick(), whole.diff(&late)), (10, Ok(None)));
    assert!(with_commands(5, &[]).diff(&late).unwrap_err().to_string().contains("no tick in common"));
}
