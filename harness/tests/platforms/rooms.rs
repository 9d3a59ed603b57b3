//! Rooms, played as real matches. These also need `npm run build:chase` at the root of the repository.
#![cfg(unix)]

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{ROOT, command, divergence, isostep, uses};

const SOUND: &str = "
export function steer({ collections: { ships }, state }, room, inputs, commands) {
  for (const { id } of [...ships]) if (!(id in inputs)) ships.remove(id);
  for (const [id, input] of Object.entries(inputs)) {
    const ship = ships.get(id) ?? ships.add({ id, x: 9 * Math.random(), y: 0, heading: 0 });
    ship.heading += (input?.turn ?? 0) / 10;
    if (input?.thrust) room.body('ships', id).applyForce([Math.cos(ship.heading), Math.sin(ship.heading)]);
  }
  for (const { value } of commands) state.gold += value;
}
export function surrender() {}
export default {
  gravity: [0, 0],
  state: { gold: 0 },
  inputs: { turn: 'axis', thrust: 'button' },
  bodies: { ships: () => ({ linearDamping: 1, shapes: [{ circle: 0.5 }] }) },
  tick: (room, inputs, commands) => steer(room, room, inputs, commands),
};";

/// A project with the sound room, some declarations, and some of the room's keys replaced.
pub fn project(declarations: &str, replacements: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let room = format!(
        "import sound from './sound.js';\n{declarations}\nexport default {{ ...sound, {replacements} }};"
    );
    for (name, text) in [("package.json", r#"{"type": "module"}"#), ("sound.js", SOUND), ("room.js", &room)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::create_dir(folder.path().join("node_modules")).unwrap();
    std::os::unix::fs::symlink(ROOT, folder.path().join("node_modules/isostep")).unwrap();
    folder
}

const VERIFY: &str = "verify --room room.js --seed 1 --ticks 8 --platforms";

fn verify(declarations: &str, replacements: &str) -> (i32, Value) {
    isostep(project(declarations, replacements), &format!("{VERIFY} node,bun"))
}

#[test]
#[ignore = "needs runtimes"]
fn chase_is_safe_as_it_ships() {
    let (status, report) = isostep(
        ROOT,
        "verify --room wasm-harness/examples/chase/dist/game.js --seed 1 --platforms node,bun,chromium,firefox",
    );
    assert_eq!((status, uses(&report)), (0, ["safe"; 3]), "{report}");
    assert_eq!(report["coverage"], json!({ "neverRan": [], "unmeasured": null }));
}

#[test]
#[ignore = "needs runtimes"]
fn a_room_with_ordinary_maths_is_safe_and_takes_baselines_drift_and_merges() {
    let folder = project(
        "export const command = (room, player, random) => (Math.hypot(random(), 0.1) < 0.2 ? 5 : undefined);",
        "",
    );
    let (status, report) =
        isostep(&folder, &format!("{VERIFY} node,bun --baseline stored.json --update-baseline"));
    assert_eq!((status, &report["scenes"][0]["approximateCalls"]), (0, &json!([])), "{report}");
    assert_eq!(
        report["coverage"]["neverRan"],
        json!([{ "name": "surrender", "file": "sound.js", "line": 11 }])
    );
    let guests = report["scenes"][0]["matches"][0]["guests"].as_array().unwrap();
    assert!(
        guests.len() == 3 && guests.iter().all(|guest| guest["rollbacks"].as_u64() > Some(10)),
        "{guests:?}"
    );

    assert_eq!(isostep(&folder, "drift --room room.js --seed 1 --restore-at 9").0, 0);
    for platform in ["node", "bun"] {
        assert_eq!(isostep(&folder, &format!("{VERIFY} {platform} --out {platform}")).0, 3);
    }
    assert_eq!(isostep(&folder, "merge node bun").0, 0);

    fs::write(folder.path().join("sound.js"), SOUND.replace("9 * Math", "8 * Math")).unwrap();
    let (status, report) = isostep(&folder, &format!("{VERIFY} node,bun --baseline stored.json"));
    assert_eq!((status, &report["baseline"]["changes"][0]["tick"]), (1, &json!(1)), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn state_outside_the_room_is_named_by_the_field_that_it_changes() {
    let (status, report) = verify("let ticks = 0;", "afterStep(room) { room.state.gold = ++ticks % 1000; }");
    assert_eq!((status, divergence(&report)), (1, (1, "state.gold")), "{report}");

    // Only a rollback takes a tick twice, and no straight run of 8 ticks gets as far as this.
    let once = "afterStep(room) { const { tick } = room.world; if (tick > 200 && !paid.has(tick)) room.state.gold++; paid.add(tick); }";
    let (status, report) = verify("const paid = new Set();", once);
    assert_eq!((status, divergence(&report).1), (1, "state.gold"), "{report}");
    assert_eq!(report["scenes"][0]["divergence"]["check"], "match");
}

#[test]
#[ignore = "needs runtimes"]
fn what_is_captured_or_computed_as_the_module_loads_is_named() {
    for (declarations, value, status, function) in [
        ("const { sin } = Math;", "Math.round(100 * sin(room.world.tick))", 3, "Math.sin"),
        ("const slope = Math.tan(0.3);", "Math.round(100 * slope)", 3, "Math.tan"),
        ("const cursed = Math.random() < 1e-9;", "+cursed", 1, "Math.random"),
        ("const names = ['b', 'a'].sort((a, b) => a.localeCompare(b));", "names[0]", 1, "localeCompare"),
    ] {
        let (found, report) =
            verify(declarations, &format!("afterStep(room) {{ room.state.gold = {value}; }}"));
        assert_eq!((found, &report["scenes"][0]["follows"]), (status, &json!([function])), "{report}");
    }
}

#[test]
#[ignore = "needs runtimes"]
fn a_power_operator_is_no_bare_safe_anywhere_that_the_verdict_is_shown() {
    let folder = project("", "afterStep({ state, world }) { state.gold = Math.round(world.tick ** 1.5); }");
    let output = command(&folder, &format!("{VERIFY} node,bun --out out")).output().unwrap();
    let written = |name| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    assert!(output.status.success());
    for (text, headline) in [
        (String::from_utf8(output.stdout).unwrap(), "Verdict: safe, with 1 reservation\n"),
        (written("report.md"), "# Determinism report: safe, with 1 reservation\n"),
        (written("report.html"), "<h1>Safe, with 1 reservation</h1>"),
        (written("report.xml"), "is safe, with reservations\""),
    ] {
        assert!(text.contains(headline) && text.contains(":3 uses"), "{text}");
    }
}

#[test]
#[ignore = "needs runtimes"]
fn a_bots_input_reaches_the_rules_as_its_declaration_rounds_it() {
    let rules = "tick(room, inputs) {
      for (const { turn } of Object.values(inputs).filter(Boolean)) {
        if (turn !== 0.33 && turn !== -1) throw new Error(`turn is ${turn}`);
        room.state.gold += turn;
      }
    }";
    let bot =
        "export const bot = (room, player, random) => ({ turn: random() < 0.5 ? 1 / 3 : -7, thrust: true });";
    let (status, report) = verify(bot, rules);
    assert_eq!(status, 0, "{}", report["reasons"]);
}

#[test]
#[ignore = "needs runtimes"]
fn a_room_that_cannot_be_played_is_told_why() {
    for (declarations, replacements, message) in [
        ("", "inputs: undefined", "neither `inputs` nor an exported `bot`"),
        (
            "",
            "afterStep({ world }) { if (world.tick === 5) throw new Error('out of fuel'); }",
            "at tick 5, Error: out of fuel",
        ),
        ("let turn = 0; export const bot = () => ({ turn: ++turn % 2 });", "", "must depend only on"),
    ] {
        let (status, report) = verify(declarations, replacements);
        assert!(status == 3 && report["reasons"].to_string().contains(message), "{report}");
    }
    let folder = project("", "");
    fs::remove_file(folder.path().join("node_modules/isostep")).unwrap();
    let output = command(&folder, "verify --room room.js").output().unwrap();
    assert!(
        output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("npm install")
    );
}
