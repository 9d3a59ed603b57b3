//! `replay`, `diff` and `view` on the replays and desync reports of matches.
#![cfg(unix)]

#[path = "../../starter/lib.rs"]
mod arena;

use std::fs;
use std::path::Path;
use std::process::Command;

use isostep::net::{Game, Guest, GuestOptions, Host, HostOptions, Player, PlayerCommand, Role};
use isostep::{Error, World};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

use self::arena::{Arena, Controls, Order};
use crate::rooms::project;
use crate::starter::Starter;
use crate::support::{command, isostep};

/// Runs games/record.mjs in a room's project.
fn record(folder: &TempDir, arguments: &str, version: &str) {
    fs::write(folder.path().join("record.mjs"), include_str!("games/record.mjs")).unwrap();
    let mut node = Command::new("node");
    node.current_dir(folder).env("GAME_VERSION", version).arg("record.mjs").args(arguments.split(' '));
    assert!(node.status().unwrap().success());
}

/// A room that pays a coin at tick 43 where this holds, with a recorded match.
fn room_that_pays_if(condition: &str) -> TempDir {
    let folder = project(
        "",
        &format!("afterStep({{ state, world }}) {{ if (world.tick === 43 && {condition}) state.gold++; }}"),
    );
    record(&folder, "match", "");
    folder
}

#[track_caller]
fn says(folder: impl AsRef<Path>, arguments: &str, status: i32, text: &str) {
    let output = command(folder, arguments).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.code() == Some(status) && said.contains(text), "{}: {said}", output.status);
}

fn first_field(contrast: &Value) -> [&str; 3] {
    ["field", "a", "b"].map(|key| contrast["fields"][0][key].as_str().unwrap_or_else(|| panic!("{contrast}")))
}

#[test]
#[ignore = "needs runtimes"]
fn a_rooms_replay_is_checked_on_each_platform_and_the_field_is_named_where_two_part() {
    let folder = room_that_pays_if("globalThis.Bun");
    let (status, found) = isostep(&folder, "replay match.replay --room room.js --platforms node,firefox");
    assert_eq!((status, &found["lastTick"]), (0, &json!(100)), "{found}");

    let (status, found) = isostep(&folder, "replay match.replay --room room.js --platforms bun,node");
    let bun = &found["platforms"][0];
    assert_eq!((status, &bun["firstDifferentTick"], &bun["comparedWith"]), (1, &json!(43), &json!("node")));
    assert_eq!(first_field(&bun["contrast"]), ["state.gold", "5", "6"]);

    // Alone, it has only the checksum of every tenth tick to go by.
    says(&folder, "replay match.replay --room room.js --platforms bun", 1, "differs from tick 50");
    says(&folder, "diff match.replay match.replay --room room.js --platform bun", 3, "does not follow");
}

#[test]
#[ignore = "needs runtimes"]
fn a_rooms_report_names_its_field_and_the_platform_that_does_as_the_guest_did() {
    let folder = room_that_pays_if("(globalThis.isGuest || globalThis.Bun)");
    let (status, found) = isostep(&folder, "replay match.report --room room.js --platforms node,bun");
    assert_eq!((status, first_field(&found["desync"])), (1, ["state.gold", "5", "6"]), "{found}");
    assert_eq!([0, 1].map(|index| &found["platforms"][index]["agreesWith"]), ["host", "guest"]);
    assert_eq!(found["platforms"][1]["firstDifferentTick"], 43);

    says(&folder, "diff match.report --room room.js", 1, "state.gold");
    let (status, found) = isostep(&folder, "diff match.replay match.report --room room.js");
    assert_eq!((status, first_field(&found["comparisons"][1])), (1, ["state.gold", "5", "6"]), "{found}");
}

#[test]
#[ignore = "needs runtimes"]
fn two_replays_of_a_room_part_at_an_input() {
    let folder = room_that_pays_if("false");
    record(&folder, "other 61", "");
    says(&folder, "diff match.replay match.replay --room room.js", 0, "identical on ticks 0 to 100");
    let (status, found) = isostep(&folder, "diff match.replay other.replay --room room.js");
    let found = &found["comparisons"][0];
    assert_eq!((status, &found["firstDifferentTick"]), (1, &json!(61)), "{found}");
    assert_eq!([&found["moves"][0]["player"], &found["moves"][0]["what"]], ["ann", "input"]);
    assert!(first_field(found)[0].starts_with("collections.ships.ann."), "{found}");
}

