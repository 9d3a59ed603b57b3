//! Gives the values of every function to locals anew, so that like code has like bytes and compresses better.
//! Indices of locals are a third of the compressed module. An optimising compiler turns locals back into values, so
//! the choice does not change the module's speed.

mod live_ranges;
mod repeats;

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::Result;
use wasm_encoder::{CodeSection, Encode, Function};
use wasmparser::{FuncType, FunctionBody, Parser, Payload, ValType};

use live_ranges::{LiveRange, live_ranges};
use repeats::Repeats;

/// Indices below this take one byte.
const SHORT_INDICES: usize = 128;
/// The order of the types, each with the least index at which its locals end. So most functions have their `i64`s
/// at the same indices.
const LAYOUT: [(ValType, usize); 6] = [
    (ValType::I32, 32),
    (ValType::I64, 0),
    (ValType::V128, 0),
    (ValType::F64, 0),
    (ValType::F32, 0),
    (ValType::EXTERNREF, 0),
];
/// The first local that is handed out. Few functions have this many parameters, so it is the same in all.
const FIRST_LOCAL: usize = 11;
/// How many more locals of a type a function may choose from than it had.
const SPARE_LOCALS: usize = 3;
/// The last type's locals are declared in multiples of this, so that the declarations repeat too.
const DECLARED_MULTIPLE: usize = 16;
/// The temperature at which the annealing begins, in runs of bytes that do not repeat.
const HEAT: f32 = 1.5;
/// `global.set 0`, which moves the stack pointer.
const SET_STACK_POINTER: [u8; 2] = [0x24, 0];

/// The module with its locals chosen anew, and then improved in this many rounds.
pub fn allocate(module: &[u8], rounds: usize) -> Result<Vec<u8>> {
    let (mut signatures, mut function_types) = (Vec::<FuncType>::new(), Vec::<u32>::new());
    let (mut functions, mut code) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::TypeSection(types) => {
                signatures = types.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::FunctionSection(types) => {
                function_types = types.into_iter().collect::<Result<_, _>>()?
            }
            Payload::CodeSectionEntry(body) => {
                let parameters = signatures[function_types[functions.len()] as usize].params();
                let mut function = Allocation::new(module, &body, parameters)?;
                function.append_instructions(module, &body, &mut code)?;
                functions.push(function);
            }
            _ => {}
        }
    }
    for round in 0..rounds {
        // Simulated annealing: the last two rounds take only what is better.
        let temperature = HEAT * (rounds - round).saturating_sub(2) as f32 / rounds as f32;
        let mut repeats = Repeats::new(&code, temperature);
        functions.iter_mut().for_each(|function| function.improve(&mut code, &mut repeats));
    }

    let mut section = CodeSection::new();
    for function in &functions {
        section.function(&function.encode(&code)?);
    }
    super::with_code(module, &section)
}

/// The locals of one function.
struct Allocation {
    parameters: usize,
    /// The type of each local that it may use.
    types: Vec<ValType>,
    ranges: Vec<LiveRange>,
    /// The local of each range. One that is neither an argument nor ever named has none.
    locals: Vec<Option<usize>>,
    /// Where its instructions are in the code of all functions, and where each range is named in that code.
    instructions: Range<usize>,
    sites: Vec<Vec<usize>>,
}

