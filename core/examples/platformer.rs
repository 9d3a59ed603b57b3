//! A platformer's step loop: a character that walks, digs through a wall, pushes a crate, jumps, rides a lift
//! and collects a coin. A script plays it, and then plays it again with a rollback on every tick.
//!
//! Run it with `cargo run -p isostep --example platformer`.

use isostep::{
    BodyDef, BodyId, Error, EventKind, Fx, Mover, QueryFilter, ShapeDef, Snapshot, Vec2, World, WorldDef,
};

const TICK_RATE: i32 = 60;
const RUN_SPEED: i32 = 5;
const JUMP_SPEED: i32 = 11;
/// In kilograms.
const MASS: i32 = 70;
/// The user data of a block that can be dug away.
const DIRT: u64 = 1;

#[derive(Clone, Copy, Default)]
struct Buttons {
    /// -1, 0 or 1.
    run: i32,
    jump: bool,
}

/// The game's own state. It is saved and restored together with the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Player {
    velocity: Vec2,
    on_ground: bool,
    coins: u32,
    dug: u32,
}

struct Game {
    world: World,
    player: Player,
    hero: BodyId,
    lift: BodyId,
}

/// Tenths of a metre, since the simulation takes no floats.
fn dm(x: i32, y: i32) -> Vec2 {
    Vec2::from((x, y)) / 10
}

fn slab(width: i32, height: i32) -> ShapeDef {
    let size = dm(width, height);
    ShapeDef::rectangle(size.x, size.y)
}

impl Game {
    fn new() -> Result<Self, Error> {
        let mut world = World::new(&WorldDef::new().tick_rate(TICK_RATE as u32).gravity((0, -25)))?;
        // A chain is solid on its right, so the ground runs from right to left: a ramp, then two steps.
        let ground = [(400, 24), (140, 24), (140, 22), (130, 22), (130, 20), (100, 20), (60, 0), (-50, 0)];
        world.spawn(
            &BodyDef::fixed().name("ground").shape(ShapeDef::chain(ground.map(|(x, y)| dm(x, y)), false)),
        )?;
        world.spawn(&BodyDef::dynamic().name("crate").position(dm(170, 29)).shape(slab(10, 10)))?;
        for y in [5, 15, 25] {
            world.spawn(&BodyDef::fixed().user_data(DIRT).position(dm(30, y)).shape(slab(10, 10)))?;
        }
        let shelf = slab(40, 2).one_way((0, 1));
        world.spawn(&BodyDef::fixed().name("shelf").position(dm(180, 43)).shape(shelf.clone()))?;
        let lift = world.spawn(&BodyDef::kinematic().name("lift").position(dm(220, 43)).shape(shelf))?;
        world.spawn(
            &BodyDef::fixed().name("coin").position((23, 10)).shape(ShapeDef::circle(1).sensor(true)),
        )?;
        let outline = ShapeDef::capsule(dm(0, 3), dm(0, 15), Fx::from_ratio(3, 10));
        let hero = world.spawn(&BodyDef::kinematic().name("hero").shape(outline))?;
        Ok(Self { world, player: Player::default(), hero, lift })
    }

    fn step(&mut self, buttons: Buttons) -> Result<(), Error> {
        let Self { world, player, hero, lift } = self;
        // Platforms get their velocity first, so that the character is carried at it.
        let rising = (420..540).contains(&world.tick());
        world.set_velocity(*lift, (0, if rising { 2 } else { 0 }))?;

        let rise = if buttons.jump && player.on_ground { JUMP_SPEED.into() } else { player.velocity.y };
        let velocity = Vec2::from((buttons.run * RUN_SPEED, rise)) + world.gravity() / TICK_RATE;
        let movement = world.move_character(*hero, &Mover::new(world).mass(MASS), velocity)?;
        (player.velocity, player.on_ground) = (movement.velocity, movement.ground.is_some());
        for hit in movement.hits {
            // A block that it runs into crumbles to a pebble, which is small enough to be kicked aside.
            let block = world.body(hit.shape.body).ok().filter(|body| body.user_data() == DIRT);
            if let Some(position) = block.map(|body| body.position()) {
                world.remove(hit.shape.body)?;
                world.spawn(&BodyDef::dynamic().position(position).shape(slab(1, 1)))?;
                player.dug += 1;
            }
        }

        world.step();
        let touched = world.events().iter().find(|e| e.kind == EventKind::SensorBegin && e.b.body == *hero);
        if let Some(coin) = touched.map(|event| event.a.body) {
            world.remove(coin)?;
            player.coins += 1;
        }
        Ok(())
    }

    fn play_until(&mut self, tick: u64) -> Result<(), Error> {
        while self.world.tick() < tick {
            self.step(match self.world.tick() {
                0..250 | 360..400 => Buttons { run: 1, jump: false },
                290 => Buttons { run: 0, jump: true },
                _ => Buttons::default(),
            })?;
        }
        Ok(())
    }

    fn save(&self) -> (Snapshot, Player) {
        (self.world.snapshot(), self.player)
    }

    fn load(&mut self, (snapshot, player): &(Snapshot, Player)) {
        self.world.restore(snapshot);
        self.player = *player;
    }

    fn describe(&self) -> Result<String, Error> {
        let at = self.world.body(self.hero)?.position();
        let below =
            self.world.cast_ray(at, at - Vec2::from((0, 99)), QueryFilter::new().ignore(self.hero))?;
        let name = below.and_then(|hit| self.world.body(hit.shape.body).ok()?.name()).unwrap_or("void");
        Ok(format!(
            "tick {:3}: at {at:5.2}, over the {name}, coins: {}",
            self.world.tick(),
            self.player.coins
        ))
    }
}

fn main() -> Result<(), Error> {
    let mut game = Game::new()?;
    let start = game.save();
    for second in 1..=10 {
        game.play_until(second * TICK_RATE as u64)?;
        println!("{}", game.describe()?);
    }
    let ending = game.save();
    assert_eq!((game.player.coins, game.player.dug), (1, 2));

    game.load(&start);
    while game.world.tick() < ending.0.tick() {
        // Guess some ticks wrongly, as a predicting client does, and then roll back.
        let confirmed = game.save();
        (0..4).try_for_each(|_| game.step(Buttons { run: 1, jump: true }))?;
        game.load(&confirmed);
        game.play_until(game.world.tick() + 1)?;
    }
    assert!(game.save() == ending);
    println!("Played again with rollbacks: the same ending, {}", game.world.hash());
    Ok(())
}

#[test]
fn the_script_collects_the_coin_and_repeats() -> Result<(), Error> {
    main()
}
