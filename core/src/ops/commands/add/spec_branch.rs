//! The branch that was made for a spec, and has its name.

use crate::formats::{paths, plan_file};
use crate::git::refs::tracking;
use crate::model::{PlanFormat, shell_quote};
use crate::ops::Session;
use crate::rules::branches;

/// `current` is the branch that the plan would adopt otherwise. Only Spec Kit names the branch itself, so
/// only its spec's branch is preferred to `current`.
pub(super) fn find(
    session: &Session<'_>,
    file: &str,
    format: PlanFormat,
    current: Option<&str>,
    warnings: &mut Vec<String>,
) -> Option<String> {
    let is_spec = matches!(format, PlanFormat::Kiro | PlanFormat::Openspec) && current.is_none();
    let name = plan_file::suggested_name(&paths::resolve(&format!("/{}", session.repository.prefix), file));
    if !(is_spec || format == PlanFormat::SpecKit) || branches::is_protected(&session.policy, &name) {
        return None;
    }
    if session.refs.branch(&name).is_some() {
        return Some(name);
    }
    if session.refs.get(&tracking(&session.policy.remote, &name)).is_some() {
        let switch = format!("git switch {}", shell_quote(&name));
        warnings.push(format!(
            "Only the remote has the branch {name}. To link it, run `{switch}` and add the file again."
        ));
    }
    None
}
