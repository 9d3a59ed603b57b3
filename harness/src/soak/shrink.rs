//! Cuts a failing trial down until nothing more can go.

use isostep::{BodyDef, Command, Fx, JointDef, ShapeDef, Vec2, WorldDef};
use isostep_trial::Trial;

/// Each puts part of a body back to its default.
const PLAINER_BODY: [fn(&mut BodyDef); 8] = [
    |def| def.shapes.truncate(1),
    |def| def.shapes = def.shapes.iter().skip(1).cloned().collect(),
    |def| def.shapes.iter_mut().for_each(|shape| *shape = ShapeDef::new(shape.geometry.clone())),
    |def| (def.key, def.user_data, def.bullet, def.fixed_rotation) = (None, 0, false, false),
    |def| (def.linear_damping, def.angular_damping, def.gravity_scale) = (Fx::ZERO, Fx::ZERO, Fx::ONE),
    |def| def.velocity = Vec2::ZERO,
    |def| def.angular_velocity = Fx::ZERO,
    |def| def.angle = Fx::ZERO,
];

const PLAINER_JOINT: [fn(&mut JointDef); 4] = [
    |def| def.limits = None,
    |def| def.motor = None,
    |def| def.spring = None,
    |def| (def.key, def.rest, def.max_torque) = (None, None, Fx::ZERO),
];

const PLAINER_TRIAL: [fn(&mut Trial); 5] = [
    |trial| trial.through_bytes = false,
    |trial| trial.world.tick_rate = WorldDef::new().tick_rate,
    |trial| trial.world.gravity = Vec2::ZERO,
    |trial| trial.world.sleep = true,
    |trial| trial.world.seed = 0,
];

struct Shrinker<F> {
    best: Trial,
    fails_at: F,
}

/// `trial` first differs at `tick`, and `fails_at` says where another does, if it does. Returns a trial that
/// passes without any one of its parts, and the tick at which it fails, which is its last.
pub(super) fn shrink(
    mut trial: Trial,
    tick: u64,
    fails_at: impl FnMut(&Trial) -> Option<u64>,
) -> (Trial, u64) {
    end_at(&mut trial, tick);
    let mut shrinker = Shrinker { best: trial, fails_at };
    loop {
        let before = shrinker.best.clone();
        shrinker.pass();
        if shrinker.best == before {
            let tick = before.ticks;
            return (before, tick);
        }
    }
}

fn end_at(trial: &mut Trial, tick: u64) {
    trial.ticks = tick;
    trial.drop_refused();
}

impl<F: FnMut(&Trial) -> Option<u64>> Shrinker<F> {
    fn pass(&mut self) {
        self.thin(|trial| &mut trial.rollbacks);
        self.thin(|trial| &mut trial.inputs);
        self.thin(|trial| &mut trial.joints);
        self.thin(|trial| &mut trial.bodies);
        for plainer in PLAINER_TRIAL {
            self.attempt(plainer);
        }
        for index in 0..self.best.body_count() {
            for plainer in PLAINER_BODY {
                self.attempt(|trial| bodies(trial).nth(index).into_iter().for_each(plainer));
            }
        }
        for index in 0..joints(&mut self.best).count() {
            for plainer in PLAINER_JOINT {
                self.attempt(|trial| joints(trial).nth(index).into_iter().for_each(plainer));
            }
        }
    }

    /// Drops runs of a list's items: the whole first, then halves, and at last single ones.
    fn thin<T>(&mut self, list: fn(&mut Trial) -> &mut Vec<T>) {
        let mut run = list(&mut self.best).len().next_power_of_two();
        while run > 0 {
            let mut from = 0;
            while from < list(&mut self.best).len() {
                let to = list(&mut self.best).len().min(from + run);
                if !self.attempt(|trial| drop(list(trial).drain(from..to))) {
                    from = to;
                }
            }
            run /= 2;
        }
    }

    /// Keeps a change if the trial still fails.
    fn attempt(&mut self, change: impl FnOnce(&mut Trial)) -> bool {
        let mut candidate = self.best.clone();
        change(&mut candidate);
        candidate.drop_refused();
        let Some(tick) = (candidate != self.best).then(|| (self.fails_at)(&candidate)).flatten() else {
            return false;
        };
        end_at(&mut candidate, tick);
        self.best = candidate;
        true
    }
}

fn bodies(trial: &mut Trial) -> impl Iterator<Item = &mut BodyDef> {
    let spawned = trial.inputs.iter_mut().filter_map(|(_, command)| match command {
        Command::Spawn { def } => Some(&mut **def),
        _ => None,
    });
    trial.bodies.iter_mut().chain(spawned)
}

fn joints(trial: &mut Trial) -> impl Iterator<Item = &mut JointDef> {
    let commands = trial.joints.iter_mut().chain(trial.inputs.iter_mut().map(|(_, command)| command));
    commands.filter_map(|command| match command {
        Command::AddJoint { def, .. } => Some(&mut **def),
        _ => None,
    })
}
