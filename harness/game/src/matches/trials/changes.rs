//! The changes to a match that one view must not show.

use std::collections::{BTreeMap, HashMap};

use isostep::net::protocol::{map_ids, marked_id, with_marked_ids};
use isostep::net::{Game, Value, View};
use isostep::{BodyDef, BodyId, BodyKind, Error, Fx, Vec2, World};

use super::records::{self, Field};
use crate::Result;

const DIRECTIONS: [(i32, i32); 4] = [(4, 3), (-3, 4), (-4, -3), (3, -4)];

type Make<G> = Box<dyn Fn(&mut World, &mut G) -> Result<()>>;

pub struct Change<G> {
    pub cause: String,
    pub way: usize,
    /// Whether the rules should go on alike for the viewer.
    pub is_stepped: bool,
    pub make: Make<G>,
}

impl<G> Change<G> {
    fn new(cause: &str, way: usize, make: impl Fn(&mut World, &mut G) -> Result<()> + 'static) -> Self {
        Self { cause: cause.into(), way, is_stepped: true, make: Box::new(make) }
    }

    fn unstepped(cause: &str, make: impl Fn(&mut World, &mut G) -> Result<()> + 'static) -> Self {
        Self { is_stepped: false, ..Self::new(cause, 0, make) }
    }

    fn of_bodies(
        cause: &str,
        way: usize,
        bodies: &[BodyId],
        edit: impl Fn(&mut World, BodyId) -> std::result::Result<(), Error> + 'static,
    ) -> Option<Self> {
        let own = bodies.to_vec();
        let make =
            move |world: &mut World, _: &mut G| Ok(own.iter().try_for_each(|&body| edit(world, body))?);
        (!bodies.is_empty()).then(|| Self::new(cause, way, make))
    }
}

pub fn changes<G: Game>(world: &World, game: &G, view: &View<G>, round: usize) -> Result<Vec<Change<G>>> {
    let hidden = Vec::from_iter(world.bodies().map(|body| body.id()).filter(|&id| !view.shows(world, id)));
    let one = hidden.get(round % hidden.len().max(1)).copied();
    let mut changes = vec![
        Change::unstepped("the random generator", |world, _| {
            world.random_u64();
            Ok(())
        }),
        Change::unstepped("the count of bodies spawned", |world, _| {
            Ok(world.spawn(&BodyDef::fixed()).and_then(|body| world.remove(body))?)
        }),
    ];
    changes.extend(of_motion(world, &hidden, one.as_slice(), round));
    changes.extend(of_fields(world, game, view)?);
    changes.extend(one.map(|body| {
        Change::unstepped("the number of hidden bodies", move |world, game| {
            edit_state(game, |state| records::remove(state, body))?;
            Ok(world.remove(body)?)
        })
    }));
    Ok(changes)
}

fn of_motion<G>(world: &World, hidden: &[BodyId], one: &[BodyId], round: usize) -> Vec<Change<G>> {
    let (x, y) = DIRECTIONS[round % DIRECTIONS.len()];
    let meter = Vec2::new(Fx::from_ratio(x.into(), 5), Fx::from_ratio(y.into(), 5)) * world.units_per_meter();
    // If they all went far, one would nearly always come into view.
    let shifts = [(hidden, Fx::from_ratio(1, 100)), (hidden, Fx::ONE), (one, Fx::from_int(10))];
    let shifts = shifts.into_iter().enumerate().map(|(way, (bodies, meters))| {
        Change::of_bodies("the position of hidden bodies", way, bodies, move |world, body| {
            world.set_position(body, world.body(body)?.position() + meter * meters)
        })
    });
    let mut moving = hidden.to_vec();
    moving.retain(|&id| world.body(id).is_ok_and(|body| body.kind() != BodyKind::Static));
    let others = [
        Change::of_bodies("the angle of hidden bodies", 0, hidden, |world, body| {
            world.set_angle(body, world.body(body)?.angle() + Fx::ONE)
        }),
        Change::of_bodies("the velocity of hidden bodies", 0, &moving, move |world, body| {
            world.set_velocity(body, world.body(body)?.velocity() + meter)?;
            world.set_angular_velocity(body, world.body(body)?.angular_velocity() + Fx::ONE)
        }),
        Change::of_bodies("the user data of hidden bodies", 0, hidden, |world, body| {
            world.set_user_data(body, world.body(body)?.user_data() ^ 1)
        }),
    ];
    shifts.chain(others).flatten().collect()
}

