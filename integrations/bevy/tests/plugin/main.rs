//! One binary for all of the tests, since linking Bevy is slow.

#![allow(clippy::type_complexity)]

mod arena;
#[cfg(feature = "ggrs")]
mod ggrs;
#[cfg(feature = "gizmos")]
mod gizmos;
mod local;
mod matches;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_isostep::prelude::*;

/// Just over a tick at 60 Hz.
const FRAME: Duration = Duration::from_nanos(16_666_667);

/// Every message so far.
#[derive(Resource, Default)]
struct Heard {
    collisions: Vec<Collision>,
    cancelled: Vec<Collision>,
}

fn listen(
    mut heard: ResMut<Heard>,
    mut new: MessageReader<Collision>,
    mut undone: MessageReader<CollisionCancelled>,
) {
    heard.collisions.extend(new.read());
    heard.cancelled.extend(undone.read().map(|cancelled| cancelled.0));
}

/// An app in which each update but the first takes one frame.
fn app_with(plugin: impl Plugin) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .init_resource::<Heard>()
        .add_systems(Update, listen);
    app
}

fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

fn physics(app: &App) -> &Physics {
    app.world().resource()
}

fn heard(app: &App) -> &Heard {
    app.world().resource()
}

fn all<C: Component + Clone>(app: &mut App) -> Vec<(Entity, C)> {
    app.world_mut().query::<(Entity, &C)>().iter(app.world()).map(|(entity, c)| (entity, c.clone())).collect()
}