#[test]
#[ignore = "needs runtimes"]
fn a_file_that_the_room_cannot_play_is_bad_input() {
    let folder = project("", "");
    record(&folder, "match", "1.2");
    says(&folder, "replay match.replay --room room.js --platforms node --game-version 1.2", 0, "identical");
    let versioned = "export { default } from './room.js'; export const VERSION = '1.2';";
    fs::write(folder.path().join("versioned.js"), versioned).unwrap();
    says(&folder, "replay match.replay --room versioned.js --platforms node", 0, "identical");
    let whole = fs::read(folder.path().join("match.replay")).unwrap();
    fs::write(folder.path().join("cut"), &whole[..whole.len() - 9]).unwrap();
    fs::write(folder.path().join("level.json"), "{}").unwrap();
    for (file, why) in
        [("match.replay", "--game-version"), ("cut", "cut short"), ("level.json", "needs no game")]
    {
        for reader in ["replay --platforms node", &format!("diff {file}"), "view --out page.html"] {
            says(&folder, &format!("{reader} {file} --room room.js"), 2, why);
        }
    }
}

/// The starter as a guest with other rules plays it: it runs them twice on one tick.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
struct Astray(Arena);

impl Game for Astray {
    type Input = Controls;
    type Command = Order;
    type Error = Error;

    fn inputs() -> Option<isostep::net::InputDef> {
        Arena::inputs()
    }

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<Controls>],
        orders: &[PlayerCommand<Order>],
    ) -> Result<(), Error> {
        if world.tick() == 45 {
            self.0.tick(world, players, orders)?;
        }
        self.0.tick(world, players, orders)
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        self.0.after_step(world)
    }
}

#[test]
#[ignore = "needs runtimes and the wasm target"]
fn a_rust_games_replay_and_report_are_checked_compared_and_viewed() {
    let (world, arena) = Arena::setup(1).unwrap();
    let mut host = Host::new(world, arena, HostOptions::new("").record(true));
    let mut guest = Guest::<Astray>::new(GuestOptions::new(""));
    host.join("ann", Role::Local).unwrap();
    host.join("eve", Role::Spectator).unwrap();
    host.set_input("ann", &Controls { turn: 1, dash: false }).unwrap();
    host.command("ann", &Order::Upgrade).unwrap();
    for tick in 1..=100 {
        host.step(|_, packet| guest.receive(packet)).unwrap();
        let now = std::time::Duration::from_secs(tick) / 60;
        guest.update(now, &Controls::default(), |packet| host.receive("eve", packet)).unwrap();
    }
    let game = Starter::new();
    fs::write(game.folder.join("match.replay"), host.replay().unwrap()).unwrap();
    fs::write(game.folder.join("match.report"), &guest.drain_desyncs()[0].report).unwrap();

    assert_eq!(game.run("replay match.replay --platforms native,node").0, 0);
    let (status, found) = game.run("replay match.report --platforms native,node");
    assert!(status == 1 && first_field(&found["desync"])[0].starts_with("state.cars.ann."), "{found}");
    assert_eq!([0, 1].map(|index| &found["platforms"][index]["agreesWith"]), ["host"; 2]);
    assert_eq!(game.run("diff match.replay match.replay").0, 0);

    assert!(game.command("view match.replay --out page.html").status().unwrap().success());
    let page = fs::read_to_string(game.folder.join("page.html")).unwrap();
    assert!(page.contains(r#""commands":[[1,"\"Upgrade\""]]"#) && page.contains("state.cars.ann.heading"));

    let view = "fn view(&self, _: &World, _: &str) -> isostep::net::View<Self> {
        isostep::net::View::new(Self::default())
    }
    fn setup(";
    let game = game.edit("fn setup(", view);
    assert!(game.command("view match.replay --out page.html").status().unwrap().success());
    let page = fs::read_to_string(game.folder.join("page.html")).unwrap();
    let data = page.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    assert_eq!(data["items"][0]["views"], json!([["ann", 1]]));
    assert_eq!(
        [0, 1].map(|source| data["sources"][source]["fields"].to_string().contains("heading")),
        [true, false]
    );

    let game = game.edit("gold: 0 }", r#"gold: cfg!(target_family = "wasm").into() }"#);
    let (status, found) = game.run("replay match.replay --platforms native,node");
    assert_eq!((status, first_field(&found["platforms"][1]["contrast"])[0]), (1, "state.cars.ann.gold"));
    assert_eq!(found["platforms"][1]["firstDifferentTick"], 1);
}
