//! Rust games of the one contract, played as real matches.

use std::fs;

use serde_json::{Value, json};

use crate::starter::Starter;
use crate::support::{ROOT, command, divergence, report_of, uses};

/// The faults of games/faulty.rs.
fn faulty() -> Starter {
    Starter::with_source(include_str!("games/faulty.rs"))
}

/// With the default length, and as many seeds as by default.
fn verify(game: &Starter, fault: u32, options: &str) -> (i32, Value) {
    game.run(&format!("verify --seed {fault}1,{fault}2,{fault}3 --platforms native,debug,node {options}"))
}

#[track_caller]
fn says(report: &Value, key: &str, text: &str) {
    assert!(report[key].to_string().contains(text), "no {text:?} in {}", report[key]);
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn the_starter_is_safe_everywhere() {
    let game = Starter::new();
    let (status, report) = game.run("verify --seed 1 --ticks 600 --out target/report");
    assert_eq!((status, uses(&report), &report["warnings"]), (0, ["safe"; 3], &json!([])), "{report}");
    assert_eq!(report["reservations"], json!([]));
    assert_eq!(report["engine"]["packages"]["isostep"], env!("CARGO_PKG_VERSION"));
    assert_eq!(report["engine"]["rulesVersion"], isostep::RULES_VERSION);
    let played = &report["scenes"][0]["matches"][0];
    assert_eq!((&played["host"], &played["restoredHost"]), (&json!("native"), &json!("node")));
    for platform in ["debug", "node", "chromium", "firefox"] {
        let guest = played["guests"].as_array().unwrap().iter().find(|guest| guest["platform"] == platform);
        assert!(guest.is_some_and(|guest| guest["checksums"].as_u64() > Some(200)), "{platform}: {played}");
    }

    let (status, report) = game.run("drift --seed 2,3 --span 600");
    assert_eq!((status, report["scenes"][1]["points"].as_array().unwrap().len()), (0, 16), "{report}");
    for platform in ["native", "node"] {
        assert_eq!(
            game.run(&format!("verify --seed 1 --ticks 20 --platforms {platform} --out target/{platform}")).0,
            3
        );
    }
    assert_eq!(game.run("merge target/native target/node").0, 0);

    let verify = "verify --seed 1 --ticks 90 --platforms native,node --baseline target/match.json";
    assert_eq!((game.run(&format!("{verify} --update-baseline")).0, game.run(verify).0), (0, 0));
    let (status, report) = game.edit("COIN_INTERVAL: u64 = 15", "COIN_INTERVAL: u64 = 16").run(verify);
    assert_eq!((status, &report["baseline"]["changes"][0]["tick"]), (1, &json!(16)), "{report}");
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_sound_game_is_safe_and_is_told_what_the_verdict_did_not_reach() {
    let game = faulty();
    for options in ["", "--features solo"] {
        let (status, report) = game.run(&format!("verify --platforms native,debug,node {options}"));
        assert_eq!((status, &report["scenes"][2]["ticks"]), (0, &json!(3600)), "{report}");
        says(&report, "warnings", "step() calls SystemTime::now and f32::sin.");
        // The sine and the clock were watched, so they are no reservation.
        says(&report, "reservations", "the field `route` has #[serde(skip)]");
        assert_eq!(report["reservations"].as_array().unwrap().len(), 1, "{}", report["reservations"]);
        if std::env::var_os("LLVM_COV").is_some() {
            says(&report["coverage"], "neverRan", "::surrender");
            assert!(!report["coverage"].to_string().contains("::tick"), "{}", report["coverage"]);
        } else {
            eprintln!("NOT CHECKED: coverage needs LLVM_COV and LLVM_PROFDATA");
        }
    }
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn the_match_tests_the_games_own_clones_and_checksum() {
    let game = faulty();
    for (fault, field) in [(1, "state.gold"), (2, "state.ore")] {
        let (status, report) = verify(&game, fault, "--ticks 60");
        assert_eq!((status, divergence(&report).1), (1, field), "{report}");
        assert_eq!(report["scenes"][0]["divergence"]["check"], "match");
    }
    let (status, report) = verify(&game, 3, "--ticks 60");
    assert_eq!(status, 1, "{report}");
    says(&report, "reasons", "the game's own checksum");
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_hash_map_that_only_to_bytes_walks_is_safe_unless_something_follows_those_bytes() {
    let game = faulty();
    let saves = ["first", "second"].map(|out| {
        let (status, report) =
            game.run(&format!("verify --seed 111 --platforms native,node --ticks 900 --out target/{out}"));
        let guests = report["scenes"][0]["matches"][0]["guests"].as_array().unwrap();
        assert!(
            status == 0 && guests.iter().all(|guest| guest["checksums"].as_u64() >= Some(30)),
            "{report}"
        );
        let run: Value =
            serde_json::from_slice(&fs::read(game.folder.join(format!("target/{out}/run.json"))).unwrap())
                .unwrap();
        run["evidence"][0]["saves"].clone()
    });
    assert_ne!(saves[0], saves[1], "the bytes should follow the order of the map");

    let (status, report) = verify(&game, 12, "--ticks 60");
    assert_eq!(status, 1, "{report}");
    says(&report, "reasons", "the game's own checksum");
    let (status, report) = verify(&game, 13, "--ticks 200");
    assert_eq!((status, divergence(&report).1), (1, "state.toll"), "{report}");
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_save_that_is_wrong_on_one_tick_of_one_platform_is_found() {
    let (status, report) = faulty().run("verify --seed 141 --ticks 200 --platforms native,node");
    let found = &report["scenes"][0]["divergence"];
    assert_eq!((status, divergence(&report)), (1, (42, "state.toll")), "{report}");
    assert_eq!((&found["check"], &found["platform"]), (&json!("roundTrip"), &json!("node")));
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_power_that_nothing_watched_is_a_reservation() {
    // The wasm builds are not watched, just as no build for Windows or macOS is.
    let (_, report) = faulty().run("verify --seed 91 --ticks 20 --platforms node");
    says(&report, "reservations", "were not watched");
    says(&report, "reservations", "calls powf");
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn rare_faults_are_found_in_games_of_either_trait() {
    let game = faulty();
    for options in ["", "--features solo"] {
        for (fault, expected) in
            [(4, (2000, "state.toll")), (5, (2623, "state.marched")), (8, (51, "state.toll"))]
        {
            let (status, report) = verify(&game, fault, options);
            assert_eq!((status, divergence(&report)), (1, expected), "{}", report["reasons"]);
        }

        let (status, report) = verify(&game, 6, &format!("--ticks 20 {options}"));
        let found = &report["scenes"][1]["divergence"];
        assert_eq!(
            (status, &found["check"], &found["fields"][0]["field"]),
            (1, &json!("alone"), &json!("state.toll"))
        );

        let (status, report) = verify(&game, 7, options);
        let line = 1 + include_str!("games/faulty.rs")
            .lines()
            .position(|line| line.contains("morale += 20"))
            .unwrap();
        assert_eq!(status, 1);
        says(&report, "reasons", &format!("step() at tick 3277 panicked at src/lib.rs:{line}:"));

        for (fault, status, function) in [(9, 3, "f32::powf"), (10, 1, "SystemTime::now")] {
            let (found, report) = verify(&game, fault, &format!("--ticks 60 {options}"));
            assert_eq!((found, &report["scenes"][0]["follows"]), (status, &json!([function])), "{report}");
            says(&report, "reasons", function);
        }
    }
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_match_that_nobody_can_play_proves_nothing() {
    let game = faulty().edit("Some(InputDef::range(0, 9, 1))", "None");
    let (status, report) = game.run("verify --seed 1 --ticks 20 --platforms native,node");
    assert_eq!(status, 3);
    says(&report, "reasons", "neither `inputs` nor `bot`");
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn the_rts_example_is_safe_as_it_ships() {
    let mut verify = command(ROOT, "verify --game examples/rts --seed 1 --ticks 600 --platforms native,node");
    verify.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/rts"));
    let (status, report) = report_of(verify.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1"));
    assert_eq!(status, 0, "{}", report["reasons"]);
}
