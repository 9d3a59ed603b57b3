//! What `match.gd` asks of a world's session.

use std::time::Duration;

use godot::prelude::*;
use isostep::net::Role;

use super::{IsostepNative, on_stage};
use crate::stage::Session;

#[godot_api(secondary)]
impl IsostepNative {
    #[func]
    fn start_match(world: Gd<Node>, settings: Gd<Node>, is_host: bool) -> bool {
        on_stage(&world, |stage| stage.start_match(&settings, is_host))
    }

    #[func]
    fn stop_match(world: Gd<Node>) -> Array<PackedByteArray> {
        on_stage(&world, |stage| Ok(stage.stop_match()?.into_iter().collect()))
    }

    #[func]
    fn update_match(world: Gd<Node>, microseconds: i64) -> Array<VarArray> {
        let now = Duration::from_micros(microseconds.unsigned_abs());
        on_stage(&world, |stage| Ok(stage.update_match(now)?.into_iter().collect()))
    }

    #[func]
    fn receive(world: Gd<Node>, peer: i64, packet: PackedByteArray) {
        on_stage(&world, |stage| {
            match &mut *stage.session()? {
                Session::Host { host, .. } => host.receive(&peer.to_string(), packet.as_slice()),
                Session::Guest(guest) => guest.receive(packet.as_slice()),
            }
            Ok(())
        });
    }

    #[func]
    fn admit(world: Gd<Node>, peer: i64, is_player: bool) {
        let role = if is_player { Role::Player } else { Role::Spectator };
        on_stage(&world, |stage| Ok(stage.session()?.host()?.join(&peer.to_string(), role)?));
    }

    #[func]
    fn dismiss(world: Gd<Node>, peer: i64) {
        on_stage(&world, |stage| stage.session()?.host().map(|host| host.leave(&peer.to_string())));
    }

    #[func]
    fn set_paused(world: Gd<Node>, is_paused: bool) {
        on_stage(&world, |stage| {
            stage.session()?.host().map(|host| if is_paused { host.pause() } else { host.resume() })
        });
    }

    #[func]
    fn match_stats(world: Gd<Node>) -> VarDictionary {
        on_stage(&world, |stage| Ok(stage.session()?.stats()))
    }
}
