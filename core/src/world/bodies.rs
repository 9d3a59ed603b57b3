//! Spawning, removing and changing bodies.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::World;
use crate::command::{BodyEdit, Command};
use crate::def::{BodyDef, BodyId, BodyKind, JointId};
use crate::error::{Error, check_count};
use crate::limits::{MAX_BODIES, MAX_COORDINATE, MAX_SHAPES};
use crate::math::local::Local;
use crate::math::round::scale;
use crate::math::turn::Turn;
use crate::state::{Motion, Place, RigidBody, Shape, StoredBodyDef, Table, Velocity};

impl World {
    /// Adds a body.
    pub fn spawn(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        self.record_edit(|world| world.create_body(def), || Command::spawn(def.clone()))
    }

    /// Removes a body and its joints, and wakes what rested on it. The next step ends its contacts.
    pub fn remove(&mut self, id: BodyId) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Remove))
    }

    /// Wakes a body and its island.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Wake))
    }

    /// Sets the game's own number on a body.
    pub fn set_user_data(&mut self, id: BodyId, user_data: u64) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::UserData { user_data }))
    }

    /// Changes what moves a body. One that becomes static stops.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), Error> {
        self.apply(&Command::body(id, BodyEdit::Kind { kind }))
    }

    pub(super) fn create_body(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        check_count("bodies", self.state.body_count() + 1, MAX_BODIES)?;
        check_count("shapes on a body", def.shapes.len(), MAX_SHAPES)?;
        let id = BodyId(self.new_id(def.key)?);
        if let Some(key) = def.key.filter(|_| self.contains(id)) {
            return Err(Error::DuplicateKey { kind: "body", key });
        }
        if let Some(name) = def.name.as_ref().filter(|name| self.find_body(name).is_some()) {
            return Err(Error::DuplicateName { kind: "body", name: name.clone() });
        }
        let stored = StoredBodyDef {
            id,
            name: def.name.as_deref().map(Arc::from),
            kind: def.kind,
            settings: def.settings(),
            next_shape: def.shapes.len() as u16,
        };
        let units = self.state.settings.units;
        stored.check(units)?;
        let mut shapes = Table::<Shape>::Empty;
        for (index, shape) in def.shapes.iter().enumerate() {
            shapes.put(index as u16, shape.clone(), def.kind, units)?;
        }
        let rigid_body = RigidBody::new(stored, shapes, units);
        units.check_vector("position", def.position, MAX_COORDINATE)?;
        let linear = self.checked_velocity(&rigid_body, def.velocity)?;
        let velocity =
            self.capped(&rigid_body, linear, Self::checked_spin(&rigid_body, def.angular_velocity)?);
        let (position, angle, user_data) = (def.position, Turn::from_radians(def.angle), def.user_data);
        self.insert(rigid_body, Motion { position, angle, velocity, user_data, ..Motion::default() });
        self.state.next_id += u32::from(def.key.is_none());
        self.log_arrival(super::Arrival::Spawned { body: id, position, velocity: def.velocity });
        Ok(id)
    }

    pub(super) fn destroy_body(&mut self, id: BodyId) -> Result<(), Error> {
        self.place(id)?;
        for joint in self.state.joints_on(&[id.0]) {
            self.destroy_joint(JointId(joint))?;
        }
        self.extract(self.place(id)?);
        Ok(())
    }

    /// Replaces a body's definition with an edited one, if that is valid.
    pub(super) fn edit_def(&mut self, id: BodyId, edit: &dyn Fn(&mut StoredBodyDef)) -> Result<(), Error> {
        let (place, units) = (self.place(id)?, self.state.settings.units);
        let old = self.state.body(place).0;
        let (mut def, mut shapes) = (old.def.clone(), old.data.shapes.clone());
        edit(&mut def);
        if def == old.def {
            return Ok(());
        }
        def.check(units)?;
        if def.kind == old.def.kind {
            let place = self.disturb(place, None);
            self.replace(place, RigidBody::new(def, shapes, units));
        } else {
            // How far a shape may reach depends on the kind.
            for shape in old.data.shapes.iter() {
                shapes.put(shape.index, shape.def.clone(), def.kind, units)?;
            }
            let new = RigidBody::new(def, shapes, units);
            let motion = self.carried_motion(place, &new);
            self.extract(place);
            self.insert(new, motion);
        }
        Ok(())
    }

    /// Gives a body other records of the same kind. It is not asleep.
    pub(super) fn replace(&mut self, place: Place, new: RigidBody) {
        let motion = self.carried_motion(place, &new);
        match place {
            Place::Moving(index) => {
                self.scratch.broad.invalidate_body(index);
                self.state.moving.edit().replace(index, new);
                self.state.motions[index] = motion;
            }
            Place::Resting(_) => self.put_static(new, motion),
        }
    }

    /// The motion in which the points of a body keep their velocities under new records.
    fn carried_motion(&self, place: Place, new: &RigidBody) -> Motion {
        let (old, motion) = self.state.body(place);
        let (mut linear, mut rim) = (motion.velocity.linear(), i64::from(motion.velocity.rim));
        if rim != 0 {
            let moved = (new.data.center - old.data.center).rotated(motion.angle.rotation());
            let carried = |arm: i64| scale(arm * rim, -(old.data.rim_bits as i32));
            linear = linear + Local::new(-carried(moved.y), carried(moved.x));
            rim = scale(rim, new.data.rim_bits as i32 - old.data.rim_bits as i32);
        }
        let velocity = match new.def.kind {
            BodyKind::Static => Velocity::default(),
            _ => self.capped(new, linear, rim),
        };
        Motion { velocity, slow_ticks: 0, island: None, ..*motion }
    }

    /// Changes a body's motion, and wakes nothing.
    pub(super) fn edit_motion(&mut self, place: Place, edit: &dyn Fn(&mut Motion)) {
        match place {
            Place::Moving(index) => {
                self.scratch.broad.invalidate_body(index);
                edit(&mut self.state.motions[index]);
            }
            Place::Resting(id) => {
                self.scratch.broad.invalidate_tables();
                let is_asleep = self.state.sleeper(id).is_some();
                let table = if is_asleep { &mut self.state.sleepers } else { &mut self.state.level };
                table.update(id.0.into(), &mut |row| {
                    row.iter_mut().for_each(|row| edit(&mut Arc::make_mut(row).motion))
                });
            }
        }
    }

    fn put_static(&mut self, rigid_body: RigidBody, motion: Motion) {
        self.scratch.broad.invalidate_tables();
        self.state.level.put(Arc::new(rigid_body), motion, Vec::new());
    }

    fn insert(&mut self, rigid_body: RigidBody, motion: Motion) {
        self.state.lookups.set_body(&rigid_body.def, true);
        let mut place = Place::Resting(rigid_body.def.id);
        if rigid_body.def.kind == BodyKind::Static {
            self.put_static(rigid_body, motion);
        } else {
            self.scratch.broad.invalidate_tables();
            place = Place::Moving(self.state.moving.edit().push(Arc::new(rigid_body)));
            self.state.motions.push(motion);
        }
        self.disturb(place, None);
    }

    /// Keeps a world that is edited for long without a step from filling with removed records.
    pub(super) fn drop_removed(&mut self) {
        if self.state.is_mostly_removed() {
            self.scratch.broad.invalidate();
            self.state.tidy();
        }
    }

    fn extract(&mut self, place: Place) {
        let place = self.disturb(place, None);
        let def = self.state.body(place).0.def.clone();
        self.state.lookups.set_body(&def, false);
        match place {
            Place::Moving(index) => {
                self.scratch.broad.invalidate_body(index);
                self.state.remove_moving(index);
                self.drop_removed();
            }
            Place::Resting(id) => {
                self.scratch.broad.invalidate_tables();
                self.state.level.set(id.0.into(), None);
            }
        }
    }
}
