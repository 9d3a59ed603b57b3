//! Plain values, and what deriving serde on a state gives.

use std::collections::{BTreeMap, HashMap, HashSet};

use isostep::net::{BotRandom, Value, ValueLimits, checksum, diff, to_json};
use isostep::{BodyId, Fx, Vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Tile {
    Air,
    Wall(u8),
    Ramp(i8, i8),
    Door { open: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Target {
    Place(Vec2),
    Unit(BodyId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Team(u8);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    tiles: HashMap<(i32, i32), Tile>,
    seen: HashSet<u32>,
    targets: Vec<Target>,
    options: Vec<Option<Option<()>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    winner: Option<String>,
    numbers: (u64, i128, u128, f32, f64, char),
    fixed: Vec<Fx>,
    fog: Vec<u8>,
    teams: Vec<Team>,
}

/// Each call has hash tables in another order.
fn state() -> State {
    let kinds = [Tile::Air, Tile::Wall(3), Tile::Ramp(-1, 1), Tile::Door { open: true }];
    State {
        tiles: (0..40).map(|x| ((x, -x), kinds[x as usize % 4].clone())).collect(),
        seen: (0..300).collect(),
        targets: vec![Target::Place(Vec2::new(Fx::HALF, Fx::from(-3))), Target::Unit(BodyId::from_key(7))],
        options: vec![None, Some(None), Some(Some(()))],
        winner: None,
        numbers: (u64::MAX, i128::MIN, u128::MAX, 0.1, -1e300, 'å'),
        fixed: [1, -1, (1 << 52) - 1, 1 << 52, i64::MAX, i64::MIN].map(Fx::from_bits).into(),
        fog: vec![0, 255, 7],
        teams: vec![Team(1), Team(2)],
    }
}

fn bytes(value: &impl Serialize) -> Vec<u8> {
    Value::of(value).unwrap().to_bytes()
}

#[test]
fn a_state_comes_back_from_its_bytes() {
    assert_eq!(
        Value::from_bytes(&bytes(&state()), ValueLimits::STATE).unwrap().to::<State>().unwrap(),
        state()
    );
}

#[test]
fn the_order_of_hash_tables_changes_nothing() {
    let (one, other) = (state(), state());
    assert!(!one.seen.iter().eq(&other.seen) && !one.tiles.keys().eq(other.tiles.keys()));
    assert_eq!(bytes(&one), bytes(&other));
    assert_eq!(checksum(&one), checksum(&other));
    assert_eq!(to_json(&one), to_json(&other));
    assert_eq!(diff("game", &one, &other), [""; 0]);
}

#[test]
fn each_change_is_seen_and_named() {
    type Edit = fn(&mut State);
    let edits: [(Edit, &str); 7] = [
        (
            |s| _ = s.tiles.insert((3, -3), Tile::Door { open: false }),
            "game.tiles[[3, -3]].Door.open is true against false",
        ),
        (|s| _ = s.tiles.remove(&(0, 0)), r#"game.tiles[[0, 0]] is "Air" against absent"#),
        (|s| s.seen.extend([300]), "game.seen[195] is absent against 300"),
        (|s| s.winner = Some("ann".into()), r#"game.winner is absent against "ann""#),
        (|s| s.fog[2] = 8, "game.fog[2] is 7 against 8"),
        (|s| s.options[1] = None, r#"game.options[1] is {"Some": null} against null"#),
        (
            |s| s.targets[0] = Target::Place(Vec2::new(Fx::ONE, Fx::from(-3))),
            "game.targets[0].x is 0.5 against 1",
        ),
    ];
    for (edit, line) in edits {
        let mut edited = state();
        edit(&mut edited);
        assert_eq!(diff("game", &state(), &edited), [line]);
        assert_ne!(checksum(&state()), checksum(&edited), "{line}");
    }
}

#[test]
fn checksums_tell_apart_values_with_the_same_leaves() {
    let lists: [&[&[u8]]; 8] =
        [&[], &[&[]], &[&[], &[]], &[&[0]], &[&[1, 2]], &[&[2, 1]], &[&[1], &[2]], &[&[1, 2], &[]]];
    let maps = [[(1, 2), (3, 4)], [(1, 4), (3, 2)], [(2, 1), (4, 3)]].map(BTreeMap::from);
    let all: HashSet<_> = lists.iter().map(checksum).chain(maps.iter().map(checksum)).collect();
    assert_eq!(all.len(), lists.len() + maps.len());
}

#[test]
fn json_keeps_apart_what_plain_json_would_confuse() {
    let floats = [0.0, -0.0, f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e-45, 0.1f32.next_up()];
    assert_eq!(to_json(&floats).unwrap(), r#"[0.0,-0.0,"NaN","inf","-inf",1e-45,0.10000001]"#);
    assert_eq!(to_json(&[None, Some(None), Some(Some(1))]).unwrap(), r#"[null,{"Some":null},1]"#);
    let tiles = HashMap::from([((1, 0), Tile::Air), ((0, 2), Tile::Door { open: true })]);
    assert_eq!(to_json(&tiles).unwrap(), r#"{"[0,2]":{"Door":{"open":true}},"[1,0]":"Air"}"#);
    let text: String = ('\0'..'\u{100}').collect();
    assert_eq!(to_json(&text).unwrap(), serde_json::to_string(&text).unwrap());
}

#[test]
fn what_replays_and_baselines_depend_on_never_changes() {
    let doors = (vec![Tile::Door { open: true }; 2], -40, 0.37, "hi", None::<u8>);
    assert_eq!(
        (checksum(&doors), checksum(&state()), BotRandom::new(1, "ann", 2).bits()),
        (18_044_363_525_387_878_289, 9_903_033_791_235_446_360, 15_815_968_614_247_984_311)
    );
    assert_eq!(
        bytes(&doors),
        b"\x85\x82\xa1\x44Door\xa1\x44open\x02\xa1\xc0\xa1\xc1\x02\x3f\x30\x06\x4a\x42hi\x00"
    );
}

#[test]
fn values_beyond_a_limit_are_refused_by_sender_and_reader() {
    let deep = (0..17).fold(Value::Null, |inner, _| Value::List(vec![inner]));
    for (value, why) in [
        (deep, "an input nests deeper than 16"),
        (Value::List(vec![Value::Null; 256]), "an input holds more than 256 values"),
        (Value::Bytes(vec![0; 8192]), "an input is at most 8192 bytes, not 8195"),
        (Value::number(f64::NAN), "an input holds a number that is not finite, which cannot be saved"),
        (
            Value::Map(vec![("__proto__".into(), Value::Null)]),
            "an input holds a field named __proto__, which cannot be saved",
        ),
    ] {
        assert_eq!(value.check(ValueLimits::INPUT).unwrap_err().to_string(), why);
        assert_eq!(Value::from_bytes(&value.to_bytes(), ValueLimits::INPUT).unwrap_err().to_string(), why);
    }
    assert!(Value::from_bytes(&vec![0x81; 1 << 20], ValueLimits::STATE).is_err());
}

pub fn any_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        any::<i128>().prop_map(Value::Int),
        any::<i64>().prop_map(|whole| Value::Int((whole >> (whole & 63)).into())),
        (-300..300).prop_map(|hundredths| Value::number(f64::from(hundredths) / 100.0)),
        any::<f64>().prop_map(Value::number),
        any::<u8>().prop_map(|length| Value::Text("é".repeat(usize::from(length) / 8))),
        prop::collection::vec(any::<u8>(), 0..4).prop_map(Value::Bytes),
    ];
    leaf.prop_recursive(3, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::List),
            prop::collection::vec((inner.clone(), inner), 0..4).prop_map(Value::Map),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_value_has_one_spelling(value in any_value(), at: prop::sample::Index, flip in 1..=255_u8) {
        let mut bytes = value.to_bytes();
        prop_assert_eq!(&Value::from_bytes(&bytes, ValueLimits::STATE).unwrap(), &value);
        *at.get_mut(&mut bytes) ^= flip;
        if let Ok(other) = Value::from_bytes(&bytes, ValueLimits::STATE) {
            prop_assert_eq!(other.to_bytes(), bytes);
        }
    }

    #[test]
    fn any_fixed_point_number_comes_back(bits: i64, shift in 0..64) {
        let number = Fx::from_bits(bits >> shift);
        prop_assert_eq!(Value::from_bytes(&bytes(&number), ValueLimits::STATE).unwrap().to(), Ok(number));
    }
}
