//! The events of a frame, as bytes.

use alloc::vec::Vec;

use crate::geometry::Units;
use crate::net::bytes::{Cursor, put_number, put_signed};
use crate::{BodyId, Event, EventKind, Fx, Hit, Vec2};

const KINDS: [EventKind; 5] = [
    EventKind::ContactEnd,
    EventKind::ContactBegin,
    EventKind::SensorEnd,
    EventKind::SensorBegin,
    EventKind::Hit,
];
/// A hit is for a spark and a sound. Its numbers are rounded to this part of a metre, and of its normal.
const HIT_STEPS: i64 = 256;

/// The size of a step in each of a hit's numbers, as the bits of an [`Fx`].
fn step_sizes(units: Units) -> [i64; 5] {
    let meter = units.per_meter();
    [meter, meter, Fx::ONE, Fx::ONE, meter].map(|whole| whole.to_bits() / HIT_STEPS)
}

/// `tick` is the frame's, and no event is later.
pub fn write(out: &mut Vec<u8>, events: &[Event], tick: u64, units: Units) {
    put_number(out, events.len() as u64);
    for event in events {
        put_number(out, tick.saturating_sub(event.tick) * KINDS.len() as u64 + event.kind as u64);
        for shape in [event.a, event.b] {
            put_number(out, shape.body.to_bits().into());
            put_number(out, shape.index.into());
        }
        if let Some(Hit { point, normal, speed }) = event.hit {
            for (number, size) in
                [point.x, point.y, normal.x, normal.y, speed].into_iter().zip(step_sizes(units))
            {
                put_signed(out, (number.to_bits() + size / 2).div_euclid(size));
            }
        }
    }
}

pub fn read(cursor: &mut Cursor<'_>, tick: u64, units: Units) -> Option<Vec<Event>> {
    let mut events = Vec::new();
    for _ in 0..cursor.number(u64::MAX)? {
        let head = cursor.number(u64::MAX)?;
        let (age, kind) = (head / KINDS.len() as u64, KINDS[(head % KINDS.len() as u64) as usize]);
        let mut shape = || {
            let body = BodyId::from_bits(cursor.number(u32::MAX.into())? as u32);
            Some(body.shape(cursor.number(u16::MAX.into())? as u16))
        };
        let mut event = Event { tick: tick.checked_sub(age)?, kind, a: shape()?, b: shape()?, hit: None };
        if kind == EventKind::Hit {
            let [x, y, normal_x, normal_y, speed] =
                step_sizes(units).map(|size| Some(Fx::from_bits(cursor.signed()?.checked_mul(size)?)));
            event.hit = Some(Hit {
                point: Vec2::new(x?, y?),
                normal: Vec2::new(normal_x?, normal_y?),
                speed: speed?,
            });
        }
        events.push(event);
    }
    Some(events)
}
