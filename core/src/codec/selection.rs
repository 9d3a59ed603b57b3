//! The part of a delta that says which of the resting records its tables are about.

use alloc::vec::Vec;

use super::tables::Head;
use crate::schema::bytes::{Reader, Writer};
use crate::state::{Selection, State};

/// Whether a delta to a state with this head has a selection. What it leaves out is not checked again, so nothing may
/// have changed that could make that invalid.
pub(super) fn is_selective(head: &Head, base: &State) -> bool {
    let (new, old) = (&head.settings, &base.settings);
    head.next_id >= base.next_id
        && (new.units_per_meter, new.tick_rate, new.sleep) == (old.units_per_meter, old.tick_rate, old.sleep)
}

pub(super) fn write(writer: &mut Writer, Selection { islands, joints, statics }: &Selection) {
    for ids in [islands, joints] {
        write_list(writer, &mut ids.iter().map(|&id| id.into()));
    }
    write_list(writer, &mut statics.iter().copied());
}

pub(super) fn read(reader: &mut Reader<'_>) -> Selection {
    let mut ids = || read_list(reader, u32::BITS).iter().map(|&id| id as u32).collect();
    Selection { islands: ids(), joints: ids(), statics: read_list(reader, u32::BITS + Selection::PART_BITS) }
}

/// Rising numbers, each as how many it skips.
fn write_list(writer: &mut Writer, numbers: &mut dyn Iterator<Item = u64>) {
    let mut next = 0;
    for number in numbers {
        writer.bit(true);
        writer.varint(number - next);
        next = number + 1;
    }
    writer.bit(false);
}

fn read_list(reader: &mut Reader<'_>, bits: u32) -> Vec<u64> {
    let (mut numbers, mut next) = (Vec::new(), 0);
    while reader.bit() && reader.is_sound() {
        let number = reader.varint().saturating_add(next);
        reader.require(number >> bits == 0, "a number is too large for its field");
        numbers.push(number);
        next = number.wrapping_add(1);
    }
    numbers
}
