//! Lists of named jobs, such as tests or benchmarks.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::log;
use crate::shell::target;

/// A job's name, and its function.
pub type Job = (&'static str, fn() -> Result<()>);

/// A second job uses the cores that the first leaves idle. More would starve the tests that have time limits.
const JOBS_AT_ONCE: usize = 2;

/// Test runners end with their failures, so this many last lines of a job's output say why it failed.
const LINES_REPEATED: usize = 80;

/// Runs the jobs that are named, or all of them, one after another. One that fails does not stop the rest.
pub fn run(jobs: &[Job], names: &[String]) -> Result<()> {
    run_overlapping(jobs, &[], names)
}

/// Like [`run`], but the jobs in `overlapping` come first, and run side by side. They start in that order, so
/// list the longest first. Whatever two of them build or install must go through [`crate::once::once`].
pub fn run_overlapping(jobs: &[Job], overlapping: &[&str], names: &[String]) -> Result<()> {
    check_names(jobs, names.iter().map(String::as_str).chain(overlapping.iter().copied()))?;
    let chosen = jobs.iter().filter(|job| names.is_empty() || names.iter().any(|name| name == job.0));
    let (mut together, mut alone): (Vec<Job>, Vec<Job>) =
        chosen.partition(|job| overlapping.contains(&job.0));
    together.sort_by_key(|job| overlapping.iter().position(|name| *name == job.0));
    // A single job can show its output as it comes.
    if together.len() == 1 {
        alone.insert(0, together.remove(0));
    }

    let mut failed = side_by_side(&together);
    let endings = failed.iter().map(|name| ending(name)).collect::<Result<String>>()?;
    for (name, job) in alone {
        eprintln!("\n== {name}");
        if !passes(name, job) {
            failed.push(name);
        }
    }
    // Some CI services keep only the end of a long log.
    eprint!("{endings}");
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

pub fn check_names<'a>(jobs: &[Job], mut names: impl Iterator<Item = &'a str>) -> Result<()> {
    let known: Vec<&str> = jobs.iter().map(|job| job.0).collect();
    match names.find(|name| !known.contains(name)) {
        Some(unknown) => bail!("`{unknown}` is not one of: {}", known.join(", ")),
        None => Ok(()),
    }
}

/// Returns the names of the jobs that failed.
fn side_by_side(jobs: &[Job]) -> Vec<&'static str> {
    let next = AtomicUsize::new(0);
    let take_jobs = || {
        let mut failed = Vec::new();
        while let Some(&(name, job)) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
            if !passes(name, || with_output_held_back(name, job)) {
                failed.push(name);
            }
        }
        failed
    };
    thread::scope(|scope| {
        let threads = [(); JOBS_AT_ONCE].map(|()| scope.spawn(take_jobs));
        threads.into_iter().flat_map(|thread| thread.join().expect("a job panicked")).collect()
    })
}

/// Shows the job's output in one piece, once it has ended.
fn with_output_held_back(name: &str, job: fn() -> Result<()>) -> Result<()> {
    let path = log_of(name)?;
    eprintln!("== {name} has started, and writes to {}", path.display());
    let result = log::to_file(File::create(&path)?, job);
    eprint!("\n== {name}\n{}", String::from_utf8_lossy(&fs::read(path)?));
    result
}

fn log_of(name: &str) -> Result<PathBuf> {
    let folder = target().join("logs");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(format!("{name}.log")))
}

/// The last lines of a job's output that was held back.
fn ending(name: &str) -> Result<String> {
    let output = fs::read(log_of(name)?)?;
    let output = String::from_utf8_lossy(&output);
    let lines: Vec<&str> = output.lines().collect();
    let last = &lines[lines.len().saturating_sub(LINES_REPEATED)..];
    Ok(format!("\n== {name} failed, and ended with:\n{}\n", last.join("\n")))
}

/// Runs a job, and says how it ended.
fn passes(name: &str, job: impl FnOnce() -> Result<()>) -> bool {
    let started = Instant::now();
    let result = job();
    match &result {
        Ok(()) => eprintln!("== {name} passed in {} s", started.elapsed().as_secs()),
        Err(error) => eprintln!("== {name} FAILED: {error:#}"),
    }
    result.is_ok()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::shell::{Run, command};

    const JOBS: &[Job] = &[("bad", || bail!("missed its bound")), ("good", || Ok(()))];

    #[test]
    fn one_failing_job_fails_the_suite() {
        for overlapping in [&[][..], &["bad"], &["good", "bad"]] {
            assert_eq!(run_overlapping(JOBS, overlapping, &[]).unwrap_err().to_string(), "failed: bad");
            assert!(run_overlapping(JOBS, overlapping, &["good".into()]).is_ok());
        }
    }

    #[test]
    fn a_long_output_is_repeated_from_its_end() {
        with_output_held_back("long", || command("seq", ["100"]).run()).unwrap();
        let ending = ending("long").unwrap();
        assert!(ending.contains("ended with:\n21\n22\n") && ending.ends_with("\n100\n"), "{ending}");
    }

    #[test]
    fn an_unknown_name_is_refused() {
        assert_eq!(run(JOBS, &["god".into()]).unwrap_err().to_string(), "`god` is not one of: bad, good");
        assert!(run_overlapping(JOBS, &["god"], &["good".into()]).is_err());
    }

    #[test]
    fn overlapping_jobs_keep_their_output_apart_and_end_before_the_others_start() {
        static BOTH_RUN: Barrier = Barrier::new(2);
        fn echo(word: &str) -> Result<()> {
            BOTH_RUN.wait();
            command("echo", [word]).run()
        }
        fn check_logs() -> Result<()> {
            for word in ["left", "right"] {
                let path = log_of(word)?;
                assert_eq!(fs::read_to_string(&path)?, format!("$ echo {word}\n{word}\n"));
                fs::remove_file(path)?;
            }
            Ok(())
        }
        let jobs: &[Job] = &[("check", check_logs), ("left", || echo("left")), ("right", || echo("right"))];
        run_overlapping(jobs, &["left", "right"], &[]).unwrap();
    }
}
