//! isostep, through its public API.

use std::hint::black_box;

use isostep::{
    BodyDef, BodyId, BodyKind, Explosion, Fx, JointDef, QueryFilter, ShapeDef, Snapshot, Vec2, World,
};

use super::{Native, Pose};
use crate::Result;
use crate::scene::{Body, Form, Kind, Point, Scene, Shape};
use crate::script::{Edit, Link, Slot, put};

pub struct Isostep {
    pub world: World,
    bodies: Vec<BodyId>,
}

fn fx(value: f64) -> Fx {
    Fx::from_f64(value).expect("a scene's numbers are small")
}

fn vector([x, y]: Point) -> Vec2 {
    Vec2::new(fx(x), fx(y))
}

fn shape_def(shape: &Shape) -> ShapeDef {
    let def = match shape.form {
        Form::Circle { circle } => ShapeDef::circle(fx(circle)),
        Form::Box { r#box: [width, height] } => ShapeDef::rectangle(fx(width), fx(height)),
        Form::Capsule { capsule: [a, b], radius } => ShapeDef::capsule(vector(a), vector(b), fx(radius)),
    };
    def.offset(vector(shape.offset)).friction(fx(shape.friction)).density(fx(shape.density))
}

fn body_def(body: &Body) -> BodyDef {
    let kind = match body.kind {
        Kind::Dynamic => BodyKind::Dynamic,
        Kind::Static => BodyKind::Static,
        Kind::Kinematic => BodyKind::Kinematic,
    };
    let def = (BodyDef::new(kind).position(vector(body.position)))
        .velocity(vector(body.velocity))
        .angular_velocity(fx(body.angular_velocity))
        .fixed_rotation(body.fixed_rotation);
    body.shapes.iter().map(shape_def).fold(def, BodyDef::shape)
}

impl Isostep {
    pub fn new(scene: &Scene) -> Result<Self> {
        let world = isostep::scene::Scene::parse(scene.to_json())?.world();
        let bodies = scene.bodies.iter().map(|body| world.find_body(&body.id)).collect::<Option<_>>();
        Ok(Self { bodies: bodies.ok_or("a body of the scene is missing from the world")?, world })
    }

    fn joint_def(&self, link: &Link) -> JointDef {
        let [a, b] = link.ends.map(|(slot, _)| self.bodies[slot]);
        let mut def = JointDef::revolute(a, b, vector(link.anchor));
        def.limits = link.limits.map(|limits| limits.map(fx));
        def
    }
}

fn saved(slot: &Option<Snapshot>) -> &Snapshot {
    slot.as_ref().expect("the slot was saved to")
}

impl Native for Isostep {
    type Save = Option<Snapshot>;

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        match *edit {
            Edit::Spawn { slot, ref body } => put(&mut self.bodies, slot, self.world.spawn(&body_def(body))?),
            Edit::Join(ref link) => _ = self.world.add_joint(&self.joint_def(link))?,
            Edit::Remove { slot } => self.world.remove(self.bodies[slot])?,
            Edit::RemoveShape { slot, shape } => {
                self.world.remove_shape(self.bodies[slot].shape(shape.try_into()?))?
            }
            Edit::Velocity { slot, velocity } => {
                self.world.set_velocity(self.bodies[slot], vector(velocity))?
            }
            Edit::Gravity { gravity } => {
                self.world.edit_settings(|settings| settings.gravity = vector(gravity))?
            }
        }
        Ok(())
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn checksum(&self) {
        black_box(self.world.checksum());
    }

    fn save(&self, slot: &mut Self::Save) {
        self.world.save_into(slot.get_or_insert_with(|| self.world.snapshot()));
    }

    fn restore(&mut self, slot: &Self::Save) {
        self.world.restore(saved(slot));
    }

    fn delta(from: &Self::Save, to: &Self::Save) -> Result<()> {
        black_box(saved(to).delta_from(saved(from)));
        Ok(())
    }

    fn cast_ray(&self, [from, to]: [Point; 2]) -> Result<bool> {
        Ok(self.world.cast_ray(vector(from), vector(to), QueryFilter::new())?.is_some())
    }

    fn overlap_circle(&self, center: Point, radius: f64) -> Result<usize> {
        let mut count = 0;
        self.world.for_each_in_circle(vector(center), fx(radius), QueryFilter::new(), |_| count += 1)?;
        Ok(count)
    }

    fn explode(&mut self, center: Point, radius: f64) -> Result<()> {
        Ok(self.world.explode(&Explosion::new(vector(center), fx(radius), 1))?)
    }

    fn snapshot(&self) -> Result<Vec<u8>> {
        Ok(self.world.snapshot().to_bytes())
    }

    fn pose(&self, slot: Slot) -> Result<Pose> {
        let body = self.world.body(self.bodies[slot])?;
        Ok([body.position().x, body.position().y, body.angle()].map(Fx::to_f64))
    }

    fn awake_bodies(&self) -> usize {
        self.world.moving_bodies().filter(|body| !body.is_asleep()).count()
    }
}
