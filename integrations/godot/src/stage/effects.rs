//! Signals that are emitted once, however often their tick is played.

use std::mem::take;

use godot::prelude::*;
use isostep::net::{EventLedger, Notice, Occurrence};

use super::{Phase, Stage};
use crate::blueprint::path_in;

#[derive(Clone)]
struct Effect {
    /// The path of the signal's node if it is in the world, since a rollback may replace the node itself.
    source: String,
    signal: Signal,
    arguments: Vec<Variant>,
}

impl Occurrence for Effect {
    fn is_same(&self, other: &Self) -> bool {
        self.source == other.source && self.signal.name() == other.signal.name()
    }
}

#[derive(Default)]
pub struct Effects {
    of_this_tick: Vec<Effect>,
    ledger: EventLedger<Effect>,
}

impl Stage {
    pub fn emit_once(&self, signal: Signal, arguments: Vec<Variant>) {
        let source = match signal.object().and_then(|object| object.try_cast::<Node>().ok()) {
            Some(node) if self.root.is_ancestor_of(&node) => path_in(&self.root, &node),
            // It has been despawned in this tick.
            Some(node) if !node.is_inside_tree() => node.get_name().to_string(),
            _ => format!("{:?}", signal.object_id()),
        };
        match self.phase.get() {
            Phase::Tick => self.effects.borrow_mut().of_this_tick.push(Effect { source, signal, arguments }),
            Phase::Idle => signal.emit(&arguments),
            Phase::Arranging | Phase::Restoring => {}
        }
    }

    pub(super) fn record_effects(&self) {
        let Effects { of_this_tick, ledger } = &mut *self.effects.borrow_mut();
        ledger.record_in(&self.world.borrow(), &take(of_this_tick));
    }

    /// Emits what is new. No tick up to `settled` will be played again.
    pub(super) fn deliver_effects(&self, settled: u64) {
        self.effects.borrow_mut().ledger.settle(settled);
        let notices = self.effects.borrow_mut().ledger.drain();
        for notice in notices {
            match notice {
                Notice::Delivered(Effect { signal, arguments, .. }) if signal.object().is_some() => {
                    signal.emit(&arguments);
                }
                Notice::Cancelled(Effect { signal, arguments, .. }) => {
                    let arguments = VarArray::from_iter(arguments);
                    self.root.clone().emit_signal("effect_cancelled", vslice![signal, arguments]);
                }
                _ => {}
            }
        }
    }

    /// For a world that does not follow from the last one.
    pub(super) fn forget_effects(&self) {
        self.effects.take();
    }
}
