//! Sorts contacts into batches by colour, and collects their impulses afterward.

use alloc::vec::Vec;
use core::mem;

use super::batch::{Batch, lever_constants};
use super::bodies::Speed;
use super::colouring::{COLOURS, Colouring, OVERFLOW};
use super::general::GeneralContact;
use super::kernel::{ContactKernel, Context, Pass};
use super::lanes::{HAS_SCALAR, WIDTH, run_single, run_wide};
use super::surplus::surplus;
use super::{Bodies, Lanes, Tuning};
use crate::collide::PackedManifold;
use crate::state::Contact;

/// Iterations of [`Pass::Even`] before each pass. On a square, each cuts the error to a twenty-fifth.
const EVEN_ITERATIONS: usize = 2;
/// The group of the contacts that the lanes cannot solve. It follows the two groups of each colour.
const GENERAL: usize = 2 * (COLOURS + 1);

/// Without scalar lanes, each contact of the overflow colour gets a wide batch to itself. Unit tests do the same.
const WIDE_OVERFLOW: bool = !HAS_SCALAR || cfg!(test);

#[derive(Clone, Default)]
pub(crate) struct Contacts {
    pub lanes: Lanes,
    /// The contacts that met at the hit speed or more in the last step, with that speed.
    pub hits: Vec<(u32, i32)>,
    colouring: Colouring,
    wide: Vec<Batch<WIDTH>>,
    /// The overflow colour, or on the scalar lanes all of them.
    single: Vec<Batch<1>>,
    general: Vec<GeneralContact>,
    /// For each contact its group while colouring, and then its lane, counting through `wide` and `single` into
    /// `general`.
    places: Vec<u32>,
    bouncy: bool,
    /// By slot. The first pass prepares the batches from them, and empties the list.
    lever_constants: Vec<Speed>,
    /// The batches with a hard hit, counting through `wide` into `single`.
    hard_hits: Vec<u32>,
}

impl Contacts {
    pub(super) fn prepare(
        &mut self,
        manifolds: &[PackedManifold],
        memory: &[Contact],
        bodies: &Bodies,
        tuning: &Tuning,
    ) {
        // A colour has two groups, so that whole batches of one-point contacts can skip their second row.
        let mut sizes = [0; GENERAL + 1];
        self.colouring.reset(bodies.speeds.len());
        self.places.clear();
        self.places.extend(manifolds.iter().zip(memory).map(|(packed, contact)| {
            let [a, b] = bodies.slots_of(packed);
            if bodies.any_general
                && (bodies.rigids[a as usize].is_general() || bodies.rigids[b as usize].is_general())
            {
                return GENERAL as u32;
            }
            let colour = self.colouring.assign(
                [contact.pair.a.body(), contact.pair.b.body()],
                a as usize,
                packed.dynamic.then_some(b as usize),
            );
            let group = 2 * colour + usize::from(!packed.two_points && colour != OVERFLOW);
            sizes[group] += 1;
            group as u32
        }));
        let mut next_lanes = self.make_room(sizes);

        let overflow_step = if WIDE_OVERFLOW && self.lanes.is_wide() { WIDTH } else { 1 };
        self.lever_constants.clear();
        if !manifolds.is_empty() {
            self.lever_constants.extend(bodies.rigids.iter().map(lever_constants));
        }
        self.bouncy = false;
        self.hard_hits.clear();
        self.general.clear();
        for ((packed, contact), place) in manifolds.iter().zip(memory).zip(&mut self.places) {
            let next = &mut next_lanes[*place as usize];
            let lane = *next;
            let step = if *place as usize == 2 * OVERFLOW { overflow_step } else { 1 };
            (*place, *next) = (lane as u32, lane + step);
            let slots = bodies.slots_of(packed);
            let inverse_mass = |side: usize| bodies.rigids[slots[side] as usize].inverse_mass;
            let share = inverse_mass(0).share(inverse_mass(1));
            self.bouncy |= packed.restitution != 0;
            match self.wide.get_mut(lane / WIDTH) {
                Some(batch) => batch.fill(lane % WIDTH, packed, slots, share, contact.impulses),
                None => match self.single.get_mut(lane - self.wide.len() * WIDTH).filter(|_| HAS_SCALAR) {
                    Some(batch) => batch.fill(0, packed, slots, share, contact.impulses),
                    None => {
                        let general = GeneralContact::new(packed, [true, packed.two_points], bodies, tuning);
                        self.general.push(general.with_impulses(contact.impulses));
                    }
                },
            }
        }
    }

