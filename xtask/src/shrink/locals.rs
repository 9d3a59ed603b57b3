//! Numbers the locals of every function alike, so that like code has like bytes and compresses better. Indices of
//! locals are over a quarter of the compressed module. The gaps that this leaves are never used, and cost nothing
//! once a function is compiled.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Result, bail};
use wasm_encoder::{CodeSection, Encode, Function, Module, RawSection};
use wasmparser::{FunctionBody, Operator, Parser, Payload, ValType};

/// Each type with the index of its most used local, unless that is taken. Few functions have over five parameters.
const LAYOUT: [(ValType, wasm_encoder::ValType, u32); 6] = [
    (ValType::I32, wasm_encoder::ValType::I32, 5),
    (ValType::I64, wasm_encoder::ValType::I64, 32),
    (ValType::V128, wasm_encoder::ValType::V128, 0),
    (ValType::F64, wasm_encoder::ValType::F64, 0),
    (ValType::F32, wasm_encoder::ValType::F32, 0),
    (ValType::EXTERNREF, wasm_encoder::ValType::EXTERNREF, 0),
];

/// The module with its locals renumbered.
pub fn renumber(module: &[u8]) -> Result<Vec<u8>> {
    let (mut parameters_of_type, mut function_types) = (Vec::new(), Vec::new());
    let (mut output, mut code) = (Module::new(), CodeSection::new());
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        match &payload {
            Payload::TypeSection(types) => {
                for signature in types.clone().into_iter_err_on_gc_types() {
                    parameters_of_type.push(u32::try_from(signature?.params().len())?);
                }
            }
            Payload::FunctionSection(types) => {
                function_types = types.clone().into_iter().collect::<Result<_, _>>()?
            }
            Payload::CodeSectionStart { .. } => continue,
            Payload::CodeSectionEntry(body) => {
                let parameters = parameters_of_type[function_types[code.len() as usize] as usize];
                code.function(&renumber_function(module, body, parameters)?);
                if code.len() as usize == function_types.len() {
                    output.section(&code);
                }
            }
            _ => {}
        }
        if let Some((id, range)) = payload.as_section() {
            output.section(&RawSection { id, data: &module[range] });
        }
    }
    Ok(output.finish())
}

fn renumber_function(module: &[u8], body: &FunctionBody, parameters: u32) -> Result<Function> {
    let mut types = vec![None; parameters as usize];
    for run in body.get_locals_reader()? {
        let (count, kind) = run?;
        if !LAYOUT.iter().any(|(known, ..)| *known == kind) {
            bail!("a local has the type {kind}, which has no place in the layout");
        }
        types.extend((0..count).map(|_| Some(kind)));
    }

    // Where each index of a local stands in the module, and its value.
    let mut uses: Vec<(Range<usize>, usize)> = Vec::new();
    let mut counts = vec![0; types.len()];
    let mut reader = body.get_operators_reader()?;
    let mut copied = reader.original_position();
    while !reader.eof() {
        let after_opcode = reader.original_position() + 1;
        if let Operator::LocalGet { local_index }
        | Operator::LocalSet { local_index }
        | Operator::LocalTee { local_index } = reader.read()?
        {
            uses.push((after_opcode..reader.original_position(), local_index as usize));
            counts[local_index as usize] += 1;
        }
    }

    let mut new_index: Vec<u32> = (0..).take(types.len()).collect();
    let (mut runs, mut next) = (Vec::new(), parameters);
    for (kind, encoded, preferred) in LAYOUT {
        let mut locals: Vec<usize> = (0..types.len()).filter(|&local| types[local] == Some(kind)).collect();
        locals.sort_by_key(|&local| Reverse(counts[local]));
        let run_start = next;
        for local in locals {
            new_index[local] = next.max(preferred);
            next = new_index[local] + 1;
        }
        runs.extend((next > run_start).then_some((next - run_start, encoded)));
    }

    let mut bytes = Vec::new();
    for (place, local) in uses {
        bytes.extend(&module[copied..place.start]);
        new_index[local].encode(&mut bytes);
        copied = place.end;
    }
    bytes.extend(&module[copied..body.range().end]);
    let mut function = Function::new(runs);
    function.raw(bytes);
    Ok(function)
}

#[cfg(test)]
mod tests {
    use wasm_encoder::ValType::{I32, I64};
    use wasm_encoder::{CodeSection, Function, FunctionSection, Module, TypeSection};

    /// A function of one parameter that copies it into `narrow`, and reads `wide`.
    fn module(locals: [(u32, wasm_encoder::ValType); 2], narrow: u32, wide: u32) -> Vec<u8> {
        let (mut types, mut functions, mut code) =
            (TypeSection::new(), FunctionSection::new(), CodeSection::new());
        types.ty().function([I32], [I64]);
        functions.function(0);
        let mut function = Function::new(locals);
        function.instructions().local_get(0).local_set(narrow).local_get(wide).end();
        code.function(&function);
        let mut module = Module::new();
        module.section(&types).section(&functions).section(&code);
        module.finish()
    }

    #[test]
    fn locals_move_to_the_places_of_their_types() {
        let renumbered = super::renumber(&module([(1, I64), (2, I32)], 3, 1)).unwrap();
        assert_eq!(renumbered, module([(6, I32), (26, I64)], 5, 32));
    }
}
