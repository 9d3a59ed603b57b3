//! The components, on one machine.

use std::cell::RefCell;

use bevy::ecs::entity_disabling::Disabled;
use bevy_isostep::PhysicsStep;
use bevy_isostep::isostep::{self, BodyDef, BodyKind, Motor};

use crate::*;

thread_local! {
    static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

fn local(def: WorldDef) -> App {
    let mut app = app_with(PhysicsPlugin::new(def));
    app.set_error_handler(|error, _| ERRORS.with_borrow_mut(|errors| errors.push(error.to_string())));
    app.update();
    app
}

fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    app.world_mut().spawn(bundle).id()
}

fn get<C: Component + Clone>(app: &App, entity: Entity) -> C {
    app.world().get::<C>(entity).unwrap().clone()
}

fn body(app: &App, entity: Entity) -> isostep::Body<'_> {
    physics(app).body(get::<BodyHandle>(app, entity).id()).unwrap()
}

fn ball(x: i32, y: i32) -> impl Bundle {
    (RigidBody::Dynamic, Collider::circle(1), Position::new(x, y))
}

#[test]
fn components_give_the_bits_of_the_bare_engine() -> Result {
    let mut bare = isostep::World::new(&arena::world())?;
    bare.spawn(&BodyDef::fixed().shape(ShapeDef::rectangle(40, 2)))?;
    let def =
        BodyDef::dynamic().position((0, 5)).angle(1).velocity((2, 0)).angular_velocity(3).linear_damping(1);
    let id = bare.spawn(&def.shape(ShapeDef::rectangle(1, 2)).shape(ShapeDef::circle(1).offset((1, 0))))?;

    let mut app = local(arena::world());
    let motion =
        (Position::new(0, 5), Rotation(Fx::ONE), LinearVelocity::new(2, 0), AngularVelocity(3.into()));
    let shapes = (Collider::rectangle(1, 2), children![Collider(ShapeDef::circle(1).offset((1, 0)))]);
    let config = BodyConfig(BodySettings::default().linear_damping(1));
    let entity = spawn(&mut app, (RigidBody::Dynamic, motion, shapes, config));
    spawn(&mut app, (RigidBody::Static, Collider::rectangle(40, 2)));
    for _ in 0..200 {
        bare.step();
        app.update();
        assert_eq!(physics(&app).hash(), bare.hash());
        assert_eq!(get::<Position>(&app, entity).0, bare.body(id)?.position());
    }
    Ok(())
}

#[test]
fn the_order_of_spawns_and_despawns_changes_nothing() {
    let hash_of = |order: [i32; 4]| {
        let mut app = local(arena::world());
        // Two are in one place, and differ only in size.
        let shapes = |index: i32| (Collider::circle(1 + index % 2), Position::new(index / 2, 0));
        let balls = order.map(|index| (index, spawn(&mut app, (RigidBody::Dynamic, shapes(index)))));
        let entity = |index| balls.iter().find(|ball| ball.0 == index).unwrap().1;
        for index in order {
            spawn(&mut app, Joint::filter(entity(index), entity((index + 1) % 4)));
            spawn(&mut app, (ChildOf(entity(0)), Collider(ShapeDef::circle(1).offset((index, 0)))));
        }
        run(&mut app, 3);
        for (_, entity) in balls.into_iter().filter(|(index, _)| *index >= 2) {
            app.world_mut().despawn(entity);
        }
        run(&mut app, 3);
        assert_eq!((physics(&app).body_count(), physics(&app).joints().count()), (2, 1));
        physics(&app).hash()
    };
    assert_eq!(hash_of([0, 1, 2, 3]), hash_of([3, 2, 1, 0]));
    assert_eq!(hash_of([0, 1, 2, 3]), hash_of([1, 3, 0, 2]));
}

#[test]
fn each_component_can_be_edited() {
    let mut app = local(WorldDef::new());
    let entity = spawn(&mut app, ball(0, 0));
    app.update();
    let config = BodyConfig(BodySettings::default().bullet(true));
    let motion =
        (Position::new(5, 5), LinearVelocity::new(60, 0), Rotation(Fx::ONE), AngularVelocity(Fx::TWO));
    app.world_mut().entity_mut(entity).insert((RigidBody::Kinematic, config, Collider::circle(2), motion));
    app.update();
    let body = body(&app, entity);
    assert_eq!((body.kind(), body.settings().bullet), (BodyKind::Kinematic, true));
    assert_eq!(body.shapes().next().unwrap().1, &ShapeDef::circle(2));
    assert!(body.position().is_within((6, 5).into(), fx!(0.001)));
    assert!((body.angle() - fx!(1.0333)).abs() < fx!(0.001));
}

