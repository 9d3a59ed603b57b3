//! One tick of the scripts, and the ticks of a world that is in no match.

use std::mem::take;
use std::rc::Rc;
use std::time::Duration;

use godot::prelude::*;
use isostep::net::{FixedStep, MatchState, Player, PlayerCommand, Smoother};
use isostep::{Fx, World};
use serde_json::Value as Json;

use super::{Member, Phase, Stage};
use crate::blueprint::ROOT;
use crate::convert::{Pose, report};
use crate::data::{Data, Encoder};
use crate::rules::{Rules, Seat, player_id};
use crate::{Result, input};

/// The peer id of a server, and so the player at this machine when there is no match.
pub const LOCAL_PLAYER: &str = "1";

pub struct Ticker {
    timer: FixedStep,
    smoother: Smoother,
    /// What the next tick gets, when there is no match.
    players: Vec<Player<Json>>,
    commands: Vec<PlayerCommand<Data>>,
    /// Whether every node has its body's pose, as a script must find it.
    is_exact: bool,
    pub has_despawned: bool,
}

impl Ticker {
    pub fn new(tick_rate: u32) -> Self {
        Self {
            timer: FixedStep::new(tick_rate),
            smoother: Smoother::new(),
            players: Vec::new(),
            commands: Vec::new(),
            is_exact: false,
            has_despawned: false,
        }
    }
}

impl Stage {
    pub(super) fn scripted(&self, is_wanted: impl Fn(&Member) -> bool) -> Vec<Rc<Member>> {
        self.tree
            .borrow()
            .scripted
            .iter()
            .filter(|member| is_wanted(member) && member.is_live())
            .cloned()
            .collect()
    }

    /// Runs a script's part in a tick.
    pub(super) fn call(&self, member: &Rc<Member>, method: &StringName, arguments: &[Variant]) {
        if !std::mem::replace(&mut self.ticker.borrow_mut().is_exact, true) {
            self.show_exactly();
        }
        if member.is_live() {
            let outer = self.caller.replace(Some(member.clone()));
            member.node.clone().call(method, arguments);
            self.caller.replace(outer);
        }
    }

    fn call_world(&self, method: &str, arguments: &[Variant]) {
        let world = self.tree.borrow().by_path[ROOT].clone();
        self.call(&world, &method.into(), arguments);
    }

    pub fn before_step(&self, players: &[Player<Json>], commands: &[PlayerCommand<Data>]) {
        self.follow_tree();
        self.ticker.borrow_mut().is_exact = false;
        self.begin_audit();
        let old = take(&mut self.state.borrow_mut().players);
        let seat = |Player { name, input, .. }: &Player<Json>| {
            let player = player_id(name);
            let last_input = old.iter().find(|seat| seat.player == player).map(|seat| seat.input.clone());
            Seat { player, input: input.clone(), last_input: last_input.unwrap_or_default() }
        };
        self.state.borrow_mut().players = players.iter().map(seat).collect();
        let (old, new) = (Vec::from_iter(old.iter().map(|seat| seat.player)), self.players());
        self.during(Phase::Tick, || {
            for (method, from, to) in [("_player_left", &old, &new), ("_player_joined", &new, &old)] {
                for player in from.iter().filter(|player| !to.contains(player)) {
                    self.call_world(method, vslice![*player]);
                }
            }
            for PlayerCommand { player, value, .. } in commands {
                self.call_world("_command", vslice![player_id(player), value.decode(&self.root)]);
            }
            let (method, delta) = ("_tick".into(), 1.0 / f64::from(self.world.borrow().tick_rate()));
            self.scripted(|member| member.has_tick)
                .iter()
                .for_each(|member| self.call(member, &method, vslice![delta]));
            self.follow_tree();
        });
    }

    pub fn after_step(&self) {
        self.ticker.borrow_mut().is_exact = false;
        self.during(Phase::Tick, || {
            self.emit_events();
            let method = "_after_step".into();
            self.scripted(|member| member.has_after_step)
                .iter()
                .for_each(|member| self.call(member, &method, &[]));
            self.follow_tree();
        });
        self.end_audit();
        // A variable that holds a despawned node becomes null, as it would be after a restore.
        if take(&mut self.ticker.borrow_mut().has_despawned) {
            self.load_variables(&self.save_variables());
        }
        self.record_effects();
    }

    pub fn players(&self) -> Vec<i64> {
        self.state.borrow().players.iter().map(|seat| seat.player).collect()
    }

