//! Improves an order of functions, by moving each in turn to where its runs of bytes are nearest to their repeats.

const ROUNDS: usize = 4;
/// A function is tried on both sides of this many of those that are most like it.
const NEIGHBOURS: usize = 16;
/// How far back gzip finds a repeat, in bytes.
const WINDOW: f32 = 32_768.0;
/// Repeats nearer than this many bytes cost about the same.
const NEAR: f32 = 200.0;
/// What a repeat at the far end of the window costs, as a share of a run that has none.
const FAR_COST: f32 = 0.6;
/// Costs are tabulated for every this many bytes of distance.
const COST_STEP: usize = 32;
/// The distance to a repeat that does not exist.
const NOWHERE: usize = 1 << 30;

/// The cost of a run whose last repeat is this many bytes back, from 0 to 1. Distances are between the middles of
/// functions, so the window's end is blurred.
fn cost(distance: f32) -> f32 {
    let outside = ((distance / WINDOW - 0.85) / 0.3).clamp(0.0, 1.0);
    outside + (1.0 - outside) * FAR_COST * (distance / NEAR).ln_1p() / (WINDOW / NEAR).ln_1p()
}

/// `places` has each function's place, `sizes` its bytes, and `sharers` the functions that have each run.
pub fn refine(places: &mut [usize], sizes: &[usize], mut sharers: Vec<Vec<usize>>) {
    let costs: Vec<f32> = (0..2 * WINDOW as usize).step_by(COST_STEP).map(|far| cost(far as f32)).collect();
    let cost = |distance: usize| costs.get(distance / COST_STEP).copied().unwrap_or(1.0);
    let mut order: Vec<usize> = (0..places.len()).collect();
    order.sort_by_key(|&function| places[function]);
    let mut runs_of = vec![Vec::new(); places.len()];
    for (run, functions) in sharers.iter_mut().enumerate() {
        functions.sort_by_key(|&function| places[function]);
        functions.iter().for_each(|&function| runs_of[function].push(run));
    }

    let mut middles = vec![0; places.len()];
    for function in (0..ROUNDS).flat_map(|_| 0..sizes.len()) {
        // Lays out all the others.
        let old_place = order.iter().take_while(|&&other| other != function).count();
        order.remove(old_place);
        let mut starts = vec![0];
        for (place, &other) in order.iter().enumerate() {
            (places[other], middles[other]) = (place, starts[place] + sizes[other] / 2);
            starts.push(starts[place] + sizes[other]);
        }
        let mut likeness = vec![0.0f32; order.len()];
        for &run in &runs_of[function] {
            sharers[run].retain(|&other| other != function);
            sharers[run].iter().for_each(|&other| likeness[places[other]] += 1.0 / sharers[run].len() as f32);
        }
        let mut likest: Vec<usize> = (0..order.len()).filter(|&place| likeness[place] > 0.0).collect();
        likest.sort_by(|&a, &b| likeness[b].total_cmp(&likeness[a]));

        let half = sizes[function] / 2;
        let run_cost = |others: &[usize], place: usize| {
            let (earlier, later) = others.split_at(others.partition_point(|&other| places[other] < place));
            let before = earlier.last().map_or(NOWHERE, |&other| starts[place] - middles[other]);
            let after = later.first().map_or(NOWHERE, |&other| middles[other] - starts[place]);
            cost(before + half) + cost(after + half) - cost(before + after)
        };
        let cost_at =
            |place| runs_of[function].iter().map(|&run| run_cost(&sharers[run], place)).sum::<f32>();
        let mut best = (cost_at(old_place), old_place);
        for place in likest.iter().take(NEIGHBOURS).flat_map(|&place| [place, place + 1]) {
            let tried = (cost_at(place), place);
            best = if tried.0 < best.0 { tried } else { best };
        }

        order.insert(best.1, function);
        for &run in &runs_of[function] {
            let next = sharers[run].partition_point(|&other| places[other] < best.1);
            sharers[run].insert(next, function);
        }
    }
    order.iter().enumerate().for_each(|(place, &function)| places[function] = place);
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_function_moves_next_to_the_one_that_it_repeats() {
        let mut places = [0, 1, 2, 3];
        super::refine(&mut places, &[100, 30_000, 30_000, 100], vec![vec![0, 3]]);
        assert_eq!(places[0].abs_diff(places[3]), 1);
    }
}
