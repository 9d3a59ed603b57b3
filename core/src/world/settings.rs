//! Reads and edits any declared setting, so that a new one needs no method or command of its own.

use super::World;
use crate::command::{BodyEdit, Command, JointEdit};
use crate::def::{BodyId, BodySettings, JointId, JointSettings, ShapeDef, ShapeId, WorldSettings};
use crate::error::Error;
use crate::math::round::{bound, narrow};
use crate::schema::{Changes, Record};
use crate::state::{MAX_CONTACT_IMPULSE, Settings};

impl World {
    /// The world's settings, as they were given.
    pub fn settings(&self) -> WorldSettings {
        self.state.settings.given
    }

    /// Changes any of the world's settings but its tick rate and its units. A change wakes every body.
    pub fn edit_settings(&mut self, edit: impl FnOnce(&mut WorldSettings)) -> Result<(), Error> {
        self.apply(&Command::Settings { changes: changes(&self.settings(), edit) })
    }

    /// Changes any of a body's settings. A change wakes it.
    ///
    /// ```
    /// # use isostep::{BodyDef, World, WorldDef};
    /// # let mut world = World::new(&WorldDef::new())?;
    /// # let shot = world.spawn(&BodyDef::dynamic())?;
    /// world.edit_body(shot, |settings| settings.bullet = true)?;
    /// assert!(world.body(shot)?.settings().bullet);
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn edit_body(&mut self, id: BodyId, edit: impl FnOnce(&mut BodySettings)) -> Result<(), Error> {
        let changes = changes(&self.body(id)?.settings(), edit);
        self.apply(&Command::body(id, BodyEdit::Settings { changes }))
    }

    /// Changes any fields of a shape. A dynamic body wakes, and its mass follows. Any other wakes what is near the shape.
    pub fn edit_shape(&mut self, id: ShapeId, edit: impl FnOnce(&mut ShapeDef)) -> Result<(), Error> {
        let changes = changes(self.shape(id)?, edit);
        self.apply(&Command::body(id.body, BodyEdit::Shape { shape: id.index, changes }))
    }

    /// Changes any of a joint's settings. A change wakes its bodies.
    pub fn edit_joint(&mut self, id: JointId, edit: impl FnOnce(&mut JointSettings)) -> Result<(), Error> {
        let changes = changes(&self.joint(id)?.settings(), edit);
        self.apply(&Command::joint(id, JointEdit::Settings { changes }))
    }

    pub(super) fn configure(&mut self, given: WorldSettings) -> Result<(), Error> {
        let settings = Settings::new(given)?;
        if settings != self.state.settings {
            let old_rate = core::mem::replace(&mut self.state.settings, settings).substep_rate();
            self.scratch.broad.invalidate();
            self.state.wake_all();
            if old_rate != settings.substep_rate() {
                self.rescale_warm_start(old_rate);
            }
        }
        Ok(())
    }

    /// Stored impulses are per substep. Contacts keep their forces, and joints start again as after an edit.
    fn rescale_warm_start(&mut self, old_rate: i64) {
        let rate = self.state.settings.substep_rate();
        for impulse in self.state.contacts.iter_mut().flat_map(|contact| &mut contact.impulses) {
            *impulse = narrow(bound(i64::from(*impulse) * old_rate / rate, MAX_CONTACT_IMPULSE.into()));
        }
        self.state.joint_states.iter_mut().for_each(|joint| joint.impulses = Default::default());
    }
}

fn changes<T: Record + Clone>(old: &T, edit: impl FnOnce(&mut T)) -> Changes<T> {
    let mut new = old.clone();
    edit(&mut new);
    Changes::between(old, &new)
}