    /// A player's input in this tick, or in the one before. Someone who is not playing holds nothing.
    pub fn input_of(&self, player: i64, is_last: bool) -> Variant {
        let state = self.state.borrow();
        let seat = state.players.iter().find(|seat| seat.player == player);
        let input = seat.map(|seat| if is_last { &seat.last_input } else { &seat.input });
        input::to_variant(&self.inputs, input.unwrap_or(&Json::Null))
    }

    /// What the player at this machine holds, unless the world's script does not say.
    pub(super) fn poll_input(&self) -> Option<Json> {
        let held = Some(self.root.clone().call("_get_input", &[])).filter(Variant::booleanize)?;
        input::read(&self.inputs, &held).inspect_err(|error| report("_get_input", error)).ok()
    }

    pub fn bot_command(&self, player: i64, roll: u32) -> Option<Data> {
        // This is a script outside a tick, whose changes to variables must not last.
        self.known_variables.take();
        let command = self.root.clone().call("_bot_command", vslice![player, roll]);
        let command =
            Encoder::new(&self.root).encode(&command).inspect_err(|error| report("_bot_command", error));
        command.ok().filter(|command| *command != Data::Null)
    }

    /// Seats a player at this machine, or with `None` removes them.
    pub(super) fn set_solo_input(&self, name: &str, input: Option<Json>) {
        let players = &mut self.ticker.borrow_mut().players;
        match (players.iter().position(|player| player.name == name), input) {
            (Some(index), Some(input)) => players[index].input = input,
            (Some(index), None) => _ = players.remove(index),
            (None, input) => players.extend(input.map(|input| Player::new(name, input))),
        }
    }

    pub(super) fn queue_solo_command(&self, name: &str, command: Data) {
        self.ticker.borrow_mut().commands.push(PlayerCommand::new(name, command));
    }

    fn tick_alone(&self) {
        let (players, commands) = {
            let mut ticker = self.ticker.borrow_mut();
            ticker.smoother.before_step(&self.world.borrow());
            (ticker.players.clone(), take(&mut ticker.commands))
        };
        self.before_step(&players, &commands);
        self.world.borrow_mut().step();
        self.after_step();
    }

    /// Emits the signals that waited for the ticks to end, and frees what has left the world.
    pub(super) fn finish_ticks(&self, settled: u64) {
        self.deliver_effects(settled);
        self.release_spares(|mut node| node.queue_free());
    }

    /// Plays one tick by hand.
    pub fn step(&self) -> Result {
        self.check_idle()?;
        self.tick_alone();
        self.show_exactly();
        // A restore may yet undo any of the last second.
        self.deliver_effects(self.read(|world| world.tick().saturating_sub(world.tick_rate().into())));
        Ok(())
    }

    pub fn frame(&self, seconds: f64) {
        if self.in_match.get() {
            return;
        } else if !self.root.get("auto_step").booleanize() {
            return self.release_spares(|mut node| node.queue_free());
        }
        let steps =
            self.ticker.borrow_mut().timer.advance(Duration::try_from_secs_f64(seconds).unwrap_or_default());
        for _ in 0..steps {
            self.poll_input().inspect(|input| self.set_solo_input(LOCAL_PLAYER, Some(input.clone())));
            self.tick_alone();
        }
        let fraction = self.ticker.borrow().timer.fraction();
        self.show_between(fraction);
        self.finish_ticks(self.read(World::tick));
    }

    fn show_between(&self, fraction: Fx) {
        let (world, ticker) = (self.world.borrow(), self.ticker.borrow());
        self.show_smoothly(&world, |id| {
            ticker.smoother.pose(&world, id, fraction).ok().map(|(position, angle)| Pose { position, angle })
        });
    }

    pub fn interpolate(&self, fraction: Fx) -> Result {
        self.check_idle().map(|()| self.show_between(fraction))
    }

    pub fn snapshot(&self) -> Result<MatchState<Rules>> {
        if self.phase.get() != Phase::Idle {
            return Err("a world cannot be saved from within a tick".into());
        }
        let rules = self.save();
        Ok(self.read(|world| MatchState::from_parts(world.snapshot(), rules)))
    }

    pub fn restore(&self, state: &MatchState<Rules>) -> Result {
        self.check_idle()?;
        self.expect_rollbacks();
        let (now, then) = (self.read(World::tick), state.snapshot.tick());
        if now.saturating_sub(then) > u64::from(self.read(World::tick_rate)) {
            self.forget_effects();
        }
        self.world.borrow_mut().restore(&state.snapshot);
        self.ticker.borrow_mut().smoother.reset();
        self.load(&state.game);
        self.show_exactly();
        Ok(())
    }
}
