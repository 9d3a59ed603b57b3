//! What follows from the declarations: edits in play, digests of later fields, and serde. These walk the tables,
//! so they cover a field once it is declared.

use std::collections::BTreeSet;
use std::fmt::Debug;

use isostep::replay::Replay;
use isostep::scene::{self, Scene};
use isostep::schema::{Declared, Field, Record, Type, Value};
use isostep::{
    BodyDef, BodyEdit, BodyId, BodyKind, BodySettings, Changes, Command, Fx, JointDef, JointEdit,
    JointSettings, Rot, ShapeDef, Snapshot, Vec2, World, WorldDef, WorldSettings,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_str, json};

/// Gives a value another one, which is within the field's range.
fn alter(ty: &Type, value: &mut dyn Value) {
    match *ty {
        Type::Flag => value.set_number(1 - value.number()),
        Type::Whole { .. } | Type::Wide => value.set_number(if value.number() == 60 { 30 } else { 3 }),
        Type::Number => {
            value.set_number(if value.number() == 0 { Fx::HALF.to_bits() } else { value.number() / 2 })
        }
        Type::Optional(item) => {
            value.set_number(1);
            alter(item, value.part_mut(0));
        }
        _ => ty
            .parts(value)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|(index, ty)| alter(ty, value.part_mut(index))),
    }
}

/// `base` with one field altered, for each that can be edited.
fn alterations<T: Record + Clone>(base: &T) -> Vec<(&'static Field, Changes<T>)> {
    let mut found = Vec::new();
    T::TYPE.each_field(&mut |field| {
        if !field.is_fixed && !field.is_flat {
            let mut altered = base.clone();
            alter(field.ty, T::TYPE.find(field.key).unwrap().1.get_mut(&mut altered));
            found.push((field, Changes::between(base, &altered)));
        }
    });
    found
}

fn setup() -> Vec<Command> {
    let body = |name: &str| Command::spawn(BodyDef::dynamic().name(name).shape(ShapeDef::rectangle(2, 2)));
    let none = BodyId::from_bits(0);
    let hinge = JointDef::revolute(none, none, (0, 0)).name("hinge");
    let weld = JointDef::weld(none, none, (0, 0)).name("weld");
    // A scene adds its joints in the order of their names.
    let joints = [JointDef::friction(none, none, (0, 0)).name("friction"), hinge, weld];
    [body("a"), body("b")].into_iter().chain(joints.map(|def| Command::add_joint("a", "b", def))).collect()
}

fn start() -> World {
    let mut world = World::new(&WorldDef::new()).unwrap();
    setup().iter().for_each(|command| world.apply(command).unwrap());
    world
}

/// For each field, a command that changes it alone. Shapes and bodies get one on either body.
fn edits() -> Vec<(&'static Field, Command)> {
    let mut edits = Vec::new();
    for (field, changes) in alterations(&WorldSettings::default()) {
        edits.push((field, Command::Settings { changes }));
    }
    for body in ["a", "b"] {
        for (field, changes) in alterations(&BodySettings::default()) {
            edits.push((field, Command::body(body, BodyEdit::Settings { changes })));
        }
        for (field, changes) in alterations(&ShapeDef::rectangle(2, 2)) {
            edits.push((field, Command::body(body, BodyEdit::Shape { shape: 0, changes })));
        }
    }
    for (field, changes) in alterations(&JointSettings::default()) {
        let commands = ["hinge", "weld", "friction"]
            .map(|joint| Command::joint(joint, JointEdit::Settings { changes: changes.clone() }));
        let suited = commands.into_iter().find(|command| start().apply(command).is_ok());
        edits.push((field, suited.unwrap_or_else(|| panic!("no joint takes {}", field.key))));
    }
    edits
}

