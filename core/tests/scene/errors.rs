use isostep::scene::{MAX_BYTES, Scene};

/// Each line is a scene with `^` where the error must point, then `=>` and part of its message.
fn check(wrap: impl Fn(&str) -> String, table: &str) {
    for row in table.lines().map(str::trim).filter(|row| !row.is_empty()) {
        let (marked, cause) = row.split_once(" => ").unwrap();
        let marked = wrap(marked);
        let column = marked.chars().position(|c| c == '^').unwrap() + 1;
        let error = Scene::parse(marked.replace('^', "")).expect_err(row);
        assert!(error.message().contains(cause) && error.column() == column, "{row}\n{error}");
    }
}

#[test]
fn an_error_shows_its_line() {
    let text = "{\"bodies\": [\n\t{\"id\": \"ball\", \"shapes\": [{\"circle\": 1, \"restitusion\": 1}]}\n]}";
    let expected = r#"2:42: body "ball": unknown key "restitusion"; the nearest known key is "restitution"
   {"id": "ball", "shapes": [{"circle": 1, "restitusion": 1}]}
                                           ^"#;
    assert_eq!(Scene::parse(text).unwrap_err().to_string(), expected);
}

#[test]
fn a_message_is_short_and_cannot_steer_a_terminal() {
    let text = format!("{{{}\"\\u001b[2J\x07{}\": 1}}", " ".repeat(9_999), "é".repeat(9_999));
    let shown = Scene::parse(text).unwrap_err().to_string();
    assert!(shown.chars().count() < 400 && !shown.contains(['\x1b', '\x07']), "{shown}");
}

