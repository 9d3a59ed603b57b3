//! A world's part in a match. The engine's `Host` and `Guest` do the work, and `match.gd` carries their packets.

use std::cell::RefMut;
use std::rc::Rc;
use std::time::Duration;

use godot::prelude::*;
use isostep::World;
use isostep::net::{Guest, GuestOptions, GuestStatus, Host, HostEventKind, HostOptions, Role};

use super::Stage;
use super::tick::LOCAL_PLAYER;
use crate::convert::{get, report};
use crate::data::Encoder;
use crate::rules::{Rules, play_on, player_id};
use crate::{Result, input};

pub enum Session {
    Host { host: Box<Host<Rules>>, locals: Vec<String> },
    Guest(Box<Guest<Rules>>),
}

impl Session {
    pub fn world(&self) -> Option<&World> {
        match self {
            Self::Host { host, .. } => Some(host.world()),
            Self::Guest(guest) => guest.world(),
        }
    }

    fn rules(&self) -> Option<&Rules> {
        match self {
            Self::Host { host, .. } => Some(host.game()),
            Self::Guest(guest) => guest.game(),
        }
    }

    /// The last tick that will not be played again, and how many times it has been given a whole new world.
    fn progress(&self) -> (u64, u64) {
        match self {
            Self::Host { host, .. } => (host.world().tick(), 0),
            Self::Guest(guest) => (guest.stats().confirmed_tick, guest.stats().joins),
        }
    }

    pub fn host(&mut self) -> Result<&mut Host<Rules>> {
        if let Self::Host { host, .. } = self { Ok(host) } else { Err("only the host can do that".into()) }
    }

    /// Plays the ticks that are due. It returns what `match.gd` is to do, each as a method's name and its arguments.
    fn update(&mut self, now: Duration, input: serde_json::Value) -> Vec<VarArray> {
        let mut calls = Vec::new();
        let mut send = |peer: &str, packet: &[u8]| {
            calls.push(varray!["_send", player_id(peer), &PackedByteArray::from(packet)]);
        };
        let outcome = match self {
            Self::Host { host, locals } => {
                if !input.is_null() && locals.iter().any(|name| name == LOCAL_PLAYER) {
                    host.set_input(LOCAL_PLAYER, &input).unwrap_or_else(|error| report("_get_input", error));
                }
                let outcome = host.update(now, send);
                for event in host.drain_events() {
                    let player = player_id(&event.player);
                    match event.kind {
                        HostEventKind::Desync { tick } => {
                            calls.push(varray!["_on_guest_desync", player, tick as i64])
                        }
                        HostEventKind::Closed(reason) => {
                            calls.push(varray!["_on_guest_closed", player, &name_of(reason)])
                        }
                        _ => {}
                    }
                }
                outcome
            }
            Self::Guest(guest) => {
                let outcome = guest.update(now, &input, |packet| send(LOCAL_PLAYER, packet));
                guest.drain_notices();
                for desync in guest.drain_desyncs() {
                    let lines = PackedStringArray::from_iter(desync.differences.iter().map(GString::from));
                    calls.push(varray!["_on_desync", desync.tick as i64, &lines]);
                }
                if let GuestStatus::Closed(reason) = guest.status() {
                    calls.push(varray!["_on_closed", &name_of(reason)]);
                }
                outcome
            }
        };
        outcome.unwrap_or_else(|error| report("the match", error));
        calls
    }

    pub fn stats(&self) -> VarDictionary {
        match self {
            Self::Host { host, .. } => vdict! {
                "status" => if host.is_paused() { "paused" } else { "playing" },
                "confirmed_tick" => host.world().tick() as i64,
            },
            Self::Guest(guest) => {
                let stats = guest.stats();
                vdict! {
                    "status" => &name_of(guest.status()),
                    "confirmed_tick" => stats.confirmed_tick as i64,
                    "rollbacks" => stats.rollbacks as i64,
                    "checksums" => stats.checksums as i64,
                    "desyncs" => stats.desyncs as i64,
                    "round_trip" => stats.round_trip.as_secs_f64(),
                    "input_delay" => guest.input_delay(),
                    "bytes_sent" => stats.bytes_sent as i64,
                    "bytes_received" => stats.bytes_received as i64,
                }
            }
        }
    }
}

fn name_of(variant: impl std::fmt::Debug) -> GString {
    GString::from(&format!("{variant:?}")).to_snake_case()
}