#[test]
fn an_impulse_and_an_edit_of_one_tick_both_count() -> Result {
    let mut app = local(WorldDef::new());
    let entity = spawn(&mut app, (ball(0, 0), BodyConfig(BodySettings::default().mass(1))));
    app.update();
    let id = get::<BodyHandle>(&app, entity).id();
    app.world_mut().resource_mut::<Physics>().apply_impulse(id, (0, 4))?;
    app.world_mut().get_mut::<LinearVelocity>(entity).unwrap().x = 3.into();
    app.update();
    assert_eq!(get::<LinearVelocity>(&app, entity), LinearVelocity::new(3, 4));
    Ok(())
}

#[test]
fn a_collider_follows_its_nearest_body() {
    let mut app = local(WorldDef::new());
    let [first, second] = [0, 10].map(|x| spawn(&mut app, ball(x, 0)));
    let arm = spawn(&mut app, ChildOf(first));
    let hand = spawn(&mut app, (ChildOf(arm), Collider::circle(2)));
    let counts = |app: &mut App| {
        app.update();
        [first, second].map(|entity| body(app, entity).shapes().len())
    };
    assert_eq!(counts(&mut app), [2, 1]);
    app.world_mut().entity_mut(arm).insert(ChildOf(second));
    assert_eq!(counts(&mut app), [1, 2]);
    assert_eq!(physics(&app).collider_entity(get::<ShapeHandle>(&app, hand).id()), Some(hand));
    app.world_mut().entity_mut(hand).remove::<Collider>();
    assert_eq!(counts(&mut app), [1, 1]);
}

#[test]
fn a_joint_is_adjusted_in_place_and_goes_with_its_body() {
    let mut app = local(WorldDef::new());
    let [a, b] = [0, 3].map(|x| spawn(&mut app, ball(x, 0)));
    let joint = spawn(&mut app, Joint::revolute(a, b, (1, 0)));
    app.update();
    let handle = get::<JointHandle>(&app, joint);
    app.world_mut().get_mut::<Joint>(joint).unwrap().motor = Some(Motor::new(1, 50));
    app.update();
    assert_eq!(physics(&app).joint(handle.id()).unwrap().settings().motor, Some(Motor::new(1, 50)));
    app.world_mut().entity_mut(joint).insert(Joint::weld(a, b, (1, 0)));
    app.update();
    assert_eq!(Vec::from_iter(physics(&app).joints().map(|joint| joint.kind())), [isostep::JointKind::Weld]);
    app.world_mut().despawn(b);
    app.update();
    assert!(!app.world().entity(joint).contains::<Joint>() && ERRORS.take().is_empty());
}

#[test]
fn clones_disabled_entities_and_new_worlds_get_the_right_bodies() -> Result {
    let mut app = local(WorldDef::new());
    let original = spawn(&mut app, ball(0, 0));
    app.update();
    let clone = app.world_mut().entity_mut(original).clone_and_spawn();
    let count = |app: &mut App| {
        app.update();
        physics(app).bodies().map(|body| body.shapes().len()).sum::<usize>()
    };
    assert_eq!(count(&mut app), 2);
    app.world_mut().entity_mut(original).insert(Disabled);
    assert_eq!(count(&mut app), 1);
    app.world_mut().entity_mut(original).remove::<Disabled>();
    assert_eq!(count(&mut app), 2);

    let mut level = isostep::World::new(&WorldDef::new())?;
    let wall = level.spawn(&BodyDef::fixed().shape(ShapeDef::circle(1)))?;
    app.insert_resource(Physics::from(level));
    assert_eq!((count(&mut app), physics(&app).body_entity(wall)), (3, None));
    let id = get::<BodyHandle>(&app, clone).id();
    assert_eq!(physics(&app).body_entity(id), Some(clone));
    app.world_mut().resource_mut::<Physics>().remove(id)?;
    assert_eq!((count(&mut app), count(&mut app)), (2, 2));
    assert!(!app.world().entity(clone).contains::<RigidBody>());
    Ok(())
}

