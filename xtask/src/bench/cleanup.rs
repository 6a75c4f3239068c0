//! `cleanup` on many branches and on a long history, beside git alone and beside worktrunk.

use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::cost::{Cost, measure};
use super::site::{Site, best_of, mirrors};
use crate::history::Truth;
use crate::shell::{self, Run};

const DRY_RUN: &[&str] = &["cleanup", "--auto", "--dry-run"];
/// The least that any tool must ask git in order to know the branches' ages.
const LIST_REFS: &[&str] = &["for-each-ref", "--format=%(objectname) %(committerdate:unix) %(refname)"];

/// Branches, other commits on the base, and whether it is tangled. The bounds are for the plain ones.
const HISTORIES: [(usize, usize, bool); 5] = [
    (200, 200, false),
    (1_000, 1_000, false),
    (10_000, 10_000, false),
    (10_000, 10_000, true),
    (200, 100_000, true),
];

const MAX_TIMES_LISTING: f64 = 15.0;
const MAX_MEGABYTES: f64 = 300.0;
/// How much the time for each branch may grow from 1,000 branches to 10,000.
const MAX_SLOWDOWN: f64 = 1.25;
/// A first call's time, as a multiple of that of the command which `PLANWARD_BASELINE` names.
const MAX_TIMES_BASELINE: f64 = 1.3;
/// A second call's time on a real repository, with the cache, as a share of the first call's.
const MAX_SHARE_REMEMBERED: f64 = 1.0 / 3.0;
/// How many times as fast as worktrunk's first call, and as its call with a cache.
const MIN_TIMES_PEER: [f64; 2] = [40.0, 3.0];
/// How many times as fast as `git tag` and `git branch -D` for each branch.
const MIN_TIMES_SCRIPT: f64 = 2.0;

/// What a listing costs in one repository.
struct Costs {
    first: Cost,
    second: Cost,
    listing: Cost,
    baseline: Option<Cost>,
}

pub fn preview() -> Result<()> {
    println!("Milliseconds (of CPU), times for-each-ref with dates, and peak memory.");
    let (mut rows, mut processes, mut real) = (Vec::new(), Vec::new(), Vec::new());
    for (branches, base_commits, is_tangled) in HISTORIES {
        let site = Site::new(branches, base_commits, is_tangled)?;
        let (history, count) = (if is_tangled { "tangled" } else { "plain" }, site.check_preview()?);
        println!("{branches} branches, {base_commits} other commits, {history}: {count} git processes");
        processes.push(count);
        rows.push(listings(&site, "NEWS")?);
        site.check_preview()?;
    }
    for mirror in mirrors() {
        println!("The pull requests of {}", mirror.display());
        real.push(listings(&Site::of_pull_requests(&mirror)?, "README.md")?);
    }
    let (thousand, many) = (rows[1].first, rows[2].first);
    let times = many.seconds / rows[2].listing.seconds;
    ensure!(times <= MAX_TIMES_LISTING, "10,000 branches took over {MAX_TIMES_LISTING} times for-each-ref");
    ensure!(many.megabytes < MAX_MEGABYTES, "10,000 branches took over {MAX_MEGABYTES} MB");
    ensure!(processes[2] <= processes[1], "more branches took more processes");
    ensure!(many.seconds <= thousand.seconds * 10.0 * MAX_SLOWDOWN, "the time grew faster than the branches");
    for Costs { first, baseline, .. } in rows.iter().chain(&real) {
        let is_in_bounds =
            baseline.is_none_or(|baseline| first.seconds <= baseline.seconds * MAX_TIMES_BASELINE);
        ensure!(is_in_bounds, "a first call took over {MAX_TIMES_BASELINE} times the baseline's");
    }
    for Costs { first, second, .. } in real {
        ensure!(
            second.seconds <= first.seconds * MAX_SHARE_REMEMBERED,
            "a second call took over a third of the first"
        );
    }
    Ok(())
}

