//! The calls that touch processes.

use std::fs;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use planward_core::{Failure, GitCall, Outcome};

/// How long a process gets to remove its lock files before it is killed.
const GRACE: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_millis(2);

pub fn git(call: &GitCall) -> Outcome {
    let mut command = Command::new("git");
    command.args(&call.args).current_dir(&call.dir);
    for (name, value) in &call.env {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    let timeout = call.timeout_millis.map(|millis| Duration::from_millis(millis.into()));
    match capture(command, &call.input.0, timeout) {
        Ok(Output { status, stdout, stderr }) => {
            Outcome::Exited { status: status.code(), stdout: stdout.into(), stderr: stderr.into() }
        }
        Err(error) => Outcome::Failed {
            failure: if error.kind() == ErrorKind::TimedOut { Failure::TimedOut } else { Failure::Other },
            message: format!("cannot run git in {}: {error}", call.dir),
        },
    }
}

/// Runs a command to its end. Each pipe has a thread, so that none can fill up and stall the others.
pub fn capture(mut command: Command, input: &[u8], timeout: Option<Duration>) -> io::Result<Output> {
    // Only the terminal's own process group can ask for a password there.
    let own_group = timeout.is_some() && !io::stdin().is_terminal();
    if own_group {
        command.process_group(0);
    }
    let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
    let mut child = command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    if let Some(mut stdin) = child.stdin.take() {
        let input = input.to_vec();
        // A process that stops reading says why in its exit status.
        thread::spawn(move || stdin.write_all(&input));
    }
    let Some(timeout) = timeout else { return child.wait_with_output() };

    let deadline = Instant::now() + timeout;
    let [stdout, stderr] = [drain(child.stdout.take()), drain(child.stderr.take())];
    let rest =
        |pipe: Receiver<Vec<u8>>| pipe.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    if let (Ok(stdout), Ok(stderr)) = (rest(stdout), rest(stderr))
        && ends_by(&mut child, deadline)
    {
        return Ok(Output { status: child.wait()?, stdout, stderr });
    }
    end(&mut child, own_group)?;
    Err(io::Error::new(ErrorKind::TimedOut, format!("it did not end within {timeout:?}")))
}

fn drain(pipe: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut contents = Vec::new();
        pipe?.read_to_end(&mut contents).ok()?;
        sender.send(contents).ok()
    });
    receiver
}

fn ends_by(child: &mut Child, deadline: Instant) -> bool {
    while matches!(child.try_wait(), Ok(None)) {
        if Instant::now() >= deadline {
            return false;
        }
        thread::sleep(POLL);
    }
    true
}

fn end(child: &mut Child, own_group: bool) -> io::Result<()> {
    let pid = child.id().cast_signed();
    let target = Pid::from_raw(if own_group { -pid } else { pid });
    // Signals fail only where nothing is left to end.
    let _ = kill(target, Signal::SIGTERM);
    if !ends_by(child, Instant::now() + GRACE) || own_group {
        let _ = kill(target, Signal::SIGKILL);
    }
    child.wait().map(drop)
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
    fn large_input_and_output_do_not_stall_each_other() {
        let input = vec![b'x'; 4 << 20];
        for timeout in [None, Some(Duration::from_secs(120))] {
            let mut chatty = Command::new("sh");
            chatty.args(["-c", "head -c 1000000 /dev/zero >&2; cat"]);
            let output = capture(chatty, &input, timeout).unwrap();
            assert!(output.stdout == input && output.stderr.len() == 1_000_000);
        }
    }

    #[test]
    fn a_process_that_has_ended_is_not_alive() {
        let mut child = Command::new("true").spawn().unwrap();
        child.wait().unwrap();
        assert!(is_alive(std::process::id()) && !is_alive(child.id()) && !is_alive(0) && !is_alive(u32::MAX));
    }
}
