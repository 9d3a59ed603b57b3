//! The starter game, clean and with the faults that real games have, and a program in another language.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use crate::support::{ROOT, command, divergence, failed_checks, isostep, report_of, uses};

/// A new starter, always in one place, so that its dependencies are built once.
struct Starter {
    folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Starter {
    fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("starter game");
        let mut new = command(ROOT, "new --force --isostep-path . --game");
        assert!(new.arg(&folder).output().unwrap().status.success());
        // With the versions that this repository has tested.
        fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Self { folder, _turn: turn }
    }

    #[track_caller]
    fn edit(self, old: &str, new: &str) -> Self {
        let path = self.folder.join("src/lib.rs");
        let source = fs::read_to_string(&path).unwrap();
        assert!(source.contains(old), "{old}");
        fs::write(path, source.replace(old, new)).unwrap();
        self
    }

    /// Adds a field to the rules, and a statement to each step.
    fn with_field(self, field: &str, first: &str, statement: &str) -> Self {
        let name = field.split(':').next().unwrap();
        self.edit("struct Rules {", &format!("struct Rules {{ {field},"))
            .edit("let rules = Rules {", &format!("let rules = Rules {{ {name}: {first},"))
            .edit("self.world.step();", &format!("self.world.step(); {statement};"))
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = command(&self.folder, &format!("{arguments} --game ."));
        command
            .env("CARGO_TARGET_DIR", self.folder.join("target"))
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1");
        command
    }

    fn run(&self, arguments: &str) -> (i32, Value) {
        report_of(&mut self.command(arguments))
    }

    fn verify(&self) -> (i32, Value) {
        self.run("verify --platforms native,node")
    }
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn the_starter_is_safe_everywhere() {
    let game = Starter::new();
    let (status, report) =
        game.run("verify --ticks 200 --platforms native,wasmi,node,jsc,chromium --out target/report");
    assert_eq!((status, uses(&report), &report["warnings"]), (0, ["safe"; 3], &json!([])), "{report}");
    assert_eq!(report["engine"]["packages"]["isostep"], env!("CARGO_PKG_VERSION"));
    assert_eq!(report["engine"]["rulesVersion"], isostep::RULES_VERSION);
    let (status, report) = game.run("drift --seed 2,3");
    assert_eq!((status, report["scenes"][1]["points"].as_array().unwrap().len()), (0, 16), "{report}");
    assert_eq!(game.run("verify --ticks 20 --platforms native").0, 3);
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_float_sine_differs_between_native_and_wasm() {
    let sine =
        "self.rules.wind = (0..50).map(|gust| ((inputs.tick() * 50 + gust) as f32 * 0.37).sin()).collect()";
    let (status, report) = Starter::new().with_field("wind: Vec<f32>", "Vec::new()", sine).verify();
    assert_eq!((status, uses(&report)), (1, ["unsafe", "safe", "unsafe"]), "{report}");
    assert!(matches!(divergence(&report), (1.., field) if field.starts_with("rules.wind.")));
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn the_order_of_a_hash_map_counts_only_where_the_game_follows_it() {
    let game = Starter::new().edit("BTreeMap", "HashMap").edit("< Fx::TWO", "< Fx::from_int(4)");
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
    let game =
        Starter::new().edit("let (world, rules): (Snapshot, Rules) = postcard::from_bytes(saved)?;", forget);
    let (status, report) = game.verify();
    assert_eq!((status, uses(&report)), (1, ["safe", "unsafe", "unsafe"]), "{report}");
    assert!(matches!(divergence(&report), (1.., field) if field.ends_with(".cooldown")));
    assert!(report["scenes"][0]["drift"]["restored"].as_f64() > Some(0.1), "{report}");
    assert_eq!(game.run("drift").0, 1);
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_usize_that_overflows_in_wasm_is_named() {
    let game = Starter::new().with_field("distance: usize", "0", "self.rules.distance += 100_000_000");
    let (status, report) = game.verify();
    // 43 times that is the first multiple over 2^32.
    assert_eq!((status, divergence(&report)), (1, (43, "rules.distance")));
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_static_that_create_sets_is_found_by_a_late_join() {
    let game = Starter::new()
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
    let game = Starter::new()
        .edit("self.world.step();", r#"assert!(inputs.tick() < 7, "no fuel ⛽"); self.world.step();"#);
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
    let verify = "verify --ticks 90 --platforms native,node --baseline target/stored.json";
    let game = Starter::new();
    assert_eq!((game.run(&format!("{verify} --update-baseline")).0, game.run(verify).0), (0, 0));
    let (status, report) = game.edit("COIN_INTERVAL: u32 = 15", "COIN_INTERVAL: u32 = 16").run(verify);
    let change = &report["baseline"]["changes"][0];
    assert_eq!((status, &change["tick"], &change["causes"]), (1, &json!(1), &json!(["game"])), "{report}");
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_missing_wasm_target_is_explained() {
    let game = Starter::new();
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
            &format!("verify --ticks 40 --program 'python3 {program}' --runner 'other=python3 {other}'"),
        )
    };
    assert_eq!(verify("walker.py", "walker.py").0, 0);
    let (status, report) = verify("walker.py", "drunk.py");
    assert!(status == 1 && matches!(divergence(&report), (30, field) if field.starts_with("position.")));
    assert_eq!(uses(&verify("unsaved.py", "unsaved.py").1), ["safe", "inconclusive", "inconclusive"]);
    assert_eq!(verify("walker.py", "short.py").0, 3);
}
