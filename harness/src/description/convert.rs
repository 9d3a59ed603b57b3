//! From isostep's own types to a description.

use isostep::{BodyDef, BodyEdit, BodyKind, BodyRef, Command, Fx, Geometry, ShapeDef, Vec2, World};

use super::{
    Body, Description, Form, Input, Joint, Kind, Motor, Point, Scripted, Shape, Spring, undescribed,
};
use crate::Result;
use crate::scene_file::SceneFile;

pub fn point(vector: Vec2) -> Point {
    [vector.x.to_f64(), vector.y.to_f64()]
}

impl Description {
    pub fn of(file: &SceneFile) -> Result<Self> {
        let scene = file.parse()?;
        let world = scene.world();
        let tick = |tick: &u64| u32::try_from(*tick).unwrap_or(u32::MAX);
        let script = scene.inputs().map(|(ticks, command)| Scripted {
            tick: tick(ticks.start()),
            until: tick(ticks.end()),
            input: input(command),
        });
        Ok(Self {
            name: file.name.clone(),
            tick_rate: world.tick_rate(),
            gravity: point(world.gravity()),
            units_per_meter: world.units_per_meter().to_f64(),
            sleep: world.settings().sleep,
            bodies: world.bodies().map(|body| Body::from(&body.to_def())).collect(),
            joints: world.joints().filter_map(|view| joint(&world, &view)).collect(),
            script: script.collect(),
            undescribed: undescribed::in_world(&world.settings()),
        })
    }
}

impl From<BodyKind> for Kind {
    fn from(kind: BodyKind) -> Self {
        match kind {
            BodyKind::Dynamic => Self::Dynamic,
            BodyKind::Kinematic => Self::Kinematic,
            BodyKind::Static => Self::Static,
        }
    }
}

impl From<&BodyDef> for Body {
    fn from(def: &BodyDef) -> Self {
        Self {
            id: def.name.clone().unwrap_or_default(),
            kind: def.kind.into(),
            position: point(def.position),
            angle: def.angle.to_f64(),
            velocity: point(def.velocity),
            angular_velocity: def.angular_velocity.to_f64(),
            linear_damping: def.linear_damping.to_f64(),
            angular_damping: def.angular_damping.to_f64(),
            gravity_scale: def.gravity_scale.to_f64(),
            fixed_rotation: def.fixed_rotation,
            bullet: def.bullet,
            shapes: def.shapes.iter().map(Shape::from).collect(),
            undescribed: undescribed::in_body(def),
        }
    }
}

impl From<&ShapeDef> for Shape {
    fn from(def: &ShapeDef) -> Self {
        let all = |points: &[Vec2]| points.iter().copied().map(point).collect();
        let form = match &def.geometry {
            Geometry::Circle { radius } => Form::Circle { circle: radius.to_f64() },
            Geometry::Box { size } => Form::Box { r#box: point(*size) },
            Geometry::Polygon { points } => Form::Polygon { polygon: without_repeats(all(points)) },
            Geometry::Capsule { centers, radius } => {
                Form::Capsule { capsule: centers.map(point), radius: radius.to_f64() }
            }
            Geometry::Segment { points } => Form::Segment { segment: points.map(point) },
            Geometry::Chain { points, closed } => Form::Chain { chain: all(points), r#loop: *closed },
            // A kind of shape that is newer than this code is drawn as nothing, and other engines refuse it.
            _ => Form::Chain { chain: Vec::new(), r#loop: false },
        };
        Self {
            form,
            rounding: (def.radius != Fx::ZERO).then(|| def.radius.to_f64()),
            offset: point(def.offset),
            angle: def.angle.to_f64(),
            density: def.density.to_f64(),
            friction: def.friction.to_f64(),
            restitution: def.restitution.to_f64(),
            sensor: def.sensor,
            category: def.filter.category,
            mask: def.filter.mask,
            group: def.filter.group,
            one_way: def.one_way.map(point),
        }
    }
}

/// isostep takes a ring that repeats a point, or ends on its first. Other engines make an edge of no length.
fn without_repeats(mut ring: Vec<Point>) -> Vec<Point> {
    let distance = |a: &Point, b: &Point| (a[0] - b[0]).abs().max((a[1] - b[1]).abs());
    let Some(&first) = ring.first() else { return ring };
    let near = 1e-5 * ring.iter().map(|point| distance(point, &first)).fold(0.0, f64::max);
    ring.dedup_by(|a, b| distance(a, b) <= near);
    while ring.len() > 1 && ring.pop_if(|last| distance(last, &first) <= near).is_some() {}
    ring
}

fn joint(world: &World, joint: &isostep::Joint<'_>) -> Option<Joint> {
    let (a, b) = (world.body(joint.body_a()).ok()?, world.body(joint.body_b()).ok()?);
    Some(Joint {
        id: joint.name().unwrap_or_default().into(),
        kind: format!("{:?}", joint.kind()).to_lowercase(),
        body_a: a.name()?.into(),
        body_b: b.name()?.into(),
        local_anchor_a: point(a.local_point(joint.anchor_a())),
        local_anchor_b: point(b.local_point(joint.anchor_b())),
        local_axis: point(a.rotation().inverse().rotate(joint.axis())),
        reference_angle: (b.angle() - a.angle()).to_f64(),
        length: joint.rest().to_f64(),
        limits: joint.settings().limits.map(|limits| limits.map(Fx::to_f64)),
        motor: joint
            .settings()
            .motor
            .map(|motor| Motor { speed: motor.speed.to_f64(), max: motor.max.to_f64() }),
        spring: joint
            .settings()
            .spring
            .map(|spring| Spring { hertz: spring.hertz.to_f64(), damping: spring.damping.to_f64() }),
        collide: joint.collides(),
        undescribed: undescribed::in_joint(joint),
    })
}

fn input(command: &Command) -> Input {
    let (body, edit) = match command {
        Command::Spawn { def } => return Input::Spawn { spawn: Body::from(&**def) },
        Command::Body { body: BodyRef::Name { name }, edit } => (name.clone(), edit),
        _ => return Input::Other,
    };
    match *edit {
        BodyEdit::Remove => Input::Remove { remove: body },
        BodyEdit::Impulse { impulse, point: None } => Input::Impulse { body, impulse: point(impulse) },
        BodyEdit::Force { force, point: None } => Input::Force { body, force: point(force) },
        BodyEdit::Torque { torque } => Input::Torque { body, torque: torque.to_f64() },
        BodyEdit::Velocity { velocity } => Input::Velocity { body, velocity: point(velocity) },
        BodyEdit::Position { position } => Input::Position { body, position: point(position) },
        _ => Input::Other,
    }
}
