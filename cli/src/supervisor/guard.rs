//! The process between planward and an agent or a check, which sees to it that nothing outlives the job.
//!
//! It is this program under another name. It reads its order from standard input, and the end of that
//! input tells it to stop. So the agent's whole tree ends even when planward is killed outright.

use std::io::{self, BufRead, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::{env, thread};

use nix::errno::Errno;
use nix::sys::wait::{WaitStatus, wait};
use nix::unistd::{Pid, setsid};

use super::tree;

pub const NAME: &str = "planward-guard";
/// What a shell adds to the number of the signal that ended a process.
pub const SIGNALLED: i32 = 128;

pub fn command() -> io::Result<Command> {
    // On Linux this still works when an upgrade has replaced the file.
    let own = PathBuf::from("/proc/self/exe");
    let mut command = Command::new(if own.exists() { own } else { env::current_exe()? });
    command.arg0(NAME).stdin(Stdio::piped());
    Ok(command)
}

/// A shell command line and its standard input, as the line that a guard reads.
pub fn order(command: &str, input: &str) -> String {
    serde_json::json!([command, input]).to_string() + "\n"
}

/// Exits as the command did.
pub fn main() -> ExitCode {
    ExitCode::from(guard().map_or_else(
        |cause| {
            crate::terminal::eprint(&format!("error: cannot run the command: {cause}\n"));
            1
        },
        |status| u8::try_from(status).unwrap_or(u8::MAX),
    ))
}

fn guard() -> io::Result<i32> {
    // Away from the terminal, so that Ctrl-C reaches planward alone.
    setsid()?;
    tree::adopt_orphans();
    let mut order = String::new();
    io::stdin().lock().read_line(&mut order)?;
    let (command, input): (String, String) = serde_json::from_str(&order)?;

    let mut shell =
        Command::new("sh").arg("-c").arg(command).stdin(Stdio::piped()).process_group(0).spawn()?;
    let (leader, stdin) = (Pid::from_raw(shell.id().cast_signed()), shell.stdin.take());
    // A command need not read its input.
    thread::spawn(move || stdin?.write_all(input.as_bytes()).ok());
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin().lock(), &mut io::sink());
        tree::end(leader);
    });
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
