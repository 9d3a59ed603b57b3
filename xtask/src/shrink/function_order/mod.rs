//! Orders a wasm module's functions so that it compresses well. gzip finds a repeat only within the last 32 kB,
//! and codes a near one in fewer bits, so functions that share code belong side by side.

mod refine;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// Functions are compared by the runs of this many bytes that they share.
const RUN_BYTES: usize = 5;
/// A function that has been placed counts half as much after this many more bytes.
const HALF_LIFE_BYTES: f64 = 5_500.0;
/// A run that more functions than this have is always near, and tells nothing.
const MAX_SHARERS: usize = 200;
/// Added to a function's count of runs, so that the tiniest do not always win.
const SIZE_BIAS: f64 = 20.0;

/// The module with its functions reordered.
pub fn reorder(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut output = Module::new();
    Order { imported, places: places(&bodies) }.parse_core_module(&mut output, Parser::new(0), module)?;
    Ok(output.finish())
}

struct Order {
    /// Imported functions come first, and keep their indices.
    imported: usize,
    places: Vec<usize>,
}

type Reencoded<T = ()> = Result<T, reencode::Error>;

impl Order {
    fn sorted<T>(&self, items: impl IntoIterator<Item = wasmparser::Result<T>>) -> Reencoded<Vec<T>> {
        let placed = self.places.iter().zip(items).map(|(place, item)| Ok((place, item?)));
        Ok(placed.collect::<Reencoded<BTreeMap<_, _>>>()?.into_values().collect())
    }
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Reencoded<u32> {
        let defined = (index as usize).checked_sub(self.imported);
        Ok(defined.map_or(index, |defined| (self.imported + self.places[defined]) as u32))
    }

    fn parse_function_section(
        &mut self,
        output: &mut FunctionSection,
        types: FunctionSectionReader,
    ) -> Reencoded {
        self.sorted(types)?.into_iter().for_each(|index| _ = output.function(index));
        Ok(())
    }

    fn parse_code_section(&mut self, output: &mut CodeSection, bodies: CodeSectionReader) -> Reencoded {
        self.sorted(bodies)?.into_iter().try_for_each(|body| self.parse_function_body(output, body))
    }
}

/// The place of each function. At first greedy: next comes the one with the largest share of recently seen runs.
fn places(bodies: &[&[u8]]) -> Vec<usize> {
    let runs: Vec<BTreeSet<&[u8]>> = bodies.iter().map(|body| body.windows(RUN_BYTES).collect()).collect();
    let mut sharers: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (function, own) in runs.iter().enumerate() {
        own.iter().for_each(|run| sharers.entry(run).or_default().push(function));
    }
    sharers.retain(|_, functions| (2..=MAX_SHARERS).contains(&functions.len()));

    let fading = |bytes: usize| (-(bytes as f64) / HALF_LIFE_BYTES).exp2();
    let (mut places, mut scores) = (vec![None; bodies.len()], vec![0.0; bodies.len()]);
    let (mut last_seen, mut written) = (HashMap::new(), 0);
    for place in 0..bodies.len() {
        let share = |function: usize| scores[function] / (runs[function].len() as f64 + SIZE_BIAS);
        let left = (0..bodies.len()).filter(|&function| places[function].is_none());
        let Some(next) = left.max_by(|&a, &b| f64::total_cmp(&share(a), &share(b))) else { break };
        places[next] = Some(place);
        written += bodies[next].len();
        let faded = fading(bodies[next].len());
        scores.iter_mut().for_each(|score| *score *= faded);
        for (run, functions) in runs[next].iter().filter_map(|run| sharers.get_key_value(run)) {
            // Restores the run to its full weight, which is less the commoner it is.
            let left_over = last_seen.insert(run, written).map_or(0.0, |seen| fading(written - seen));
            let gain = (1.0 - left_over) / (functions.len() as f64).sqrt();
            functions.iter().for_each(|&function| scores[function] += gain);
        }
    }
    let mut places: Vec<usize> = places.into_iter().flatten().collect();
    let sizes: Vec<usize> = bodies.iter().map(|body| body.len()).collect();
    // In the order of the runs, so that every build adds the same costs in the same order.
    let sharers: BTreeMap<_, _> = sharers.into_iter().collect();
    refine::refine(&mut places, &sizes, sharers.into_values().collect());
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn like_functions_become_neighbours() {
        let bodies =
            ["solve the contacts", "read a scene's body", "solve the joints", "read a scene's joint"];
        let places = super::places(&bodies.map(str::as_bytes));
        assert_eq!((places[0].abs_diff(places[2]), places[1].abs_diff(places[3])), (1, 1));
    }
}