#[test]
fn bad_syntax_names_its_cause() {
    check(
        str::to_owned,
        r#"
        ^ => the file is empty
        ^```json => Markdown fence
        ^[] => expected an object
        {} ^{} => the end of the file
        {"sleep": true ^"seed": 1} => expected a comma
        {^sleep: true} => a key in double quotes
        {^'sleep': true} => another kind of quote
        {^“sleep”: true} => another kind of quote
        {"sleep": ^True} => lower case
        {"unitsPerMeter": ^NaN} => must be finite
        {"unitsPerMeter": 0,^5} => decimals take a point
        {"gravity": [0, ^−10]} => typographic minus
        {"gravity": [0, ^10m]} => 10m is not a decimal number
        {"gravity": [0, ^1e99]} => out of range
        {"gravity": ^[0, -9,8]} => a list of 3
        {"gravity": [0, ^null]} => expected a number, found null
        {"gravity": [0, ^"10"]} => expected a number, found the text
        {"name": "C:^\games"} => write a backslash
        {"name": "^\ud83c"} => not an escape
        {"name": ^"open} => no closing quote
        {"bodies": ^[{} => the file ends before the ]
        {^/* open} => no closing */
        {^# note} => comments start with //
        {"sleep": true, ^"sleep": false} => given twice
        {^"Gravity": [0, 0]} => nearest known key is "gravity"
        {^"tick_rate": 30} => nearest known key is "tickRate"
        {"tickRate": ^59.94} => a whole number from 10 to 240
        {"unitsPerMeter": ^0} => must be from
        {"portals": [], "version": ^2} => needs a newer isostep
        "#,
    );
}

#[test]
fn bad_bodies_are_named() {
    check(
        |body| format!(r#"{{"bodies": [{{"id": "a"}}, {body}]}}"#),
        r#"
        ^{"position": [0, 0]} => "id" is missing
        {"id": ^"a"} => duplicate id: an earlier body is called "a"
        {"id": ^7} => expected text
        {"id": "b", "type": ^"Statik"} => body "b": unknown type "Statik"; use one of: dynamic, kinematic, static
        {"id": "b", ^"pos": [0, 0]} => "position"
        {"id": "b", "position": ^[2e6, 0]} => body "b": position is 2000000
        {"id": "b", "linearDamping": ^-1} => linear damping is -1
        {"id": "b", "shapes": [^{}]} => one of these keys is needed: circle, box
        {"id": "b", "shapes": [{"circle": 1, ^"box": [1, 1]}]} => an object of their own
        {"id": "b", "shapes": [^{"circle": 1, "radius": 1}]} => a radius rounds only a box or a polygon
        {"id": "b", "shapes": [{"box": [1, 1], ^"loop": true}]} => "loop" does not go with "box"
        {"id": "b", "shapes": [^{"capsule": [[0, 0], [1, 0]]}]} => "radius" is missing
        {"id": "b", "shapes": [{"circle": 1}, ^{"circle": 0}]} => body "b": shape 1: radius is 0
        {"id": "b", "shapes": [{"circle": 1, "friction": ^-1}]} => friction is -1
        {"id": "b", "shapes": [{"circle": 1, "mask": ^-1}]} => from 0 to 4294967295
        {"id": "b", "shapes": [^{"polygon": [[0, 0], [2, 2], [2, 0], [0, 2]]}]} => crosses
        "#,
    );
}

const PAIR: &str =
    r#""bodies": [{"id": "ball", "shapes": [{"circle": 1}]}, {"id": "post", "type": "static"}]"#;

#[test]
fn bad_joints_are_named() {
    check(
        |joint| format!(r#"{{{PAIR}, "joints": [{joint}]}}"#),
        r#"
        {"id": "j", "type": "weld", "bodyA": "post", "bodyB": ^"bal"} => joint "j": there is no body named "bal"; the nearest id is "ball"
        ^{"id": "j", "type": "weld", "bodyA": "ball", "bodyB": "ball"} => joint "j"
        ^{"id": "j", "bodyA": "post", "bodyB": "ball"} => "type" is missing
        {"id": "j", "type": "weld", "bodyA": "post", "bodyB": "ball", ^"length": 1} => does not go with "weld"
        {"id": "j", "type": "weld", "bodyA": "post", "bodyB": "ball", "anchor": [0, 0], ^"anchorA": [0, 0]} => does not go with "anchor"
        {"id": "j", "type": "wheel", "bodyA": "post", "bodyB": "ball", "motor": ^{"speed": 1}} => "max" is missing
        "#,
    );
}

#[test]
fn inputs_that_would_fail_in_play_fail_at_load() {
    check(
        |inputs| format!(r#"{{{PAIR}, "inputs": [{inputs}]}}"#),
        r#"
        {"tick": ^0, "remove": "ball"} => inputs start at tick 1
        {"tick": 9, "until": ^8, "remove": "ball"} => from 9 to
        ^{"tick": 1, "body": "ball"} => one of these keys is needed: remove, wake
        ^{"tick": 1, "torque": 1} => "body" is missing
        {"tick": 1, ^"body": "ball", "remove": "ball"} => "body" does not go with "remove"
        ^{"tick": 900, "body": "bal", "torque": 1} => at tick 900, there is no body named "bal"; the nearest id is "ball"
        ^{"tick": 9, "body": "ball", "torque": 1}, {"tick": 8, "remove": "ball"} => at tick 9, there is no body
        ^{"tick": 1, "until": 99, "body": "ball", "torque": 1}, {"tick": 50, "remove": "ball"} => at tick 51
        ^{"tick": 5, "body": "new", "torque": 1}, {"tick": 5, "spawn": {"id": "new"}} => at tick 5
        ^{"tick": 1, "until": 4000000000, "spawn": {"id": "new"}} => at tick 2, there is a body named "new" already
        ^{"tick": 7, "spawn": {"id": "new", "shapes": [{"box": [0, 1]}]}} => body "new": at tick 7, shape 0: width is 0
        ^{"tick": 1, "body": "post", "velocity": [1, 0]} => make it kinematic
        ^{"tick": 1, "joint": "j", "rest": 1} => no joint named "j"
        "#,
    );
}

#[test]
fn what_is_past_the_limits_is_refused() {
    let message = |text: String| Scene::parse(text).unwrap_err().message().to_owned();
    assert_eq!(message(" ".repeat(MAX_BYTES + 1)), "a scene is at most 32 MiB");
    assert_eq!(message("[".repeat(1_000_000)), "values nest more than 32 deep");
    assert_eq!(message(format!("[{}]", "0,".repeat(4_000_000))), "a scene holds at most 4000000 values");
    let points = "[0, 0],".repeat(1025);
    assert!(
        message(format!(r#"{{"bodies": [{{"id": "a", "shapes": [{{"polygon": [{points}]}}]}}]}}"#))
            .contains("1024")
    );
}