#[test]
fn every_field_is_in_the_digests_the_bytes_and_the_diff() {
    let base = start().snapshot();
    let (mut hashes, mut checksums) = (BTreeSet::from([base.hash()]), BTreeSet::from([base.checksum()]));
    for (Field { key, .. }, command) in edits() {
        let mut world = start();
        world.apply(&command).unwrap();
        let state = world.snapshot();
        assert!(hashes.insert(state.hash()) && checksums.insert(state.checksum()), "{key}");
        assert!(Snapshot::from_bytes(&state.to_bytes()).unwrap() == state, "{key}");
        assert!(base.apply_delta(&state.delta_from(&base)).unwrap() == state, "{key}");
        assert!(base.diff(&state).iter().any(|found| found.field.contains(key)), "{key}");
    }
}

#[test]
fn every_field_is_edited_alike_by_a_replay_and_by_a_scene() {
    for (Field { key, .. }, command) in edits() {
        let mut world = start();
        world.start_recording();
        world.apply(&command).unwrap();
        world.step();
        let replay = Replay::from_bytes(&world.recording_through(1).unwrap().to_bytes()).unwrap();
        assert_eq!((replay.commands_at(1), replay.verify()), (&[command.clone()][..], Ok(None)), "{key}");

        let text = scene::write(&WorldDef::new(), &setup(), &[(1, command.clone())]).unwrap();
        assert!(Scene::parse(&text).unwrap().commands_at(1).eq([&command]), "{text}");

        // The same without the `edit...` key around it.
        let mut short: serde_json::Value = from_str(&text).unwrap();
        let input = short["inputs"][0].as_object_mut().unwrap();
        let edit = input.keys().find(|key| key.starts_with("edit")).unwrap().clone();
        let value = input.remove(&edit).unwrap()[key].take();
        input.insert((*key).into(), value);
        let scene = Scene::parse(short.to_string()).unwrap();
        let mut played = scene.world();
        scene.step(&mut played).unwrap();
        // A body has these two as well, and the short form means the body's.
        assert_eq!(played.hash() == world.hash(), !["angle", "userData"].contains(key), "{short}");
    }
}

#[test]
fn an_edit_is_whole_or_nothing_and_keeps_to_the_declared_ranges() {
    let mut world = start();
    let (body, hash) = (world.find_body("a").unwrap(), world.hash());
    let errors = [
        world.edit_body(body, |body| *body = body.bullet(true).linear_damping(-1)),
        world.edit_shape(body.shape(0), |shape| shape.friction = 101.into()),
        world.edit_settings(|world| world.tick_rate = 30),
        Changes::of(&BodySettings::default(), &["bulet"]).map(drop),
    ];
    let expected = [
        "linear damping is -1, but must be from 0 to 10000",
        "shape 0: friction is 101, but must be from 0 to 100",
        "tick rate cannot be edited in play",
        "there is no field named \"bulet\"",
    ];
    assert_eq!(errors.map(|result| result.unwrap_err().to_string()), expected);
    assert_eq!(world.hash(), hash);
}

#[test]
fn changes_leave_the_other_fields_alone() {
    let mut world = start();
    let shape = world.find_body("a").unwrap().shape(0);
    world.edit_shape(shape, |def| def.filter.category = 4).unwrap();
    let scene = r#"{"bodies": [{"id": "a", "shapes": [{"circle": 1}]}],
        "inputs": [{"tick": 1, "body": "a", "editShape": {"mask": 2, "circle": 3}}]}"#;
    Scene::parse(scene).unwrap().step(&mut world).unwrap();
    assert_eq!(world.shape(shape), Ok(&ShapeDef::circle(3).filter(4, 2)));
}

