//! False alarms on runs of today's agents, and loops that are put into those runs.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::loops::{Agent, LOOPS, STEPS};
use super::watch::repository;
use crate::shell::{Profile, Run, command, planward};

const MOST_FLAGGED: f64 = 0.5;
const LEAST_CAUGHT: f64 = 95.0;

pub fn run() -> Result<()> {
    let Some(runs) = std::env::var_os("PLANWARD_NEWER_RUNS").map(PathBuf::from) else {
        println!("skipped: PLANWARD_NEWER_RUNS is not set");
        return Ok(());
    };
    let (program, folder) = (planward(Profile::Release)?, repository("newer-runs")?);
    let is_flagged = |file: &Path| -> Result<bool> {
        let output = command(&program, ["watch"]).current_dir(&folder).stdin(File::open(file)?).output()?;
        ensure!(matches!(output.status.code(), Some(0 | 3)), "`planward watch` failed: {output:?}");
        Ok(output.status.code() == Some(3))
    };
    let (resolved, failed) = codex_runs(&runs)?;
    let groups = [
        ("Codex, resolved", Agent::Codex, resolved, MOST_FLAGGED),
        ("Claude Code, with people", Agent::Claude, transcripts(&runs)?, MOST_FLAGGED),
        ("Codex, failed", Agent::Codex, failed, 100.0),
    ];

    let mut misses = Vec::new();
    let mut caught: [Vec<bool>; LOOPS.len()] = Default::default();
    for (name, agent, files, most) in &groups {
        let flagged = files.iter().map(|file| is_flagged(file)).collect::<Result<Vec<_>>>()?;
        misses.extend((print(&format!("flagged: {name}"), &flagged)? > *most).then_some(*name));
        // Loops are put only into healthy runs, which are those with a bound on false alarms.
        let are_healthy = *most == MOST_FLAGGED;
        let quiet = files.iter().zip(flagged).filter(|(_, flagged)| are_healthy && !flagged);
        for (index, (file, _)) in quiet.enumerate() {
            let text = String::from_utf8_lossy(&fs::read(file)?).into_owned();
            let half: String = text.split_inclusive('\n').take(text.lines().count() / 2).collect();
            for ((_, only, step), caught) in LOOPS.iter().zip(&mut caught) {
                if only.is_none_or(|only| only == *agent) {
                    let steps: String = (0..STEPS).map(|at| step(index % 3, at).print(*agent, at)).collect();
                    fs::write(folder.join("loop.jsonl"), [half.as_str(), &steps].concat())?;
                    caught.push(is_flagged(&folder.join("loop.jsonl"))?);
                }
            }
        }
    }
    for ((name, ..), caught) in LOOPS.iter().zip(&caught) {
        misses.extend((print(&format!("caught: {name}"), caught)? < LEAST_CAUGHT).then_some(*name));
    }
    ensure!(misses.is_empty(), "these missed their bounds: {}", misses.join("; "));
    Ok(())
}

/// Prints how many of the runs raised the alarm, and returns that in percent.
fn print(title: &str, alarms: &[bool]) -> Result<f64> {
    ensure!(!alarms.is_empty(), "there are no runs for \"{title}\"");
    let count = alarms.iter().filter(|alarm| **alarm).count();
    let percent = 100.0 * count as f64 / alarms.len() as f64;
    println!("{title:<42}{count:>5} of{:>5}{percent:>8.1}%", alarms.len());
    Ok(percent)
}

fn find(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let found = command("find", [folder]).args(["-path", pattern, "-not", "-path", "*/legacy/*"]).read()?;
    let mut files: Vec<PathBuf> = found.lines().map(PathBuf::from).collect();
    files.sort();
    Ok(files)
}

/// The runs of Codex that resolved their task, and those that did not.
fn codex_runs(folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut resolved, mut failed) = (Vec::new(), Vec::new());
    for file in find(folder, "*/cells/*/raw/agent/codex.txt")? {
        let cell = file.ancestors().nth(3).context("a run has no cell")?.join("cell.json");
        let cell: Value = fs::read_to_string(cell)?.parse()?;
        if cell["rewards"]["reward"].as_f64() == Some(1.0) { &mut resolved } else { &mut failed }.push(file);
    }
    Ok((resolved, failed))
}

/// The longest copy of each session, which is saved again at each commit.
fn transcripts(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut longest = BTreeMap::<String, (usize, PathBuf)>::new();
    for file in find(folder, "*/full.jsonl")? {
        let text = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
        let session = |line: &str| Some(line.parse::<Value>().ok()?["sessionId"].as_str()?.to_owned());
        if let Some(session) = text.lines().find_map(session) {
            let (copy, kept) = ((text.len(), file), longest.entry(session).or_default());
            if copy > *kept {
                *kept = copy;
            }
        }
    }
    Ok(longest.into_values().map(|(_, file)| file).collect())
}
