//! The lines that reach Bevy's gizmos.

use bevy_asset::{AssetPlugin, Assets};
use bevy_gizmos::{GizmoAsset, GizmoPlugin};

use crate::*;

#[test]
fn an_outline_is_drawn_around_the_smoothed_transform() {
    let mut app = app_with(PhysicsPlugin::new(WorldDef::new().tick_rate(10)));
    app.add_plugins((AssetPlugin::default(), GizmoPlugin));
    let square = (RigidBody::Dynamic, Collider::rectangle(2, 2), LinearVelocity::new(20, 0));
    let entity = app.world_mut().spawn(square).id();
    let ends = |app: &App| -> Vec<Vec3> {
        let assets = app.world().resource::<Assets<GizmoAsset>>();
        assets.iter().flat_map(|(_, gizmo)| gizmo.buffer().list_positions.clone()).collect()
    };
    run(&mut app, 15);
    assert_eq!(ends(&app), []);

    app.init_resource::<PhysicsGizmos>().update();
    let center = app.world().get::<Transform>(entity).unwrap().translation;
    assert!(app.world().get::<Position>(entity).unwrap().x.to_f32() - center.x > 0.5);
    assert_eq!(ends(&app).len(), 8);
    assert!(ends(&app).iter().all(|end| (*end - center).abs().distance(Vec3::new(1.0, 1.0, 0.0)) < 0.001));
}
