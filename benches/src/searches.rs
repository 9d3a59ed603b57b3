//! Every unit of two armies looks for its nearest enemy, with the engine's queries and with a game's own grid.

use std::hint::black_box;

use isostep::{BodyId, Fx, QueryFilter, ShapeDef, ShapeId, Vec2, World};

use crate::engines::Native;
use crate::engines::box2d::Box2d;
use crate::engines::isostep::Isostep;
use crate::race::{Effort, Timing, seconds, take_turns};
use crate::{Result, catalog};

pub const UNITS: u32 = 1_650;
pub const RADIUS: i32 = 7;
/// The grid's cells along each side. It covers the field with a cell to spare.
const SIDE: usize = 24;

/// The contestants, in the order of [`run`]'s timings.
pub const LABELS: [&str; 7] = [
    "The game's own grid, built each time",
    "`nearest`, with a category for each team",
    "`nearest`, with a test",
    "`k_nearest` for 5, with a test",
    "`for_each_in_circle`",
    "`overlap_shape`",
    "Box2D's `b2World_OverlapShape`",
];
pub const GRID: usize = 0;
pub const BY_CATEGORY: usize = 1;
pub const BY_TEST: usize = 2;
pub const VISITOR: usize = 4;
pub const BOX2D: usize = 6;

#[derive(Clone, Copy)]
struct Unit {
    id: BodyId,
    position: Vec2,
    team: bool,
}

/// How many units have an enemy in range. `reach` is between centres.
fn search_grid(cells: &mut [Vec<Unit>], units: &[Unit], reach: Fx) -> usize {
    let line = |at: Fx| ((at / reach).floor_to_int() + SIDE as i32 / 2) as usize;
    let cell = |unit: &Unit| line(unit.position.y) * SIDE + line(unit.position.x);
    cells.iter_mut().for_each(Vec::clear);
    units.iter().for_each(|unit| cells[cell(unit)].push(*unit));
    let limit = Vec2::ZERO.distance_squared_bits(Vec2::new(reach, Fx::ZERO));
    let nearest = |unit: &Unit| {
        let middle = cell(unit);
        let around =
            [middle - SIDE, middle, middle + SIDE].into_iter().flat_map(|at| &cells[at - 1..=at + 1]);
        let enemies = around.flatten().filter(|other| other.team != unit.team);
        let distances = enemies.map(|other| (unit.position.distance_squared_bits(other.position), other.id));
        distances.filter(|&(distance, _)| distance <= limit).min()
    };
    units.iter().filter_map(nearest).map(black_box).count()
}

fn is_enemy(units: &[Unit], of: &Unit, shape: ShapeId) -> bool {
    units[shape.body.to_bits() as usize - 1].team != of.team
}

fn category(team: bool) -> u32 {
    1 << u32::from(team)
}

fn search_by_category(world: &World, units: &[Unit]) -> Result<usize> {
    units.iter().try_fold(0, |count, unit| {
        let enemies = QueryFilter::new().mask(category(!unit.team));
        let found = world.nearest(unit.position, RADIUS, enemies, |_| true)?;
        Ok(count + usize::from(black_box(found).is_some()))
    })
}

fn search_by_test(world: &World, units: &[Unit]) -> Result<usize> {
    units.iter().try_fold(0, |count, unit| {
        let found =
            world.nearest(unit.position, RADIUS, QueryFilter::new(), |shape| is_enemy(units, unit, shape))?;
        Ok(count + usize::from(black_box(found).is_some()))
    })
}

/// With `is_melee` the teams are mixed. Otherwise they face each other, and most units have only friends in range.
pub fn run(is_melee: bool, effort: Effort) -> Result<Vec<Timing>> {
    let scene = catalog::field(UNITS, 44, 1.5);
    let (mut ours, mut box2d) = (Isostep::new(&scene)?, Box2d::new(&scene));
    let unit = |body: isostep::Body| {
        let team = if is_melee { body.id().to_bits().is_multiple_of(3) } else { body.position().x > 0 };
        Unit { id: body.id(), position: body.position(), team }
    };
    let units: Vec<_> = ours.world.bodies().map(unit).collect();
    for unit in &units {
        ours.world.edit_shape(unit.id.shape(0), |shape| shape.filter.category = category(unit.team))?;
    }
    ours.step();
    box2d.step();
    let (world, all) = (&ours.world, QueryFilter::new());
    let (mut cells, reach) = (vec![Vec::new(); SIDE * SIDE], Fx::from(RADIUS) + Fx::from_ratio(3, 10));
    let overlaps = |count: &dyn Fn([f64; 2], f64) -> Result<usize>| {
        scene.bodies.iter().map(|body| count(body.position, RADIUS.into())).sum::<Result<usize>>()
    };
    let in_range = search_grid(&mut cells, &units, reach);
    if [search_by_category(world, &units)?, search_by_test(world, &units)?] != [in_range; 2]
        || overlaps(&|at, radius| ours.overlap_circle(at, radius))?
            != overlaps(&|at, radius| box2d.overlap_circle(at, radius))?
    {
        return Err("the searches found different units".into());
    }

    let (circle, mut found) = (ShapeDef::circle(RADIUS), Vec::new());
    take_turns(LABELS.len(), effort.rounds, |contestant| {
        seconds(|| {
            match contestant {
                GRID => _ = search_grid(&mut cells, &units, reach),
                BY_CATEGORY => _ = search_by_category(world, &units)?,
                BY_TEST => _ = search_by_test(world, &units)?,
                3 => units.iter().try_for_each(|unit| {
                    world.k_nearest(
                        unit.position,
                        RADIUS,
                        5,
                        all,
                        |shape| is_enemy(&units, unit, shape),
                        &mut found,
                    )
                })?,
                VISITOR => _ = overlaps(&|at, radius| ours.overlap_circle(at, radius))?,
                BOX2D => _ = overlaps(&|at, radius| box2d.overlap_circle(at, radius))?,
                _ => units
                    .iter()
                    .try_for_each(|unit| world.overlap_shape(&circle, unit.position, all).map(drop))?,
            }
            Ok(())
        })
    })
}