    /// Sizes the batches for the groups, clears the lanes that no contact will fill, and returns each
    /// group's first lane.
    fn make_room(&mut self, sizes: [usize; GENERAL + 1]) -> [usize; GENERAL + 1] {
        let wide_colours = if self.lanes.is_wide() { COLOURS } else { 0 };
        let size = |colour: usize| sizes[2 * colour] + sizes[2 * colour + 1];
        let alone = if WIDE_OVERFLOW && self.lanes.is_wide() { size(OVERFLOW) } else { 0 };
        let shared: usize = (0..wide_colours).map(|colour| size(colour).div_ceil(WIDTH)).sum();
        self.wide.truncate(shared);
        self.wide.resize(shared + alone, Batch::ZERO);
        if HAS_SCALAR {
            self.single.resize((wide_colours..=OVERFLOW).map(size).sum::<usize>() - alone, Batch::ZERO);
        }
        let (mut firsts, mut lane) = (sizes, 0);
        for colour in 0..=OVERFLOW {
            (firsts[2 * colour], firsts[2 * colour + 1]) = (lane, lane + sizes[2 * colour]);
            lane += size(colour);
            if colour < wide_colours && lane % WIDTH != 0 {
                self.wide[lane / WIDTH] = Batch::ZERO;
                lane = lane.next_multiple_of(WIDTH);
            }
        }
        firsts[GENERAL] = self.wide.len() * WIDTH + self.single.len();
        firsts
    }

    pub(super) fn any_bouncy(&self) -> bool {
        self.bouncy
    }

    pub(super) fn run(&mut self, pass: Pass, bodies: &mut Bodies, tuning: &Tuning) {
        let lever_constants = Some(&self.lever_constants[..]).filter(|constants| !constants.is_empty());
        if !self.wide.is_empty() {
            run_wide(ContactKernel {
                lever_constants,
                ..contact_kernel(pass, &mut self.wide, bodies, tuning)
            });
        }
        if HAS_SCALAR && !self.single.is_empty() {
            run_single(ContactKernel {
                lever_constants,
                ..contact_kernel(pass, &mut self.single, bodies, tuning)
            });
        }
        self.lever_constants.clear();
        let mut context = Context { speeds: &mut bodies.speeds, moves: &bodies.moves, tuning };
        self.general.iter_mut().for_each(|contact| contact.run(pass, &mut context));
    }

    /// Notes how fast every point is closing.
    pub(super) fn measure_approach(&mut self, bodies: &mut Bodies, tuning: &Tuning) {
        self.run(Pass::MeasureApproach, bodies, tuning);
        let wide = self.wide.iter().map(|batch| batch.may_close_above(tuning.hard_speed));
        let single =
            self.single.iter().filter(|_| HAS_SCALAR).map(|batch| batch.may_close_above(tuning.hard_speed));
        self.hard_hits.reserve(self.wide.capacity() + self.single.capacity());
        self.hard_hits
            .extend((0..).zip(wide.chain(single)).filter_map(|(index, hard)| hard.then_some(index)));
    }

    /// Runs [`Pass::Even`] on the few batches where it does anything.
    pub(super) fn even_hard_hits(&mut self, bodies: &mut Bodies, tuning: &Tuning) {
        for _ in 0..EVEN_ITERATIONS {
            for index in self.hard_hits.iter().map(|&index| index as usize) {
                match index.checked_sub(self.wide.len()) {
                    None => {
                        run_wide(contact_kernel(Pass::Even, &mut self.wide[index..=index], bodies, tuning))
                    }
                    Some(index) if HAS_SCALAR => {
                        run_single(contact_kernel(
                            Pass::Even,
                            &mut self.single[index..=index],
                            bodies,
                            tuning,
                        ));
                    }
                    Some(_) => {}
                }
            }
        }
    }

    /// Makes a prepared contact's friction aim for this speed along its tangent.
    pub(super) fn set_surface_speed(&mut self, contact: usize, speed: i32) {
        let lane = self.places[contact] as usize;
        let Some(lane) = lane.checked_sub(self.wide.len() * WIDTH) else {
            self.wide[lane / WIDTH].surface_speed[lane % WIDTH] = speed;
            return;
        };
        match lane.checked_sub(self.single.len()) {
            None => self.single[lane].surface_speed = [speed],
            Some(index) => self.general[index].set_surface_speed(speed),
        }
    }

