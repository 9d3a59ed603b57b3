//! Random values for whatever has been declared since format 1, so that a new field or command joins the trials
//! by being declared. The fields and commands of format 1 have choices of their own, in the other files.

use alloc::vec::Vec;

use isostep::limits::MAX_COORDINATE;
use isostep::schema::{Declared, Field, Record, Type, Value};
use isostep::{BodyDef, BodyEdit, Command, Fx, JointEdit, ShapeDef, World, WorldDef};

use super::dice::Dice;

impl Dice {
    /// Changes some of a definition's later fields, keeping each change that `accepts` allows.
    pub fn with_later_fields<T: Record + Clone>(&mut self, mut def: T, accepts: impl Fn(&T) -> bool) -> T {
        for field in fields(T::TYPE).into_iter().filter(|field| field.since > 1) {
            if let Some((_, path)) = T::TYPE.find(field.key).filter(|_| self.one_in(6)) {
                let mut changed = def.clone();
                self.fill(field, field.ty, path.get_mut(&mut changed));
                def = if accepts(&changed) { changed } else { def };
            }
        }
        def
    }

    pub fn shape_with_later_fields(&mut self, def: ShapeDef) -> ShapeDef {
        let settings = WorldDef::new().units_per_meter(self.meter);
        self.with_later_fields(def, |def| {
            World::new(&settings)
                .is_ok_and(|mut world| world.spawn(&BodyDef::dynamic().shape(def.clone())).is_ok())
        })
    }

    /// A command of a later format, to a body, to this joint or to the world.
    pub fn later_command(&mut self, joint: &str) -> Command {
        match self.below(5) {
            0 => Command::joint(joint, self.later_variant::<JointEdit>()),
            1 | 2 => self.later_variant(),
            _ => Command::body(self.known_body().0, self.later_variant::<BodyEdit>()),
        }
    }

    fn later_variant<T: Declared>(&mut self) -> T {
        let variants = T::TYPE.variants();
        let later: Vec<usize> = (0..variants.len()).filter(|&tag| variants[tag].since > 1).collect();
        let mut value = T::blank();
        value.set_number(self.pick(&later) as i64);
        self.fill_fields(T::TYPE, &mut value);
        value
    }

    fn fill_fields(&mut self, ty: &Type, value: &mut dyn Value) {
        for (index, field) in ty.fields(value).iter().enumerate() {
            if field.default.is_none() || self.one_in(3) {
                self.fill(field, field.ty, value.part_mut(index));
            }
        }
    }

    /// `ty` is that of the field, or of a part of it.
    fn fill(&mut self, field: &Field, ty: &Type, value: &mut dyn Value) {
        let in_meters = field.range.is_some_and(|range| range.in_meters);
        let [low, high] = field.range.map_or([Fx::from_int(-2), Fx::TWO], |range| range.scaled(self.meter));
        match *ty {
            Type::Flag => value.set_number(self.below(2).into()),
            Type::Whole { low: least, .. } => {
                let [low, high] = [low, high].map(|end| i64::from(end.round_to_int()).max(least));
                value.set_number(low + (self.bits() % (high - low + 1) as u64) as i64);
            }
            Type::Wide => value.set_number(self.bits().cast_signed()),
            Type::Number => {
                let usual = Fx::from_bits(value.number()).abs() * 2
                    + if in_meters { self.meter * 3 } else { Fx::ONE };
                let size = self.amount(usual.min(high), high);
                let number = if low < Fx::ZERO { self.signed(size) } else { size };
                value.set_number(number.clamp(low, high).to_bits());
            }
            Type::Vector if in_meters && high == self.meter * MAX_COORDINATE => ty.copy(&self.place(), value),
            Type::Vector => (0..2).for_each(|index| self.fill(field, &Type::Number, value.part_mut(index))),
            Type::Pair(item) => (0..2).for_each(|index| self.fill(field, item, value.part_mut(index))),
            Type::Optional(item) | Type::List(item) => {
                value.set_number((!self.one_in(4)).into());
                (0..value.number()).for_each(|_| self.fill(field, item, value.part_mut(0)));
            }
            Type::Choice(_, variants) => {
                value.set_number(self.below(variants.len() as u32).into());
                self.fill_fields(ty, value);
            }
            Type::Record(..) => self.fill_fields(ty, value),
            Type::Changes(record) => {
                let mut editable = fields(record);
                editable.retain(|field| !field.is_fixed && !field.is_flat);
                let field = self.pick(&editable);
                if let Some((_, path)) = record.find(field.key) {
                    self.fill(field, field.ty, path.get_mut(value.part_mut(1)));
                    isostep::schema::set_keys(value, &[field.key]);
                }
            }
            Type::Text => {}
        }
    }
}

fn fields(record: &Type) -> Vec<&'static Field> {
    let mut fields = Vec::new();
    record.each_field(&mut |field| fields.push(field));
    fields
}
