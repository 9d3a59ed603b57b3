//! Declared inputs, the bytes of inputs, and how they are fitted to ticks.

use std::collections::HashSet;

use isostep::Fx;
use isostep::net::{BotRandom, InputBuffer, InputCodec, InputDef, InputQueue, Value};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::values::any_value;

fn value(json: serde_json::Value) -> Value {
    Value::of(&json).unwrap()
}

fn declared() -> InputDef {
    let aim = json!({ "min": 0, "max": 359, "step": 1 });
    let def = json!({ "aim": aim, "fire": "button", "walk": { "x": "axis", "y": "axis" }, "weapon": ["Sword", "Bow"] });
    InputDef::from_value(&value(def)).unwrap()
}

fn through(def: &InputDef, input: serde_json::Value) -> Result<Value, String> {
    let mut codec = InputCodec::new(Some(def.clone()));
    let bytes = codec.encode(&value(input)).map_err(|error| error.to_string())?;
    Ok(codec.decode(&bytes).unwrap())
}

#[test]
fn a_declared_input_is_rounded_clamped_and_completed() {
    let whole = json!({ "aim": 359, "fire": false, "walk": { "x": -0.3, "y": 0 }, "weapon": "Sword" });
    assert_eq!(
        through(&declared(), json!({ "aim": 1e9, "walk": { "x": -0.3049 } })),
        Ok(value(whole.clone()))
    );
    assert_eq!(InputCodec::new(Some(declared())).encode(&value(whole)).unwrap().len(), 6);
    for (min, max, step, given, rounded) in [
        (0.0, 0.3, 0.1, 0.29, 0.3),
        (-1.0, 1.0, 1.0 / 127.0, 0.0, 0.0),
        (-3.15, 3.15, 0.15, 0.44, 0.45),
        (5.0, 50.0, 5.0, 12.0, 10.0),
    ] {
        assert_eq!(through(&InputDef::range(min, max, step), json!(given)), Ok(Value::number(rounded)));
    }
}

#[test]
fn a_wrong_input_or_declaration_is_refused_by_its_field() {
    for (input, why) in [
        (json!({ "walk": { "x": "left" } }), "input.walk.x must be a finite number"),
        (json!({ "walk": { "z": 1 } }), "input.walk.z is not among the declared inputs"),
        (json!({ "walk": 1 }), "input.walk must be an object"),
        (json!({ "fire": "yes" }), "input.fire must be true or false"),
        (json!({ "weapon": "Axe" }), "input.weapon must be one of its declared options"),
    ] {
        assert_eq!(through(&declared(), input), Err(why.into()));
    }
    for field in
        [json!("buton"), json!([]), json!({ "min": 1, "max": 1 }), json!({ "min": 0, "max": 1e9 }), json!(3)]
    {
        let error = InputDef::from_value(&value(json!({ "jump": field }))).unwrap_err();
        assert!(error.to_string().starts_with("inputs.jump "), "{error}");
    }
    // The aim is 360, and then the weapon is a third one.
    for forged in [&[0, 104, 0, 0, 0, 1][..], &[0, 0, 0, 0, 2, 0], &[0; 5], &[0; 7]] {
        assert!(InputCodec::new(Some(declared())).decode(forged).is_err());
    }
}

#[test]
fn a_bot_plays_every_control_of_a_rust_type() {
    #[derive(Deserialize, Hash, PartialEq, Eq)]
    enum Weapon {
        Sword,
        Bow,
    }
    #[derive(Deserialize)]
    struct Input {
        aim: u16,
        fire: bool,
        walk: isostep::Vec2,
        weapon: Weapon,
    }
    let play = |player| (0..3000).map(move |tick| declared().random(&mut BotRandom::new(1, player, tick)));
    let inputs: Vec<Input> = play("ann").map(|input| input.to().unwrap()).collect();
    assert_eq!(inputs.iter().map(|input| (input.fire, &input.weapon)).collect::<HashSet<_>>().len(), 4);
    assert!([0, 359].iter().all(|&end| inputs.iter().any(|input| input.aim == end)));
    assert!([-1, 0, 1].iter().all(|&x| inputs.iter().any(|input| input.walk.x == Fx::from(x))));
    assert!(play("ann").eq(play("ann")) && !play("ann").eq(play("bob")));
}

#[test]
fn a_small_move_of_an_undeclared_stick_changes_one_early_byte() {
    let mut codec = InputCodec::new(None);
    let mut encode = |x: f64| codec.encode(&value(json!({ "fire": false, "x": x, "y": -1 }))).unwrap();
    let first = encode(0.37);
    for x in [0.5, 0.0, -1.0] {
        let changed: Vec<_> =
            encode(x).iter().zip(&first).enumerate().filter(|(_, (a, b))| a != b).map(|(at, _)| at).collect();
        assert_eq!(changed, [1]);
    }
}

/// An input with a button in some form, and an aim that changes on every frame.
type Form = fn(bool, u64) -> serde_json::Value;

