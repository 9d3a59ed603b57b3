//! The resources that hold a host or a guest.

use std::sync::Arc;

use bevy_derive::{Deref, DerefMut};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use isostep::net::{Game, Guest, GuestOptions, Host, HostOptions, Identities, Identity, Notice};
use isostep::{BodyId, Event, Fx};

use super::state::State;
use super::{MatchGame, Simulation};
use crate::FxVec2;
use crate::drawing::Poses;

/// A [`Host`]. Give it packets and update it in `PreUpdate`. While it exists, the app mirrors its match.
#[derive(Resource, Deref, DerefMut)]
pub struct MatchHost<G: MatchGame> {
    #[deref]
    host: Host<Simulation<G>>,
    followed: Followed,
    /// The last tick whose events have been announced.
    announced: u64,
}

/// A [`Guest`]. Give it packets and update it in `PreUpdate`. While it exists, the app mirrors its prediction.
#[derive(Resource, Deref, DerefMut)]
pub struct MatchGuest<G: MatchGame> {
    #[deref]
    guest: Guest<Simulation<G>>,
    followed: Followed,
    joins: u64,
}

/// Follows the bodies of one world through its rollbacks.
#[derive(Default)]
pub(super) struct Followed {
    pub identities: Identities,
    pub mirrors: HashMap<Identity, Entity>,
}

impl<G: MatchGame> MatchHost<G> {
    /// Runs the game's `Startup`, and hosts a match with nobody in it yet.
    ///
    /// # Errors
    /// The first error of those systems.
    pub fn new(seed: u64, options: HostOptions) -> Result<Self> {
        let (world, game) = Simulation::setup(seed)?;
        Ok(Host::new(world, game, options).into())
    }
}

/// For a host that has been restored, or has taken over.
impl<G: MatchGame> From<Host<Simulation<G>>> for MatchHost<G> {
    fn from(host: Host<Simulation<G>>) -> Self {
        Self { announced: host.world().tick(), host, followed: Followed::default() }
    }
}

impl<G: MatchGame> MatchGuest<G> {
    /// A guest that greets the host at its first update.
    pub fn new(options: GuestOptions) -> Self {
        Guest::new(options).into()
    }
}

impl<G: MatchGame> From<Guest<Simulation<G>>> for MatchGuest<G> {
    fn from(guest: Guest<Simulation<G>>) -> Self {
        Self { guest, followed: Followed::default(), joins: 0 }
    }
}

/// What a mirror needs of a host or a guest.
pub(super) trait Peer: Poses + Component<Mutability = Mutable> {
    fn present(&mut self) -> Option<(&isostep::World, &Arc<State>, &mut Followed)>;
    fn notices(&mut self) -> Vec<Notice<Event>>;
}

impl<G: MatchGame> Peer for MatchHost<G> {
    fn present(&mut self) -> Option<(&isostep::World, &Arc<State>, &mut Followed)> {
        Some((self.host.world(), &self.host.game().state, &mut self.followed))
    }

    fn notices(&mut self) -> Vec<Notice<Event>> {
        let announced = std::mem::replace(&mut self.announced, self.host.world().tick());
        let recent = &self.host.game().recent;
        let new = recent.range(recent.partition_point(|event| event.tick <= announced)..);
        new.flat_map(|&event| [Notice::Delivered(event), Notice::Settled(event)]).collect()
    }
}

impl<G: MatchGame> Peer for MatchGuest<G> {
    fn present(&mut self) -> Option<(&isostep::World, &Arc<State>, &mut Followed)> {
        // After joining again, the world may be that of another match.
        if std::mem::replace(&mut self.joins, self.guest.stats().joins) != self.joins {
            self.followed = Followed::default();
        }
        Some((self.guest.world()?, &self.guest.game()?.state, &mut self.followed))
    }

    fn notices(&mut self) -> Vec<Notice<Event>> {
        self.guest.drain_notices()
    }
}

impl<G: MatchGame> Poses for MatchHost<G> {
    fn engine(&self) -> Option<&isostep::World> {
        Some(self.host.world())
    }

    fn pose(&self, body: BodyId) -> Option<(FxVec2, Fx)> {
        self.host.motion(body).ok().map(|motion| (motion.position, motion.angle))
    }
}

impl<G: MatchGame> Poses for MatchGuest<G> {
    fn engine(&self) -> Option<&isostep::World> {
        self.guest.world()
    }

    fn pose(&self, body: BodyId) -> Option<(FxVec2, Fx)> {
        self.guest.motion(body).ok().map(|motion| (motion.position, motion.angle))
    }
}
