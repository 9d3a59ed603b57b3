use isostep::scene::Scene;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::outcome;

const CLEAN: &str = r#"{
  "tickRate": 60, "gravity": [0, -10],
  "bodies": [
    {"id": "sol // é", "type": "static", "shapes": [{"box": [40, 2], "mask": 4294967295}]},
    {"id": "球🎱", "position": [0, 2.5], "shapes": [{"circle": 0.5, "restitution": 0.8}]}
  ],
  "joints": [{"id": "j", "type": "distance", "bodyA": "sol // é", "bodyB": "球🎱", "limits": [0, 9]}],
  "inputs": [{"tick": 30, "body": "球🎱", "impulse": [2, 0]}]
}
"#;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn ordinary_files_read_as_the_clean_one() {
    let marked = format!("\u{feff}{CLEAN}");
    let commented = CLEAN.replace("[\n", "[ // a \"list\"\n").replace(": [", ": /* ], **/ [") + "// the end";
    let texts = [
        marked.clone(),
        CLEAN.replace('\n', "\r\n"),
        commented.replace('\n', "\r"),
        commented,
        CLEAN.replace(']', ",]").replace('}', ",}"),
        CLEAN.replace("  ", "\t").replace(", ", ",\u{a0}") + "\x1a",
        CLEAN
            .replace("0.8", "8E-1")
            .replace("-10", "-1e+1")
            .replace("2.5", "2.50000000000000000000000000000000000001"),
        CLEAN.replace("60", "60.0").replace("30", "3e1").replace("4294967295", "4.294967295e9"),
        CLEAN.replace("球🎱", r"\u7403\ud83c\uDFB1").replace("//", r"\/\/"),
        CLEAN.replacen('{', r#"{"$schema": "x", "version": 1, "name": "not hashed","#, 1),
    ];
    let wide = [CLEAN, &marked].map(|text| [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
    let expected = outcome(CLEAN);
    for file in texts.map(String::into_bytes).iter().chain(wide.as_flattened()) {
        assert!(outcome(file) == expected, "{}", String::from_utf8_lossy(file));
    }
}

#[test]
fn places_count_lines_and_characters_in_any_encoding() {
    let text = CLEAN.replace("position", "positoin");
    for file in [text.clone().into_bytes(), text.replace('\n', "\r\n").into(), utf16(&text, u16::to_be_bytes)]
    {
        let error = Scene::parse(file).unwrap_err();
        assert_eq!((error.line(), error.column()), (5, 18));
    }
}

#[test]
fn encodings_that_cannot_be_told_apart_are_refused() {
    let message = |bytes: &[u8]| Scene::parse(bytes).unwrap_err().to_string();
    assert!(message(b"{\n\"name\": \"caf\xe9\"}").starts_with("2:13: byte 0xe9 is not UTF-8"));
    assert!(message(b"{\0\0\0}\0\0\0").contains("UTF-32"));
    assert!(message(b"\xff\xfe{\0}").contains("cut short"));
    assert!(message(b"\x1f\x8b\x08").contains("compressed"));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for end in 0..CLEAN.trim_end().len() {
        assert!(Scene::parse(&CLEAN.as_bytes()[..end]).is_err(), "cut at {end}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_loads_and_steps_or_gets_a_place(
        damage in prop::collection::vec((0..CLEAN.len(), prop::sample::select(&b"09e-.,\"\\/*[]{}u \n\x00\xff"[..])), 1..3),
    ) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        match Scene::parse(&bytes) {
            Ok(_) => prop_assert_eq!(outcome(&bytes).tick(), 60),
            Err(error) => prop_assert!((1..=12).contains(&error.line()) && error.to_string().lines().count() <= 3),
        }
    }
}
