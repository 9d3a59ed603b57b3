//! Snapshots.

use godot::prelude::*;
use isostep::net::MatchState;

use super::{IsostepNative, on_stage};
use crate::rules::Rules;

/// What an `IsostepSnapshot` holds.
#[derive(GodotClass)]
#[class(no_init)]
pub struct IsostepState {
    state: MatchState<Rules>,
}

#[godot_api]
impl IsostepState {
    #[func]
    fn tick(&self) -> i64 {
        self.state.snapshot.tick() as i64
    }

    #[func]
    fn checksum(&self) -> i64 {
        self.state.checksum().cast_signed()
    }

    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.state.to_bytes().into()
    }

    #[func]
    fn diff(&self, other: Gd<Self>) -> PackedStringArray {
        self.state.diff(&other.bind().state).iter().map(GString::from).collect()
    }
}

#[godot_api(secondary)]
impl IsostepNative {
    #[func]
    fn snapshot(world: Gd<Node>) -> Option<Gd<IsostepState>> {
        on_stage(&world, |stage| Ok(Some(Gd::from_object(IsostepState { state: stage.snapshot()? }))))
    }

    #[func]
    fn restore(world: Gd<Node>, state: Gd<IsostepState>) {
        on_stage(&world, |stage| stage.restore(&state.bind().state));
    }

    #[func]
    fn read_state(bytes: PackedByteArray) -> Option<Gd<IsostepState>> {
        MatchState::from_bytes(bytes.as_slice()).map(|state| Gd::from_object(IsostepState { state }))
    }
}
