//! An order of functions in which gzip finds most to leave out. It looks back only 32 kB, so a function
//! should follow those that it resembles.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

const WINDOW_BYTES: usize = 28_000;
/// Functions are compared by the runs of this many bytes that they share.
const RUN_BYTES: usize = 6;
/// A run that more functions have is in the window anyway.
const MAX_SHARERS: usize = 400;

/// The indices of `bodies`. Each next is the one with the largest share of its runs in the window.
pub fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let (runs, sharers) = shared_runs(bodies);
    let mut in_window = vec![0_u32; sharers.len()];
    let mut matches = vec![0_i32; bodies.len()];
    let mut count = |function: usize, change: i32, matches: &mut [i32]| {
        for &run in &runs[function] {
            let was_there = in_window[run] > 0;
            in_window[run] = in_window[run].saturating_add_signed(change);
            if was_there != (in_window[run] > 0) {
                sharers[run].iter().for_each(|&sharer| matches[sharer] += change);
            }
        }
    };

    let mut left: Vec<usize> = (0..bodies.len()).collect();
    left.sort_by_key(|&function| Reverse(bodies[function].len()));
    let (mut order, mut window, mut window_bytes) = (Vec::new(), VecDeque::new(), 0);
    while !left.is_empty() {
        let share = |function: usize| matches[function] as usize * 100_000 / (runs[function].len() + 20);
        let best = (0..left.len()).max_by_key(|&place| share(left[place])).unwrap_or_default();
        let next = left.remove(best);
        order.push(next);
        window.push_back(next);
        window_bytes += bodies[next].len();
        count(next, 1, &mut matches);
        while window_bytes > WINDOW_BYTES && window.len() > 1 {
            let oldest = window.pop_front().unwrap_or_default();
            window_bytes -= bodies[oldest].len();
            count(oldest, -1, &mut matches);
        }
    }
    order
}

/// For each function the numbers of its runs, and for each run the functions that have it.
fn shared_runs(bodies: &[&[u8]]) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    let (mut numbers, mut sharers) = (HashMap::new(), Vec::<Vec<usize>>::new());
    for (function, body) in bodies.iter().enumerate() {
        for run in body.windows(RUN_BYTES) {
            let number = *numbers.entry(run).or_insert_with(|| {
                sharers.push(Vec::new());
                sharers.len() - 1
            });
            if sharers[number].last() != Some(&function) {
                sharers[number].push(function);
            }
        }
    }
    sharers.retain(|functions| (2..=MAX_SHARERS).contains(&functions.len()));
    let mut runs = vec![Vec::new(); bodies.len()];
    for (run, functions) in sharers.iter().enumerate() {
        functions.iter().for_each(|&function| runs[function].push(run));
    }
    (runs, sharers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_function_comes_once_and_beside_its_like() {
        let bodies: [&[u8]; 5] =
            [b"one kind of body", b"ANOTHER SORT", b"", b"one kind, too", b"ANOTHER, TOO"];
        let order = by_likeness(&bodies);
        let place = |function| order.iter().position(|&other| other == function).unwrap();
        assert_eq!((order.len(), place(0).abs_diff(place(3)), place(1).abs_diff(place(4))), (5, 1, 1));
    }
}
