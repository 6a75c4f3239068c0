//! Generated repositories, with hundreds of branches or thousands of commits.

use planward_core::Timestamp;
use xtask::history::{self, Fate, Shape, Truth};

use super::*;
use crate::harness::NOW;

fn generated(branches: usize, base_commits: usize, seed: u64) -> (Repo, Vec<Truth>) {
    let repo = Repo::folder();
    let now = NOW.parse::<Timestamp>().unwrap().unix_millis().cast_unsigned() / 1000;
    let truths =
        history::make(&repo.dir, &Shape { branches, base_commits, is_tangled: true, seed, now }).unwrap();
    (repo, truths)
}

#[track_caller]
fn assert_true_to(report: &Value, truths: &[Truth]) {
    for truth in truths {
        let found = item(report, "plan", truth.branch.strip_prefix("plan/").unwrap());
        let state = match truth.fate {
            Fate::Open | Fate::Resumed => "unmerged".into(),
            fate => format!("{fate:?}").to_lowercase(),
        };
        assert!(found["mergeState"] == state && found["action"] == truth.action(), "{truth:?}: {found}");
    }
}

#[test]
fn every_branch_of_a_generated_repository_is_judged_rightly() {
    for seed in 0..3 {
        let (repo, truths) = generated(200, 300, seed);
        assert_true_to(&repo.json(&["cleanup"]), &truths);
    }
}

#[test]
fn forks_far_back_in_the_history_are_reached() {
    let (repo, truths) = generated(40, 3_000, 7);
    assert_true_to(&repo.json(&["cleanup"]), &truths);
}

#[test]
fn the_number_of_git_processes_does_not_grow_with_the_branches() {
    let processes = [60, 240].map(|branches| {
        let (repo, truths) = generated(branches, 100, 1);
        let settings =
            truths.iter().map(|truth| format!("[branch \"{}\"]\n\tdescription = Mine\n", truth.branch));
        repo.write(".git/config", repo.read(".git/config") + &settings.collect::<String>());
        let trace = repo.sandbox.join("trace");
        assert_true_to(&repo.env("GIT_TRACE", &trace).json(CONFIRM), &truths);
        assert_nothing_more_happens(&repo, CONFIRM);
        let staying = truths.iter().filter(|truth| truth.action() != "archive").count();
        assert_eq!(repo.git(&["config", "--get-regexp", "^branch"]).lines().count(), staying);
        std::fs::read_to_string(trace).unwrap().matches("built-in: git").count()
    });
    // Up to four processes share each batch of differences, so the smallest batches take fewer.
    assert!(processes[1] <= processes[0] + 8, "{processes:?}");
}

#[test]
fn a_long_report_is_cut_short_unless_all_is_asked_for() {
    let (repo, _) = generated(300, 100, 2);
    let short = repo.ok(&["cleanup"]);
    assert!(short.lines().count() < 100 && short.contains("more; --list shows all"), "{short}");
    assert_eq!(repo.ok(&["cleanup", "--list"]).matches("  topic-").count(), 300);
}
