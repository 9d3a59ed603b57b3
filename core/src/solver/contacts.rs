//! Deals contacts into batches by colour, and collects their impulses afterward.

use alloc::vec::Vec;

use super::batch::Batch;
use super::colouring::{COLOURS, Colouring, OVERFLOW};
use super::kernel::{Context, Pass};
use super::lanes::{WIDTH, run_single, run_wide};
use super::{Bodies, Lanes, Tuning};
use crate::collide::Touch;
use crate::state::Contact;

/// Keeps a batch's rows on the boundaries that the widest loads like.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct WideBatch(pub Batch<WIDTH>);

#[derive(Clone, Default)]
pub(crate) struct Contacts {
    pub lanes: Lanes,
    /// The contacts that met at the hit speed or more in the last step, with that speed.
    pub hits: Vec<(u32, i32)>,
    colouring: Colouring,
    wide: Vec<WideBatch>,
    /// The overflow colour, or on the scalar lanes all of them.
    single: Vec<Batch<1>>,
    /// For each contact its group while colouring, and then its lane, counting through `wide` into `single`.
    places: Vec<u32>,
    bouncy: bool,
}

impl Contacts {
    pub(super) fn prepare(
        &mut self,
        touches: &[Touch],
        memory: &[Contact],

        bodies: &Bodies,
        tuning: &Tuning,
    ) {
        // A colour has two groups, so that whole batches of one-point contacts can skip their second row.
        let mut sizes = [0; 2 * (COLOURS + 1)];
        self.colouring.reset(bodies.speeds.len());
        self.places.clear();
        self.places.extend(touches.iter().map(|touch| {
            let [a, b] = bodies.slots_of(touch);
            let colour = self.colouring.assign(a as usize, touch.dynamic.then_some(b as usize));
            let group = 2 * colour + usize::from(!touch.two_points && colour != OVERFLOW);
            sizes[group] += 1;
            group as u32
        }));
        let mut next_lanes = self.make_room(sizes);

        self.bouncy = false;
        for ((touch, contact), place) in touches.iter().zip(memory).zip(&mut self.places) {
            let next = &mut next_lanes[*place as usize];
            let lane = *next;
            (*place, *next) = (lane as u32, lane + 1);
            let slots = bodies.slots_of(touch);
            let rigids = [&bodies.rigids[slots[0] as usize], &bodies.rigids[slots[1] as usize]];
            self.bouncy |= touch.restitution != 0;
            match self.wide.get_mut(lane / WIDTH) {
                Some(batch) => batch.0.fill(lane % WIDTH, touch, slots, rigids, contact.impulses, tuning),
                None => self.single[lane - self.wide.len() * WIDTH].fill(
                    0,
                    touch,
                    slots,
                    rigids,
                    contact.impulses,
                    tuning,
                ),
            }
        }
    }

    /// Sizes the batches for the groups, clears the lanes that no contact will fill, and returns each
    /// group's first lane.
    fn make_room(&mut self, sizes: [usize; 2 * (COLOURS + 1)]) -> [usize; 2 * (COLOURS + 1)] {
        let wide_colours = if self.lanes.is_wide() { COLOURS } else { 0 };
        let size = |colour: usize| sizes[2 * colour] + sizes[2 * colour + 1];
        self.wide.resize(
            (0..wide_colours).map(|colour| size(colour).div_ceil(WIDTH)).sum(),
            WideBatch(Batch::ZERO),
        );
        self.single.resize((wide_colours..=OVERFLOW).map(size).sum(), Batch::ZERO);
        let (mut firsts, mut lane) = (sizes, 0);
        for colour in 0..=OVERFLOW {
            (firsts[2 * colour], firsts[2 * colour + 1]) = (lane, lane + sizes[2 * colour]);
            lane += size(colour);
            if colour < wide_colours && lane % WIDTH != 0 {
                self.wide[lane / WIDTH].0 = Batch::ZERO;
                lane = lane.next_multiple_of(WIDTH);
            }
        }
        firsts
    }

    pub(super) fn any_bouncy(&self) -> bool {
        self.bouncy
    }

    pub(super) fn run(&mut self, pass: Pass, bodies: &mut Bodies, tuning: &Tuning) {
        if !self.wide.is_empty() {
            run_wide(
                pass,
                &mut self.wide,
                Context { speeds: &mut bodies.speeds, moves: &bodies.moves, tuning },
            );
        }
        if !self.single.is_empty() {
            run_single(
                pass,
                &mut self.single,
                Context { speeds: &mut bodies.speeds, moves: &bodies.moves, tuning },
            );
        }
    }

    /// `measured` says whether the approach speeds are this step's.
    pub(super) fn store(&mut self, memory: &mut [Contact], measured: bool, tuning: &Tuning) {
        self.hits.clear();
        for (index, (contact, &lane)) in memory.iter_mut().zip(&self.places).enumerate() {
            let lane = lane as usize;
            let speed;
            (contact.impulses, speed) = match self.wide.get(lane / WIDTH) {
                Some(batch) => outcome(&batch.0, lane % WIDTH, measured),
                None => outcome(&self.single[lane - self.wide.len() * WIDTH], 0, measured),
            };
            if speed > tuning.hit_speed {
                self.hits.push((index as u32, speed));
            }
        }
    }
}

#[inline(always)]
fn outcome<const N: usize>(batch: &Batch<N>, lane: usize, measured: bool) -> ([i32; 3], i32) {
    (batch.impulses(lane), if measured { batch.hit_speed(lane) } else { 0 })
}
