//! A declared field as properties that Godot's inspector can show.

use isostep::schema::{Declared, Field, Type, Value};
use isostep::{BodyDef, Fx, JointDef, MoveDef, ShapeDef, Vec2, WorldDef};

/// Every definition that a node's properties may fill.
#[derive(Clone)]
pub struct Defs {
    pub world: WorldDef,
    pub body: BodyDef,
    /// The material and filter of each of its shapes.
    pub shape: ShapeDef,
    pub mover: MoveDef,
    pub joint: JointDef,
}

/// One of the [`Defs`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Record {
    World,
    Body,
    Shape,
    Move,
    Joint,
}

impl Defs {
    fn record(&self, record: Record) -> (&'static Type, &dyn Value) {
        match record {
            Record::World => (WorldDef::TYPE, &self.world),
            Record::Body => (BodyDef::TYPE, &self.body),
            Record::Shape => (ShapeDef::TYPE, &self.shape),
            Record::Move => (MoveDef::TYPE, &self.mover),
            Record::Joint => (JointDef::TYPE, &self.joint),
        }
    }

    fn record_mut(&mut self, record: Record) -> &mut dyn Value {
        match record {
            Record::World => &mut self.world,
            Record::Body => &mut self.body,
            Record::Shape => &mut self.shape,
            Record::Move => &mut self.mover,
            Record::Joint => &mut self.joint,
        }
    }
}

/// The value of a property.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Flag(bool),
    Whole(i64),
    Number(Fx),
    Vector(Vec2),
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Part(usize),
    /// Into an optional value.
    Inside,
}

/// An optional field becomes a switch, such as `motor_enabled`, and then a property for each of its parts.
#[derive(Clone)]
pub struct Property {
    pub name: String,
    pub record: Record,
    /// The field of the definition that it is, or is a part of.
    pub field: &'static Field,
    /// The innermost field, which has its documentation and its range.
    pub leaf: &'static Field,
    /// `Optional` for a switch.
    pub ty: &'static Type,
    path: Vec<Step>,
}

pub(crate) fn snake_case(name: &str) -> String {
    let words = name.chars().flat_map(|letter| {
        letter.is_uppercase().then_some('_').into_iter().chain([letter.to_ascii_lowercase()])
    });
    words.collect::<String>().trim_start_matches('_').into()
}

impl Property {
    pub(crate) fn all_of(record: Record, defaults: &Defs) -> Vec<Self> {
        let ((ty, value), mut all) = (defaults.record(record), Vec::new());
        for (index, field) in ty.fields(value).iter().enumerate() {
            let whole = Self::of_field(record, field, vec![Step::Part(index)]);
            match field.ty {
                Type::Record(_, fields) => all.extend(fields.iter().enumerate().map(|(inner, field)| {
                    Self::of_field(record, field, vec![Step::Part(index), Step::Part(inner)])
                })),
                // A character's limits are optional only so that they can follow the world's units.
                Type::Optional(inner) if record == Record::Move && value.part(index).number() == 1 => {
                    all.push(whole.part("", Step::Inside, inner));
                }
                Type::Optional(inner) => {
                    all.push(Self { name: format!("{}_enabled", whole.name), ..whole.clone() });
                    all.extend(whole.part("", Step::Inside, inner).split());
                }
                _ => all.push(whole),
            }
        }
        all
    }

    fn of_field(record: Record, field: &'static Field, path: Vec<Step>) -> Self {
        // Where Godot has a name for the same thing, it is Godot's.
        let name = match (record, field.key) {
            (Record::Body, "velocity") => "linear_velocity".into(),
            (_, "category") => "collision_layer".into(),
            (_, "mask" | "group") => format!("collision_{}", field.key),
            (_, "seesSensors") => "detects_areas".into(),
            // A variable called `seed` would hide Godot's function.
            (_, "seed") => "random_seed".into(),
            (_, key) => snake_case(key),
        };
        Self { name, record, field, leaf: field, ty: field.ty, path }
    }

    fn part(&self, suffix: &str, step: Step, ty: &'static Type) -> Self {
        Self {
            name: format!("{}{suffix}", self.name),
            ty,
            path: [&self.path[..], &[step]].concat(),
            ..self.clone()
        }
    }

    fn split(self) -> Vec<Self> {
        match self.ty {
            Type::Pair(item) => {
                vec![self.part("_low", Step::Part(0), item), self.part("_high", Step::Part(1), item)]
            }
            Type::Record(_, fields) => Vec::from_iter(fields.iter().enumerate().map(|(index, leaf)| Self {
                leaf,
                ..self.part(&format!("_{}", snake_case(leaf.key)), Step::Part(index), leaf.ty)
            })),
            _ => vec![self],
        }
    }

    pub(crate) fn field_index(&self) -> usize {
        if let Step::Part(index) = self.path[0] { index } else { unreachable!("a path begins with a field") }
    }

    pub fn is_switch(&self) -> bool {
        matches!(self.ty, Type::Optional(_))
    }

    /// Whether both are of one field, as a switch and its parts are.
    pub fn shares_field(&self, other: &Self) -> bool {
        self.record == other.record && self.field.key == other.field.key
    }

    /// `None` if its switch is off.
    pub fn get(&self, defs: &Defs) -> Option<Setting> {
        let mut value = defs.record(self.record).1;
        for &step in &self.path {
            value = match step {
                Step::Part(index) => value.part(index),
                Step::Inside => (value.number() == 1).then(|| value.part(0))?,
            };
        }
        let number = |value: &dyn Value| Fx::from_bits(value.number());
        Some(match self.ty {
            Type::Flag | Type::Optional(_) => Setting::Flag(value.number() != 0),
            Type::Number => Setting::Number(number(value)),
            Type::Vector => Setting::Vector(Vec2::new(number(value.part(0)), number(value.part(1)))),
            _ => Setting::Whole(value.number()),
        })
    }

    /// Sets it, and turns its switch on. The setting must be of its type.
    pub fn set(&self, defs: &mut Defs, setting: Setting) {
        let value = self.reach(defs);
        match setting {
            // Turning a switch on again would blank its parts.
            Setting::Flag(flag) if value.number() == i64::from(flag) => {}
            Setting::Flag(flag) => value.set_number(flag.into()),
            Setting::Whole(whole) => value.set_number(whole),
            Setting::Number(number) => value.set_number(number.to_bits()),
            Setting::Vector(vector) => Type::Vector.copy(&vector, value),
        }
    }

    /// What the inspector shows at first, even while its switch is off.
    pub fn initial(&self, defaults: &Defs) -> Setting {
        let mut defs = defaults.clone();
        self.reach(&mut defs);
        match (self.get(&defs).expect("it has been switched on"), self.leaf.range) {
            (Setting::Whole(whole), Some(range)) => {
                Setting::Whole(whole.max(range.ends[0].ceil_to_int().into()))
            }
            (setting, _) => setting,
        }
    }

    fn reach<'a>(&self, defs: &'a mut Defs) -> &'a mut dyn Value {
        self.path.iter().fold(defs.record_mut(self.record), |value, &step| match step {
            Step::Part(index) => value.part_mut(index),
            Step::Inside => {
                if value.number() == 0 {
                    value.set_number(1);
                }
                value.part_mut(0)
            }
        })
    }
}
