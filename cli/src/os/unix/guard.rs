//! A job's guard: a session of its own, which ends every process below it.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::{env, io};

use nix::errno::Errno;
use nix::sys::signal::Signal;
use nix::sys::wait::{WaitStatus, wait};
use nix::unistd::{Pid, setsid};

use super::tree;
use crate::os::GUARD;

/// What a shell adds to the number of the signal that ended a process.
const SIGNALLED: i32 = 128;

/// This program, as a guard.
pub fn guard_command() -> io::Result<Command> {
    // On Linux this still works when an upgrade has replaced the file.
    let own = PathBuf::from("/proc/self/exe");
    let mut command = Command::new(if own.exists() { own } else { env::current_exe()? });
    command.arg0(GUARD);
    Ok(command)
}

pub fn is_guard(arguments: &[OsString]) -> bool {
    arguments.first().is_some_and(|name| name == GUARD)
}

/// The signal that a guard's exit status stands for, if any.
pub fn signal_name(status: i32) -> Option<&'static str> {
    Signal::try_from(status - SIGNALLED).ok().map(Signal::as_str)
}

/// Starts a shell command line below this process, which from then on answers for all that it starts.
pub fn spawn_guarded(line: &str) -> io::Result<Child> {
    // Away from the terminal, so that Ctrl-C reaches planward alone.
    setsid()?;
    tree::adopt_orphans();
    Command::new("sh").args(["-c", line]).stdin(Stdio::piped()).process_group(0).spawn()
}

/// Waits for the shell, and ends what it has left. Orphans are reaped meanwhile.
pub fn wait_guarded(shell: Child) -> io::Result<i32> {
    let leader = Pid::from_raw(shell.id().cast_signed());
    let status = loop {
        match wait() {
            Ok(WaitStatus::Exited(pid, status)) if pid == leader => break status,
            Ok(WaitStatus::Signaled(pid, signal, _)) if pid == leader => break SIGNALLED + signal as i32,
            Ok(_) | Err(Errno::EINTR) => {}
            Err(cause) => return Err(cause.into()),
        }
    };
    tree::end(leader);
    Ok(status)
}

/// Ends the shell that has this id, and all that it started.
pub fn end_guarded(shell: u32) {
    tree::end(Pid::from_raw(shell.cast_signed()));
}
