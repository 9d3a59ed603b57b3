//! A strategy game: three armies of 500 units march, jostle and shoot, and gold buys new units.
//!
//! This file is the whole game. Players hold no input, and give orders as commands. Deriving serde is all that a
//! late joiner, a save and the desync check need.

use std::collections::BTreeMap;

use isostep::net::{BotRandom, Game, Player, PlayerCommand};
use isostep::{BodyDef, BodyId, Error, Fx, QueryFilter, ShapeDef, ShapeId, Vec2, World, WorldDef, fx};
use serde::{Deserialize, Serialize};

pub const TICK_RATE: u32 = 30;
pub const ARMY_SIZE: usize = 500;

/// The centre of each army's camp, in metres.
const CAMPS: [(i32, i32); 3] = [(-24, -18), (24, -18), (0, 22)];
/// From the centre of the field to its walls, in metres.
const FIELD: i32 = 60;
/// In metres a second.
const SPEED: i32 = 4;
/// In metres.
const RANGE: i32 = 2;
/// A unit looks for an enemy once in this many ticks.
const RELOAD_TICKS: u64 = 15;
const HEALTH: u8 = 4;
/// In gold, of which an army earns one a tick.
const PRICE: u32 = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rts {
    pub armies: Vec<Army>,
    pub units: BTreeMap<BodyId, Unit>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Army {
    /// The player who leads it, if any does.
    pub leader: Option<String>,
    pub gold: u32,
    pub kills: u32,
    pub orders: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unit {
    pub army: usize,
    pub health: u8,
    pub goal: Option<Vec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    March { units: Vec<BodyId>, to: Vec2 },
    Train { count: u8 },
}

impl Rts {
    pub fn army_of(&self, player: &str) -> Option<usize> {
        self.armies.iter().position(|army| army.leader.as_deref() == Some(player))
    }

    pub fn units_of(&self, army: usize) -> impl Iterator<Item = BodyId> {
        self.units.iter().filter(move |(_, unit)| unit.army == army).map(|(&id, _)| id)
    }

    /// Frees the armies of those who have left, and gives each newcomer one while any is free.
    fn appoint_leaders(&mut self, players: &[Player<()>]) {
        for army in &mut self.armies {
            army.leader.take_if(|leader| players.iter().all(|player| player.name != *leader));
        }
        for player in players {
            if self.army_of(&player.name).is_none()
                && let Some(army) = self.armies.iter_mut().find(|army| army.leader.is_none())
            {
                army.leader = Some(player.name.clone());
            }
        }
    }

    /// Adds a unit at one of the places of its camp, which is a grid of 25 by 20 metres.
    fn spawn(&mut self, world: &mut World, army: usize, place: i32) -> Result<(), Error> {
        let jitter = Vec2::new(world.random_fraction(), world.random_fraction()) / 10;
        let position = Vec2::from(CAMPS[army]) + Vec2::from((place % 25 - 12, place / 25 - 10)) + jitter;
        let body = BodyDef::dynamic().position(position).fixed_rotation(true).linear_damping(5);
        let id = world.spawn(&body.shape(ShapeDef::circle(fx!(0.4))))?;
        self.units.insert(id, Unit { army, health: HEALTH, goal: None });
        Ok(())
    }

    fn obey(&mut self, world: &mut World, army: usize, order: &Order) -> Result<(), Error> {
        self.armies[army].orders += 1;
        match order {
            // Some of the units may have died while the order was on its way.
            Order::March { units, to } => {
                for id in units {
                    if let Some(unit) = self.units.get_mut(id).filter(|unit| unit.army == army) {
                        unit.goal = Some(*to);
                    }
                }
            }
            Order::Train { count } => {
                let room = ARMY_SIZE - self.units_of(army).count();
                for _ in 0..room.min((*count).into()).min((self.armies[army].gold / PRICE) as usize) {
                    self.armies[army].gold -= PRICE;
                    let place = world.random_below(ARMY_SIZE as u32).cast_signed();
                    self.spawn(world, army, place)?;
                }
            }
        }
        Ok(())
    }

    fn march(&mut self, world: &mut World) -> Result<(), Error> {
        for (&id, unit) in &mut self.units {
            let Some(goal) = unit.goal else { continue };
            let position = world.body(id)?.position();
            if position.is_within(goal, 5) {
                unit.goal = None;
            } else {
                world.set_velocity(id, (goal - position).with_length(SPEED))?;
            }
        }
        Ok(())
    }

    /// All shots of a tick land together, so no army gains by its place in the list.
    fn shoot(&mut self, world: &mut World) -> Result<(), Error> {
        let mut shots = Vec::new();
        for (&id, unit) in &self.units {
            if (world.tick() + u64::from(id.to_bits())).is_multiple_of(RELOAD_TICKS) {
                let position = world.body(id)?.position();
                let is_enemy =
                    |shape: ShapeId| self.units.get(&shape.body).is_some_and(|other| other.army != unit.army);
                let target = world.nearest(position, RANGE, QueryFilter::default(), is_enemy)?;
                shots.extend(target.map(|target| (unit.army, target.shape.body)));
            }
        }
        for (army, id) in shots {
            let Some(target) = self.units.get_mut(&id) else { continue };
            target.health -= 1;
            if target.health == 0 {
                self.armies[army].kills += 1;
                self.units.remove(&id);
                world.remove(id)?;
            }
        }
        Ok(())
    }
}

impl Game for Rts {
    type Input = ();
    type Command = Order;
    type Error = Error;

    fn setup(seed: u64) -> Result<(World, Self), Error> {
        let mut world = World::new(&WorldDef::new().tick_rate(TICK_RATE).seed(seed))?;
        let walls = [(-FIELD, -FIELD), (-FIELD, FIELD), (FIELD, FIELD), (FIELD, -FIELD)];
        world.spawn(&BodyDef::fixed().shape(ShapeDef::chain(walls, true)))?;
        let mut game = Self { armies: vec![Army::default(); CAMPS.len()], units: BTreeMap::new() };
        for army in 0..CAMPS.len() {
            (0..ARMY_SIZE as i32).try_for_each(|place| game.spawn(&mut world, army, place))?;
        }
        Ok((world, game))
    }

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<()>],
        orders: &[PlayerCommand<Order>],
    ) -> Result<(), Error> {
        self.appoint_leaders(players);
        self.armies.iter_mut().for_each(|army| army.gold += 1);
        self.shoot(world)?;
        for order in orders {
            if let Some(army) = self.army_of(&order.player) {
                self.obey(world, army, &order.value)?;
            }
        }
        self.march(world)
    }

    fn check_command(order: &Order, _player: &str) -> bool {
        let is_on_field = |axis: Fx| (Fx::from(-FIELD)..=Fx::from(FIELD)).contains(&axis);
        match order {
            Order::March { units, to } => units.len() <= ARMY_SIZE && is_on_field(to.x) && is_on_field(to.y),
            Order::Train { .. } => true,
        }
    }

    /// About twice a second it sends a hundred units somewhere among the camps, or buys some.
    fn bot(&self, _: &World, player: &str, random: &mut BotRandom) -> Option<((), Vec<Order>)> {
        let order = self.army_of(player).filter(|_| random.one_in(TICK_RATE / 2)).map(|army| {
            if random.one_in(4) {
                return Order::Train { count: 20 };
            }
            let units = self.units_of(army).skip(100 * random.below(5) as usize).take(100).collect();
            let to = (random.below(61).cast_signed() - 30, random.below(61).cast_signed() - 30);
            Order::March { units, to: to.into() }
        });
        Some(((), order.into_iter().collect()))
    }
}
