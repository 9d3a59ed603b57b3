//! A small game with secrets, and a host and guests to play it on a seeded network.

use std::collections::BTreeMap;
use std::time::Duration;

use isostep::net::{Game, Guest, GuestOptions, Host, HostOptions, Player, PlayerCommand, Role, View};
use isostep::{
    BodyDef, BodyId, Error, Fx, JointDef, Mover, QueryFilter, ShapeDef, Vec2, World, WorldDef, fx,
};
use serde::{Deserialize, Serialize};

use crate::network::Link;

/// A player sees this far, in metres.
pub const SIGHT: i32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    pub x: Fx,
    pub y: Fx,
    /// Where to shoot, if anywhere.
    pub aim: Option<Vec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    Teleport(Vec2),
    /// A static body that nobody sees.
    Mine(Vec2),
    Crate(Vec2),
    Wall(Vec2),
    /// A ball on a rope.
    Trailer,
    Follow(BodyId),
    Say(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub body: BodyId,
    pub trailer: Option<BodyId>,
    pub card: Option<u32>,
    pub hits: u32,
    pub said: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fog {
    pub units: BTreeMap<String, Unit>,
    pub mines: Vec<BodyId>,
    /// Players are characters, and no dynamic bodies.
    pub has_characters: bool,
    pub shows_cards: bool,
}

impl Fog {
    pub fn start(def: WorldDef) -> (World, Self) {
        let mut world = World::new(&def).unwrap();
        for (position, size) in
            [((0, -21), (44, 2)), ((0, 21), (44, 2)), ((-21, 0), (2, 44)), ((21, 0), (2, 44))]
        {
            world
                .spawn(&BodyDef::fixed().position(position).shape(ShapeDef::rectangle(size.0, size.1)))
                .unwrap();
        }
        (world, Self::default())
    }

    fn obey(&mut self, world: &mut World, player: &str, order: &Order) -> Result<(), Error> {
        let unit = self.units.get_mut(player).unwrap();
        let square = |def: BodyDef, at: Vec2| def.position(at).shape(ShapeDef::rectangle(1, 1));
        match *order {
            Order::Teleport(to) => world.set_position(unit.body, to)?,
            Order::Mine(at) => self.mines.push(
                world
                    .spawn(&square(BodyDef::fixed().name(format!("secret mine {}", self.mines.len())), at))?,
            ),
            Order::Crate(at) => drop(world.spawn(&square(BodyDef::dynamic().linear_damping(2), at))?),
            Order::Wall(at) => drop(world.spawn(&square(BodyDef::fixed(), at))?),
            Order::Trailer => {
                let at = world.body(unit.body)?.position();
                let ball = world.spawn(
                    &BodyDef::dynamic().position(at + Vec2::X * 2).shape(ShapeDef::circle(fx!(0.3))),
                )?;
                world.add_joint(&JointDef::distance(unit.body, ball, at, at + Vec2::X * 2).limits(0, 2))?;
                unit.trailer = Some(ball);
            }
            Order::Follow(_) | Order::Say(_) => {}
        }
        Ok(())
    }
}

impl Game for Fog {
    type Input = Keys;
    type Command = Order;
    type Error = Error;

    fn setup(seed: u64) -> Result<(World, Self), Error> {
        Ok(Self::start(WorldDef::new().seed(seed).tick_rate(30)))
    }

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<Keys>],
        orders: &[PlayerCommand<Order>],
    ) -> Result<(), Error> {
        for player in
            players.iter().filter(|player| !self.units.contains_key(&player.name)).collect::<Vec<_>>()
        {
            let def =
                if self.has_characters { BodyDef::kinematic() } else { BodyDef::dynamic().linear_damping(4) };
            let lane = player.name.bytes().last().map_or(0, |letter| i32::from(letter % 8));
            let body = world
                .spawn(&def.name(&*player.name).position((2 * lane, 0)).shape(ShapeDef::circle(fx!(0.5))))?;
            let card = Some(world.random_below(1 << 30));
            self.units
                .insert(player.name.clone(), Unit { body, trailer: None, card, hits: 0, said: Vec::new() });
        }
        for order in orders {
            self.obey(world, &order.player, &order.value)?;
        }
        for player in players {
            let (Some(aim), unit) = (player.input.aim, self.units.get_mut(&player.name).unwrap()) else {
                continue;
            };
            let from = world.body(unit.body)?.position();
            let hit = world.rewind(player.lag).cast_ray(from, aim, QueryFilter::new().ignore(unit.body))?;
            unit.hits += u32::from(
                hit.is_some_and(|hit| world.body(hit.shape.body).is_ok_and(|body| body.name().is_some())),
            );
        }
        self.predict(world, players, orders)
    }

    fn predict(
        &mut self,
        world: &mut World,
        players: &[Player<Keys>],
        orders: &[PlayerCommand<Order>],
    ) -> Result<(), Error> {
        for Player { name, input, .. } in players {
            let Some(unit) = self.units.get_mut(name) else { continue };
            let push = Vec2::new(input.x, input.y);
            if self.has_characters {
                world.move_character(unit.body, &Mover::new(world), push * 6 + world.gravity() / 3)?;
            } else {
                world.apply_force(unit.body, push * 25)?;
            }
            for order in orders.iter().filter(|order| order.player == *name) {
                if let Order::Say(line) = &order.value {
                    unit.said.push(line.clone());
                }
            }
        }
        Ok(())
    }

    fn view(&self, world: &World, player: &str) -> View<Self> {
        let own = self.units.get(player);
        let eye = own.map(|unit| world.body(unit.body).unwrap().position());
        let sees =
            |body: BodyId| eye.unwrap_or_default().is_within(world.body(body).unwrap().position(), SIGHT);
        let mut game = Self { units: self.units.clone(), mines: Vec::new(), ..*self };
        game.units.retain(|_, unit| sees(unit.body));
        for (_, unit) in game.units.iter_mut().filter(|(name, _)| *name != player) {
            unit.card = unit.card.filter(|_| self.shows_cards);
        }
        View::new(game)
            .show(world.moving_bodies().map(|body| body.id()).filter(|&body| sees(body)))
            .predict(own.iter().flat_map(|unit| [Some(unit.body), unit.trailer]).flatten())
            .hide(self.mines.iter().copied())
    }
}

