//! The process between planward and an agent or a check, which sees to it that nothing outlives the job.
//!
//! It is this program under another name. It reads its order from standard input, and the end of that
//! input tells it to stop. So the agent's whole tree ends even when planward is killed outright.

use std::io::{self, BufRead, Write};
use std::thread;

use crate::os;

/// A shell command line and its standard input, as the line that a guard reads.
pub(super) fn order(command: &str, input: &str) -> String {
    serde_json::json!([command, input]).to_string() + "\n"
}

/// Returns the command's exit status.
pub fn run() -> io::Result<u8> {
    let mut order = String::new();
    io::stdin().lock().read_line(&mut order)?;
    let (command, input): (String, String) = serde_json::from_str(&order)?;

    let mut shell = os::spawn_guarded(&command)?;
    let (id, stdin) = (shell.id(), shell.stdin.take());
    // A command need not read its input.
    thread::spawn(move || stdin?.write_all(input.as_bytes()).ok());
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin().lock(), &mut io::sink());
        os::end_guarded(id);
    });
    Ok(u8::try_from(os::wait_guarded(shell)?).unwrap_or(u8::MAX))
}
