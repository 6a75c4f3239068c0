//! A command of the user's, which gets the notices as JSON on standard input.

use std::time::Duration;

use super::Fault;
use crate::host::driver;
use crate::host::variable;
use crate::os;

const MARK: &str = "PLANWARD_SENDING";

/// Whether this process was started by a notice command. If it sent notices too, that would never end.
pub fn is_sending() -> bool {
    variable(MARK).is_some()
}

pub(super) fn run(line: &str, input: &str, timeout: Duration) -> Result<(), Fault> {
    let mut shell = os::shell(line).map_err(|error| Fault::Down(error.to_string()))?;
    // Not in the repository, which would get to supply `./notify.sh` or a module that the command imports.
    let home = std::env::home_dir().filter(|home| home.is_absolute() && home.is_dir());
    shell.env(MARK, "1").current_dir(home.unwrap_or_else(|| "/".into()));
    let output = driver::capture(shell, format!("{input}\n").as_bytes(), Some(timeout))
        .map_err(|error| Fault::Down(error.to_string()))?;
    if output.status.success() {
        return Ok(());
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    let last_words = errors.trim().lines().next_back().map(|line| format!(": {line}")).unwrap_or_default();
    Err(Fault::Down(format!("it failed ({}){last_words}", output.status)))
}