    /// The sum of a contact's impulses along its normal, as they are now.
    pub(super) fn normal_impulse(&self, contact: usize) -> i64 {
        let lane = self.places[contact] as usize;
        let [first, second, _] = match self.wide.get(lane / WIDTH) {
            Some(batch) => batch.impulses(lane % WIDTH),
            None => self.single_outcome(lane - self.wide.len() * WIDTH, false).0,
        };
        i64::from(first) + i64::from(second)
    }

    /// Writes the impulses to `memory` for the next warm start, and lists the hits. `measured` says whether the
    /// approach speeds are this step's.
    pub(super) fn store(
        &mut self,
        manifolds: &[PackedManifold],
        memory: &mut [Contact],
        measured: bool,
        tuning: &Tuning,
    ) {
        self.hits.clear();
        self.hits.reserve(self.places.capacity() / 4 + 32);
        for (index, (contact, &lane)) in memory.iter_mut().zip(&self.places).enumerate() {
            let lane = lane as usize;
            let (impulses, speeds, total) = match self.wide.get(lane / WIDTH) {
                Some(batch) => outcome(batch, lane % WIDTH, measured),
                None => self.single_outcome(lane - self.wide.len() * WIDTH, measured),
            };
            let before = mem::replace(&mut contact.impulses, impulses);
            if speeds[0].max(speeds[1]) > tuning.hit_speed {
                // A speculative point that pushed in the last step was reported then.
                let is_new = |point: &usize| before[*point] == 0 || manifolds[index].separations[*point] <= 0;
                let speed = (0..2).filter(is_new).map(|point| speeds[point]).fold(0, i32::max);
                self.hits.extend((speed > tuning.hit_speed).then_some((index as u32, speed)));
                if speed > tuning.hard_speed {
                    // Leave a hard hit's impulse out of the next warm start. A 1 records that it pushed.
                    contact.impulses = [impulses[0].min(1), impulses[1].min(1), 0];
                }
            }
            [contact.surplus] = surplus([total], [contact.steady_impulse(tuning.substeps)]);
        }
    }

    /// As [`outcome`], for a lane that counts through `single` into `general`.
    #[inline]
    fn single_outcome(&self, lane: usize, measured: bool) -> Outcome {
        match self.single.get(lane).filter(|_| HAS_SCALAR) {
            Some(batch) => outcome(batch, 0, measured),
            None => {
                let contact = &self.general[lane - self.single.len()];
                (contact.impulses(), contact.hit_speeds(), contact.total())
            }
        }
    }
}

#[inline(always)]
fn contact_kernel<'a, const N: usize>(
    pass: Pass,
    batches: &'a mut [Batch<N>],
    bodies: &'a mut Bodies,
    tuning: &'a Tuning,
) -> ContactKernel<'a, N> {
    let context = Context { speeds: &mut bodies.speeds, moves: &bodies.moves, tuning };
    ContactKernel { pass, batches, context, lever_constants: None }
}

/// A contact's last impulses, its hit speeds, and its whole impulse along the normal.
type Outcome = ([i32; 3], [i32; 2], i64);

#[inline(always)]
fn outcome<const N: usize>(batch: &Batch<N>, lane: usize, measured: bool) -> Outcome {
    (batch.impulses(lane), if measured { batch.hit_speeds(lane) } else { [0; 2] }, batch.total(lane))
}

#[cfg(test)]
mod tests {
    use crate::{BodyDef, Fx, Lanes, ShapeDef, World, WorldDef};

    #[test]
    fn the_overflow_colour_is_solved_alike_on_every_lane_width() {
        let hash_on = |lanes: Lanes| {
            let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
            world.set_lanes(lanes);
            world.spawn(&BodyDef::fixed().shape(ShapeDef::rectangle(200, 1).surface_speed(1))).unwrap();
            // Each shape of the raft may touch 32 others, and the raft as a whole runs out of colours.
            let planks = (-5..5).map(|x| ShapeDef::rectangle(10, 1).offset((10 * x + 5, 0)));
            world.spawn(&planks.fold(BodyDef::dynamic().position((0, 1)), BodyDef::shape)).unwrap();
            for x in -45..45 {
                let shape = if x % 2 == 0 { ShapeDef::circle(Fx::HALF) } else { ShapeDef::rectangle(1, 1) };
                let def = BodyDef::dynamic().position((x, 2 + (x & 3))).velocity((0, -9)).lock_x(x == 7);
                world.spawn(&def.shape(shape)).unwrap();
            }
            (0..60).for_each(|_| world.step());
            assert!(world.bodies().any(|body| world.contacts(body.id()).unwrap().len() > 64));
            world.hash()
        };
        assert_eq!(hash_on(Lanes::Widest), hash_on(Lanes::Scalar));
    }
}
