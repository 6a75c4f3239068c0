//! A run may be given a plan file in place of a plan.

use std::path::Path;

use planward_core::{Command, Error, ErrorCode, Result, RunEvent};

use super::Host;

impl Host {
    /// Whether `name` is a file that no plan has yet.
    pub fn is_new_plan_file(&self, name: &str) -> Result<bool> {
        let event = RunEvent::Message { text: "/plan:status".into() };
        let is_new = |error: Error| error.code == ErrorCode::PlanNotFound;
        Ok(self.has_file(name)?
            && self.try_out(Command::Run { plan: Some(name.into()), event }).is_err_and(is_new))
    }

    pub fn has_file(&self, name: &str) -> Result<bool> {
        Ok(Path::new(&self.dir()?).join(name).is_file())
    }
}
