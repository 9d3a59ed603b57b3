//! Gives all small stack frames one size, so that the code which opens and closes them repeats exactly.

use std::ops::Range;

use anyhow::Result;
use wasm_encoder::{CodeSection, InstructionSink};
use wasmparser::{FunctionBody, Operator, Parser, Payload};

/// In bytes. Nine frames in ten fit, and the stack still has room for 1,900 of them.
const FRAME: i32 = 512;

/// The module with its frames widened. A function keeps its data at the low end of its frame.
pub fn widen(module: &[u8]) -> Result<Vec<u8>> {
    let mut code = CodeSection::new();
    for payload in Parser::new(0).parse_all(module) {
        let Payload::CodeSectionEntry(body) = payload? else { continue };
        let (mut bytes, mut copied) = (Vec::new(), body.range().start);
        for (place, change) in small_frame(&body)?.unwrap_or_default() {
            bytes.extend(&module[copied..place.start]);
            let mut sink = InstructionSink::new(&mut bytes);
            _ = if change < 0 { sink.i32_const(FRAME).i32_sub() } else { sink.i32_const(FRAME).i32_add() };
            copied = place.end;
        }
        bytes.extend(&module[copied..body.range().end]);
        code.raw(&bytes);
    }
    super::with_code(module, &code)
}

/// A constant with its addition or subtraction, and what they add to the stack pointer.
type Move = (Range<usize>, i32);

/// The moves of a function that opens one small frame and closes that same frame, and does nothing else to the stack.
fn small_frame(body: &FunctionBody) -> Result<Option<Vec<Move>>> {
    use Operator::{GlobalGet, GlobalSet, I32Add, I32Const, I32Sub, LocalGet, LocalTee};
    let read: Vec<_> = body.get_operators_reader()?.into_iter_with_offsets().collect::<Result<_, _>>()?;
    let (operators, offsets): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let (mut moves, mut pointer) = (Vec::<Move>::new(), None);
    for at in (0..operators.len()).filter(|&at| operators[at] == GlobalSet { global_index: 0 }) {
        let (constant, value, operator) = match (&operators[..at], pointer) {
            (
                [.., GlobalGet { global_index: 0 }, I32Const { value }, operator, LocalTee { local_index }],
                None,
            ) => {
                pointer = Some(*local_index);
                (at - 3, *value, operator)
            }
            ([.., LocalGet { local_index }, I32Const { value }, operator], Some(own))
                if *local_index == own =>
            {
                (at - 2, *value, operator)
            }
            _ => return Ok(None),
        };
        let change = match operator {
            I32Add => value,
            I32Sub => value.wrapping_neg(),
            _ => return Ok(None),
        };
        moves.push((offsets[constant]..offsets[constant + 2], change));
    }
    let Some(((_, opening), closings)) = moves.split_first() else { return Ok(None) };
    let is_small = (-FRAME..0).contains(opening) && closings.iter().all(|(_, change)| *change == -opening);
    Ok(is_small.then_some(moves))
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{CodeSection, Function, FunctionSection, Module, ValType};

    fn module(opened: i32, closed: i32) -> Vec<u8> {
        let mut function = Function::new([(1, ValType::I32)]);
        let mut code = function.instructions();
        code.global_get(0).i32_const(opened).i32_sub().local_tee(0).global_set(0);
        code.local_get(0).i32_const(closed).i32_add().global_set(0).end();
        let mut module = Module::new();
        module.section(FunctionSection::new().function(0)).section(CodeSection::new().function(&function));
        module.finish()
    }

    #[test]
    fn only_a_small_frame_that_is_closed_as_it_was_opened_is_widened() {
        assert_eq!(super::widen(&module(48, 48)).unwrap(), module(512, 512));
        for other in [module(48, 32), module(528, 528)] {
            assert_eq!(super::widen(&other).unwrap(), other);
        }
    }
}
