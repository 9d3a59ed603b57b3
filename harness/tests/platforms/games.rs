//! A game of the trait `isostep_game::Game`, with the faults that real games have, and a program in another language.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::starter::Starter;
use crate::support::{ROOT, divergence, failed_checks, isostep, report_of, uses};

fn solo() -> Starter {
    Starter::with_source(include_str!("games/solo.rs"))
}

impl Starter {
    /// Adds a field to the rules, and a statement to each step.
    fn with_field(self, field: &str, first: &str, statement: &str) -> Self {
        let name = field.split(':').next().unwrap();
        self.edit("struct Rules {", &format!("struct Rules {{ {field},"))
            .edit("let rules = Rules {", &format!("let rules = Rules {{ {name}: {first},"))
            .edit("self.world.step();", &format!("self.world.step(); {statement};"))
    }

    fn verify(&self) -> (i32, Value) {
        self.run("verify --platforms native,node --seed 1 --ticks 600")
    }
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_seeded_rand_and_ggrs_build_for_wasm_and_a_call_of_javascript_is_explained() {
    let draw = "use rand::{Rng, SeedableRng}; self.rules.luck = rand::rngs::StdRng::seed_from_u64(inputs.tick()).r#gen()";
    let verify = "verify --platforms native,node --seed 1 --ticks 30 --features netcode,web-time";
    let game = solo().with_field("luck: u32", "0", draw);
    let (status, report) = game.run(verify);
    assert_eq!(
        (status, &report["engine"]["features"]),
        (0, &json!(["--features=netcode,web-time"])),
        "{report}"
    );

    let (status, report) =
        game.edit("self.drop_coin();", "std::hint::black_box(web_time::Instant::now());").run(verify);
    let reason = report["reasons"][0].as_str().unwrap();
    assert!(
        status == 3 && reason.contains("read a clock (web-time") && !reason.contains("__wbg"),
        "{report}"
    );
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_float_sine_differs_between_native_and_wasm() {
    let sine =
        "self.rules.wind = (0..50).map(|gust| ((inputs.tick() * 50 + gust) as f32 * 0.37).sin()).collect()";
    let (status, report) = solo().with_field("wind: Vec<f32>", "Vec::new()", sine).verify();
    assert_eq!((status, uses(&report)), (1, ["unsafe", "safe", "unsafe"]), "{report}");
    assert!(matches!(divergence(&report), (1.., field) if field.starts_with("rules.wind.")));
    assert!(report["reasons"].to_string().contains("The state follows f32::sin"), "{report}");
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn the_order_of_a_hash_map_counts_only_where_the_game_follows_it() {
    let game = solo().edit("BTreeMap", "HashMap").edit("< Fx::TWO", "< Fx::from_int(4)");
    let game = game.edit("COIN_INTERVAL: u32 = 15", "COIN_INTERVAL: u32 = 2");
    let (status, report) = game.verify();
    assert_eq!((status, uses(&report)), (1, ["unsafe"; 3]), "{report}");
    assert!(matches!(divergence(&report), (1.., field) if field.starts_with("rules.")));

    let game = game
        .edit("coins.iter().find(", "coins.iter().filter(")
        .edit("from_int(4))", "from_int(4)).min_by_key(|coin| *coin.0)");
    assert_eq!(game.verify().0, 0);
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_field_left_out_of_the_save_is_named() {
    let forget = "let (world, mut rules): (Snapshot, Rules) = postcard::from_bytes(saved)?;
        rules.players.iter_mut().for_each(|player| player.cooldown = 0);";
    let game = solo().edit("let (world, rules): (Snapshot, Rules) = postcard::from_bytes(saved)?;", forget);
    let (status, report) = game.verify();
    assert_eq!((status, uses(&report)), (1, ["safe", "unsafe", "unsafe"]), "{report}");
    assert!(matches!(divergence(&report), (1.., field) if field.ends_with(".cooldown")));
    assert!(report["scenes"][0]["drift"]["restored"].as_f64() > Some(0.1), "{report}");
    assert_eq!(game.run("drift --seed 1 --span 600").0, 1);
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_usize_that_overflows_in_wasm_is_named() {
    let game = solo().with_field("distance: usize", "0", "self.rules.distance += 100_000_000");
    let (status, report) = game.verify();
    // 43 times that is the first multiple over 2^32.
    assert_eq!((status, divergence(&report)), (1, (43, "rules.distance")));
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_static_that_create_sets_is_found_by_a_late_join() {
    let game = solo()
        .edit(
            "pub struct Arena",
            "thread_local!(static THRUST: std::cell::Cell<i32> = 0.into()); pub struct Arena",
        )
        .edit("let mut players =", "THRUST.set(8); let mut players =")
        .edit("Fx::from_int(8)", "Fx::from_int(THRUST.get())");
    let (status, report) = game.verify();
    assert_eq!((status, failed_checks(&report)), (1, ["lateJoin"].into()), "{report}");
    assert_eq!(report["scenes"][0]["divergence"]["fields"][0]["scope"], "body");
    assert!(report["reasons"].to_string().contains("on node, a run restored in a fresh process"));
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_panic_is_reported_with_its_message_and_tick() {
    let game =
        solo().edit("self.world.step();", r#"assert!(inputs.tick() < 7, "no fuel ⛽"); self.world.step();"#);
    let (status, report) = game.run("verify --platforms native,wasmi,node");
    let reasons = report["reasons"].as_array().unwrap();
    assert_eq!((status, reasons.len()), (3, 3), "{report}");
    for reason in reasons.iter().map(|reason| reason.as_str().unwrap()) {
        assert!(reason.contains("step() at tick 7 panicked") && reason.contains("no fuel ⛽"), "{reason}");
    }
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_baseline_shows_a_change_to_the_game() {
    let verify = "verify --seed 1 --ticks 90 --platforms native,node --baseline target/stored.json";
    let game = solo();
    assert_eq!((game.run(&format!("{verify} --update-baseline")).0, game.run(verify).0), (0, 0));
    let (status, report) = game.edit("COIN_INTERVAL: u32 = 15", "COIN_INTERVAL: u32 = 16").run(verify);
    let change = &report["baseline"]["changes"][0];
    assert_eq!((status, &change["tick"], &change["causes"]), (1, &json!(1), &json!(["game"])), "{report}");
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_missing_wasm_target_is_explained() {
    let game = solo();
    let mut verify = game.command("verify --platforms wasmi");
    let (status, report) = report_of(verify.env("RUSTC", "false").env("ISOSTEP_TOOLCHAIN", "nowhere"));
    assert!(
        status == 3 && report["reasons"].to_string().contains("rustup target add wasm32-unknown-unknown"),
        "{report}"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_program_in_another_language_is_measured() {
    let folder = tempfile::tempdir().unwrap();
    let walker = fs::read_to_string(Path::new(ROOT).join("harness/examples/walker.py")).unwrap();
    for (name, source) in [
        ("walker.py", walker.clone()),
        ("drunk.py", walker.replace("{tick}", "{tick + (tick == 30)}")),
        ("unsaved.py", walker.replace("return reply", "del reply['saves']; return reply")),
        ("short.py", walker.replace("return reply", "reply['hashes'].pop(); return reply")),
    ] {
        fs::write(folder.path().join(name), source).unwrap();
    }
    let verify = |program: &str, other: &str| {
        isostep(
            &folder,
            &format!(
                "verify --seed 1 --ticks 40 --program 'python3 {program}' --runner 'other=python3 {other}'"
            ),
        )
    };
    let (status, report) = verify("walker.py", "walker.py");
    assert!(status == 0 && report["reservations"].to_string().contains("cannot be watched"), "{report}");
    let (status, report) = verify("walker.py", "drunk.py");
    assert!(status == 1 && matches!(divergence(&report), (30, field) if field.starts_with("position.")));
    assert_eq!(uses(&verify("unsaved.py", "unsaved.py").1), ["safe", "inconclusive", "inconclusive"]);
    assert_eq!(verify("walker.py", "short.py").0, 3);
}