/// Measures and prints each kind of call. The base gets one more commit, which rewrites `file`.
fn listings(site: &Site, file: &str) -> Result<Costs> {
    let cache = site.folder.join(".git/planward/cache/merged");
    let remembered = || site.planward(&["cleanup"]).read().and_then(|_| Ok(fs::read(&cache)?));
    let before = remembered()?;
    let time = site.git(&["log", "-1", "--format=%ct"]).read()?;
    let commit = format!(
        "commit refs/heads/main\ncommitter Ada <ada@example.com> {time} +0000\ndata 0\n\
         from refs/heads/main^0\nM 644 inline {file}\ndata 4\nnew\n"
    );
    site.feed(
        &["-c", "fastimport.unpackLimit=0", "-c", "core.logAllRefUpdates=false", "fast-import", "--quiet"],
        &commit,
    )?;
    let after = remembered()?;

    let baseline = env::var_os("PLANWARD_BASELINE");
    let baseline_or_git = |arguments| {
        baseline.as_ref().map_or(site.git(&["version"]), |command| site.command(command, arguments))
    };
    let json = [DRY_RUN, &["--json"]].concat();
    let (names, caches, commands) = (
        [
            "for-each-ref",
            "first",
            "second",
            "after a commit",
            "--dry-run",
            "--json --dry-run",
            "baseline",
            "baseline --json",
        ],
        [None, None, Some(&after), Some(&before), None, None, None, None],
        [
            site.git(LIST_REFS),
            site.planward(&["cleanup"]),
            site.planward(&["cleanup"]),
            site.planward(&["cleanup"]),
            site.planward(DRY_RUN),
            site.planward(&json),
            baseline_or_git(&["cleanup"]),
            baseline_or_git(&json),
        ],
    );
    let costs = best_of(commands, |index| {
        site.forget()?;
        let Some(contents) = caches[index] else { return Ok(()) };
        fs::create_dir_all(cache.parent().context("no folder")?)?;
        Ok(fs::write(&cache, contents)?)
    })?;
    let [listing, first, second, .., of_baseline, _] = costs;
    for (name, cost) in
        names.iter().zip(costs).filter(|(name, _)| baseline.is_some() || !name.starts_with("baseline"))
    {
        let (ms, cpu, times) = (cost.seconds * 1e3, cost.cpu_seconds * 1e3, cost.seconds / listing.seconds);
        println!("  {name:<17}{ms:>7.0} ({cpu:>5.0}){times:>8.1}×{:>6.0} MB", cost.megabytes);
    }
    Ok(Costs { first, second, listing, baseline: baseline.map(|_| of_baseline) })
}

pub fn beside_worktrunk() -> Result<()> {
    let Ok(version) = shell::command("wt", ["--version"]).read() else {
        println!("skipped: there is no `wt` on PATH (cargo install worktrunk)");
        return Ok(());
    };
    let site = Site::new(1_000, 1_000, false)?;
    let prune = || site.command("wt", &["step", "prune", "--dry-run", "--min-age=0s"]);
    let first = measure(&mut prune())?;
    let [ours, cached] = best_of([site.planward(DRY_RUN), prune()], |_| Ok(()))?;
    site.check_preview()?;
    let output = prune().output()?;
    let listed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let listed: Vec<&str> = listed.split(|c: char| !c.is_alphanumeric() && !"/-".contains(c)).collect();
    let merged = || site.truths.iter().filter(|truth| truth.is_merged());
    let found = merged().filter(|truth| listed.contains(&&*truth.branch)).count();

    let times = [first, cached].map(|peer| peer.seconds / ours.seconds);
    println!("planward: {:.3} s, and all {} merged branches", ours.seconds, merged().count());
    println!(
        "{version}: {:.1} s ({:.0}×), then {:.2} s ({:.1}×), and {found}",
        first.seconds, times[0], cached.seconds, times[1]
    );
    ensure!(
        times[0] >= MIN_TIMES_PEER[0] && times[1] >= MIN_TIMES_PEER[1],
        "the lead is under {MIN_TIMES_PEER:?}"
    );
    Ok(())
}

pub fn archiving() -> Result<()> {
    let site = Site::new(1_000, 1_000, false)?;
    let began = Instant::now();
    for Truth { branch, .. } in &site.truths {
        site.git(&["tag", "-a", "-m", "Archived", &format!("archive/{branch}"), branch]).read()?;
        site.git(&["branch", "-D", branch]).read()?;
    }
    let script = began.elapsed().as_secs_f64();

    let site = Site::new(1_000, 1_000, false)?;
    let tips = site.git(&["for-each-ref", "--format=%(objectname)", "refs/heads/plan"]).read()?;
    let confirm = ["cleanup", "--auto", "--confirm", "--older-than", "0days"];
    let ours = measure(&mut site.planward(&confirm))?;
    site.git(&["gc", "--quiet", "--prune=now"]).read()?;
    let archives: Value = serde_json::from_str(&site.planward(&["recover", "--list", "--json"]).read()?)?;
    let archives = archives["archives"].as_array().context("no archives")?;
    let kept: Vec<&str> = archives.iter().filter_map(|archive| archive["commit"].as_str()).collect();
    ensure!(kept == tips.lines().collect::<Vec<_>>(), "the archives do not hold the branches' tips");
    for Truth { branch, .. } in site.truths.iter().step_by(100) {
        site.planward(&["recover", branch]).read()?;
    }

    let times = script / ours.seconds;
    println!(
        "1,000 branches: git tag and git branch -D {script:.1} s, planward {:.2} s ({times:.1}×)",
        ours.seconds
    );
    ensure!(times >= MIN_TIMES_SCRIPT, "archiving was not {MIN_TIMES_SCRIPT} times as fast as the script");
    Ok(())
}