#[test]
fn a_scene_can_make_a_capsule_of_a_rounded_box() {
    let (rounded, capsule) =
        (ShapeDef::rectangle(2, 2).radius(Fx::HALF), ShapeDef::capsule((0, 0), (1, 0), 2));
    let written = |new: &ShapeDef| {
        let spawn = Command::spawn(BodyDef::dynamic().name("a").shape(rounded.clone()));
        let edit = BodyEdit::Shape { shape: 0, changes: Changes::between(&rounded, new) };
        isostep::scene::write(&WorldDef::new(), &[spawn], &[(1, Command::body("a", edit))])
    };
    let text = written(&capsule).unwrap();
    assert!(text.contains(r#""editShape": {"capsule": [[0, 0], [1, 0]], "radius": 2}"#), "{text}");
    let scene = Scene::parse(&text).unwrap();
    let mut world = scene.world();
    scene.step(&mut world).unwrap();
    assert_eq!(world.shape(world.find_body("a").unwrap().shape(0)), Ok(&capsule));

    let error = written(&capsule.radius(1)).unwrap_err();
    assert_eq!(error.to_string(), "a radius rounds only a box or a polygon");
}

fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&serde_json::from_value::<T>(serde_json::to_value(value).unwrap()).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
}

#[test]
fn definitions_commands_and_snapshots_go_through_serde() {
    round_trip(&WorldDef::new().seed(u64::MAX).gravity((0, -10)));
    round_trip(
        &BodyDef::kinematic().key(7).shape(ShapeDef::chain([(0, 0), (1, 0), (0, 1)], true).one_way((0, 1))),
    );
    round_trip(&setup());
    round_trip(&start().snapshot());
    edits().iter().for_each(|(_, command)| round_trip(command));
    fn every_variant<T: Declared + Serialize + DeserializeOwned + PartialEq + Debug>() {
        for tag in 0..T::TYPE.variants().len() {
            let mut value = T::blank();
            value.set_number(tag as i64);
            round_trip(&value);
        }
    }
    every_variant::<Command>();
    every_variant::<BodyEdit>();
    every_variant::<JointEdit>();
}

#[test]
fn json_may_leave_out_defaults_and_nothing_else() {
    let ball =
        json!({"type": "static", "position": [0, 0.1], "shapes": [{"geometry": {"circle": {"radius": 2}}}]});
    let expected =
        BodyDef::new(BodyKind::Static).position((0, Fx::from_ratio(1, 10))).shape(ShapeDef::circle(2));
    assert_eq!(serde_json::from_value::<BodyDef>(ball).unwrap(), expected);
    for (text, cause) in [
        (r#"{"shapes": [{}]}"#, "missing field `geometry`"),
        (r#"{"shapes": [{"geometry": "circle"}]}"#, "missing field `radius`"),
        (r#"{"shapes": [{"geometry": {"segment": {"points": [[0, 0]]}}}]}"#, "invalid length 1"),
        (r#"{"postion": [0, 0]}"#, "unknown field \"postion\""),
        (r#"{"angle": 1, "angle": 2}"#, "duplicate field"),
        (r#"{"type": "fixed"}"#, "one kind of BodyKind"),
        (r#"{"key": -1}"#, "from 0 to 4294967295"),
    ] {
        let error = from_str::<BodyDef>(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(from_str::<Snapshot>("\"8969735301\"").unwrap_err().to_string().contains("cut short"));
    assert!(postcard::from_bytes::<BodyDef>(&[2, 99, 0]).is_err());
}

#[test]
fn a_number_is_read_from_json_with_or_without_quotes() {
    for text in ["0.1", "-3", "7", "2.5e-3", "2147483647.5", "0.000000000116415321826934814"] {
        assert_eq!(from_str::<Fx>(&format!("\"{text}\"")).ok(), text.parse().ok());
        assert_eq!(from_str::<Fx>(text).ok(), text.parse().ok(), "{text}");
    }
    for text in ["2147483648", "-2147483649", "18446744073709551615", "1e300", "null", "true"] {
        assert!(from_str::<Fx>(text).is_err(), "{text}");
    }
    assert_eq!(from_str::<Vec2>(r#"{"x": 1, "y": "2"}"#).unwrap(), (1, 2).into());
}

#[test]
fn what_is_no_rotation_is_refused() {
    let step = Rot::from_angle(Fx::from_ratio(1, 100));
    round_trip(&(0..100_000).fold(step, |turned, _| turned * step));
    assert!(from_str::<Rot>(r#"{"cos": 0.7071, "sin": 0.7071}"#).is_ok());
    for (cos, sin) in [(0.0, 0.0), (1.0, 1.0), (0.6, 0.7), (2e9, -2e9)] {
        let error = serde_json::from_value::<Rot>(json!({"cos": cos, "sin": sin})).unwrap_err();
        assert!(error.to_string().contains("no rotation"), "{error}");
    }
}
