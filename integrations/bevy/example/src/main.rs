//! Sumo in a window. WASD moves and Space fires. A second player at the same keyboard has the arrows and Enter.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_isostep::prelude::*;
use sumo::udp::{self, LocalKeys};
use sumo::{Falls, Keys, Shot, Wrestler};

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins(DefaultPlugins)
        .init_resource::<PhysicsGizmos>()
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, (read_keys, show_falls.run_if(resource_exists_and_changed::<Falls>)))
        .add_observer(dress);
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [] => udp::share_keyboard(&mut app)?,
        [role, address] if role == "host" => info!("hosting on {}", udp::host(&mut app, address.parse()?)?),
        [role, address] if role == "join" => udp::join(&mut app, address.parse()?)?,
        _ => return Err("usage: sumo [host IP:PORT | join IP:PORT]".into()),
    }
    app.run();
    Ok(())
}

fn spawn_camera(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: 20.0, min_height: 20.0 };
    let projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(projection)));
}

fn read_keys(keyboard: Res<ButtonInput<KeyCode>>, mut keys: ResMut<LocalKeys>) {
    use KeyCode::*;
    keys.0 =
        [[KeyA, KeyD, KeyS, KeyW, Space], [ArrowLeft, ArrowRight, ArrowDown, ArrowUp, Enter]].map(|codes| {
            let [left, right, down, up, fire] = codes.map(|code| i32::from(keyboard.pressed(code)));
            Keys { x: right - left, y: up - down, fire: fire != 0 }
        });
}

/// Fills in the wrestlers and the shots. The gizmos draw the ring and the beam.
fn dress(
    new: On<Add, Mirrored>,
    kinds: Query<(Option<&Wrestler>, Has<Shot>)>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let (radius, color) = match kinds.get(new.entity) {
        Ok((Some(wrestler), _)) => (0.7, Color::hsl(220.0 * wrestler.seat as f32 % 360.0, 0.8, 0.55)),
        Ok((_, true)) => (0.2, Color::WHITE),
        _ => return,
    };
    let looks = (Mesh2d(meshes.add(Circle::new(radius))), MeshMaterial2d(materials.add(color)));
    commands.entity(new.entity).insert(looks);
}

fn show_falls(falls: Res<Falls>, mut window: Single<&mut Window>) {
    let counts = falls.0.iter().map(|(player, count)| format!(" | {player} is out {count} times"));
    window.title = format!("Sumo{}", counts.collect::<String>());
}
