//! Compares two builds of the module, except for the line and column that each panic names. Those move with every
//! comment, and change nothing else.

use anyhow::{Result, bail};
use wasmparser::{DataKind, Operator, Parser, Payload};

/// The bytes of a `core::panic::Location` in wasm32: its file's address and length, its line, and its column.
const LOCATION: usize = 16;

#[derive(PartialEq)]
struct Program<'a> {
    /// Every section but those of the data, with its id.
    sections: Vec<(u8, &'a [u8])>,
    /// The initial memory. Its division into segments follows runs of zeros, which a line number can alter.
    memory: Vec<u8>,
}

pub fn same_program(a: &[u8], b: &[u8]) -> Result<bool> {
    Ok(read(a)? == read(b)?)
}

fn read(module: &[u8]) -> Result<Program<'_>> {
    let (mut sections, mut memory) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::DataCountSection { .. } => {}
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    let start = address(&segment.kind)?;
                    let end = start + segment.data.len();
                    memory.resize(memory.len().max(end.next_multiple_of(1 << 16)), 0);
                    memory[start..end].copy_from_slice(segment.data);
                }
            }
            other => sections.extend(other.as_section().map(|(id, range)| (id, &module[range]))),
        }
    }
    erase_lines(&mut memory);
    Ok(Program { sections, memory })
}

fn address(segment: &DataKind) -> Result<usize> {
    if let DataKind::Active { offset_expr, .. } = segment
        && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
    {
        return Ok(value.try_into()?);
    }
    bail!("a data segment has no fixed address")
}

fn erase_lines(memory: &mut [u8]) {
    for at in (0..memory.len().saturating_sub(LOCATION)).step_by(4) {
        let word = |at: usize| u32::from_le_bytes(memory[at..][..4].try_into().expect("4 bytes")) as usize;
        // The compiler ends the name of a location's file with a zero, which the length leaves out.
        let file = memory.get(word(at)..=word(at) + word(at + 4));
        if file.is_some_and(|file| file.len() < 256 && file.ends_with(b".rs\0")) {
            memory[at + 8..at + LOCATION].fill(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::same_program;

    /// A module whose data is a file's name at address 0, a location in that file, and one more number.
    fn module(pages: u8, line: u8, number: u8) -> Vec<u8> {
        let words = [0, 7, line, 9, number].map(|word| u32::from(word).to_le_bytes()).concat();
        let memory = [5, 3, 1, 0, pages];
        let data = [11, 34, 1, 0, 0x41, 0, 0x0b, 28];
        [&b"\0asm\x01\0\0\0"[..], &memory, &data, b"main.rs\0", &words].concat()
    }

    #[test]
    fn only_the_line_of_a_panic_may_differ() {
        let same = |other: Vec<u8>| same_program(&module(1, 20, 5), &other).unwrap();
        assert!(same(module(1, 21, 5)));
        assert!(!same(module(1, 20, 6)));
        assert!(!same(module(2, 20, 5)));
    }
}
