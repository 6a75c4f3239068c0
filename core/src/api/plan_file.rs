use crate::formats::plan_file::{self, Source};
use crate::model::{PlanDocument, Result};

/// Reads the plans in a plan file of any known format and encoding.
///
/// `path` names the file in messages and helps to tell the format; nothing is opened.
///
/// ```
/// let document = planward_core::read_plan_file("tasks.md", b"- [x] T001 Parse\n- [ ] T002 Print\n")?;
/// assert_eq!(document.format, planward_core::PlanFormat::SpecKit);
/// assert_eq!(document.plans[0].tasks[1].id, "T002");
/// # Ok::<(), planward_core::Error>(())
/// ```
pub fn read_plan_file(path: &str, bytes: &[u8]) -> Result<PlanDocument> {
    plan_file::read(&Source { path, bytes, companion: None })
}
