//! A game of the trait `isostep_game::Game`: two players push each other around an arena, and collect coins.

use std::collections::BTreeMap;

use isostep::{BodyDef, BodyId, Fx, Rot, ShapeDef, Snapshot, Vec2, World, WorldDef};
use isostep_game::{Game, Inputs, Result};
use serde::{Deserialize, Serialize};

/// In ticks.
const COIN_INTERVAL: u32 = 15;
const DASH_COOLDOWN: u32 = 45;

pub struct Arena {
    world: World,
    rules: Rules,
}

/// What the game knows beyond the physics.
#[derive(Serialize, Deserialize)]
struct Rules {
    players: Vec<Player>,
    /// By serial number. A `HashMap` would be walked in another order on each run.
    coins: BTreeMap<u32, Coin>,
    coins_dropped: u32,
    ticks_to_next_coin: u32,
}

#[derive(Serialize, Deserialize)]
struct Player {
    body: BodyId,
    /// Fixed-point, because `f32::sin` rounds differently on native and wasm.
    heading: Fx,
    cooldown: u32,
    /// Not `usize`, which has 32 bits in wasm.
    score: u64,
}

#[derive(Serialize, Deserialize)]
struct Coin {
    position: Vec2,
    value: u64,
}

impl Player {
    /// `turn` is -1, 0 or 1.
    fn steer(&mut self, world: &mut World, turn: i32, dash: bool) -> Result<()> {
        self.heading = (self.heading + Fx::from_ratio(turn.into(), 12)).wrap_angle();
        let forward = Rot::from_angle(self.heading).rotate(Vec2::X);
        world.apply_force(self.body, forward * Fx::from_int(8))?;
        self.cooldown = self.cooldown.saturating_sub(1);
        if dash && self.cooldown == 0 {
            world.apply_impulse(self.body, forward * Fx::from_int(5))?;
            self.cooldown = DASH_COOLDOWN;
        }
        Ok(())
    }
}

impl Arena {
    fn drop_coin(&mut self) {
        let rules = &mut self.rules;
        rules.ticks_to_next_coin -= 1;
        if rules.ticks_to_next_coin == 0 {
            // The world's random numbers are saved and restored with it.
            let [x, y] = [(); 2].map(|()| self.world.random_fraction() * 10 - 5);
            let value = (1 + self.world.random_below(9)).into();
            rules.coins.insert(rules.coins_dropped, Coin { position: Vec2::new(x, y), value });
            rules.coins_dropped += 1;
            rules.ticks_to_next_coin = COIN_INTERVAL;
        }
    }

    /// Each player takes the oldest coin within reach.
    fn collect_coins(&mut self) -> Result<()> {
        let Rules { players, coins, .. } = &mut self.rules;
        for player in players {
            let position = self.world.body(player.body)?.position();
            let near = coins.iter().find(|(_, coin)| coin.position.distance(position) < Fx::TWO);
            if let Some((&serial, coin)) = near {
                player.score += coin.value;
                coins.remove(&serial);
            }
        }
        Ok(())
    }
}

impl Game for Arena {
    fn create(seed: u64) -> Result<Self> {
        let mut world = World::new(&WorldDef::new().gravity((0, 0)).seed(seed))?;
        for (x, y, width, height) in [(-7, 0, 2, 16), (7, 0, 2, 16), (0, -7, 16, 2), (0, 7, 16, 2)] {
            world.spawn(&BodyDef::fixed().position((x, y)).shape(ShapeDef::rectangle(width, height)))?;
        }
        let mut players = Vec::new();
        for (name, x, heading) in [("red", -3, Fx::ZERO), ("blue", 3, Fx::PI)] {
            let def = BodyDef::dynamic().name(name).position((x, 0)).linear_damping(1);
            let body = world.spawn(&def.shape(ShapeDef::rectangle(1, 1)))?;
            players.push(Player { body, heading, cooldown: 0, score: 0 });
        }
        let rules = Rules { players, coins: Default::default(), coins_dropped: 0, ticks_to_next_coin: 1 };
        Ok(Self { world, rules })
    }

    fn step(&mut self, inputs: &mut Inputs) -> Result<()> {
        for (number, player) in (0..).zip(&mut self.rules.players) {
            // In your game these come from the players. Here a key is held for 20 ticks at a time.
            let turn = inputs.held(number, 20, 3) as i32 - 1;
            player.steer(&mut self.world, turn, inputs.one_in(30))?;
        }
        self.world.step();
        self.drop_coin();
        self.collect_coins()
    }

    fn save(&self) -> Result<Vec<u8>> {
        Ok(postcard::to_stdvec(&(self.world.snapshot(), &self.rules))?)
    }

    fn restore(saved: &[u8]) -> Result<Self> {
        let (world, rules): (Snapshot, Rules) = postcard::from_bytes(saved)?;
        Ok(Self { world: World::from_snapshot(&world), rules })
    }

    fn state(&self) -> impl Serialize {
        /// A snapshot is recognised, and compared body by body.
        #[derive(Serialize)]
        struct State<'a> {
            rules: &'a Rules,
            world: Snapshot,
        }
        State { rules: &self.rules, world: self.world.snapshot() }
    }
}
