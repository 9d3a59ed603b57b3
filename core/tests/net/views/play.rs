//! What a guest with a view predicts, draws and hears.

use isostep::net::{Game, GuestStatus, Host, Notice, Role};
use isostep::{BodyKind, EventKind, Fx, Vec2, WorldDef, fx};

use super::fog::{Fog, Keys, Order, Party, options};
use super::{BAD, CLEAR};
use crate::network::Dice;

fn keys(x: i32, y: i32) -> Keys {
    Keys { x: x.into(), y: y.into(), aim: None }
}

/// Walks into every wall and corner and along them, with rests long enough to sleep. It returns the corrections.
fn walk_alone(def: WorldDef, has_characters: bool, has_trailer: bool) -> u64 {
    let (world, game) = Fog::start(def);
    let mut party = Party::new((world, Fog { has_characters, ..game }));
    party.invite("ann", Role::Player, CLEAR);
    party.run(500);
    party.order("ann", Order::Teleport((17, -17).into()));
    party.order("ann", Order::Mine((0, 0).into()));
    if has_trailer {
        party.order("ann", Order::Trailer);
    }
    party.run(1500);
    let before = party.visitors[0].guest.stats();
    party.visitors[0].guest.drain_notices();
    for (x, y) in [(1, -1), (1, 0), (0, 0), (1, 1), (-1, -1), (0, 0), (1, -1), (0, 0), (0, 0)] {
        party.visitors[0].keys = keys(x, y);
        party.run(1500);
    }
    let ann = &mut party.visitors[0];
    let (stats, notices) = (ann.guest.stats(), ann.guest.drain_notices());
    assert!(stats.frames > before.frames + 390 && stats.predicted_tick > stats.confirmed_tick + 3);
    assert!(!notices.iter().any(|notice| matches!(notice, Notice::Cancelled(_))));
    assert!(has_characters || notices.len() > 2, "it touched no wall");
    assert!(party.position("ann").y < -19 || has_trailer, "{}", party.position("ann"));
    stats.rollbacks - before.rollbacks
}

#[test]
fn a_lone_player_who_walks_along_walls_is_never_corrected() {
    for (rate, gravity) in [(30, 0), (60, 0), (30, -10), (120, -10)] {
        for (has_characters, has_trailer) in [(false, false), (true, false), (false, true)] {
            let def = WorldDef::new().tick_rate(rate).gravity((0, gravity));
            assert_eq!(
                walk_alone(def, has_characters, has_trailer),
                0,
                "{rate} {gravity} {has_characters} {has_trailer}"
            );
        }
    }
}

#[test]
fn an_input_shows_at_once_and_what_was_hidden_corrects_it() {
    let mut party = Party::new(Fog::setup(1).unwrap());
    party.invite("ann", Role::Player, (100, 0, 0));
    party.run(1500);
    let start = party.position("ann");
    party.order("ann", Order::Mine(start + Vec2::X * 3));
    party.visitors[0].keys = keys(1, 0);
    party.run(80);
    assert!(party.visitors[0].drawn("ann").unwrap().x > start.x && party.position("ann") == start);
    party.run(1500);
    party.visitors[0].keys = keys(0, 0);
    party.run(1500);
    assert!(party.visitors[0].guest.stats().rollbacks > 0);
    assert!(party.visitors[0].drawn("ann").unwrap().is_within(party.position("ann"), fx!(0.001)));
    assert!(party.position("ann").x < start.x + fx!(2.1));
}

#[test]
fn others_enter_and_leave_cleanly_and_glide_in_between_on_a_bad_link() {
    for (rate, role) in [(30, Role::Player), (60, Role::Player), (20, Role::Spectator)] {
        let mut party = Party::new(Fog::start(WorldDef::new().tick_rate(rate)));
        party.invite("ann", role, BAD);
        party.host.join("bob", Role::Local).unwrap();
        party.order("bob", Order::Teleport((-19, 5).into()));
        if role == Role::Player {
            party.order("ann", Order::Teleport(Vec2::ZERO));
        }
        party.run(4000);
        party.host.set_input("bob", &keys(1, 0)).unwrap();
        let mut path = Vec::new();
        for _ in 0..330 {
            party.frame();
            let ann = &party.visitors[0];
            let unit = ann.guest.game().unwrap().units.get("bob");
            assert_eq!(unit.map(|unit| unit.body), ann.body("bob"));
            assert!(unit.is_none_or(|unit| unit.card.is_none()));
            path.push(ann.drawn("bob"));
        }
        assert_eq!(
            path.chunk_by(|a, b| a.is_some() == b.is_some()).count(),
            3,
            "hidden, seen and hidden again"
        );
        // It walks at 8 m/s, which is 0.127 m in a frame.
        for pair in path.iter().flatten().collect::<Vec<_>>().windows(2) {
            let step = pair[1].x - pair[0].x;
            assert!(step > fx!(0.09) && step < fx!(0.16) && pair[1].y == 5, "{step} at {rate}");
        }
    }
}

