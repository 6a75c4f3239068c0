//! The command that prepares a new worktree. It comes before any agent, and its failure is no task's.

use super::halt::Halt;
use super::{Pass, Run};
use crate::formats::redact;
use crate::model::{JobEnd, RunOutcome, RunStep};
use crate::notices::text::last_lines;

const SHOWN_LINES: usize = 5;

impl Run {
    /// While this holds, the setup is the only process that the run starts.
    pub(crate) fn is_setting_up(&self) -> bool {
        self.needs_setup && self.options.setup.is_some()
    }

    pub(super) fn setup_step(&self) -> Option<RunStep> {
        let command = self.options.setup.clone().filter(|_| self.needs_setup)?;
        Some(RunStep::Check { label: "Setting up the worktree".into(), task: None, phase: None, command })
    }
}

impl Pass<'_> {
    /// Unless it has passed, it runs again when the run goes on.
    pub(super) fn setup_ended(&mut self, end: &JobEnd) {
        self.run.step = RunStep::Idle;
        let error = match self.run.shift.as_mut().and_then(|shift| shift.halt.take()) {
            Some(Halt::TimeOut(reason)) => Some(reason),
            Some(halt) => return self.halted(halt, &JobEnd::default()),
            None => end.error.clone(),
        };
        self.run.needs_setup = error.is_some();
        if let Some(error) = error {
            let command = self.run.options.setup.as_deref().unwrap_or_default();
            let output = last_lines(&redact::error_text(&error), SHOWN_LINES).join(" ");
            self.end(RunOutcome::Failed, redact::redact(&format!("The setup `{command}` failed: {output}")));
        }
    }
}
