//! All that differs between operating systems. Each side has the same functions.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// What this program is called when it runs as a job's guard.
const GUARD: &str = "planward-guard";