#[test]
fn a_teleport_is_drawn_as_a_jump_and_the_level_may_change() {
    let mut party = Party::new(Fog::setup(1).unwrap());
    party.invite("eve", Role::Spectator, CLEAR);
    party.host.join("bob", Role::Local).unwrap();
    party.run(1000);
    let from = party.position("bob");
    party.order("bob", Order::Teleport((0, 5).into()));
    party.order("bob", Order::Wall((15, 15).into()));
    for _ in 0..30 {
        party.frame();
        assert!([from, (0, 5).into()].contains(&party.visitors[0].drawn("bob").unwrap()));
    }
    let world = party.visitors[0].guest.world().unwrap();
    assert_eq!(party.visitors[0].drawn("bob"), Some((0, 5).into()));
    assert_eq!(world.bodies().filter(|body| body.kind() == BodyKind::Static).count(), 5);
}

#[test]
fn what_others_do_is_heard_once_if_it_is_seen() {
    let mut party = Party::new(Fog::start(WorldDef::new()));
    party.invite("ann", Role::Player, BAD);
    party.order("ann", Order::Teleport(Vec2::ZERO));
    for (name, x) in [("bob", 0), ("cat", 17)] {
        party.host.join(name, Role::Local).unwrap();
        party.order(name, Order::Teleport((x, 5).into()));
        party.order(name, Order::Wall((x, 9).into()));
    }
    party.run(2000);
    for name in ["bob", "cat"] {
        party.host.set_input(name, &keys(0, 1)).unwrap();
    }
    party.run(2000);
    let bob = party.visitors[0].body("bob").unwrap();
    let heard = party.visitors[0].guest.drain_notices().into_iter().filter_map(|notice| match notice {
        Notice::Delivered(event) => Some((event.kind, event.a.body, event.hit.map(|hit| hit.normal.y))),
        _ => None,
    });
    assert_eq!(
        heard.collect::<Vec<_>>(),
        [(EventKind::ContactBegin, bob, None), (EventKind::Hit, bob, Some(Fx::ONE))]
    );
}

#[test]
fn commands_are_predicted_and_arrive_once_through_a_pause_an_outage_and_a_restored_host() {
    let mut party = Party::new(Fog::setup(1).unwrap());
    party.invite("ann", Role::Player, BAD);
    party.run(1500);
    let said = |game: &Fog| game.units["ann"].said.len();
    for line in 0..40 {
        match line {
            5 => party.host.pause(),
            10 => party.host.resume(),
            15 => party.visitors[0].down.loss_percent = 100,
            20 => party.visitors[0].down.loss_percent = 10,
            30 => party.host = Host::restore(&party.host.save(), options()).unwrap(),
            _ => {}
        }
        party.visitors[0].guest.command(&Order::Say(line.to_string())).unwrap();
        party.run(64);
        if line < 5 {
            let guest = &party.visitors[0].guest;
            assert!(
                said(guest.game().unwrap()) == line + 1 && said(&guest.confirmed().unwrap().game) <= line
            );
        }
        party.run(if line == 17 { 6000 } else { 100 });
    }
    party.run(1500);
    let (guest, lines) = (&party.visitors[0].guest, (0..40).map(|line| line.to_string()).collect::<Vec<_>>());
    assert_eq!(
        (guest.status(), guest.confirmed_commands(), guest.stats().joins),
        (GuestStatus::Playing, 40, 3)
    );
    assert_eq!(party.host.game().units["ann"].said, lines);
    assert_eq!(guest.game().unwrap().units["ann"].said, lines);
}

#[test]
fn a_crowd_that_pushes_and_sleeps_ends_where_the_host_has_it() {
    for gravity in [0, -10] {
        let (mut party, mut dice) =
            (Party::new(Fog::start(WorldDef::new().tick_rate(30).gravity((0, gravity)))), Dice(7));
        let names = ["p0", "p1", "p2", "p3"];
        for name in names {
            party.invite(name, Role::Player, BAD);
            party.order(name, Order::Trailer);
        }
        for _ in 0..60 {
            let (player, mut near) = (dice.below(4) as usize, || Fx::from(dice.below(9) as i32 - 4));
            party.run(200);
            let at = party.position(names[player]) + Vec2::new(near(), near());
            party.order(
                names[player],
                [Order::Crate, Order::Crate, Order::Mine, Order::Wall][dice.below(4) as usize](at),
            );
            party.visitors[player].keys = keys(dice.below(3) as i32 - 1, dice.below(3) as i32 - 1);
        }
        party.visitors.iter_mut().for_each(|visitor| visitor.keys = keys(0, 0));
        party.run(8000);
        party.host.pause();
        party.run(1000);
        for visitor in &party.visitors {
            assert_eq!((visitor.guest.status(), visitor.guest.stats().joins), (GuestStatus::Paused, 1));
            let (confirmed, _) = visitor.guest.confirmed().unwrap().clone().into_live();
            for body in confirmed.moving_bodies().filter(|body| body.name().is_some()) {
                assert!(body.position().is_within(party.position(body.name().unwrap()), fx!(0.003)));
            }
        }
    }
}
