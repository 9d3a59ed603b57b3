//! JavaScript games with faults that a plain comparison of two runs would miss. None may be called safe.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{command, divergence, failed_checks, isostep, uses};

const SOUND: &str = "
export function move(world, gravity = -10) {
  world.tick++;
  for (const ball of world.balls) {
    ball.velocity[1] += gravity / 60;
    for (const axis of [0, 1]) ball.position[axis] += ball.velocity[axis] / 60;
    if (ball.position[1] < 0 && ball.velocity[1] < 0) ball.velocity[1] *= -0.9;
    ball.angle += ball.velocity[0] / 30;
  }
}
export default {
  create: (scene) => ({ tick: 0, hits: 0, balls: scene.bodies.map(({ id, position, velocity, angle }) => ({ id, position, velocity, angle })) }),
  step: (world) => move(world),
  save: (world) => JSON.stringify(world),
  restore: (saved) => JSON.parse(saved),
  state: (world) => ({ hits: world.hits, bodies: Object.fromEntries(world.balls.map((ball) => [ball.id, ball])) }),
};";

const VERIFY: &str = "verify balls.json --ticks 64 --engine ./game.mjs --platforms";

/// The sound game with some declarations above it, and some of its functions replaced.
fn game(declarations: &str, replacements: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let ball = json!({ "id": "a", "position": [0, 4], "velocity": [3, 0], "shapes": [{ "circle": 0.5 }] });
    fs::write(folder.path().join("balls.json"), json!({ "gravity": [0, -10], "bodies": [ball] }).to_string())
        .unwrap();
    fs::write(folder.path().join("sound.mjs"), SOUND).unwrap();
    let adapter = format!(
        "import sound, {{ move }} from './sound.mjs';\n{declarations}\nexport default {{ ...sound, {replacements} }};"
    );
    fs::write(folder.path().join("game.mjs"), adapter).unwrap();
    folder
}

fn verify(declarations: &str, replacements: &str, platforms: &str) -> (i32, Value) {
    isostep(game(declarations, replacements), &format!("{VERIFY} {platforms}"))
}

