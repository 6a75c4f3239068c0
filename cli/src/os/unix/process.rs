//! Starting, finding and ending processes.

use std::fs;
use std::io::{self, IsTerminal};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use nix::errno::Errno;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

pub fn shell(line: &str) -> io::Result<Command> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", line]);
    Ok(shell)
}

/// A child with what it starts, so that they can be ended together.
pub struct ProcessTree {
    pid: Pid,
    is_group: bool,
}

impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        // Only the terminal's own process group can ask for a password there.
        let is_group = !io::stdin().is_terminal();
        if is_group {
            command.process_group(0);
        }
        let child = command.spawn()?;
        let pid = child.id().cast_signed();
        Ok((child, Self { pid: Pid::from_raw(if is_group { -pid } else { pid }), is_group }))
    }

    /// Asks first, and kills what is left once `child_ends` has waited for the child.
    pub fn end(self, child_ends: impl FnOnce() -> bool) {
        // Signals fail only where nothing is left to end.
        let _ = kill(self.pid, Signal::SIGTERM);
        if !child_ends() || self.is_group {
            let _ = kill(self.pid, Signal::SIGKILL);
        }
    }
}

pub fn is_alive(pid: u32) -> bool {
    let Ok(pid @ 1..) = i32::try_from(pid) else { return false };
    // Where nothing reaps a killed process, as in many containers, it stays on as a zombie.
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let is_zombie = stat.rsplit_once(") ").is_some_and(|(_, fields)| fields.starts_with('Z'));
    !is_zombie && kill(Pid::from_raw(pid), None) != Err(Errno::ESRCH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_that_has_ended_is_not_alive() {
        let mut child = Command::new("true").spawn().unwrap();
        child.wait().unwrap();
        assert!(is_alive(std::process::id()) && !is_alive(child.id()) && !is_alive(0) && !is_alive(u32::MAX));
    }
}
