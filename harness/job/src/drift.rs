//! Measuring drift: going back to an earlier tick, and comparing what follows with the straight run.

use super::poses::{Motion, motions};
use super::script::Script;
use super::{Drift, Job, Refusal, Stray, load};
use isostep::World;

/// What is remembered of one tick of the straight run.
struct Moment {
    checksum: u64,
    motions: Vec<Motion>,
}

/// A restore point that waits for the straight run to get far enough ahead.
struct Point {
    tick: u64,
    bytes: Vec<u8>,
}

pub(super) struct DriftMeter<'a> {
    job: &'a Job,
    script: &'a Script,
    /// The last `drift_ticks` ticks, as far back as a point needs them.
    recent: Vec<Moment>,
    waiting: Vec<Point>,
    /// Takes every restore, so that like a client's world it comes to each with caches from the future.
    pub(super) rewound: World,
    pub(super) restored: Drift,
    pub(super) pose_only: Drift,
}

impl<'a> DriftMeter<'a> {
    pub(super) fn new(job: &'a Job, script: &'a Script, start: &World) -> Self {
        let drift = |wanted: bool| Drift {
            strays: Vec::new(),
            curve: if wanted { vec![0; job.drift_ticks as usize] } else { Vec::new() },
        };
        let (recent, waiting) = (Vec::new(), Vec::new());
        let (restored, pose_only) = (drift(true), drift(job.control));
        Self {
            job,
            script,
            recent,
            waiting,
            rewound: script.world_from(&start.snapshot()),
            restored,
            pose_only,
        }
    }

    /// Takes in one tick of the straight run.
    pub(super) fn observe(&mut self, world: &World) -> Result<(), Refusal> {
        let tick = world.tick();
        if !self.waiting.is_empty() {
            if self.recent.len() == self.job.drift_ticks as usize {
                self.recent.remove(0);
            }
            self.recent.push(Moment { checksum: world.checksum(), motions: motions(world).collect() });
        }
        if self.job.restore_at.binary_search(&tick).is_ok() {
            self.waiting.push(Point { tick, bytes: world.snapshot().to_bytes() });
        }
        if self.waiting.first().is_some_and(|point| tick - point.tick == u64::from(self.job.drift_ticks)) {
            let point = self.waiting.remove(0);
            self.measure(&point, world)?;
        }
        Ok(())
    }

    fn measure(&mut self, point: &Point, straight: &World) -> Result<(), Refusal> {
        let Self { script, recent, rewound, .. } = self;
        let snapshot = load(&point.bytes)?;
        rewound.restore(&snapshot);
        let mut stray = follow(script, rewound, point.tick, recent, &mut self.restored.curve, true);
        // The checksum stood in for the hash on the way, over the same bytes. The hash has the last word.
        if rewound.hash() != straight.hash() {
            stray.first_different_tick.get_or_insert(straight.tick());
        }
        self.restored.strays.push(stray);

        if self.job.control {
            let mut rebuilt = script.world_from(&snapshot);
            rebuilt.forget_solver_memory();
            let stray = follow(script, &mut rebuilt, point.tick, recent, &mut self.pose_only.curve, false);
            self.pose_only.strays.push(stray);
        }
        Ok(())
    }
}

/// Steps `world` on from the tick `from` beside the straight run. The control's state is bound to
/// differ, so without `whole_state` only what can be seen counts as a difference.
fn follow(
    script: &Script,
    world: &mut World,
    from: u64,
    straight: &[Moment],
    curve: &mut [i64],
    whole_state: bool,
) -> Stray {
    let mut stray = Stray::default();
    for ((tick, moment), worst) in (from + 1..).zip(straight).zip(curve) {
        script.step_as(world, tick);
        if whole_state && world.checksum() == moment.checksum {
            continue;
        }
        let mut position = 0;
        for actual in motions(world) {
            let Ok(index) = moment.motions.binary_search_by_key(&actual.id, |motion| motion.id) else {
                continue;
            };
            let expected = &moment.motions[index];
            position = position.max(actual.position.distance(expected.position).to_bits());
            stray.turn = stray.turn.max(actual.heading.distance(expected.heading).to_bits());
            stray.velocity = stray.velocity.max(actual.velocity.distance(expected.velocity).to_bits());
        }
        *worst = position.max(*worst);
        stray.position = stray.position.max(position);
        if whole_state || stray != Stray::default() {
            stray.first_different_tick.get_or_insert(tick);
        }
    }
    stray
}
