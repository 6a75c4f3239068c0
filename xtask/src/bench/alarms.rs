//! How well `planward watch` tells stuck runs from those that go on to succeed, on recorded runs.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::watch::repository;
use crate::shell::{Profile, Run, command, planward};

const FOLDS: usize = 5;
/// The percentage that calibration allows. It is low because a false alarm ends a run that would have succeeded.
const TARGET_FALSE_ALARMS: f64 = 2.0;
const MOST_FALSE_ALARMS: f64 = 5.0;
const LEAST_CAUGHT: f64 = 12.0;

struct Recording {
    source: String,
    task: String,
    resolved: bool,
    steps: usize,
    file: PathBuf,
}

/// A run, and the step at which it was flagged.
type Verdict<'a> = (&'a Recording, Option<usize>);

/// In percent.
struct Score {
    false_alarms: f64,
    caught: f64,
    saved: f64,
}

pub fn run() -> Result<()> {
    let Some(corpus) = std::env::var_os("PLANWARD_CORPUS") else {
        println!("skipped: PLANWARD_CORPUS is not set");
        return Ok(());
    };
    let program = planward(Profile::Release)?;
    let folder = repository("alarms")?;
    let runs = unpack(&Path::new(&corpus).join("runs/runs.jsonl.gz"), &folder)?;
    let judge = |settings: &str| {
        fs::write(folder.join("planward.toml"), format!("[watch]\n{settings}"))?;
        runs.iter().map(|run| Ok((run, first_alarm(&program, &folder, run)?))).collect::<Result<Vec<_>>>()
    };

    // Reworking a file scores one point a step, so each candidate needs more points than it has steps.
    let candidates = [8, 10, 12].into_iter().flat_map(|steps| (2..=5).map(move |more| (steps, steps + more)));
    let candidates = candidates
        .map(|(steps, points)| judge(&format!("window_steps = {steps}\nno_progress_points = {points}")));
    let held_out = cross_validate(&runs, &candidates.collect::<Result<Vec<_>>>()?)?;
    let default = judge("")?;

    println!("{:<38}{:>6}{:>14}{:>9}{:>8}", "", "runs", "false alarms", "caught", "saved");
    print("default", &default);
    print("cross-validated by task", &held_out);
    print("12 points in 10 steps", &judge("window_steps = 10\nno_progress_points = 12")?);
    print("strict", &judge("strict = true")?);
    for Score { false_alarms, caught, .. } in [score(&default), score(&held_out)] {
        ensure!(false_alarms <= MOST_FALSE_ALARMS, "false alarms are over {MOST_FALSE_ALARMS}%");
        ensure!(caught >= LEAST_CAUGHT, "under {LEAST_CAUGHT}% are caught");
    }
    Ok(())
}

/// Writes each run's steps to a file of its own.
fn unpack(archive: &Path, folder: &Path) -> Result<Vec<Recording>> {
    let text = command("gzip", ["-dc"]).arg(archive).read()?;
    let recordings = text.lines().enumerate().map(|(index, line)| {
        let run: Value = serde_json::from_str(line)?;
        let steps = run["steps"].as_array().context("a run has no steps")?;
        let file = folder.join(format!("{index}.jsonl"));
        fs::write(&file, steps.iter().map(|step| format!("{step}\n")).collect::<String>())?;
        let name = |key| run[key].as_str().map(str::to_owned).with_context(|| format!("a run has no {key}"));
        let resolved = run["resolved"] == true;
        Ok(Recording { source: name("source")?, task: name("task")?, resolved, steps: steps.len(), file })
    });
    recordings.collect()
}

fn first_alarm(program: &Path, folder: &Path, run: &Recording) -> Result<Option<usize>> {
    let mut watch = command(program, ["watch", "--format", "steps", "--json"]);
    let output = watch.current_dir(folder).stdin(File::open(&run.file)?).output()?;
    let report: Value = serde_json::from_slice(&output.stdout)?;
    ensure!(report["stuck"].is_boolean(), "`planward watch` printed {report}");
    Ok(report["step"].as_u64().map(|step| step as usize))
}

/// Judges each fold of tasks with the candidate that does best on the other folds.
fn cross_validate<'a>(runs: &[Recording], candidates: &[Vec<Verdict<'a>>]) -> Result<Vec<Verdict<'a>>> {
    let tasks: Vec<&str> =
        runs.iter().map(|run| run.task.as_str()).collect::<BTreeSet<_>>().into_iter().collect();
    let mut held_out = Vec::new();
    for fold in 0..FOLDS {
        let in_fold =
            |(run, _): &Verdict<'_>| tasks.partition_point(|task| *task < &*run.task) % FOLDS == fold;
        let splits = candidates.iter().map(|verdicts| {
            let (testing, training): (Vec<_>, Vec<_>) = verdicts.iter().copied().partition(in_fold);
            (score(&training), testing)
        });
        let best = splits
            .filter(|(training, _)| training.false_alarms <= TARGET_FALSE_ALARMS)
            .max_by(|(one, _), (other, _)| one.caught.total_cmp(&other.caught));
        held_out.extend(best.context("every candidate has too many false alarms")?.1);
    }
    Ok(held_out)
}

fn score(verdicts: &[Verdict<'_>]) -> Score {
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
    let flagged =
        |some: &[Verdict<'_>]| percent(some.iter().filter(|(_, step)| step.is_some()).count(), some.len());
    let (resolved, unresolved): (Vec<_>, Vec<_>) =
        verdicts.iter().copied().partition(|(run, _)| run.resolved);
    let after_alarm = unresolved.iter().filter_map(|(run, step)| Some(run.steps - (*step)?)).sum();
    let saved = percent(after_alarm, unresolved.iter().map(|(run, _)| run.steps).sum());
    Score { false_alarms: flagged(&resolved), caught: flagged(&unresolved), saved }
}

fn print(title: &str, verdicts: &[Verdict<'_>]) {
    let row = |label: &str, some: &[Verdict<'_>]| {
        let Score { false_alarms, caught, saved } = score(some);
        println!("{label:<38}{:>6}{false_alarms:>13.1}%{caught:>8.1}%{saved:>7.1}%", some.len());
    };
    row(title, verdicts);
    for source in verdicts.iter().map(|(run, _)| &run.source).collect::<BTreeSet<_>>() {
        let from_source: Vec<_> = verdicts.iter().copied().filter(|(run, _)| run.source == *source).collect();
        row(&format!("  {source}"), &from_source);
    }
}