#[test]
fn a_mistake_is_reported_once_and_harms_nothing_else() {
    let mut app = local(WorldDef::new());
    let good = spawn(&mut app, ball(0, 0));
    app.update();
    let bad = spawn(&mut app, (RigidBody::Dynamic, Collider::circle(-1)));
    let nobody = spawn(&mut app, ());
    let joint = spawn(&mut app, Joint::weld(good, nobody, (0, 0)));
    let slippery = Collider(ShapeDef::circle(1).friction(-1));
    let config = BodyConfig(BodySettings::default().linear_damping(-1));
    app.world_mut().entity_mut(good).insert((slippery, config, Position::new(2_000_000_000, 0)));
    run(&mut app, 3);

    let [errors] = &ERRORS.take()[..] else { panic!("there must be one report") };
    let expected = [
        format!("the RigidBody of {bad} is refused: shape 0"),
        format!("the Joint of {joint} is refused: each of its two entities must have a `RigidBody`"),
        format!("the Collider of {good} is refused: shape 0: friction is -1"),
        format!("the BodyConfig of {good} is refused"),
        format!("the Position of {good} is refused"),
    ];
    assert!(expected.iter().all(|line| errors.contains(line)), "{errors}");
    assert_eq!(get::<Collider>(&app, good), Collider::circle(1));
    assert_eq!((get(&app, good), get(&app, good)), (BodyConfig::default(), Position::default()));
    assert_eq!(physics(&app).body_count(), 1);
}

#[test]
fn a_sensor_names_what_enters_it_and_what_is_despawned_in_it() {
    let mut app = local(WorldDef::new());
    let zone = spawn(&mut app, RigidBody::Static);
    let sensor = spawn(&mut app, (ChildOf(zone), Collider(ShapeDef::circle(5).sensor(true))));
    let visitor = spawn(&mut app, ball(0, 0));
    run(&mut app, 3);
    app.world_mut().despawn(visitor);
    run(&mut app, 3);
    let heard = Vec::from_iter(heard(&app).collisions.iter().map(|it| (it.kind, it.colliders, it.bodies)));
    let kinds = [EventKind::SensorBegin, EventKind::SensorEnd];
    assert_eq!(heard, kinds.map(|kind| (kind, [sensor, visitor], [zone, visitor])));
}

#[test]
fn transforms_move_evenly_between_ticks_and_keep_their_depth_and_scale() {
    let mut app = local(WorldDef::new().tick_rate(10));
    let looks = Transform::from_xyz(0.0, 0.0, 7.0).with_scale(Vec3::splat(2.0));
    let parent =
        spawn(&mut app, Transform::from_xyz(100.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(1.0)));
    let free = spawn(&mut app, (ball(3, 0), LinearVelocity::new(6, 0), looks));
    let child = spawn(&mut app, (ball(3, 9), LinearVelocity::new(6, 0), looks, ChildOf(parent)));
    assert_eq!(get::<Transform>(&app, free).translation, Vec3::new(3.0, 0.0, 7.0));
    run(&mut app, 6);
    for frame in 1..20 {
        app.update();
        for (entity, y) in [(free, 0.0), (child, 9.0)] {
            let drawn = get::<GlobalTransform>(&app, entity).compute_transform();
            assert!(
                drawn.translation.distance(Vec3::new(3.0 + 0.1 * frame as f32, y, 7.0)) < 0.001,
                "{drawn:?}"
            );
            assert!(drawn.scale.distance(looks.scale) < 0.001 && drawn.rotation.z.abs() < 0.001);
        }
    }
}

#[test]
fn a_body_at_rest_is_not_marked_as_changed() {
    let mut app = local(WorldDef::new());
    let entity = spawn(&mut app, ball(1, 1));
    run(&mut app, 2);
    let changes = |app: &App| {
        let entity = app.world().entity(entity);
        (
            entity.get_ref::<Position>().unwrap().last_changed(),
            entity.get_ref::<Transform>().unwrap().last_changed(),
        )
    };
    let before = changes(&app);
    app.world_mut().run_schedule(PhysicsStep);
    app.update();
    assert_eq!((changes(&app), physics(&app).tick()), (before, 4));
}

/// A name in two of the preludes would be ambiguous here, and would not compile.
#[allow(unused_imports)]
mod no_name_clashes {
    mod preludes {
        pub use bevy::prelude::*;
        #[cfg(feature = "ggrs")]
        pub use bevy_ggrs::prelude::*;
        pub use bevy_isostep::prelude::*;
    }

    use preludes::{
        AngularVelocity, BodyConfig, BodyHandle, BodySettings, Collider, Collision, CollisionCancelled,
        EventKind, Fx, FxVec2, GuestOptions, HostOptions, InputDef, Joint, JointHandle, LinearVelocity,
        MatchApp, MatchGame, MatchGuest, MatchHost, MatchInputs, MatchPlugin, Mirrored, Physics,
        PhysicsPlugin, Position, RigidBody, Role, Rotation, ShapeDef, ShapeHandle, Simulation, WorldDef, fx,
    };
}
