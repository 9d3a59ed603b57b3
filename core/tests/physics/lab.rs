//! Runs one experiment, written in metres and kilograms, at several tick rates and in several units.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::panic::Location;

use isostep::{
    Body, BodyDef, BodyId, EventKind, Fx, Geometry, JointDef, JointId, JointKind, ShapeDef, World, WorldDef,
};

use crate::support::{floats, fx, rectangle, v};

/// Ticks a second, and units a metre.
pub const SETTINGS: [(u32, f64); 7] =
    [(60, 1.0), (10, 1.0), (20, 1.0), (30, 100.0), (60, 33.0), (144, 1.0), (240, 50.0)];
const FAILURES_SHOWN: usize = 12;

pub struct Lab<'a> {
    pub world: World,
    /// Seconds a tick.
    pub dt: f64,
    /// Units a metre.
    pub scale: f64,
    /// Of the events so far.
    pub events: Vec<EventKind>,
    label: String,
    failures: &'a RefCell<Vec<String>>,
}

/// Runs an experiment for each variant in each setting, under gravity of 10 m/s², and lists what failed.
pub fn experiment<T: std::fmt::Debug + Copy>(variants: &[T], run: impl Fn(&mut Lab, T)) {
    let failures = RefCell::default();
    for &variant in variants {
        for setting in SETTINGS {
            run(&mut Lab::new(setting, &format!("{variant:?}"), &failures), variant);
        }
    }
    let failures = failures.into_inner();
    let shown = failures[..failures.len().min(FAILURES_SHOWN)].join("\n");
    assert!(failures.is_empty(), "{} checks failed:\n{shown}", failures.len());
}

pub fn at(x: f64, y: f64, shape: ShapeDef) -> BodyDef {
    BodyDef::dynamic().position(v(x, y)).shape(shape)
}

pub fn still(x: f64, y: f64, shape: ShapeDef) -> BodyDef {
    BodyDef::fixed().position(v(x, y)).shape(shape)
}

pub fn driven(x: f64, y: f64, shape: ShapeDef) -> BodyDef {
    BodyDef::kinematic().position(v(x, y)).shape(shape)
}

impl<'a> Lab<'a> {
    /// For one of the [`SETTINGS`]. Checks that fail are added to `failures`.
    pub fn new((rate, scale): (u32, f64), variant: &str, failures: &'a RefCell<Vec<String>>) -> Self {
        let def = WorldDef::new().tick_rate(rate).units_per_meter(fx(scale)).gravity(v(0.0, -10.0 * scale));
        let (world, label) = (World::new(&def).unwrap(), format!("{variant} at {rate} Hz, {scale} units/m"));
        Self { world, dt: 1.0 / f64::from(rate), scale, events: Vec::new(), label, failures }
    }

    pub fn weightless(&mut self) {
        self.world.edit_settings(|settings| settings.gravity = (0, 0).into()).unwrap();
    }

    pub fn spawn(&mut self, mut def: BodyDef) -> BodyId {
        let scale = fx(self.scale);
        def.position *= scale;
        def.velocity *= scale;
        def.center_of_mass = def.center_of_mass.map(|center| center * scale);
        for shape in &mut def.shapes {
            shape.offset *= scale;
            shape.radius *= scale;
            shape.density /= scale * scale;
            let (points, radius) = match &mut shape.geometry {
                Geometry::Circle { radius } => (&mut [][..], Some(radius)),
                Geometry::Box { size } => (std::slice::from_mut(size), None),
                Geometry::Polygon { points } | Geometry::Chain { points, .. } => (&mut points[..], None),
                Geometry::Capsule { centers, radius } => (&mut centers[..], Some(radius)),
                Geometry::Segment { points } => (&mut points[..], None),
                other => panic!("cannot scale {other:?}"),
            };
            points.iter_mut().for_each(|point| *point *= scale);
            radius.into_iter().for_each(|radius| *radius *= scale);
        }
        self.world.spawn(&def).unwrap()
    }

    /// A floor whose top is at 0.
    pub fn floor(&mut self) -> BodyId {
        self.spawn(still(0.0, -5.0, rectangle(2000.0, 10.0)))
    }

    /// Something to fix joints to.
    pub fn post(&mut self) -> BodyId {
        self.spawn(BodyDef::fixed())
    }

    pub fn join(&mut self, mut def: JointDef) -> JointId {
        let scale = fx(self.scale);
        let turns = matches!(def.kind, JointKind::Revolute | JointKind::Weld | JointKind::Motor);
        let travel = if turns { Fx::ONE } else { scale };
        def.anchor_a *= scale;
        def.anchor_b *= scale;
        def.rest = def.rest.map(|rest| rest * travel);
        def.limits = def.limits.map(|limits| limits.map(|limit| limit * travel));
        def.max_force *= scale;
        def.max_torque *= scale * scale;
        match (&mut def.motor, def.kind) {
            (Some(motor), JointKind::Revolute | JointKind::Wheel) => motor.max *= scale * scale,
            (Some(motor), _) => (motor.speed, motor.max) = (motor.speed * scale, motor.max * scale),
            (None, _) => {}
        }
        self.world.add_joint(&def).unwrap()
    }

    pub fn run(&mut self, seconds: f64) {
        self.watch(seconds, |_| 0.0);
    }

    /// Runs, and gives the least and the most that a measure was after any tick.
    pub fn watch(&mut self, seconds: f64, mut measure: impl FnMut(&Self) -> f64) -> (f64, f64) {
        (0..(seconds / self.dt).round().max(1.0) as u32).fold((f64::MAX, f64::MIN), |(least, most), _| {
            self.world.step();
            self.events.extend(self.world.events().iter().map(|event| event.kind));
            let value = measure(self);
            (least.min(value), most.max(value))
        })
    }

    pub fn body(&self, id: BodyId) -> Body<'_> {
        self.world.body(id).unwrap()
    }

    pub fn x(&self, id: BodyId) -> f64 {
        self.body(id).position().x.to_f64() / self.scale
    }

    pub fn y(&self, id: BodyId) -> f64 {
        self.body(id).position().y.to_f64() / self.scale
    }

    pub fn velocity(&self, id: BodyId) -> [f64; 2] {
        floats(self.body(id).velocity()).map(|part| part / self.scale)
    }

    pub fn angle(&self, id: BodyId) -> f64 {
        self.body(id).angle().to_f64()
    }

    pub fn spin(&self, id: BodyId) -> f64 {
        self.body(id).angular_velocity().to_f64()
    }

    pub fn count(&self, kind: EventKind) -> f64 {
        self.events.iter().filter(|event| **event == kind).count() as f64
    }

    #[track_caller]
    pub fn within(&self, value: f64, range: RangeInclusive<f64>) {
        if !range.contains(&value) {
            let (line, label) = (Location::caller().line(), &self.label);
            self.failures
                .borrow_mut()
                .push(format!("line {line}, {label}: {value:.4} is not in {range:.4?}"));
        }
    }

    #[track_caller]
    pub fn near(&self, value: f64, expected: f64, tolerance: f64) {
        self.within(value, expected - tolerance..=expected + tolerance);
    }

    #[track_caller]
    pub fn asleep(&self, id: BodyId, expected: bool) {
        self.near(self.body(id).is_asleep().into(), expected.into(), 0.0);
    }
}
