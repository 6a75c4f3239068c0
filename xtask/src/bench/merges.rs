//! How many of a real repository's merged pull requests are found, and whether git confirms each that is.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::site::{Site, mirrors};
use crate::shell::Run;

const MIN_PERCENT_FOUND: f64 = 99.5;

pub fn run() -> Result<()> {
    if mirrors().is_empty() {
        println!("skipped: PLANWARD_MIRRORS names no `git clone --mirror` of a repository on GitHub");
    }
    for mirror in mirrors() {
        let site = Site::of_pull_requests(&mirror)?;
        let log = site.git(&["log", "--format=%H %s", "main"]).read()?;
        let landings: BTreeMap<&str, &str> = log.lines().filter_map(landing).collect();
        let status: Value = serde_json::from_str(&site.planward(&["status", "--json"]).read()?)?;
        let (mut merged, mut found, mut others, mut unconfirmed) = (0, 0, 0, Vec::new());
        for plan in status["plans"].as_array().context("no plans")? {
            let number = plan["name"].as_str().context("no name")?;
            let (landing, is_found) = (landings.get(number).copied(), plan["merged"] == true);
            if landing.is_some() && plan["mergeState"] != "empty" {
                (merged, found) = (merged + 1, found + u32::from(is_found));
            }
            others += u32::from(is_found && landing.is_none());
            if is_found && !is_confirmed(&site, &format!("plan/{number}"), landing)? {
                unconfirmed.push(number);
            }
        }
        let percent = f64::from(found) * 100.0 / f64::from(merged);
        println!("{}: {found} of {merged} found ({percent:.2}%), and {others} others", mirror.display());
        ensure!(unconfirmed.is_empty(), "git merge-tree does not confirm {unconfirmed:?}");
        ensure!(percent >= MIN_PERCENT_FOUND, "under {MIN_PERCENT_FOUND}% were found");
    }
    Ok(())
}

/// The pull request that a commit's subject says it merged, with the commit.
fn landing(line: &str) -> Option<(&str, &str)> {
    let (commit, subject) = line.split_once(' ')?;
    let merged = subject.strip_prefix("Merge pull request #").and_then(|rest| rest.split(' ').next());
    let squashed = || Some(subject.strip_suffix(')')?.rsplit_once("(#")?.1);
    Some((merged.or_else(squashed)?, commit))
}

/// Whether the branch, merged into some commit of the base or into its parent, gives that commit's tree.
fn is_confirmed(site: &Site, branch: &str, landing: Option<&str>) -> Result<bool> {
    let gives = |commit: &str| -> Result<bool> {
        let tree = site.git(&["rev-parse", &format!("{commit}^{{tree}}")]).read()?;
        for onto in [commit, &format!("{commit}^")] {
            let merge = site.git(&["merge-tree", "--write-tree", onto, branch]).output()?;
            if merge.status.success() && merge.stdout.trim_ascii_end() == tree.as_bytes() {
                return Ok(true);
            }
        }
        Ok(false)
    };
    if landing.map(gives).transpose()? == Some(true) {
        return Ok(true);
    }
    let files =
        site.git(&["diff", "--name-only", "--no-renames", "-z", &format!("main...{branch}")]).read()?;
    let list =
        ["--literal-pathspecs", "rev-list", "--reverse", "--full-history", "main", "--not", branch, "--"];
    let later = site.git(&list).args(files.split_terminator('\0')).read()?;
    for commit in ["main"].into_iter().chain(later.lines()) {
        if gives(commit)? {
            return Ok(true);
        }
    }
    Ok(false)
}