impl Allocation {
    /// Gives each live range the first local that is free.
    fn new(module: &[u8], body: &FunctionBody, parameters: &[ValType]) -> Result<Self> {
        let mut old_types = parameters.to_vec();
        for run in body.get_locals_reader()? {
            let (count, kind) = run?;
            old_types.extend((0..count).map(|_| kind));
        }
        let mut types = parameters.to_vec();
        for (kind, end) in LAYOUT {
            let count = old_types[parameters.len()..].iter().filter(|old| **old == kind).count();
            let spare = if old_types.contains(&kind) { SPARE_LOCALS } else { 0 };
            types.resize(end.max(types.len() + count + spare), kind);
        }
        let ranges = live_ranges(body, old_types.len())?;
        let argument = |range: &LiveRange| Some(range.local).filter(|_| range.is_argument(parameters.len()));
        let locals = ranges.iter().map(argument).collect();
        let sites = vec![Vec::new(); ranges.len()];
        let mut function =
            Self { parameters: parameters.len(), types, ranges, locals, instructions: 0..0, sites };

        // The frame pointer goes first, so that it is the same local in every function. Next come the ranges
        // that are named most for how much they are in the way.
        let mut open: Vec<usize> =
            (0..function.ranges.len()).filter(|&range| function.can_move(range)).collect();
        open.sort_by_key(|&range| {
            let LiveRange { sites, conflicts, .. } = &function.ranges[range];
            let is_frame_pointer = module[sites[0].end..].starts_with(&SET_STACK_POINTER);
            Reverse((is_frame_pointer, sites.len() * 1000 / (1 + conflicts.len())))
        });
        for range in open {
            let kind = old_types[function.ranges[range].local];
            let choices = function.choices(range, kind);
            let choice =
                choices.iter().find(|local| (FIRST_LOCAL..SHORT_INDICES).contains(local)).or(choices.first());
            let local = choice.copied().unwrap_or(function.types.len());
            function.types.extend(choice.is_none().then_some(kind));
            function.locals[range] = Some(local);
        }
        Ok(function)
    }

    fn can_move(&self, range: usize) -> bool {
        !self.ranges[range].sites.is_empty() && !self.ranges[range].is_argument(self.parameters)
    }

    /// The locals that a range could have, as the others stand.
    fn choices(&self, range: usize, kind: ValType) -> Vec<usize> {
        let mut is_free: Vec<bool> = self.types.iter().map(|own| *own == kind).collect();
        for local in self.ranges[range].conflicts.iter().filter_map(|&other| self.locals[other]) {
            is_free[local] = false;
        }
        (0..is_free.len()).filter(|&local| is_free[local]).collect()
    }

    fn append_instructions(&mut self, module: &[u8], body: &FunctionBody, code: &mut Vec<u8>) -> Result<()> {
        let mut sites: Vec<(&Range<usize>, usize)> = Vec::new();
        for (index, range) in self.ranges.iter().enumerate() {
            sites.extend(range.sites.iter().map(|site| (site, index)));
        }
        sites.sort_by_key(|(site, _)| site.start);
        let (start, mut copied) = (code.len(), body.get_operators_reader()?.original_position());
        for (site, range) in sites {
            code.extend(&module[copied..site.start]);
            self.sites[range].push(code.len());
            self.locals[range].inspect(|local| local.encode(code));
            copied = site.end;
        }
        code.extend(&module[copied..body.range().end]);
        self.instructions = start..code.len();
        Ok(())
    }

    /// Moves each range in turn to the free local that makes the most repeats.
    fn improve(&mut self, code: &mut [u8], repeats: &mut Repeats) {
        repeats.approach(code, &self.instructions);
        for range in 0..self.ranges.len() {
            if let Some(local) =
                self.locals[range].filter(|&local| local < SHORT_INDICES && self.can_move(range))
            {
                let choices = self.choices(range, self.types[local]).into_iter();
                let choices: Vec<u8> =
                    choices.filter(|&local| local < SHORT_INDICES).map(|local| local as u8).collect();
                repeats.choose(code, &self.sites[range], &choices);
                self.locals[range] = Some(code[self.sites[range][0]].into());
            }
        }
    }

    fn encode(&self, code: &[u8]) -> Result<Function> {
        let end = self.locals.iter().flatten().map(|local| local + 1).fold(self.parameters, usize::max);
        let mut types = self.types[self.parameters..end].to_vec();
        if let Some(&last) = types.last() {
            let count = types.iter().rev().take_while(|kind| **kind == last).count();
            types.resize(types.len() - count + count.next_multiple_of(DECLARED_MULTIPLE), last);
        }
        let types = types.into_iter().map(TryInto::try_into).collect::<Result<Vec<_>, _>>()?;
        let mut function = Function::new_with_locals_types(types);
        function.raw(code[self.instructions.clone()].iter().copied());
        Ok(function)
    }
}

#[cfg(test)]
mod tests;
