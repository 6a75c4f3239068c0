//! Ending every process below this one, also those that made a group or a session of their own.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, getpid};

/// How long processes get to tidy up before they are killed.
const GRACE: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(20);

/// Keeps a process whose parent has ended below this one. Only Linux can.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
}

/// Signals fail only where nothing is left to end, or for another user's process.
pub fn end(group: Pid) {
    let (began, mut asked) = (Instant::now(), BTreeSet::new());
    loop {
        let living = descendants();
        if living.is_empty() || began.elapsed() > 2 * GRACE {
            let _ = killpg(group, Signal::SIGKILL);
            return;
        }
        for pid in living {
            let signal = if began.elapsed() > GRACE {
                Some(Signal::SIGKILL)
            } else {
                asked.insert(pid).then_some(Signal::SIGTERM)
            };
            let _ = kill(pid, signal);
        }
        thread::sleep(POLL);
    }
}

/// Parents come before their children.
fn descendants() -> Vec<Pid> {
    let mut others = from_proc().or_else(from_ps).unwrap_or_default();
    let (mut found, mut next) = (vec![getpid().as_raw()], 0);
    while let Some(&parent) = found.get(next) {
        found.extend(others.extract_if(.., |(_, of)| *of == parent).map(|(pid, _)| pid));
        next += 1;
    }
    found.into_iter().skip(1).map(Pid::from_raw).collect()
}

/// Each living process with its parent.
fn from_proc() -> Option<Vec<(i32, i32)>> {
    fs::metadata("/proc/self/stat").ok()?;
    let processes = fs::read_dir("/proc").ok()?.filter_map(|entry| {
        let entry = entry.ok()?;
        let pid = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        Some((pid, parent_if_living(String::from_utf8_lossy(&stat).rsplit_once(')')?.1)?))
    });
    Some(processes.collect())
}

fn from_ps() -> Option<Vec<(i32, i32)>> {
    let ps = Command::new("ps")
        .args(["-A", "-o", "pid=,stat=,ppid="])
        .stdout(std::process::Stdio::piped())
        .spawn()
        .ok()?;
    let own = ps.id().cast_signed();
    // The guard's own `wait` may reap it first, so only its output counts.
    let listing = std::io::read_to_string(ps.stdout?).ok()?;
    let processes = listing.lines().filter_map(|line| {
        let (pid, rest) = line.trim_start().split_once(' ')?;
        Some((pid.parse().ok().filter(|pid| *pid != own)?, parent_if_living(rest)?))
    });
    Some(processes.collect())
}

/// From a state and a parent's id, with anything after them.
fn parent_if_living(fields: &str) -> Option<i32> {
    let mut fields = fields.split_whitespace();
    fields.next().filter(|state| !state.starts_with('Z'))?;
    fields.next()?.parse().ok()
}