#[test]
#[ignore = "needs runtimes"]
fn a_sound_game_is_safe_on_two_javascript_engines_and_not_on_two_runtimes_of_one() {
    let (status, report) = verify("", "", "node,chromium");
    assert_eq!(
        (status, uses(&report), &report["javascriptEngines"]),
        (3, ["inconclusive", "safe", "inconclusive"], &json!(["V8"])),
        "{report}"
    );
    assert!(report["reasons"].to_string().contains("two different JavaScript engines"));
    assert!(report["warnings"].to_string().contains("SpiderMonkey (firefox)"));

    let (status, report) = verify("", "", "node,bun,firefox");
    assert!(status == 0 && !report.to_string().contains("Only "), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn state_outside_the_save_is_found_in_a_fresh_process_or_page() {
    let setting = "create(scene) { gravity = scene.gravity[1]; return sound.create(scene); }, step: (world) => move(world, gravity)";
    for platform in ["node", "chromium"] {
        let (status, report) = verify("let gravity = 0;", setting, platform);
        assert_eq!((status, failed_checks(&report)), (1, ["lateJoin"].into()), "{report}");
        assert_eq!(divergence(&report), (5, "position.y"));
    }
    let (status, report) =
        isostep(game("let gravity = 0;", setting), "drift balls.json --engine ./game.mjs --restore-at 9");
    assert!(
        status == 1 && report["scenes"][0]["points"][0]["restored"]["position"].as_f64() > Some(1.0),
        "{report}"
    );

    // A step sets this one, and only from tick 44 on does a restore need it.
    let late = "create(scene) { storm = false; return sound.create(scene); }, restore(saved) { const world = sound.restore(saved); storm &&= world.tick > 41; return world; },
        step(world) { if (world.tick === 41) storm = true; move(world, storm && world.tick < 50 ? -20 : -10); }";
    let (status, report) = verify("let storm = false;", late, "node");
    assert!(status == 1 && failed_checks(&report).contains("lateJoin"), "{report}");

    let throws = "create(scene) { level = scene; return sound.create(scene); }, step: (world) => move(world, level.gravity[1])";
    let (status, report) = verify("let level;", throws, "node,bun");
    assert_eq!((status, uses(&report)), (1, ["safe", "unsafe", "unsafe"]), "{report}");
    assert!(report["reasons"].to_string().contains("TypeError"), "{report}");
}

/// The sound game, with one more value in its state.
fn with_state(declarations: &str, value: &str) -> (i32, Value) {
    verify(
        declarations,
        &format!("state: (world) => ({{ ...sound.state(world), team: {value} }})"),
        "node,bun",
    )
}

#[test]
#[ignore = "needs runtimes"]
fn every_part_of_the_state_is_read() {
    let team = "class Team { name = 'red'; #points = Math.random(); get points() { return this.#points; } }";
    for (value, field) in [
        ("new Team()", "team.points"),
        ("new (class extends Team {})()", "team.points"),
        ("Object.assign(Object.create({ points: Math.random() }), { name: 'red' })", "team.points"),
        ("Object.defineProperty({}, 'points', { value: Math.random() })", "team.points"),
        ("({ [Symbol('points')]: Math.random() })", "team.Symbol(points)"),
        ("Object.assign([1], { points: Math.random() })", "team.points"),
        ("Object.assign(new Map(), { points: Math.random() })", "team.points"),
        ("new DataView(new Float64Array([Math.random()]).buffer, 2, 4)", "team."),
    ] {
        let (status, report) = with_state(team, value);
        assert!(status == 1 && divergence(&report).1.starts_with(field), "{value}: {report}");
    }
    let steady = "[new Date(5), Buffer.from('ab'), new (class { #n = 1; #twice() { return 2; } get n() { return this.#n * this.#twice(); } })()]";
    let (status, report) = with_state("", steady);
    assert_eq!(status, 0, "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn what_cannot_be_read_is_an_error() {
    for value in [
        "new (class { name = 'red'; #seed = 1; next() { return this.#seed++; } })()",
        "Object.assign(new WeakMap(), { name: 'red' })",
        "({ next: () => 1 })",
    ] {
        let (status, report) = with_state("", value);
        assert!(
            status == 3 && report["reasons"].to_string().contains("cannot be compared at team"),
            "{value}: {report}"
        );
    }
}

#[test]
#[ignore = "needs runtimes"]
fn a_step_that_rarely_acts_on_chance_or_a_clock_is_unsafe() {
    let declarations = "const { random } = Math; const lucky = Math.random() < 1e-12; let last = Infinity;
        const lagged = () => { const [before, now] = [last, (last = performance.now())]; return now - before > 600000; };";
    for condition in [
        "Math.random() < 1e-12",
        "random() > 1 - 1e-12",
        "Math.random() < 1e-12 && Math.random() > 0.5",
        "lucky",
        "Date.now() % 1e12 === 0",
        "new Date().getUTCFullYear() > 2090",
        "lagged()",
        "crypto.getRandomValues(new BigUint64Array(1))[0] === 0n",
    ] {
        let step = format!("step(world) {{ move(world); if (world.tick > 9 && {condition}) world.hits++; }}");
        let (status, report) = verify(declarations, &step, "node");
        assert_eq!(
            (status, failed_checks(&report), uses(&report)),
            (1, ["extremes"].into(), ["unsafe"; 3]),
            "{condition}"
        );
        assert!(matches!(divergence(&report), (10.., "hits")), "{condition}");
    }
}

#[test]
#[ignore = "needs runtimes"]
fn a_game_whose_state_ignores_chance_and_clocks_stays_safe() {
    let step = "step(world) {
        const start = performance.now();
        do globalThis.spark = Math.random(); while (globalThis.spark < 0.1 || globalThis.spark > 0.9);
        move(world);
        globalThis.profile = [performance.now() - start, Date.now(), new Date() instanceof Date];
        globalThis.dust = [Math.sin(world.tick), Math.hypot(world.tick, 0.1), world.tick.toLocaleString()];
    }";
    let (status, report) = verify("", step, "node,bun,chromium");
    assert_eq!(status, 0, "{report}");
    assert!(
        report["warnings"].to_string().contains("step() calls Date.now, Math.hypot, Math.random, Math.sin,"),
        "{report}"
    );
}

#[test]
#[ignore = "needs runtimes"]
fn a_merge_crosses_saves_or_says_that_it_did_not() {
    let in_node = "const inNode = typeof Bun === 'undefined';";
    let unreadable = "save: (world) => (inNode ? btoa(sound.save(world)) : sound.save(world)), restore: (saved) => sound.restore(inNode ? atob(saved) : saved)";
    let only_spaced = "save: (world) => JSON.stringify(world, null, inNode ? 1 : 0)";
    for (replacements, alone, with_engine) in [(unreadable, 3, 1), (only_spaced, 3, 0)] {
        let folder = game(in_node, replacements);
        isostep(&folder, &format!("{VERIFY} node --machine server --out a"));
        isostep(&folder, &format!("{VERIFY} bun --machine player --out b"));
        let (status, report) = isostep(&folder, "merge a b");
        assert_eq!((status, uses(&report)), (alone, ["safe", "safe", "inconclusive"]), "{report}");
        assert!(
            report["reasons"][0]
                .as_str()
                .unwrap()
                .starts_with("Saves from server/node were not restored on player/bun")
        );
        let (status, report) = isostep(&folder, "merge a b --engine game.mjs");
        assert_eq!(status, with_engine, "{report}");
        assert_eq!(command(&folder, "merge a b --engine sound.mjs").output().unwrap().status.code(), Some(2));
    }
}

#[test]
#[ignore = "needs runtimes"]
fn a_game_without_saves_gets_an_answer_for_lockstep() {
    let (status, report) = verify("", "save: undefined, restore: undefined", "node,bun");
    assert_eq!((status, uses(&report)), (3, ["safe", "inconclusive", "inconclusive"]), "{report}");
    let (status, report) =
        verify("", "save: undefined, step: (world) => move(world, globalThis.Bun ? -9 : -10)", "node,bun");
    assert_eq!((status, uses(&report)), (1, ["unsafe", "inconclusive", "unsafe"]), "{report}");
    assert_eq!(isostep(game("", "save: undefined"), "drift balls.json --engine ./game.mjs").0, 3);
}

#[test]
#[ignore = "needs runtimes"]
fn a_game_that_only_counts_its_ticks_proves_nothing() {
    let (status, report) = verify("", "step(world) { world.hits++; }", "node,bun");
    assert!(status == 3 && report["reasons"].to_string().contains("a count of the ticks"), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn a_baseline_shows_a_change_in_a_file_that_the_adapter_imports() {
    let folder = game("", "");
    let verify = format!("{VERIFY} node,bun --baseline stored.json");
    assert_eq!(isostep(&folder, &format!("{verify} --update-baseline")).0, 0);
    fs::write(folder.path().join("sound.mjs"), SOUND.replace("-0.9", "-0.8")).unwrap();
    let (status, report) = isostep(&folder, &verify);
    let change = &report["baseline"]["changes"][0];
    assert_eq!((status, &change["tick"], &change["causes"]), (1, &json!(54), &json!(["game"])), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn a_state_that_follows_an_engines_own_maths_is_not_safe_behind_a_rounding() {
    for (declarations, value, functions) in [
        ("", "Math.sin(world.tick) + Math.cos(world.tick)", json!(["Math.cos", "Math.sin"])),
        ("const { hypot } = Math;", "hypot(world.tick, 0.3)", json!(["Math.hypot"])),
        ("const table = [1, 2].map((x) => Math.exp(x / 3));", "table[world.tick % 2]", json!(["Math.exp"])),
        ("", "Math.pow(world.tick / 3, 2) + Math.pow(2, -3) + Math.cos(0)", json!([])),
    ] {
        let step = format!(
            "step(world) {{ move(world); globalThis.dust = Math.tan(world.tick); world.hits += Math.round({value}); }}"
        );
        let (status, report) = verify(declarations, &step, "node,bun");
        let expected = if functions == json!([]) { 0 } else { 3 };
        assert_eq!((status, &report["scenes"][0]["follows"]), (expected, &functions), "{report}");
    }
    let (_, report) =
        verify("", "step(world) { move(world); world.hits += Math.round(world.tick ** 1.5); }", "node");
    assert!(report["reservations"].to_string().contains("game.mjs:3 uses **"), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn a_state_that_follows_the_locale_is_unsafe() {
    for (declarations, value, function) in [
        ("", "['b', 'a'].sort((a, b) => a.localeCompare(b))[0]", "localeCompare"),
        ("const { compare } = new Intl.Collator();", "['b', 'a'].sort(compare)[0]", "Intl.Collator"),
        ("", "(1000 * world.tick).toLocaleString().length", "toLocaleString"),
        ("", "new Intl.NumberFormat().format(0.5)", "Intl.NumberFormat"),
        ("", "'I'.toLocaleLowerCase()", "toLocaleLowerCase"),
        ("", "new Date(0).getHours()", "Date.getHours"),
    ] {
        let (status, report) =
            verify(declarations, &format!("step(world) {{ move(world); world.hits = {value}; }}"), "node");
        assert_eq!((status, &report["scenes"][0]["follows"]), (1, &json!([function])), "{report}");
    }
}

#[test]
#[ignore = "needs runtimes"]
fn the_default_run_is_long_enough_for_a_rare_fault_and_lists_what_never_ran() {
    let verify = "verify balls.json --engine ./game.mjs --platforms node,bun";
    let cached = "step(world) { move(world); world.hits += routes.get(world) ?? 0; routes.set(world, +(world.tick === 1999)); }";
    let (status, report) = isostep(game("const routes = new WeakMap();", cached), verify);
    assert_eq!((status, divergence(&report)), (1, (2000, "hits")), "{report}");

    let (status, report) = isostep(game("export function surrender() {}", ""), verify);
    let never_ran = json!([{ "name": "surrender", "file": "game.mjs", "line": 2 }]);
    assert_eq!((status, &report["coverage"]["neverRan"]), (0, &never_ran), "{report}");
}

#[test]
#[ignore = "needs runtimes"]
fn a_baseline_of_the_first_release_still_holds() {
    let folder = game("", "");
    fs::write(folder.path().join("stored.json"), include_str!("games/adapter.baseline.json")).unwrap();
    let (status, report) = isostep(&folder, &format!("{VERIFY} node,bun --baseline stored.json"));
    assert_eq!(
        (status, &report["baseline"]),
        (0, &json!({ "changes": [], "gaps": [], "notes": [] })),
        "{report}"
    );
}
