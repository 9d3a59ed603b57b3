//! Reads a guest's frames. Their bytes may be anything, and a world is checked as a snapshot is.

use alloc::vec::Vec;

use super::coarse::{Coarse, Interval, find};
use super::excerpt::empty;
use super::frame::{ViewFrame, stored_motion};
use super::writer::{Baseline, EVENTS, GAME, INTERPOLATED, LEVEL, LISTS, MOTIONS};
use super::{events, patch};
use crate::limits::{MAX_BODIES, MAX_TICK};
use crate::net::bytes::Cursor;
use crate::state::{Flat, State, Unpacked};
use crate::{Body, BodyKind, Snapshot, codec};

#[derive(Debug, Default)]
pub struct ViewReader {
    read: Baseline,
    /// A world of the level alone. Every frame shares its tables.
    level: Option<State>,
}

impl ViewReader {
    /// `limit` bounds the bytes of the game. After `None` the reader is of no further use.
    pub fn read(&mut self, bytes: &[u8], limit: usize) -> Option<ViewFrame> {
        let mut cursor = Cursor(bytes);
        let ticks = cursor.number(MAX_TICK - self.read.tick)?;
        self.read.tick += ticks;
        let (mut changes, mut events) = (Vec::new(), Vec::new());
        cursor.changes(&mut |cursor, part| {
            let read = &mut self.read;
            match part {
                LEVEL => self.read_level(cursor.bytes(usize::MAX)?)?,
                LISTS => {
                    read.lists =
                        Some(codec::read_changes(cursor.bytes(usize::MAX)?, read.lists.as_ref()).ok()?)
                }
                INTERPOLATED => read.interpolated = patch::apply(cursor, &read.interpolated, MAX_BODIES)?,
                MOTIONS => cursor.changes(&mut |cursor, index| {
                    Coarse::read_changes(cursor).map(|read| changes.push((index, read)))
                })?,
                GAME => read.game = patch::apply(cursor, &read.game, limit)?,
                EVENTS => {
                    events = events::read(cursor, read.tick, read.lists.as_ref()?.state.settings.units)?
                }
                _ => return None,
            }
            Some(())
        })?;
        cursor.end()?;

        let mut state = self.on_level(self.read.lists.clone()?, None)?;
        let Baseline { tick, lists, interpolated, motions: coarse, game, .. } = &mut self.read;
        let (ids, settings) = (lists.as_ref()?.state.moving.ids(), state.settings);
        let (former, interval) = (core::mem::take(coarse), Interval { ticks, tick_rate: settings.tick_rate });
        let (mut motions, mut predicted) = (Vec::new(), Vec::new());
        (ids.len() == interpolated.len()).then_some(())?;
        for (&id, _) in ids.iter().zip(&*interpolated).filter(|(_, flag)| **flag == 0) {
            predicted.push(id);
        }
        for &id in ids {
            if predicted.binary_search(&id).is_ok() {
                motions.push((id, Body::of(&state, state.find(id)?).into()));
                continue;
            }
            let mut motion = find(&former, id).copied().unwrap_or_default();
            motion.advance(find(&changes, coarse.len()).copied().unwrap_or_default(), interval);
            coarse.push((id, motion));
            let motion = motion.motion(settings.units);
            let index =
                state.moving.find(id).filter(|&index| state.moving[index].def.kind == BodyKind::Kinematic)?;
            state.motions[index] = stored_motion(&state, index, motion);
            motions.push((id, motion));
        }
        state.tick = *tick;
        Some(ViewFrame {
            snapshot: Snapshot::from_state(state),
            game: game.clone(),
            events,
            predicted,
            motions,
        })
    }

    fn read_level(&mut self, bytes: &[u8]) -> Option<()> {
        let Flat { state, unpacked } = codec::read_changes(bytes, self.read.level.as_ref()).ok()?;
        let level = Flat { unpacked: Unpacked { dormant: Vec::new(), ..unpacked }, ..empty(state.settings) };
        self.level = Some(self.on_level(level.clone(), self.read.level.as_ref())?);
        self.read.level = Some(level);
        Some(())
    }

    /// The level with these lists added, in place of `replaced`.
    fn on_level(&self, mut lists: Flat, replaced: Option<&Flat>) -> Option<State> {
        let settings = lists.state.settings;
        if let Some(level) = &self.level {
            (level.settings.units == settings.units && level.next_id == lists.state.next_id).then_some(())?;
            (lists.state.level, lists.state.lookups) = (level.level.clone(), level.lookups.clone());
        }
        lists.checked(replaced.unwrap_or(&empty(settings))).ok()
    }
}
