use isostep::scene::Scene;
use isostep::{Fx, Vec2, World, WorldDef};

use crate::outcome;

#[test]
fn the_order_of_bodies_and_joints_changes_nothing() {
    let scene = |ids: [&str; 3]| {
        let bodies = ids
            .map(|id| format!(r#"{{"id": "{id}", "position": [{0}, 0], "velocity": [0, {0}]}}"#, id.len()));
        let joints =
            ids.map(|id| format!(r#"{{"id": "{id}", "type": "distance", "bodyA": "o", "bodyB": "{id}"}}"#));
        format!(r#"{{"joints": [{}], "bodies": [{}, {{"id": "o"}}]}}"#, joints.join(","), bodies.join(","))
    };
    assert!(outcome(scene(["a", "bb", "zzz"])) == outcome(scene(["zzz", "a", "bb"])));
}

#[test]
fn inputs_apply_in_the_order_listed_before_the_step_that_produces_their_tick() {
    let scene = Scene::parse(
        r#"{"tickRate": 16, "bodies": [{"id": "a"}], "inputs": [
            {"tick": 3, "body": "a", "velocity": [0, 0]},
            {"tick": 2, "until": 4, "body": "a", "impulse": [16, 0]},
            {"tick": 4, "body": "a", "velocity": [-16, 0]}]}"#,
    )
    .unwrap();
    let mut world = scene.world();
    let places = [(); 5].map(|()| {
        scene.step(&mut world).unwrap();
        world.bodies().next().unwrap().position().x.round_to_int()
    });
    assert_eq!(places, [0, 1, 2, 1, 0]);
    assert_eq!(scene.inputs().map(|(ticks, _)| ticks).collect::<Vec<_>>(), [3..=3, 2..=4, 4..=4]);
}

#[test]
fn a_body_may_be_replaced_under_a_repeated_input() {
    let end = outcome(
        r#"{"bodies": [{"id": "a"}], "inputs": [
            {"tick": 1, "until": 60, "body": "a", "impulse": [1, 0]},
            {"tick": 20, "remove": "a"}, {"tick": 20, "spawn": {"id": "a"}}]}"#,
    );
    assert_eq!(World::from_snapshot(&end).bodies().next().unwrap().velocity(), (40, 0).into());
}

#[test]
fn an_input_that_another_world_refuses_is_shown_in_its_place() {
    let scene =
        Scene::parse("{\"bodies\": [{\"id\": \"a\"}],\n\"inputs\": [{\"tick\": 1, \"remove\": \"a\"}]}")
            .unwrap();
    let mut other = World::new(&WorldDef::new()).unwrap();
    assert_eq!(scene.step(&mut other).unwrap_err().line(), 2);
    assert_eq!(other.tick(), 0);
}

#[test]
fn positions_keep_bits_that_a_float_would_lose() {
    let end =
        outcome(r#"{"bodies": [{"id": "a", "position": [9999999.0000000002, 0]}], "unitsPerMeter": 100}"#);
    let expected = Vec2::new(Fx::from(9_999_999) + Fx::EPSILON, Fx::ZERO);
    assert_eq!(World::from_snapshot(&end).bodies().next().unwrap().position(), expected);
}
