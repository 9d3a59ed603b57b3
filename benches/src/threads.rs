//! The large scenes on two threads. They are timed in a second build of this program, with the feature `threads`.

use std::process::{Command, Stdio};

use crate::race::Timing;
use crate::{REPOSITORY, Result};

pub const SCENES: [&str; 8] =
    ["pyramids", "heaps", "pile1000", "pyramid100", "smash", "tumbler", "ragdolls", "net"];
/// Those that are many islands.
pub const ISLANDS: &[&str] = SCENES.as_slice().split_at(2).0;

/// Seconds on the wall clock for a step: of isostep on one thread, and of isostep, Box2D and Rapier on two.
pub type Steps = [Timing; 4];

/// Builds and runs the second program. Returns the steps of each of [`SCENES`].
pub fn run(is_quick: bool) -> Result<Vec<Steps>> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "run",
        "--release",
        "--features=threads",
        &format!("--manifest-path={REPOSITORY}/benches/Cargo.toml"),
    ]);
    if cfg!(feature = "avx2") {
        cargo.args(["--features=avx2", "--config", r#"build.rustflags=["-Ctarget-feature=+avx2"]"#]);
    }
    let output = cargo
        .args(["--", "--time-threads"])
        .args(is_quick.then_some("--quick"))
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err("the build with threads failed".into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// The work of the second program.
#[cfg(feature = "threads")]
pub fn time(name: &str, effort: crate::race::Effort) -> Result<Steps> {
    use std::time::Instant;

    use crate::catalog;
    use crate::engines::box2d::Box2d;
    use crate::engines::isostep::Isostep;
    use crate::engines::rapier::Rapier;
    use crate::engines::{InProcess, Subject, Work};

    let scene = if name == "heaps" { catalog::heaps(5_000, false) } else { catalog::scene(name) };
    let ours = |threads| -> Result<Box<dyn Subject>> {
        let mut engine = Isostep::new(&scene)?;
        engine.world.set_max_threads(threads);
        Ok(Box::new(InProcess::new(engine, &scene)))
    };
    let theirs = scene.with_one_static_body();
    let mut subjects = [
        ours(1)?,
        ours(2)?,
        Box::new(InProcess::new(Box2d::on_threads(&theirs, 2), &theirs)),
        Box::new(InProcess::new(Rapier::on_threads(&theirs, 2)?, &theirs)),
    ];
    // These scenes have their contacts long before they are at rest.
    let settle_ticks = scene.timed_from.unwrap_or(effort.settle_ticks / 2);
    subjects.iter_mut().try_for_each(|subject| subject.time(Work::Step, settle_ticks).map(drop))?;
    let steps = (16_000 / scene.bodies.len() as u32).max(4);
    let times = crate::race::take_turns(subjects.len(), effort.rounds, |index| {
        let start = Instant::now();
        subjects[index].time(Work::Step, steps)?;
        Ok(start.elapsed().as_secs_f64() / f64::from(steps))
    })?;
    Ok(std::array::from_fn(|index| times[index].clone()))
}
