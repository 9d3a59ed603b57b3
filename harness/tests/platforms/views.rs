//! Games with a view: the search for leaks, and the real match. These also need `npm run build:fog`.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::rooms::project;
use crate::starter::Starter;
use crate::support::{ROOT, divergence, isostep, uses};

/// Ann and Bob see each other, and Cyd is far off. Each has a card that the others do not see.
const SECRETIVE: &str = "
import { steer } from './sound.js';
const homes = { ann: 0, bob: 6, cyd: 90 };
const isNear = (a, b) => a && Math.abs(a.x - b.x) < 40;
const farthest = (room, ship) => Math.max(0, ...[...room.collections.ships].map(({ x }) => Math.abs(x - (ship?.x ?? 0))));
function tick(room, inputs, commands) {
  const { ships } = room.collections;
  for (const id in inputs) if (!ships.get(id)) ships.add({ id, x: homes[id], y: 0, heading: 0, card: room.world.randomInt(1, 99) });
  steer(room, room, inputs, commands);
}
function sight(room, player, state = () => ({})) {
  const me = room.collections.ships.get(player);
  return { entity: (ship) => ship === me || (isNear(me, ship) && ['heading']), state: me ? state(me) : {} };
}";

/// Some keys of a sound room with a view are replaced.
fn verify(replacements: &str, options: &str) -> (i32, Value) {
    let folder =
        project(SECRETIVE, &format!("tick, view: (room, player) => sight(room, player), {replacements}"));
    isostep(folder, &format!("verify --room room.js --ticks 8 {options}"))
}

/// Each field, what it follows, and whether it does so through the rules.
fn leaks<'a>(report: &'a Value, list: &str) -> Vec<(&'a str, &'a str, bool)> {
    let found = report["leaks"][list].as_array().unwrap_or_else(|| panic!("{}", report["reasons"]));
    let text = |value: &'a Value| value.as_str().unwrap();
    found
        .iter()
        .map(|own| (text(&own["field"]), text(&own["follows"]), own["throughRules"] == true))
        .collect()
}

#[track_caller]
fn assert_safe((status, report): &(i32, Value)) {
    assert_eq!((*status, &report["reservations"]), (0, &json!([])), "{}", report["reasons"]);
    assert!(report["leaks"]["trials"].as_u64() > Some(200), "{}", report["leaks"]);
    let played = &report["scenes"][0]["matches"][0];
    let follows = |guest: &Value| guest["frames"].as_u64() > Some(60) && guest["checksums"] == 0;
    assert!(
        played["guests"].as_array().unwrap().iter().all(follows) && played["replayedOn"].is_string(),
        "{played}"
    );
}

/// One platform is enough for any verdict but `safe`.
const ON_NODE: &str = "--seed 1 --platforms node";
const POSITION: &str = "the position of hidden bodies";

#[test]
#[ignore = "needs runtimes"]
fn fog_is_safe_as_it_ships() {
    let verify =
        "verify --room wasm-harness/examples/fog/dist/game.js --seed 1 --ticks 1200 --platforms node,bun";
    let result = isostep(ROOT, verify);
    assert_safe(&result);
    assert_eq!(result.1["coverage"], json!({ "neverRan": [], "unmeasured": null }));
}

