//! Level 1: supervising agents through one plan.

use crate::formats::saved;
use crate::model::Result;
pub use crate::rules::run::Run;

impl Run {
    /// Goes on from where [`to_json`](Self::to_json) left off.
    ///
    /// ```
    /// use planward_core::{NewPlan, Plan, Policy, Run, RunEvent, RunStep, Task};
    ///
    /// let now = "2026-03-01".parse()?;
    /// let mut plan = Plan::new(NewPlan::new("login", vec![Task::new("1.1", "Add the form")]), now)?;
    /// let mut run = Run::new(&Policy::default());
    /// run.handle(&mut plan, &RunEvent::Start(Default::default()), now)?;
    /// assert!(matches!(run.step(), RunStep::Agent { .. }));
    ///
    /// let mut run = Run::from_json(&run.to_json())?;
    /// run.handle(&mut plan, &RunEvent::JobEnded(Default::default()), now)?;
    /// assert!(matches!(run.step(), RunStep::Finished { .. }));
    /// # Ok::<(), planward_core::Error>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self> {
        let (mut run, loaded) = saved::read::<Self>("run", text)?;
        run.loaded = loaded;
        Ok(run)
    }

    /// All of its state, settings and queued messages included.
    pub fn to_json(&self) -> String {
        saved::write(self, &self.loaded)
    }
}
