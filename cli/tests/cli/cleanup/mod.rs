//! `planward cleanup`, and the merge detection that it stands on.

mod expiry;
mod holds;
mod idleness;
mod leftovers;
mod merges;
mod proofs;
mod remembered;
mod reports;
mod scale;
mod worktrees;

use serde_json::Value;

use crate::harness::{Repo, days_ago};

const CONFIRM: &[&str] = &["cleanup", "--auto", "--confirm"];

/// A repository with the branch `plan/NAME` for each pair, idle for so many days.
fn with_idle(plans: &[(&str, i64)]) -> Repo {
    let repo = Repo::new();
    for (name, days) in plans {
        repo.at(&days_ago(*days)).branch(&format!("plan/{name}"));
    }
    repo
}

/// The first item of this kind for this plan.
#[track_caller]
fn item(report: &Value, kind: &str, plan: &str) -> Value {
    let mut items = report["items"].as_array().unwrap().iter();
    let found = items.find(|item| item["kind"] == kind && item["plan"] == plan);
    found.unwrap_or_else(|| panic!("no {kind} {plan} in {report:#}")).clone()
}

/// The action and the reason for one item of `planward ARGS`, as `action: reason`.
#[track_caller]
fn verdict(repo: &Repo, args: &[&str], kind: &str, plan: &str) -> String {
    let item = item(&repo.json(args), kind, plan);
    format!("{}: {}", item["action"].as_str().unwrap(), item["reason"].as_str().unwrap())
}

#[track_caller]
fn assert_starts(text: String, start: &str) {
    assert!(text.starts_with(start), "{text:?} does not start with {start:?}");
}

#[track_caller]
fn assert_nothing_more_happens(repo: &Repo, args: &[&str]) {
    let before = repo.files();
    assert_eq!(repo.json(args)["deliver"], serde_json::json!([]));
    repo.assert_unchanged(&before);
}

fn collect_all_garbage(repo: &Repo) {
    repo.git(&["reflog", "expire", "--expire=all", "--all"]);
    repo.git(&["gc", "--quiet", "--prune=now"]);
}
