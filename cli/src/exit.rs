use std::process::ExitCode;

/// How a command ends. Ctrl-C ends it with the signal, which a shell reports as 130.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// Refused or failed.
    Failed = 1,
    Usage = 2,
    /// Only a person can choose the way on.
    Stuck = 3,
    Aborted = 4,
    /// A run that `resume` continues.
    Interrupted = 130,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
