//! What one command costs.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// At its peak. Linux gives no less than this process's own peak.
    pub megabytes: f64,
}

impl Cost {
    /// Where a search for the least starts.
    pub const MAX: Self = Self { seconds: f64::MAX, cpu_seconds: f64::MAX, megabytes: f64::MAX };
}

pub fn measure(command: &mut Command) -> Result<Cost> {
    let began = Instant::now();
    let (mut child, mut errors) = (command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?, Vec::new());
    child.stderr.take().context("no standard error")?.read_to_end(&mut errors)?;
    let used = child.wait4()?;
    ensure!(
        used.status.success(),
        "{command:?} failed ({}): {}",
        used.status,
        String::from_utf8_lossy(&errors)
    );
    Ok(Cost {
        seconds: began.elapsed().as_secs_f64(),
        cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        megabytes: used.rusage.maxrss as f64 / 1e6,
    })
}
