//! Edits, each as the command that a recording keeps.

use isostep::{BodyEdit, BodyId, Command, JointEdit, JointId, Motor, ShapeDef, Spring, scene};
use wasm_bindgen::prelude::*;

use super::read::BODY_KINDS;
use super::world::RawWorld;
use super::{Thrown, fx, vec2, without_place};

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum BodyChange {
    Remove,
    Wake,
    Position,
    Angle,
    Velocity,
    AngularVelocity,
    Impulse,
    ImpulseAt,
    AngularImpulse,
    Force,
    ForceAt,
    Torque,
    Kind,
    Damping,
    GravityScale,
    FixedRotation,
    Bullet,
    RemoveShape,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum JointChange {
    Remove,
    Motor,
    Limits,
    Spring,
    Rest,
    Target,
}

pub(super) fn one_shape(json: &str) -> Thrown<Box<ShapeDef>> {
    match <[ShapeDef; 1]>::try_from(scene::parse_shapes(json).map_err(without_place)?) {
        Ok([shape]) => Ok(Box::new(shape)),
        Err(_) => Err(JsError::new("expected one shape")),
    }
}

impl RawWorld {
    fn edit(&mut self, body: u32, edit: BodyEdit) -> Thrown {
        self.apply(&Command::body(BodyId::from_bits(body), edit))
    }
}

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = setGravity)]
    pub fn set_gravity(&mut self, x: f64, y: f64) -> Thrown {
        self.apply(&Command::SetGravity { gravity: vec2(x, y) })
    }

    #[wasm_bindgen(js_name = setSleepEnabled)]
    pub fn set_sleep_enabled(&mut self, sleep: bool) -> Thrown {
        self.apply(&Command::SetSleep { sleep })
    }

    pub fn spawn(&mut self, json: &str) -> Thrown<u32> {
        let def = scene::parse_body(json).map_err(without_place)?;
        let id = def.key.map_or(self.world.next_id(), |key| BodyId::from_key(key).to_bits());
        self.apply(&Command::spawn(def)).map(|()| id)
    }

    #[wasm_bindgen(js_name = addJoint)]
    pub fn add_joint(&mut self, json: &str, a: u32, b: u32) -> Thrown<u32> {
        let (a, b) = (BodyId::from_bits(a), BodyId::from_bits(b));
        let def = scene::parse_joint(json, a, b).map_err(without_place)?;
        let id = def.key.map_or(self.world.next_id(), |key| JointId::from_key(key).to_bits());
        self.apply(&Command::add_joint(a, b, def)).map(|()| id)
    }

    #[wasm_bindgen(js_name = changeBody)]
    pub fn change_body(&mut self, id: u32, change: BodyChange, a: f64, b: f64, c: f64, d: f64) -> Thrown {
        let (first, point) = (vec2(a, b), Some(vec2(c, d)));
        let edit = match change {
            BodyChange::Remove => BodyEdit::Remove,
            BodyChange::Wake => BodyEdit::Wake,
            BodyChange::Position => BodyEdit::Position { position: first },
            BodyChange::Angle => BodyEdit::Angle { angle: first.x },
            BodyChange::Velocity => BodyEdit::Velocity { velocity: first },
            BodyChange::AngularVelocity => BodyEdit::AngularVelocity { angular_velocity: first.x },
            BodyChange::Impulse => BodyEdit::Impulse { impulse: first, point: None },
            BodyChange::ImpulseAt => BodyEdit::Impulse { impulse: first, point },
            BodyChange::AngularImpulse => BodyEdit::AngularImpulse { impulse: first.x },
            BodyChange::Force => BodyEdit::Force { force: first, point: None },
            BodyChange::ForceAt => BodyEdit::Force { force: first, point },
            BodyChange::Torque => BodyEdit::Torque { torque: first.x },
            BodyChange::Kind => {
                BodyEdit::Kind { kind: BODY_KINDS.get(a as usize).copied().unwrap_or_default() }
            }
            BodyChange::Damping => BodyEdit::Damping { linear: first.x, angular: first.y },
            BodyChange::GravityScale => BodyEdit::GravityScale { scale: first.x },
            BodyChange::FixedRotation => BodyEdit::FixedRotation { fixed: a != 0.0 },
            BodyChange::Bullet => BodyEdit::Bullet { bullet: a != 0.0 },
            BodyChange::RemoveShape => BodyEdit::RemoveShape { shape: a as u16 },
        };
        self.edit(id, edit)
    }

    #[wasm_bindgen(js_name = setUserData)]
    pub fn set_user_data(&mut self, id: u32, user_data: u64) -> Thrown {
        self.edit(id, BodyEdit::UserData { user_data })
    }

    /// Returns the shape's index.
    #[wasm_bindgen(js_name = addShape)]
    pub fn add_shape(&mut self, id: u32, json: &str) -> Thrown<u16> {
        self.edit(id, BodyEdit::AddShape { def: one_shape(json)? })?;
        Ok(self.world.body(BodyId::from_bits(id))?.shapes().last().map_or(0, |(shape, _)| shape.index))
    }

    #[wasm_bindgen(js_name = setShape)]
    pub fn set_shape(&mut self, id: u32, shape: u16, json: &str) -> Thrown {
        self.edit(id, BodyEdit::SetShape { shape, def: one_shape(json)? })
    }

    #[wasm_bindgen(js_name = changeJoint)]
    pub fn change_joint(&mut self, id: u32, change: JointChange, is_on: bool, a: f64, b: f64) -> Thrown {
        let (a, b) = (fx(a), fx(b));
        let edit = match change {
            JointChange::Remove => JointEdit::Remove,
            JointChange::Motor => JointEdit::Motor { motor: is_on.then_some(Motor::new(a, b)) },
            JointChange::Limits => JointEdit::Limits { limits: is_on.then_some([a, b]) },
            JointChange::Spring => JointEdit::Spring { spring: is_on.then_some(Spring::new(a, b)) },
            JointChange::Rest => JointEdit::Rest { rest: a },
            JointChange::Target => JointEdit::Target { target: (a, b).into() },
        };
        self.apply(&Command::joint(JointId::from_bits(id), edit))
    }
}