impl Stage {
    pub fn session(&self) -> Result<RefMut<'_, Session>> {
        let session =
            self.session.try_borrow_mut().map_err(|_| "a tick cannot depend on the match, or change it")?;
        Ok(RefMut::filter_map(session, Option::as_mut).map_err(|_| "the match has not started")?)
    }

    /// Starts a match with the settings of an `IsostepMatch`. It is false under `verify`, which plays its own.
    pub fn start_match(self: &Rc<Self>, settings: &Gd<Node>, is_host: bool) -> Result<bool> {
        if crate::native::verify::is_running() {
            return Ok(false);
        }
        self.check_idle()?;
        let version = format!("{} {:x}", get::<GString>(settings, "version")?, self.layout());
        let session = play_on(self, || -> Result<Session> {
            if !is_host {
                let options = GuestOptions::new(&version).lockstep(get(settings, "lockstep")?);
                return Ok(Session::Guest(Box::new(Guest::new(
                    options.input_delay(get(settings, "input_delay")?),
                ))));
            }
            let options = HostOptions::new(&version).checksum_interval(get(settings, "checksum_interval")?);
            let (world, rules) = self.snapshot()?.into_live();
            Ok(Session::Host { host: Box::new(Host::new(world, rules, options)), locals: Vec::new() })
        })?;
        self.session.replace(Some(session));
        self.in_match.set(true);
        self.expect_rollbacks();
        self.forget_effects();
        Ok(true)
    }

    /// Leaves the world as the match has it. It returns the packets that say goodbye to the host.
    pub fn stop_match(&self) -> Result<Vec<PackedByteArray>> {
        let mut packets = Vec::new();
        if let Session::Guest(guest) = &mut *self.session()? {
            guest.leave(|packet| packets.push(packet.into()));
        }
        let snapshot = self.read(World::snapshot);
        self.world.borrow_mut().restore(&snapshot);
        self.session.take();
        self.in_match.set(false);
        Ok(packets)
    }

    pub fn update_match(self: &Rc<Self>, now: Duration) -> Result<Vec<VarArray>> {
        let input = self.poll_input().unwrap_or_default();
        let (calls, rules, [(_, joins), (settled, joins_now)]) = {
            let mut session = self.session()?;
            let before = session.progress();
            let calls = play_on(self, || session.update(now, input));
            (calls, session.rules().cloned(), [before, session.progress()])
        };
        if joins_now != joins {
            self.forget_effects();
        }
        // An update may end on a restore, and a script may have changed a variable outside a tick.
        rules.inspect(|rules| self.load(rules));
        match &*self.session.borrow() {
            Some(Session::Host { host, .. }) => {
                self.show_smoothly(host.world(), |id| host.motion(id).ok().map(Into::into))
            }
            Some(Session::Guest(guest)) => {
                guest
                    .world()
                    .inspect(|world| self.show_smoothly(world, |id| guest.motion(id).ok().map(Into::into)));
            }
            None => {}
        }
        self.finish_ticks(settled);
        Ok(calls)
    }

    /// Sets the input of a player at this machine, who joins if need be. Null makes them leave.
    pub fn set_input(&self, player: i64, input: &Variant) -> Result {
        let name = player.to_string();
        let input = (!input.is_nil()).then(|| input::read(&self.inputs, input)).transpose()?;
        if !self.in_match.get() {
            self.set_solo_input(&name, input);
            return Ok(());
        }
        let Session::Host { host, locals } = &mut *self.session()? else {
            return Err("a guest's input comes from `_get_input`".into());
        };
        let Some(input) = input else {
            locals.retain(|local| *local != name);
            host.leave(&name);
            return Ok(());
        };
        if !locals.contains(&name) {
            host.join(&name, Role::Local)?;
            locals.push(name.clone());
        }
        Ok(host.set_input(&name, &input)?)
    }

    /// Gives a command. A guest's is always its own, whatever `player` is.
    pub fn send_command(&self, player: i64, command: &Variant) -> Result {
        let (name, command) = (player.to_string(), Encoder::new(&self.root).encode(command)?);
        if !self.in_match.get() {
            self.queue_solo_command(&name, command);
            return Ok(());
        }
        match &mut *self.session()? {
            Session::Host { host, .. } => Ok(host.command(&name, &command)?),
            Session::Guest(guest) => Ok(guest.command(&command).map(drop)?),
        }
    }
}
