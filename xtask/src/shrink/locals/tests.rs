//! Random functions must compute the same before and after their locals are chosen anew.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wasm_encoder::ValType::I32;
use wasm_encoder::{
    BlockType, CodeSection, ExportKind, ExportSection, Function, FunctionSection, InstructionSink, Module,
    TypeSection,
};

const PARAMETERS: u32 = 2;
/// Statements use the locals below this. The next counts the turns of loops.
const LOCALS: u32 = 7;

#[derive(Clone, Debug)]
enum Statement {
    Set(u32, i32),
    Mix(u32, u32, u32),
    /// Leaves a block that is this far out, if the local is odd.
    LeaveIf(u32, u32),
    Switch(u32, [u32; 2]),
    Return(u32),
    Block(Vec<Statement>),
    Loop(Vec<Statement>),
    If(u32, Vec<Statement>, Option<Vec<Statement>>),
}

fn statements() -> impl Strategy<Value = Vec<Statement>> {
    use Statement::*;
    let simple = prop_oneof![
        6 => (0..LOCALS, any::<i32>()).prop_map(|(to, value)| Set(to, value)),
        12 => (0..LOCALS, 0..LOCALS, 0..LOCALS).prop_map(|(to, a, b)| Mix(to, a, b)),
        4 => (0..LOCALS, 0..4u32).prop_map(|(local, depth)| LeaveIf(local, depth)),
        1 => (0..LOCALS, [0..4u32, 0..4u32]).prop_map(|(local, depths)| Switch(local, depths)),
        1 => (0..LOCALS).prop_map(Return),
    ];
    let nested = simple.prop_recursive(3, 24, 4, |inner| {
        let body = || prop::collection::vec(inner.clone(), 1..5);
        prop_oneof![
            body().prop_map(Block),
            body().prop_map(Loop),
            (0..LOCALS, body(), prop::option::of(body())).prop_map(|(local, yes, no)| If(local, yes, no)),
        ]
    });
    prop::collection::vec(nested, 1..8)
}

/// `exits` are the depths of the blocks that may be left, which loops are not.
fn write(code: &mut InstructionSink, statements: &[Statement], exits: &[u32]) {
    let exit = |depth: &u32| exits[*depth as usize % exits.len()];
    let in_loop: Vec<u32> = exits.iter().map(|depth| depth + 1).collect();
    let in_block = [&[0], &in_loop[..]].concat();
    for statement in statements {
        match statement {
            Statement::Set(to, value) => code.i32_const(*value).local_set(*to),
            Statement::Mix(to, a, b) => {
                code.local_get(*a).i32_const(31).i32_mul().local_get(*b).i32_add().local_tee(*to).drop()
            }
            Statement::LeaveIf(local, depth) => {
                code.local_get(*local).i32_const(1).i32_and().br_if(exit(depth))
            }
            Statement::Switch(local, [even, odd]) => {
                code.local_get(*local).i32_const(1).i32_and().br_table([exit(even)], exit(odd))
            }
            Statement::Return(local) => code.local_get(*local).return_(),
            Statement::Block(body) => {
                write(code.block(BlockType::Empty), body, &in_block);
                code.end()
            }
            Statement::Loop(body) => {
                write(code.loop_(BlockType::Empty), body, &in_loop);
                code.local_get(LOCALS).i32_const(1).i32_add().local_tee(LOCALS);
                code.i32_const(3).i32_rem_u().br_if(0).end()
            }
            Statement::If(local, yes, no) => {
                write(code.local_get(*local).i32_const(1).i32_and().if_(BlockType::Empty), yes, &in_block);
                no.iter().for_each(|no| write(code.else_(), no, &in_block));
                code.end()
            }
        };
    }
}

fn module(statements: &[Statement]) -> Vec<u8> {
    let mut function = Function::new([(LOCALS + 1 - PARAMETERS, I32)]);
    let mut code = function.instructions();
    write(code.block(BlockType::Empty), statements, &[0]);
    code.end().local_get(1).local_get(2).i32_xor().local_get(3).i32_sub().end();
    let mut module = Module::new();
    let mut types = TypeSection::new();
    types.ty().function([I32; PARAMETERS as usize], [I32]);
    module.section(&types).section(FunctionSection::new().function(0));
    module.section(ExportSection::new().export("run", ExportKind::Func, 0));
    module.section(CodeSection::new().function(&function));
    module.finish()
}

/// The results for some arguments. A run that does not end within its fuel has none.
fn results(module: &[u8]) -> [Option<i32>; 4] {
    let engine = wasmi::Engine::new(wasmi::Config::default().consume_fuel(true));
    let module = wasmi::Module::new(&engine, module).unwrap();
    let mut store = wasmi::Store::new(&engine, ());
    let instance = wasmi::Linker::new(&engine).instantiate_and_start(&mut store, &module).unwrap();
    let run = instance.get_typed_func::<(i32, i32), i32>(&store, "run").unwrap();
    [(10, 20), (11, 22), (12, 25), (13, 27)].map(|arguments| {
        store.set_fuel(100_000).unwrap();
        run.call(&mut store, arguments).ok()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 300, ..ProptestConfig::default() })]

    #[test]
    fn a_function_computes_what_it_did(statements in statements()) {
        let before = module(&statements);
        let after = super::allocate(&before, 0).unwrap();
        prop_assert_ne!(&before, &after);
        prop_assert_eq!(results(&before), results(&after));
    }
}

#[test]
fn improving_keeps_the_results() {
    use Statement::*;
    let turn = [Mix(4, 0, 2), Mix(2, 4, 1), Set(5, 7), Mix(3, 5, 3), If(2, vec![Mix(1, 1, 3)], None)];
    let before = module(&[Loop(turn.into()), Mix(6, 2, 3), Mix(3, 6, 0)]);
    assert!(results(&before).iter().all(Option::is_some));
    assert_eq!(results(&before), results(&super::allocate(&before, 2).unwrap()));
}