#[test]
#[ignore = "needs runtimes"]
fn each_leak_of_a_room_is_named_with_its_field_and_cause() {
    let view = "view: (room, player) => sight(room, player, (me) => {
      const others = [...room.collections.ships].filter((ship) => ship !== me);
      const cards = (ships) => ships.reduce((sum, { card }) => sum + card, 0);
      const [near, far] = [true, false].map((wanted) => others.filter((ship) => isNear(me, ship) === wanted));
      return { compass: Math.round(farthest(room, me) / 5), near: cards(near), far: cards(far), count: room.world.bodyCount };
    })";
    let rules = "afterStep(room) {
      for (const ship of room.collections.ships) {
        ship.radar = farthest(room, ship);
        ship.ping = room.world.tick % 5 === 0 ? ship.radar : 0;
      }
    }";
    let (status, report) = verify(&format!("{view}, {rules}"), &format!("{ON_NODE} --reveals state.typo"));
    assert_eq!((status, uses(&report)[1]), (1, "safe"), "{}", report["reasons"]);
    let mut found = leaks(&report, "found");
    found.sort_unstable();
    let expected = [
        ("collections.ships.*.radar", POSITION, true),
        ("state.compass", POSITION, false),
        ("state.count", "the number of hidden ships", false),
        ("state.far", "the field `card` of hidden ships", false),
        ("state.near", "the field `card` of ships where the view leaves it out", false),
    ];
    assert_eq!(found, expected);
    for (key, text) in [
        (
            "reasons",
            "seed 1: a leak. At tick 15, ann is sent `state.compass`, which follows the position of hidden",
        ),
        ("reservations", "is sent `collections.ships.*.ping`"),
        ("warnings", "'state.typo' names no field"),
    ] {
        assert!(report[key].to_string().contains(text), "{}", report[key]);
    }
}

#[test]
#[ignore = "needs runtimes"]
fn a_field_may_be_revealed_on_purpose() {
    let radar =
        "afterStep(room) { for (const ship of room.collections.ships) ship.radar = farthest(room, ship); }";
    // A host with a view would refuse this seed.
    let result = verify(radar, "--seed 0 --platforms node,bun --reveals collections.ships.*.radar");
    assert_safe(&result);
    assert_eq!(leaks(&result.1, "revealed"), [("collections.ships.*.radar", POSITION, true)]);
}

#[test]
#[ignore = "needs runtimes"]
fn a_view_that_hides_nothing_and_a_fixed_seed_are_reservations() {
    let (_, report) = verify("seed: 7, view: () => ({ entity: () => true })", ON_NODE);
    let reservations = report["reservations"].to_string();
    assert!(
        reservations.contains("at only 0 of the moments") && reservations.contains("`seed`"),
        "{reservations}"
    );
}

#[test]
#[ignore = "needs runtimes"]
fn a_view_that_writes_to_the_room_parts_the_host_from_its_replay() {
    let (status, report) =
        verify("view(room, player) { room.state.gold++; return sight(room, player); }", ON_NODE);
    assert_eq!((status, divergence(&report).1), (1, "state.gold"), "{}", report["reasons"]);
    assert_eq!(report["scenes"][0]["divergence"]["check"], "replay");
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn the_leaks_of_a_rust_game_are_named_with_their_fields() {
    let game = Starter::with_source(include_str!("games/secretive.rs"));
    assert_safe(&game.run("verify --ticks 20 --platforms native,node --seed 1"));
    let verify = |options: &str| game.run(&format!("verify --ticks 20 --platforms native --seed {options}"));

    let (status, report) = verify("11,21,41");
    let expected = [
        ("state.compass", POSITION, false),
        ("state.hint", "the field `stats.suit` where the view leaves it out", false),
        ("state.scouts.*.radar", POSITION, true),
    ];
    assert_eq!((status, leaks(&report, "found")), (1, expected.into()));

    let (status, report) = verify("31,51,11 --reveals state.compass");
    let found = leaks(&report, "found");
    for expected in [
        ("state.scouts.*.body", "the id of a hidden body", false),
        ("state.scouts.*.stats.steps", "the field `stats.steps` of hidden bodies", false),
        ("state.hint", "the random generator", false),
    ] {
        assert!(status == 1 && found.contains(&expected), "{found:?}");
    }
    assert_eq!(leaks(&report, "revealed"), [("state.compass", POSITION, false)]);

    let (status, report) = verify("61");
    assert_eq!((status, divergence(&report).1), (1, "state.looks"), "{}", report["reasons"]);
}
