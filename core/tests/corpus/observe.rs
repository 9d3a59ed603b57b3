//! Digests of what the public API shows. The manifests hold them, so what goes into one can never change.

use isostep::replay::Replay;
use isostep::{
    BodyDef, BodySettings, Filter, Fx, Geometry, JointSettings, Mover, QueryFilter, Rot, ShapeDef, ShapeId,
    Vec2, World, WorldDef, WorldSettings,
};
use sha2::{Digest, Sha256};

/// How long a file's world is stepped: enough to fall asleep at any tick rate.
const TICKS: u32 = 150;

#[derive(Default)]
pub struct Notes(Sha256);

impl Notes {
    pub fn whole(&mut self, numbers: &[u64]) {
        numbers.iter().for_each(|number| self.0.update(number.to_le_bytes()));
    }

    pub fn scalars(&mut self, scalars: &[Fx]) {
        scalars.iter().for_each(|scalar| self.0.update(scalar.to_bits().to_le_bytes()));
    }

    pub fn vectors(&mut self, vectors: &[Vec2]) {
        vectors.iter().for_each(|vector| self.scalars(&[vector.x, vector.y]));
    }

    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.whole(&[bytes.as_ref().len() as u64]);
        self.0.update(bytes);
    }

    /// A field of format 2 or later. At its default it leaves no trace, so that the digests of older files hold.
    fn later(&mut self, name: &str, value: Option<Fx>) {
        if let Some(value) = value {
            self.bytes(name);
            self.scalars(&[value]);
        }
    }

    pub fn unless_zero(&mut self, name: &str, value: impl Into<Fx>) {
        self.later(name, Some(value.into()).filter(|value| *value != Fx::ZERO));
    }

    pub fn later_world_settings(&mut self, settings: &WorldSettings) {
        self.later("substeps", settings.substeps.map(|count| Fx::from(count.cast_signed())));
        self.unless_zero("contact hertz", settings.contact_hertz - Fx::from(30));
        self.later("bounce threshold", settings.bounce_threshold);
        self.later("rewind ticks", settings.rewind_ticks.map(|ticks| Fx::from(ticks.cast_signed())));
        self.unless_zero("secret random", i32::from(settings.secret_random));
    }

    pub fn later_body_settings(&mut self, settings: &BodySettings) {
        let BodySettings { mass, lock_x, lock_y, can_sleep, center_of_mass, .. } = *settings;
        self.later("mass", mass);
        self.unless_zero("lock x", i32::from(lock_x));
        self.unless_zero("lock y", i32::from(lock_y));
        self.unless_zero("cannot sleep", i32::from(!can_sleep));
        self.later("centre x", center_of_mass.map(|center| center.x));
        self.later("centre y", center_of_mass.map(|center| center.y));
    }

    pub fn later_joint_settings(&mut self, settings: &JointSettings) {
        let spring = settings.linear_spring;
        self.later("linear hertz", spring.map(|spring| spring.hertz));
        self.later("linear damping", spring.map(|spring| spring.damping));
        self.unless_zero("max force", settings.max_force);
    }

    fn shape_id(&mut self, id: ShapeId) {
        self.whole(&[id.body.to_bits().into(), id.index.into()]);
    }

    pub fn shape(&mut self, shape: &ShapeDef) {
        let Filter { category, mask, .. } = shape.filter;
        self.whole(&[shape.sensor.into(), category.into(), mask.into()]);
        self.scalars(&[shape.angle, shape.density, shape.friction, shape.restitution]);
        self.vectors(&[shape.offset, shape.one_way.unwrap_or_default()]);
        let (kind, points, radius) = match &shape.geometry {
            Geometry::Circle { radius } => ("circle", &[][..], *radius),
            Geometry::Box { size } => ("box", std::slice::from_ref(size), Fx::ZERO),
            Geometry::Polygon { points } => ("polygon", &points[..], Fx::ZERO),
            Geometry::Capsule { centers, radius } => ("capsule", &centers[..], *radius),
            Geometry::Segment { points } => ("segment", &points[..], Fx::ZERO),
            Geometry::Chain { points, closed } => {
                (if *closed { "loop" } else { "chain" }, &points[..], Fx::ZERO)
            }
            other => panic!("{other:?} is not observed"),
        };
        self.bytes(kind);
        self.vectors(points);
        self.scalars(&[radius]);
        self.unless_zero("group", shape.filter.group);
        self.unless_zero("rolling resistance", shape.rolling_resistance);
        self.unless_zero("surface speed", shape.surface_speed);
        self.unless_zero("rounding", shape.radius);
        self.unless_zero("sees sensors", i32::from(shape.sees_sensors));
        self.unless_zero("user data", Fx::from_bits(shape.user_data.cast_signed()));
    }

    pub fn finish(self) -> String {
        self.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// The settings, bodies, shapes, joints and random generator.
pub fn contents(world: &World) -> String {
    let mut notes = Notes::default();
    let (random, next_id) = (world.clone().random_u64(), world.next_id().into());
    notes.whole(&[world.tick(), world.tick_rate().into(), world.settings().sleep.into(), random, next_id]);
    notes.scalars(&[world.units_per_meter(), world.gravity().x, world.gravity().y]);
    for ticks in 1..=world.settings().rewind_ticks.unwrap_or(0).min(3) {
        for body in world.clone().rewind(ticks.cast_signed()).moving_bodies() {
            notes.scalars(&[body.position().x, body.position().y, body.angle()]);
        }
    }
    notes.later_world_settings(&world.settings());
    for body in world.bodies() {
        notes.bytes(format!("{} {:?} {:?}", body.id(), body.name(), body.kind()));
        let flags = [body.is_asleep(), body.settings().fixed_rotation, body.settings().bullet];
        notes.whole(&flags.map(u64::from));
        notes.whole(&[body.user_data()]);
        notes.vectors(&[body.position(), body.velocity()]);
        notes.scalars(&[body.angle(), body.angular_velocity(), body.settings().gravity_scale]);
        notes.scalars(&[body.settings().linear_damping, body.settings().angular_damping]);
        notes.later_body_settings(&body.settings());
        for (id, shape) in body.shapes() {
            notes.shape_id(id);
            notes.shape(shape);
        }
    }
    for joint in world.joints() {
        let (a, b, collides) = (joint.body_a(), joint.body_b(), joint.collides());
        notes.bytes(format!("{} {:?} {:?} {a} {b} {collides}", joint.id(), joint.name(), joint.kind()));
        notes.vectors(&[joint.anchor_a(), joint.anchor_b(), joint.axis()]);
        notes.scalars(&[joint.angle(), joint.rest(), joint.max_torque()]);
        let motor = joint.settings().motor.map(|motor| [motor.speed, motor.max]);
        let spring = joint.settings().spring.map(|spring| [spring.hertz, spring.damping]);
        for pair in [joint.settings().limits, motor, spring] {
            notes.whole(&[pair.is_some().into()]);
            notes.scalars(&pair.unwrap_or_default());
        }
        notes.later_joint_settings(&joint.settings());
    }
    notes.finish()
}

/// The start, and each tick's hash and attachment. Commands are seen by what they do to a world that stands still.
pub fn recording(replay: &Replay) -> String {
    let (mut notes, mut world) = (Notes::default(), World::from_snapshot(replay.start()));
    notes.whole(&replay.keyframe_ticks().collect::<Vec<_>>());
    for tick in replay.first_tick()..=replay.last_tick() {
        notes.bytes(replay.hash_at(tick).unwrap().to_bytes());
        notes.bytes(replay.attachment_at(tick, "score").unwrap_or_default());
        notes.whole(&[replay.commands_at(tick).len() as u64]);
        replay
            .commands_at(tick)
            .iter()
            .for_each(|command| notes.whole(&[world.apply(command).is_ok().into()]));
    }
    notes.bytes(contents(&World::from_snapshot(replay.start())));
    notes.whole(&[world.body_count() as u64, world.joints().count() as u64]);
    notes.finish()
}

/// Every tick's hash, checksum and events, and then the answers to questions about each moving body.
pub fn play(mut world: World, mut step: impl FnMut(&mut World)) -> String {
    let mut notes = Notes::default();
    for _ in 0..TICKS {
        step(&mut world);
        notes.bytes(world.hash().to_bytes());
        notes.whole(&[world.checksum()]);
        for event in world.events() {
            notes.bytes(format!("{:?}", event.kind));
            [event.a, event.b].into_iter().for_each(|id| notes.shape_id(id));
            if let Some(hit) = event.hit {
                notes.vectors(&[hit.point, hit.normal, Vec2::new(hit.speed, Fx::ZERO)]);
            }
        }
    }
    for joint in world.joints() {
        notes.scalars(&[joint.force().x, joint.force().y, joint.torque()]);
    }
    let mut places = Vec::new();
    for body in world.moving_bodies() {
        notes.scalars(&[body.mass(), body.inertia()]);
        for contact in world.contacts(body.id()).unwrap() {
            notes.vectors(&[contact.point, contact.normal, Vec2::new(contact.separation, contact.force)]);
        }
        places.push(body.center_of_mass());
    }
    // A place at the edge of the world is refused, which is an answer too.
    places.into_iter().for_each(|place| _ = ask_about(place, &mut world.clone(), &mut notes));
    notes.finish()
}

fn ask_about(place: Vec2, world: &mut World, notes: &mut Notes) -> Result<(), isostep::Error> {
    let (meter, filter) = (world.units_per_meter(), QueryFilter::new().sensors(true));
    let (above, below) = (place + Vec2::from((1, 3)) * meter, place - Vec2::from((1, 3)) * meter);
    let probe = ShapeDef::rectangle(meter / 2, meter);
    let hits =
        [world.cast_ray_all(above, below, filter)?, world.cast_shape_all(&probe, above, below, filter)?];
    for hit in hits.concat() {
        notes.shape_id(hit.shape);
        notes.vectors(&[hit.point, hit.normal, Vec2::new(hit.fraction, hit.distance)]);
    }
    let overlaps = [world.overlap_point(place, filter)?, world.overlap_shape(&probe, place, filter)?];
    overlaps.concat().into_iter().for_each(|id| notes.shape_id(id));

    let (hero, mut mover) =
        (world.spawn(&BodyDef::kinematic().position(above).shape(probe))?, Mover::new(world));
    for turn in 0..20 {
        mover.mass = Fx::from(if turn < 10 { 0 } else { 80 });
        let movement = world.move_character(hero, &mover, Vec2::from((-6, -20)) * meter)?;
        notes.vectors(&[movement.position, movement.velocity]);
        notes.whole(&[movement.ground.is_some().into(), movement.crushed.into()]);
    }
    Ok(())
}

/// The public maths and the random generator, over numbers of every size.
pub fn maths() -> String {
    let (mut notes, mut world) = (Notes::default(), World::new(&WorldDef::new().seed(1)).unwrap());
    for _ in 0..2_000 {
        let [a, b, c] = [(); 3].map(|()| Fx::from_bits(world.random_u64() as i64 >> world.random_below(64)));
        notes.scalars(&[a * b, a / b, a.sqrt(), a.sin(), a.cos(), a.atan2(b), a.wrap_angle(), a.lerp(b, c)]);
        let (vector, turn) = (Vec2::new(a, b), Rot::from_angle(c));
        notes.vectors(&[vector.normalize(), turn * vector, (turn * turn) * Vec2::X]);
        notes.scalars(&[vector.length(), vector.dot(vector.perp()), world.random_fraction()]);
        notes.scalars(&[a.exp(), a.ln(), a.pow(b), a.hypot(b), a.move_towards(b, c)]);
        let other = Vec2::from_angle(c);
        notes.scalars(&[vector.saturating_distance_squared(other), vector.angle_to(other)]);
        notes.vectors(&[vector.with_length(c), vector.clamp_length(c), vector.move_towards(other, c)]);
        notes.vectors(&[vector.rotate(c), vector.project_onto(other), vector.reflect(other)]);
        notes.bytes(a.to_string());
    }
    notes.finish()
}
