//! Players push each other around a walled arena, collect coins, and spend them on stronger engines.
//!
//! Replace it with your own rules. `Host` and `Guest` play this very type, and so does `isostep verify --game`.

use std::collections::BTreeMap;

use isostep::net::{BotRandom, Game, InputDef, Player, PlayerCommand};
use isostep::{BodyDef, BodyId, Error, Fx, Rot, ShapeDef, Vec2, World, WorldDef};
use serde::{Deserialize, Serialize};

/// In ticks.
const COIN_INTERVAL: u64 = 15;
const DASH_COOLDOWN: u32 = 45;
const MAX_COINS: usize = 40;
const UPGRADE_PRICE: u64 = 50;
/// In newtons.
const MAX_THRUST: i32 = 16;

/// All that the game knows beyond the physics. Serde gives it its saves, its checksum and its desync reports.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Arena {
    /// By the player's name. A `HashMap` would be walked in another order on each machine.
    cars: BTreeMap<String, Car>,
    /// The oldest comes first.
    coins: Vec<Coin>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Car {
    body: BodyId,
    /// Fixed-point, because `f32::sin` rounds differently on native and wasm.
    heading: Fx,
    thrust: i32,
    cooldown: u32,
    /// Not `usize`, which has 32 bits in wasm.
    gold: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Coin {
    position: Vec2,
    value: u64,
}

/// What a player holds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Controls {
    /// -1, 0 or 1.
    pub turn: i32,
    pub dash: bool,
}

/// What a player does once.
#[derive(Clone, Serialize, Deserialize)]
pub enum Order {
    Upgrade,
}

/// The world's random numbers are saved and restored with it.
fn random_spot(world: &mut World) -> Vec2 {
    let [x, y] = [(); 2].map(|()| world.random_fraction() * 10 - 5);
    Vec2::new(x, y)
}

impl Car {
    fn spawn(world: &mut World) -> Result<Self, Error> {
        let def = BodyDef::dynamic().position(random_spot(world)).linear_damping(1);
        let body = world.spawn(&def.shape(ShapeDef::rectangle(1, 1)))?;
        Ok(Self { body, heading: Fx::ZERO, thrust: 8, cooldown: 0, gold: 0 })
    }

    fn steer(&mut self, world: &mut World, controls: &Controls) -> Result<(), Error> {
        self.heading = (self.heading + Fx::from_ratio(controls.turn.into(), 12)).wrap_angle();
        let forward = Rot::from_angle(self.heading).rotate(Vec2::X);
        world.apply_force(self.body, forward * Fx::from_int(self.thrust))?;
        self.cooldown = self.cooldown.saturating_sub(1);
        if controls.dash && self.cooldown == 0 {
            world.apply_impulse(self.body, forward * Fx::from_int(5))?;
            self.cooldown = DASH_COOLDOWN;
        }
        Ok(())
    }

    fn upgrade(&mut self) {
        if self.gold >= UPGRADE_PRICE && self.thrust < MAX_THRUST {
            self.gold -= UPGRADE_PRICE;
            self.thrust += 1;
        }
    }
}

impl Game for Arena {
    type Input = Controls;
    type Command = Order;
    type Error = Error;

    fn setup(seed: u64) -> Result<(World, Self), Error> {
        let mut world = World::new(&WorldDef::new().gravity((0, 0)).seed(seed))?;
        for (x, y, width, height) in [(-7, 0, 2, 16), (7, 0, 2, 16), (0, -7, 16, 2), (0, 7, 16, 2)] {
            world.spawn(&BodyDef::fixed().position((x, y)).shape(ShapeDef::rectangle(width, height)))?;
        }
        Ok((world, Self::default()))
    }

    /// No other input can reach the rules.
    fn inputs() -> Option<InputDef> {
        Some(InputDef::group([("turn", InputDef::range(-1, 1, 1)), ("dash", InputDef::Button)]))
    }

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<Controls>],
        orders: &[PlayerCommand<Order>],
    ) -> Result<(), Error> {
        let has_left = |name: &String, _: &mut Car| players.iter().all(|player| player.name != *name);
        for (_, car) in self.cars.extract_if(.., has_left) {
            world.remove(car.body)?;
        }
        for player in players {
            let car = match self.cars.get_mut(&player.name) {
                Some(car) => car,
                None => self.cars.entry(player.name.clone()).or_insert(Car::spawn(world)?),
            };
            car.steer(world, &player.input)?;
        }
        for order in orders {
            match (&order.value, self.cars.get_mut(&order.player)) {
                (Order::Upgrade, Some(car)) => car.upgrade(),
                (_, None) => {}
            }
        }
        if world.tick().is_multiple_of(COIN_INTERVAL) && self.coins.len() < MAX_COINS {
            self.coins.push(Coin { position: random_spot(world), value: (1 + world.random_below(9)).into() });
        }
        Ok(())
    }

    /// Each car takes the oldest coin within reach.
    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        for car in self.cars.values_mut() {
            let position = world.body(car.body)?.position();
            if let Some(near) = self.coins.iter().position(|coin| coin.position.distance(position) < Fx::TWO)
            {
                car.gold += self.coins.remove(near).value;
            }
        }
        Ok(())
    }

    /// Without this, the bots of `verify` would play the declared inputs and give no orders.
    fn bot(&self, _: &World, _player: &str, random: &mut BotRandom) -> Option<(Controls, Vec<Order>)> {
        let controls = Self::inputs()?.random(random).to().ok()?;
        Some((controls, Vec::from_iter(random.one_in(120).then_some(Order::Upgrade))))
    }
}