/// The fields of hidden bodies' records, and those of visible bodies' that the view has left out or replaced.
fn of_fields<G: Game>(world: &World, game: &G, view: &View<G>) -> Result<Vec<Change<G>>> {
    let all = records::fields(&with_marked_ids(game)?, world);
    let mut shown = HashMap::<_, Vec<Value>>::new();
    for Field { body, key, value, .. } in records::fields(&with_marked_ids(&view.game())?, world) {
        shown.entry((body, key)).or_default().push(value);
    }
    let mut secrets = BTreeMap::<String, Vec<Field>>::new();
    for field in &all {
        let Field { body, key, value, .. } = field;
        let cause = if !view.shows(world, *body) {
            format!("the field `{key}` of hidden bodies")
        } else if shown.get(&(*body, key.clone())).is_none_or(|values| !values.contains(value)) {
            format!("the field `{key}` where the view leaves it out")
        } else {
            continue;
        };
        secrets.entry(cause).or_default().push(field.clone());
    }

    let mut changes = Vec::new();
    for (cause, fields) in secrets {
        // Only another record can supply another variant of an enum.
        let other = all.iter().find(|own| own.key == fields[0].key && own.value != fields[0].value);
        let borrowed = |value: &Value| other.map_or(value, |other| &other.value).clone();
        let ways: [&dyn Fn(&Value) -> Value; 3] = [&altered, &emptied, &borrowed];
        for (way, replace) in ways.into_iter().enumerate() {
            let edits = fields.iter().map(|field| (field, replace(&field.value)));
            let edits = edits.filter(|(field, new)| field.value != *new);
            let edits = Vec::from_iter(edits.map(|(field, new)| (field.place.clone(), new)));
            if !edits.is_empty() {
                changes.push(Change::new(&cause, way, move |_, game| {
                    edit_state(game, |state| {
                        edits.iter().for_each(|(place, new)| records::set(state, place, new))
                    })
                }));
            }
        }
    }
    Ok(changes)
}

fn edit_state<G: Game>(game: &mut G, edit: impl FnOnce(&mut Value)) -> Result<()> {
    let mut state = with_marked_ids(game)?;
    edit(&mut state);
    map_ids(&mut state, &mut |id| id);
    // The game's own reader may fill in what serde skips.
    *game = G::from_bytes(&state.to::<G>()?.to_bytes()).ok_or("the game refuses the state")?;
    Ok(())
}

/// A value of the same shape, with everything in it slightly off.
fn altered(value: &Value) -> Value {
    match value {
        Value::Bool(flag) => Value::Bool(!flag),
        // It stays in the range of its type.
        Value::Int(whole) => Value::Int(whole ^ 1),
        Value::Float(number) => Value::number(number + 1.0),
        Value::Text(text) => Value::Text(format!("{text}?")),
        Value::Bytes(bytes) => Value::Bytes(bytes.iter().map(|byte| byte ^ 1).collect()),
        Value::List(items) => Value::List(items.iter().map(altered).collect()),
        Value::Map(entries) if marked_id(value).is_none() => {
            Value::Map(entries.iter().map(|(key, value)| (key.clone(), altered(value))).collect())
        }
        Value::Map(_) | Value::Null => value.clone(),
    }
}

fn emptied(value: &Value) -> Value {
    match value {
        Value::Int(_) | Value::Float(_) => Value::Int(0),
        Value::Text(_) => "".into(),
        Value::Bytes(_) | Value::List(_) => Value::List(Vec::new()),
        _ => value.clone(),
    }
}
