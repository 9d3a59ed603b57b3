//! A diff pairs bodies by name or key, and not by their numbers.

use std::slice::from_ref;

use isostep::{BodyDef, ShapeDef, World, WorldDef};

fn ball(x: i32) -> BodyDef {
    BodyDef::dynamic().position((x, 0)).shape(ShapeDef::circle(1))
}

/// The differences after a step, without the ids and their counter.
fn differences(sides: [&[BodyDef]; 2]) -> Vec<String> {
    let [a, b] = sides.map(|bodies| {
        let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
        bodies.iter().for_each(|def| _ = world.spawn(def).unwrap());
        world.step();
        world.snapshot()
    });
    let all = a.diff(&b);
    assert!(!all.is_empty());
    all.iter().filter(|own| !["id", "nextId"].contains(&&*own.field)).map(ToString::to_string).collect()
}

#[test]
fn an_extra_body_shifts_no_value_onto_another() {
    let floor = BodyDef::fixed().position((0, -2)).shape(ShapeDef::rectangle(50, 2));
    let plain = [floor, ball(0).name("rock"), ball(4), ball(8).key(7), ball(12)];
    let more = [&[ball(100).name("bomb")], &plain[..]].concat();
    assert_eq!(differences([&plain, &more]), ["body bomb: body is absent against present"]);
    assert_eq!(differences([&more, &plain]), ["body bomb: body is present against absent"]);
}

#[test]
fn bodies_in_another_order_differ_only_in_their_ids() {
    let [rock, bomb] = [ball(0).name("rock"), ball(9).name("bomb")];
    assert_eq!(differences([&[rock.clone(), bomb.clone()], &[bomb, rock]]), [""; 0]);
}

#[test]
fn another_name_is_another_body_unless_the_key_is_the_same() {
    let [rock, bomb] = [ball(0).name("rock"), ball(0).name("bomb")];
    assert_eq!(
        differences([from_ref(&rock), from_ref(&bomb)]),
        ["body rock: body is present against absent", "body bomb: body is absent against present"]
    );
    assert_eq!(
        differences([&[rock.key(1)], &[bomb.key(1)]]),
        [r#"body rock: name is "rock" against "bomb""#]
    );
}