const FORMS: [Form; 9] = [
    |down, frame| json!({ "fire": down, "aim": (frame % 100) as f64 / 100.0 }),
    |down, frame| json!({ "fire": u8::from(down), "aim": frame % 360 }),
    |down, frame| json!({ "hands": [{ "trigger": { "down": down }, "aim": [(frame as f64).sin(), frame] }] }),
    |down, frame| json!({ "action": if down { "fire" } else { "idle" }, "aim": (frame % 40).abs_diff(20) }),
    |down, frame| if down { json!({ "fire": true, "aim": frame }) } else { json!({ "aim": frame }) },
    |down, frame| json!({ "keys": if down { vec!["w", "space"] } else { vec!["w"] }, "aim": frame }),
    |down, frame| json!({ "mask": (u64::from(down) << 3) | (frame / 90 % 8), "aim": frame }),
    |down, frame| json!({ "fire": down, "jitter": frame % 2 }),
    |down, frame| json!([if down { 0.5 } else { 0.0 }, frame]),
];

/// Plays 3,000 frames with a tap in every `period`. Each 2 s, nothing arrives for `stall` ticks.
/// Returns the presses that ticks saw, and how many frames old the input was at most, just before a stall.
fn play(
    input: impl Fn(bool, u64) -> Value,
    (fps, rate): (u64, u64),
    (held, period): (u64, u64),
    stall: u64,
) -> (u64, u64) {
    let is_down = |frame: u64| frame % period >= period - held;
    let (mut buffer, mut next, mut current, mut presses, mut age) = (InputBuffer::new(None), 0, 0, 0, 0);
    for tick in 0..3000 * rate / fps + 2 * rate {
        while tick % (2 * rate) >= stall && next * rate / fps <= tick && next <= 3000 {
            buffer.push(next * rate / fps, &input(is_down(next), next), next);
            next += 1;
        }
        let taken = buffer.take().unwrap_or(current);
        presses += u64::from(is_down(taken) && !is_down(current));
        current = taken;
        if tick % (2 * rate) == 2 * rate - 1 {
            age = age.max(next - 1 - current);
        }
    }
    assert_eq!(buffer.skipped(), 0);
    (presses, age)
}

#[test]
fn no_press_is_lost_or_doubled_and_the_aim_catches_up() {
    for rates @ (fps, rate) in [(60, 60), (144, 60), (60, 20), (240, 30)] {
        for (taps, stall) in [((1, 50), 0), ((1, 50), rate / 5), ((4, 30), rate / 2), ((2, 60), rate)] {
            for (index, form) in FORMS.iter().enumerate() {
                let (presses, age) = play(|down, frame| value(form(down, frame)), rates, taps, stall);
                assert_eq!(presses, 3000 / taps.1, "form {index} at {rates:?}, {taps:?}, stall {stall}");
                assert!(age <= fps / rate + 1, "form {index} at {rates:?} is {age} frames behind");
            }
            let bytes = |down, frame| Value::Bytes(vec![frame as u8, u8::from(down)]);
            assert_eq!(play(bytes, rates, taps, stall).0, 3000 / taps.1);
        }
    }
}

#[test]
fn a_button_faster_than_the_ticks_holds_nothing_back_and_is_counted() {
    let mut buffer = InputBuffer::new(None);
    for frame in 0..600_u64 {
        buffer.push(frame / 3, &value(json!({ "turbo": frame % 2 == 0 })), ());
        if frame % 3 == 2 {
            buffer.take();
        }
    }
    assert!(buffer.is_empty() && buffer.skipped() > 300, "{} skipped", buffer.skipped());
}

#[test]
fn an_input_queue_that_shrinks_or_overflows_loses_no_press() {
    #[derive(Serialize)]
    struct Input {
        fire: bool,
        aim: u32,
    }
    for burst in [30, 100] {
        let (mut queue, mut presses, mut was_down) = (InputQueue::new(), 0, false);
        for number in 1..=600 {
            queue.receive(number, Input { fire: number % 7 == 0, aim: number });
            if number > burst
                && let Some(input) = queue.take()
            {
                presses += u32::from(input.fire && !was_down);
                was_down = input.fire;
            }
        }
        assert_eq!(presses, 600 / 7);
        assert!(queue.acknowledged() >= 598);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_input_comes_back_and_damage_is_harmless(inputs in prop::array::uniform3(any_value()), at: prop::sample::Index) {
        let mut codec = InputCodec::new(None);
        for input in inputs.iter().filter(|input| **input != Value::Null) {
            let mut bytes = codec.encode(input).unwrap();
            prop_assert_eq!(&codec.decode(&bytes).unwrap(), input);
            *at.get_mut(&mut bytes) ^= 0x41;
            if let Ok(other) = codec.decode(&bytes) {
                prop_assert!(other.check(isostep::net::ValueLimits::INPUT).is_ok());
            }
        }
    }
}