pub struct Visitor {
    pub name: String,
    pub guest: Guest<Fog>,
    pub keys: Keys,
    pub up: Link<Vec<u8>>,
    pub down: Link<Vec<u8>>,
    /// Every packet that the host has sent it.
    pub packets: Vec<Vec<u8>>,
}

impl Visitor {
    pub fn body(&self, name: &str) -> Option<BodyId> {
        self.guest.world()?.find_body(name)
    }

    pub fn drawn(&self, name: &str) -> Option<Vec2> {
        Some(self.guest.motion(self.body(name)?).unwrap().position)
    }
}

pub struct Party {
    pub host: Host<Fog>,
    pub visitors: Vec<Visitor>,
    /// In milliseconds.
    pub now: u64,
}

pub fn options() -> HostOptions {
    HostOptions::default().secret(b"a test").record(true)
}

impl Party {
    pub fn new((world, game): (World, Fog)) -> Self {
        Self { host: Host::new(world, game, options()), visitors: Vec::new(), now: 0 }
    }

    /// The route is its delay each way, its jitter and its percentage of loss.
    pub fn invite(&mut self, name: &str, role: Role, (delay, jitter, loss): (u64, u64, u64)) {
        self.host.join(name, role).unwrap();
        let [up, down] =
            [1, 2].map(|way| Link::new(way + 2 * self.visitors.len() as u64, delay, jitter, loss));
        let guest = Guest::new(GuestOptions::default());
        self.visitors.push(Visitor {
            name: name.into(),
            guest,
            keys: Keys::default(),
            up,
            down,
            packets: Vec::new(),
        });
    }

    pub fn frame(&mut self) {
        let (now, time) = (self.now, Duration::from_millis(self.now));
        for visitor in &mut self.visitors {
            visitor.up.receive(now).iter().for_each(|packet| self.host.receive(&visitor.name, packet));
        }
        let send = |name: &str, packet: &[u8]| {
            let visitor = self.visitors.iter_mut().find(|visitor| visitor.name == name).unwrap();
            visitor.down.send(now, packet.to_vec());
            visitor.packets.push(packet.to_vec());
        };
        self.host.update(time, send).unwrap();
        for Visitor { guest, keys, up, down, .. } in &mut self.visitors {
            down.receive(now).iter().for_each(|packet| guest.receive(packet));
            guest.update(time, keys, |packet| up.send(now, packet.to_vec())).unwrap();
        }
        self.now += 16;
    }

    pub fn run(&mut self, milliseconds: u64) {
        (0..milliseconds / 16).for_each(|_| self.frame());
    }

    pub fn order(&mut self, player: &str, order: Order) {
        self.host.command(player, &order).unwrap();
    }

    pub fn position(&self, name: &str) -> Vec2 {
        self.host.world().body(self.host.game().units[name].body).unwrap().position()
    }
}
