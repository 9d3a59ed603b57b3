//! Splits a function's locals into live ranges: the reads and writes that must name one and the same local.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result};
use wasmparser::{FunctionBody, Operator};

/// Reads, and all the writes whose values they can see.
#[derive(Default)]
pub struct LiveRange {
    /// The local that it has now.
    pub local: usize,
    /// It begins with the value that the local has on entry: an argument, or zero.
    from_entry: bool,
    /// Where its local's index stands in the module, in order.
    pub sites: Vec<Range<usize>>,
    /// The ranges that may not share its local, since one is written while the other is still to be read.
    pub conflicts: Vec<usize>,
}

impl LiveRange {
    /// Whether it begins with an argument, and so must keep its local.
    pub fn is_argument(&self, parameters: usize) -> bool {
        self.from_entry && self.local < parameters
    }
}

/// A point in the control flow.
#[derive(Default)]
struct Node {
    before: Vec<usize>,
    reads: Option<usize>,
    writes: Option<usize>,
    site: Option<Range<usize>>,
}

/// The live ranges of a function with this many locals, its parameters included.
pub fn live_ranges(body: &FunctionBody, locals: usize) -> Result<Vec<LiveRange>> {
    let nodes = control_flow(body, locals)?;
    let mut leaders: Vec<usize> = (0..nodes.len()).collect();
    let mut conflicts = Vec::new();
    let mut reads: Vec<(usize, usize)> =
        nodes.iter().enumerate().filter_map(|(at, node)| Some((node.reads?, at))).collect();
    reads.sort_unstable();

    // Walks back from each read to the writes that it can see. `visits` has the last read to come by.
    let mut visits: Vec<Option<(usize, usize)>> = vec![None; nodes.len()];
    for (local, read) in reads {
        let mut pending = nodes[read].before.clone();
        while let Some(at) = pending.pop() {
            if nodes[at].writes == Some(local) {
                join(&mut leaders, read, at);
            } else if let Some((_, earlier)) = visits[at].filter(|(visitor, _)| *visitor == local) {
                join(&mut leaders, read, earlier);
            } else {
                visits[at] = Some((local, read));
                conflicts.extend(nodes[at].writes.map(|_| (read, at)));
                pending.extend(&nodes[at].before);
            }
        }
    }

    let (mut ranges, mut range_of) = (Vec::<LiveRange>::new(), BTreeMap::new());
    for (at, node) in nodes.iter().enumerate() {
        let Some(local) = node.reads.or(node.writes) else { continue };
        let index = *range_of.entry(leader(&mut leaders, at)).or_insert_with(|| {
            ranges.push(LiveRange { local, from_entry: node.site.is_none(), ..LiveRange::default() });
            ranges.len() - 1
        });
        ranges[index].sites.extend(node.site.clone());
    }
    for pair in conflicts {
        let [a, b] = [pair.0, pair.1].map(|at| range_of[&leader(&mut leaders, at)]);
        ranges[a].conflicts.push(b);
        ranges[b].conflicts.push(a);
    }
    for range in &mut ranges {
        range.conflicts.sort_unstable();
        range.conflicts.dedup();
    }
    Ok(ranges)
}

fn leader(leaders: &mut [usize], mut at: usize) -> usize {
    while leaders[at] != at {
        leaders[at] = leaders[leaders[at]];
        at = leaders[at];
    }
    at
}

fn join(leaders: &mut [usize], a: usize, b: usize) {
    let a = leader(leaders, a);
    leaders[a] = leader(leaders, b);
}

/// A `block`, `loop` or `if` that has begun.
struct Block {
    /// The node that a branch to it leads to.
    label: usize,
    /// The node that follows its `end`.
    end: usize,
    /// The node of an `if` whose `else` has not come.
    condition: Option<usize>,
}

/// Nodes for the accesses of locals, and for the places where paths meet.
struct Flow {
    nodes: Vec<Node>,
    /// The last node on the present path. After a jump, it is one that nothing leads to.
    last: usize,
}

impl Flow {
    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn branch_to(&mut self, node: usize) {
        self.nodes[node].before.push(self.last);
    }

    fn go_to(&mut self, node: usize) {
        self.branch_to(node);
        self.last = node;
    }

    fn access(&mut self, reads: Option<usize>, writes: Option<usize>, site: Option<Range<usize>>) {
        let node = self.add(Node { before: Vec::new(), reads, writes, site });
        self.go_to(node);
    }
}

fn control_flow(body: &FunctionBody, locals: usize) -> Result<Vec<Node>> {
    let mut flow = Flow { nodes: vec![Node::default(), Node::default()], last: 0 };
    // Parameters are written last, so that a local which begins as zero conflicts with them all.
    (0..locals).rev().for_each(|local| flow.access(None, Some(local), None));
    let mut blocks = vec![Block { label: 1, end: 1, condition: None }];
    let mut reader = body.get_operators_reader()?;
    while !reader.eof() {
        let after_opcode = reader.original_position() + 1;
        let operator = reader.read()?;
        let site = Some(after_opcode..reader.original_position());
        let label = |depth: u32| blocks[blocks.len() - 1 - depth as usize].label;
        match &operator {
            Operator::LocalGet { local_index } => flow.access(Some(*local_index as usize), None, site),
            Operator::LocalSet { local_index } | Operator::LocalTee { local_index } => {
                flow.access(None, Some(*local_index as usize), site);
            }
            Operator::Block { .. } | Operator::If { .. } => {
                let condition = matches!(operator, Operator::If { .. }).then_some(flow.last);
                let end = flow.add(Node::default());
                blocks.push(Block { label: end, end, condition });
            }
            Operator::Loop { .. } => {
                let [label, end] = [(); 2].map(|()| flow.add(Node::default()));
                flow.go_to(label);
                blocks.push(Block { label, end, condition: None });
            }
            Operator::Else => {
                let block = blocks.last_mut().context("an else stands outside all blocks")?;
                flow.branch_to(block.end);
                flow.last = block.condition.take().context("an else follows no if")?;
            }
            Operator::End => {
                let block = blocks.pop().context("an end closes no block")?;
                flow.nodes[block.end].before.extend(block.condition);
                flow.go_to(block.end);
            }
            Operator::Br { relative_depth } | Operator::BrIf { relative_depth } => {
                flow.branch_to(label(*relative_depth));
            }
            Operator::BrTable { targets } => {
                for depth in targets.targets().chain([Ok(targets.default())]) {
                    flow.branch_to(label(depth?));
                }
            }
            // The module's features allow no other control flow: see `FEATURES`.
            _ => {}
        }
        if let Operator::Br { .. } | Operator::BrTable { .. } | Operator::Return | Operator::Unreachable =
            operator
        {
            flow.last = flow.add(Node::default());
        }
    }
    Ok(flow.nodes)
}
