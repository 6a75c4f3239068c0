//! A list of named jobs, such as benchmarks, that run one after another.

use std::time::Instant;

use anyhow::{Result, bail, ensure};

/// A job's name, and its function.
pub type Job = (&'static str, fn() -> Result<()>);

/// Runs the jobs that are named, or all of them. One that fails does not stop the rest.
pub fn run(jobs: &[Job], names: &[String]) -> Result<()> {
    if let Some(unknown) = names.iter().find(|name| jobs.iter().all(|job| job.0 != *name)) {
        let known: Vec<&str> = jobs.iter().map(|job| job.0).collect();
        bail!("`{unknown}` is not one of: {}", known.join(", "));
    }
    let mut failed = Vec::new();
    for (name, job) in jobs.iter().filter(|job| names.is_empty() || names.iter().any(|name| name == job.0)) {
        eprintln!("\n== {name}");
        let started = Instant::now();
        match job() {
            Ok(()) => eprintln!("== {name} passed in {} s", started.elapsed().as_secs()),
            Err(error) => {
                eprintln!("== {name} FAILED: {error:#}");
                failed.push(*name);
            }
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const JOBS: &[Job] = &[("bad", || bail!("missed its bound")), ("good", || Ok(()))];

    #[test]
    fn one_failing_job_fails_the_suite() {
        assert_eq!(run(JOBS, &[]).unwrap_err().to_string(), "failed: bad");
        assert!(run(JOBS, &["good".into()]).is_ok());
    }

    #[test]
    fn an_unknown_name_is_refused() {
        assert_eq!(run(JOBS, &["god".into()]).unwrap_err().to_string(), "`god` is not one of: bad, good");
    }
}
