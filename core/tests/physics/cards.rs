//! Houses of thin cards stand.

use isostep::{World, WorldDef};

use crate::lab::{at, still};
use crate::support::{fx, position, rectangle, v};

/// Whether the top pair of a house is still in place after four seconds. At size 1 a card is 0.4 m long.
fn stands(rows: i32, size: f64, thickness: f64, tick_rate: u32, meter: f64) -> bool {
    let (size, thickness) = (size * meter, thickness * meter);
    let def = WorldDef::new().gravity(v(0.0, -10.0 * meter)).units_per_meter(fx(meter));
    let mut world = World::new(&def.tick_rate(tick_rate)).unwrap();
    world.spawn(&still(0.0, -meter, rectangle(80.0 * meter, 2.0 * meter).friction(fx(0.7)))).unwrap();
    let mut cards = Vec::new();
    let mut card = |x: f64, y: f64, degrees: f64| {
        let shape = rectangle(thickness, 0.4 * size).friction(fx(0.7));
        cards.push((
            world.spawn(&at(x * size, y * size, shape).angle(fx(degrees.to_radians()))).unwrap(),
            y * size,
        ));
    };
    for row in 0..rows {
        for pair in 0..rows - row {
            let (x, y) = (0.175 * f64::from(row) + 0.35 * f64::from(pair), 0.18 + 0.37 * f64::from(row));
            if pair + 1 < rows - row {
                card(x + 0.25, y + 0.185, 90.0);
            }
            card(x, y, -25.0);
            card(x + 0.175, y, 25.0);
        }
    }
    (0..4 * tick_rate).for_each(|_| world.step());
    cards.iter().rev().take(2).all(|&(card, y)| (position(&world, card)[1] - y).abs() < 0.08 * size)
}

#[test]
fn houses_of_cards_of_many_sizes_stand() {
    for (tick_rate, thickens, meter) in [(60, true, 1.0), (60, false, 1.0), (30, true, 1.0), (60, true, 50.0)]
    {
        let sizes = (0..21).map(|step| 0.5 * 1.11f64.powi(step));
        let fallen: Vec<_> = sizes
            .flat_map(|size| [3, 4, 5].map(|rows| (rows, size)))
            .filter(|&(rows, size)| {
                !stands(rows, size, if thickens { 0.002 * size } else { 0.002 }, tick_rate, meter)
            })
            .collect();
        // The cards start apart and fall into place, so now and then one slips.
        assert!(fallen.len() <= 1, "at {tick_rate} Hz these of 63 fell: {fallen:?}");
    }
}
