//! The calls that touch processes.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use planward_core::{Failure, GitCall, Outcome};

use crate::os::ProcessTree;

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
    let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let Some(timeout) = timeout else { return feed(command.spawn()?, input).wait_with_output() };

    let (child, tree) = ProcessTree::spawn(&mut command)?;
    let mut child = feed(child, input);
    let deadline = Instant::now() + timeout;
    let [stdout, stderr] = [drain(child.stdout.take()), drain(child.stderr.take())];
    let rest =
        |pipe: Receiver<Vec<u8>>| pipe.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    if let (Ok(stdout), Ok(stderr)) = (rest(stdout), rest(stderr))
        && ends_by(&mut child, deadline)
    {
        return Ok(Output { status: child.wait()?, stdout, stderr });
    }
    tree.end(|| ends_by(&mut child, Instant::now() + GRACE));
    child.wait()?;
    Err(io::Error::new(ErrorKind::TimedOut, format!("it did not end within {timeout:?}")))
}

fn feed(mut child: Child, input: &[u8]) -> Child {
    if let Some(mut stdin) = child.stdin.take() {
        let input = input.to_vec();
        // A process that stops reading says why in its exit status.
        thread::spawn(move || stdin.write_all(&input));
    }
    child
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
}
