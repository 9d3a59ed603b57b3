use isostep::scene::{self, Scene};
use isostep::{
    BodyDef, BodyEdit, BodyId, BodyKind, Command, Filter, Fx, JointDef, JointEdit, Motor, ShapeDef, Spring,
    Vec2, World, WorldDef,
};

const AWKWARD: &str = "a \"b\" \\ \n é";

/// A value that needs every decimal, and differs for each `n`.
fn odd(n: i64) -> Fx {
    Fx::from_ratio(n, 97)
}

fn pair(n: i64) -> Vec2 {
    Vec2::new(odd(n), odd(-n - 1))
}

fn shapes() -> Vec<ShapeDef> {
    let dressed = ShapeDef::circle(odd(50)).offset(pair(1)).angle(odd(3)).density(odd(4)).friction(odd(5));
    vec![
        dressed.restitution(odd(6)).sensor(true).filter(6, 9).one_way(pair(7)),
        ShapeDef::rectangle(odd(60), 2),
        ShapeDef::polygon([(0, 0), (2, 0), (0, 1)]),
        ShapeDef::capsule(pair(8), pair(80), odd(9)),
        ShapeDef::segment(pair(10), pair(90)),
        ShapeDef::chain([(0, 0), (2, 0), (0, 1)], true),
    ]
}

fn setup() -> Vec<Command> {
    let body = BodyDef::dynamic().name(AWKWARD).key(5).position(pair(11)).angle(odd(13)).velocity(pair(14));
    let body = body.angular_velocity(odd(16)).linear_damping(odd(17)).angular_damping(odd(18));
    let body = body.gravity_scale(odd(19)).fixed_rotation(true).bullet(true).user_data(u64::MAX);
    let none = BodyId::from_key(0);
    let joints = [
        JointDef::distance(none, none, pair(20), pair(70)).name("j1").rest(odd(22)).limits(0, 9),
        JointDef::drag(none, none, pair(23)).name("j2").key(8).max_torque(odd(25)).rest(odd(26)),
        JointDef::wheel(none, none, pair(27), (1, 0)).name("j3").motor(odd(28), 4).spring(odd(29), 1),
    ];
    let bodies = [shapes().into_iter().fold(body, BodyDef::shape), BodyDef::kinematic().name("z")];
    bodies
        .map(Command::spawn)
        .into_iter()
        .chain(joints.map(|def| Command::add_joint("z", AWKWARD, def)))
        .collect()
}

fn inputs() -> Vec<(u64, Command)> {
    let (shape, def) = (1, Box::new(ShapeDef::circle(3)));
    let on_body = [
        BodyEdit::Wake,
        BodyEdit::Position { position: pair(30) },
        BodyEdit::Angle { angle: odd(32) },
        BodyEdit::Velocity { velocity: pair(33) },
        BodyEdit::AngularVelocity { angular_velocity: odd(35) },
        BodyEdit::Impulse { impulse: pair(36), point: Some(pair(38)) },
        BodyEdit::AngularImpulse { impulse: odd(40) },
        BodyEdit::Force { force: pair(41), point: None },
        BodyEdit::Torque { torque: odd(43) },
        BodyEdit::Kind { kind: BodyKind::Static },
        BodyEdit::Damping { linear: odd(44), angular: odd(45) },
        BodyEdit::GravityScale { scale: odd(46) },
        BodyEdit::FixedRotation { fixed: false },
        BodyEdit::Bullet { bullet: false },
        BodyEdit::UserData { user_data: 12 },
        BodyEdit::AddShape { def: def.clone() },
        BodyEdit::SetShape { shape, def },
        BodyEdit::Friction { shape, friction: odd(47) },
        BodyEdit::Restitution { shape, restitution: odd(48) },
        BodyEdit::Density { shape, density: odd(49) },
        BodyEdit::Filter { shape, filter: Filter::new(3, 0) },
        BodyEdit::RemoveShape { shape },
    ];
    let on_joint = [
        JointEdit::Motor { motor: Some(Motor::new(odd(50), odd(51))) },
        JointEdit::Limits { limits: None },
        JointEdit::Spring { spring: Some(Spring::new(odd(52), odd(53))) },
        JointEdit::Rest { rest: odd(54) },
        JointEdit::Target { target: pair(55) },
        JointEdit::Remove,
    ];
    let none = BodyId::from_key(0);
    let others = [
        Command::spawn(BodyDef::dynamic()),
        Command::add_joint(AWKWARD, "z", JointDef::prismatic(none, none, pair(57), pair(59))),
        Command::SetGravity { gravity: pair(61) },
        Command::SetSleep { sleep: true },
        Command::SeedRandom { seed: 1 << 60 },
        Command::body("z", BodyEdit::Remove),
    ];
    let on_body = on_body.map(|edit| Command::body(AWKWARD, edit));
    (1..)
        .zip(on_body.into_iter().chain(on_joint.map(|edit| Command::joint("j1", edit))).chain(others))
        .collect()
}

#[test]
fn every_field_and_every_command_reads_back() {
    let def = WorldDef::new().tick_rate(50).gravity(pair(63)).units_per_meter(odd(300)).sleep(false).seed(4);
    let text = scene::write(&def, &setup(), &inputs()).unwrap();
    serde_json::from_str::<serde_json::Value>(&text).expect("plain JSON");
    let scene = Scene::parse(&text).unwrap_or_else(|error| panic!("{error}"));

    let mut world = World::new(&def).unwrap();
    setup().iter().for_each(|command| world.apply(command).unwrap());
    assert!(scene.world().snapshot() == world.snapshot());
    assert_eq!(
        scene.inputs().map(|(ticks, command)| (*ticks.start(), command.clone())).collect::<Vec<_>>(),
        inputs()
    );
}

#[test]
fn what_a_scene_cannot_say_is_refused() {
    let by_id = Command::body(BodyId::from_key(1), BodyEdit::Wake);
    assert!(scene::write(&WorldDef::new(), &[], &[(1, by_id)]).is_err());
    assert!(scene::write(&WorldDef::new(), &[Command::spawn(BodyDef::dynamic())], &[]).is_err());
}
