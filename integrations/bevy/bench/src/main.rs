//! Times whole frames of the plugin beside the engine's bare step, and writes reports/bevy.md.

use std::fmt::Write;
use std::time::Duration;
use std::{env, fs};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_isostep::isostep::scene::Scene;
use bevy_isostep::isostep::{self, BodyKind};
use bevy_isostep::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
use cpu_time::ProcessTime;

const SCENE: &str = include_str!("../../../../scenes/pile1000.json");
const REPORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../reports/bevy.md");
const TARGET: f64 = 1.5;
const ROUNDS: usize = 15;
const TICKS_PER_ROUND: u32 = 60;
const SETTLING_TICKS: u32 = 600;
/// A tick and a little more, so that poses are drawn part of the way between two ticks.
const FRAME: Duration = Duration::from_nanos(16_667_000);

fn scene() -> isostep::World {
    Scene::parse(SCENE).expect("the scene is valid").world()
}

fn world_def() -> WorldDef {
    WorldDef::new().with_settings(scene().settings())
}

fn spawn_pile(mut commands: Commands, physics: Res<Physics>) {
    // Bodies that are to fall asleep float where they are.
    let spin_of =
        |body: isostep::Body| if physics.settings().sleep { Fx::ZERO } else { body.angular_velocity() };
    for body in scene().bodies() {
        let kind = if body.kind() == BodyKind::Static { RigidBody::Static } else { RigidBody::Dynamic };
        let shape = body.shapes().next().expect("each body has one shape").1;
        let pose = (Position(body.position()), Rotation(body.angle()));
        commands.spawn((kind, Collider(shape.clone()), pose, AngularVelocity(spin_of(body))));
    }
}

#[derive(Default)]
struct Pile;

impl Plugin for Pile {
    fn build(&self, app: &mut App) {
        app.add_systems(Startup, spawn_pile);
    }
}

impl MatchGame for Pile {
    type Input = ();
    type Command = ();

    fn world() -> WorldDef {
        world_def()
    }
}

fn app_with<M>(plugins: impl bevy_app::Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .add_plugins(plugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app
}

fn host() -> Result<App> {
    let mut app = app_with(MatchPlugin::<Pile>::default());
    app.insert_resource(MatchHost::<Pile>::new(0, HostOptions::default())?)
        .add_systems(PreUpdate, |mut host: ResMut<MatchHost<Pile>>| host.step(|_, _| {}));
    Ok(app)
}

fn engine(app: &App) -> &isostep::World {
    let local = app.world().get_resource::<Physics>().map(|physics| &**physics);
    local.unwrap_or_else(|| app.world().resource::<MatchHost<Pile>>().world())
}

/// The CPU time of one tick, in milliseconds.
fn time(mut tick: impl FnMut()) -> f64 {
    let start = ProcessTime::now();
    (0..TICKS_PER_ROUND).for_each(|_| tick());
    start.elapsed().as_secs_f64() * 1000.0 / f64::from(TICKS_PER_ROUND)
}

/// The lowest, the median and the highest.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

/// Adds a row to the table, and returns its median ratio.
fn measure(table: &mut String, name: &str, mut app: App) -> Result<f64> {
    (0..SETTLING_TICKS).for_each(|_| app.update());
    let mut bare = engine(&app).clone();
    let rounds: Vec<_> = (0..ROUNDS).map(|_| (time(|| bare.step()), time(|| app.update()))).collect();
    if bare.hash() != engine(&app).hash() {
        return Err(format!("{name}: the app and the bare world have not done the same work").into());
    }
    let [_, step, _] = spread(rounds.iter().map(|round| round.0));
    let [_, frame, _] = spread(rounds.iter().map(|round| round.1));
    let [low, ratio, high] = spread(rounds.iter().map(|(step, frame)| frame / step));
    let ratios =
        if !bare.settings().sleep { format!("{ratio:.2}× | {low:.2} to {high:.2}") } else { "- | -".into() };
    writeln!(table, "| {name} | {step:.3} | {frame:.3} | {ratios} |")?;
    Ok(ratio)
}

fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or("an unknown processor", |(_, name)| name.trim()).into()
}

fn main() -> Result {
    if cfg!(debug_assertions) {
        return Err("run the benchmark with --release".into());
    }
    let local = |def| (PhysicsPlugin::new(def), Pile);
    let mut rows = String::new();
    let ratio = measure(&mut rows, "`PhysicsPlugin`", app_with(local(world_def())))?;
    let propagating = app_with((local(world_def()), TransformPlugin));
    measure(&mut rows, "The same, with Bevy's `TransformPlugin`", propagating)?;
    measure(
        &mut rows,
        "`PhysicsPlugin`, with every body asleep",
        app_with(local(world_def().sleep(true).gravity((0, 0)))),
    )?;
    measure(&mut rows, "`MatchPlugin` with a host, which saves and mirrors each tick", host()?)?;

    let verdict = if ratio <= TARGET { "met" } else { "**missed**" };
    let (processor, system, architecture) = (processor(), env::consts::OS, env::consts::ARCH);
    let report = format!(
        "# The Bevy plugin's cost

Written by `cargo run --release -p bevy-isostep-bench` in `integrations/bevy`.

With 1,000 bodies, a frame of `PhysicsPlugin` costs {ratio:.2} times the bare step. The target is at most {TARGET}: {verdict}.

| App | Bare step, ms | Frame, ms | Ratio | Range |
|---|---:|---:|---:|---:|
{rows}
## Method

Each body of `scenes/pile1000.json` is an entity. A frame is one whole `App::update` without a window: Bevy's schedules,
one tick, the components both ways, the collision messages, and a smoothed `Transform` for every body.

The pile settles for {SETTLING_TICKS} ticks, and its world is then copied. The app and the bare copy take turns for {ROUNDS} rounds of
{TICKS_PER_ROUND} ticks, timed by the process's CPU time, and must end with the same hash. Figures are medians, and the range is over
the rounds. A sleeping pile's bare step costs next to nothing, so it has no ratio.

- Hardware: {processor}, {system} {architecture}
- Build: Cargo's default release profile, and Bevy 0.19 on one thread
"
    );
    print!("{report}");
    Ok(fs::write(REPORT, report)?)
}
