//! Which plan a run is for. A plan may be given by its name or by its file, and if there is only one, it need
//! not be given.

use crate::formats::paths;
use crate::model::{ErrorCode, Result};
use crate::ops::Session;
use crate::ops::survey::{LoadedPlan, Survey};
use crate::rules::branches;

pub(in crate::ops) fn plan(session: &Session<'_>, survey: &Survey, name: Option<&str>) -> Result<LoadedPlan> {
    let error = match survey.select(session, name) {
        Err(error) if error.code == ErrorCode::PlanNotFound => error,
        found => return found,
    };
    let current =
        survey.current(session).filter(|loaded| name.is_some_and(|file| has_file(session, loaded, file)));
    let fits = |loaded: &&LoadedPlan| {
        name.is_none_or(|file| has_file(session, loaded, file) && is_within_reach(session, loaded))
    };
    let fitting: Vec<&LoadedPlan> =
        current.map_or_else(|| survey.live().filter(fits).collect(), |current| vec![current]);
    match fitting[..] {
        [only] => only.problem.clone().map_or_else(|| Ok(only.clone()), Err),
        _ => Err(error),
    }
}

fn has_file(session: &Session<'_>, loaded: &LoadedPlan, file: &str) -> bool {
    let root = &session.repository.root;
    let absolute = paths::resolve(&format!("{root}/{}", session.repository.prefix), file);
    let path = paths::inside(root, &absolute).unwrap_or(&absolute);
    loaded.plan.plan_file.as_ref().is_some_and(|own| own.path == path)
}

/// On a branch of a person's own, a file of the same name as another branch's is a plan of its own.
fn is_within_reach(session: &Session<'_>, loaded: &LoadedPlan) -> bool {
    loaded.tip.is_none()
        || session.current_branch().is_none_or(|branch| branches::is_protected(&session.policy, branch))
}
