//! A seeded simulation of level 2 against a model repository and its remote.
//!
//! People work, teammates push, time jumps, calls fail, checkouts stop half-way and commands are killed. After every step, the
//! promises in `promises.rs` must hold. `PLANWARD_STEPS` sets how long it runs, and `PLANWARD_SEED` which
//! history comes first.

#![allow(clippy::disallowed_macros, clippy::disallowed_methods, reason = "this is a host, not the core")]
#![allow(clippy::unwrap_used, reason = "a model that is asked the impossible should stop the test")]

mod disk;
mod driver;
mod files;
mod git;
mod history;
mod merges;
mod objects;
mod promises;
mod remote;
mod replays;
mod worktree;
mod world;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use history::History;

/// Histories are short and many, so that a failure is quick to read.
const STEPS_PER_HISTORY: u64 = 100;
const THREADS: usize = 2;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Runs one history for each seed, and returns how often each kind of thing happened.
fn simulate(seeds: impl Iterator<Item = u64>) -> BTreeMap<String, u64> {
    let mut seen = BTreeMap::new();
    for seed in seeds {
        let mut history = History::new(seed);
        let result =
            catch_unwind(AssertUnwindSafe(|| (0..STEPS_PER_HISTORY).for_each(|_| history.step(&mut seen))));
        assert!(
            result.is_ok(),
            "{}\nThe cause is above. Repeat this with PLANWARD_SEED={seed}",
            history.trace.join("\n")
        );
    }
    seen
}

#[test]
fn no_work_is_lost() {
    let (first, steps) = (setting("PLANWARD_SEED", 0), setting("PLANWARD_STEPS", 5_000));
    let seeds = first..first + steps.div_ceil(STEPS_PER_HISTORY);
    let mut seen = BTreeMap::new();
    thread::scope(|scope| {
        let threads: [_; THREADS] = std::array::from_fn(|number| {
            let share = seeds.clone().skip(number).step_by(THREADS);
            scope.spawn(|| simulate(share))
        });
        for (kind, count) in threads.into_iter().flat_map(|thread| thread.join().unwrap()) {
            *seen.entry(kind).or_insert(0) += count;
        }
    });
    println!("{steps} steps: {seen:#?}");
    // A simulation in which nothing happens would pass too.
    for kind in [
        "abandon",
        "archive",
        "cleanup",
        "recover",
        "killed",
        "replayed",
        "remote backup",
        "work expired",
        "half-done checkout",
        "worktree put back",
        "revert",
        "salvage",
        "replan",
        "restart",
        "undo",
    ] {
        assert!(seen.contains_key(kind), "{kind} never happened");
    }
}
