//! Which plan a command means.

use super::{LoadedPlan, Survey};
use crate::formats::{paths, plan_file};
use crate::git::refs::HEADS;
use crate::model::{Error, ErrorCode, Result, shell_quote};
use crate::ops::Session;
use crate::rules::{branches, creation};

impl Survey {
    /// The plan that `name` stands for; with no name, the current branch's or the pointer file's.
    pub(in crate::ops) fn select(&self, session: &Session<'_>, name: Option<&str>) -> Result<LoadedPlan> {
        let loaded = match name {
            Some(name) => self.find(name)?.ok_or_else(|| self.not_found(session, name))?,
            None => self.current(session).ok_or_else(|| self.no_default(session))?,
        };
        loaded.problem.clone().map_or_else(|| Ok(loaded.clone()), Err)
    }

    pub(in crate::ops) fn current(&self, session: &Session<'_>) -> Option<&LoadedPlan> {
        let here = session.here();
        let on_branch = self.live().find(|loaded| {
            loaded.plan.git_branch.as_deref().is_some_and(|branch| here.is_some_and(|here| here.uses(branch)))
        });
        on_branch.or_else(|| {
            // A damaged record may be this branch's, and then the pointer would name the wrong plan.
            let pointer = self.pointer.as_deref().filter(|_| self.damage_here(session).is_none())?;
            let by_file = self
                .live()
                .find(|loaded| loaded.plan.plan_file.as_ref().is_some_and(|file| file.path == pointer));
            by_file.or_else(|| {
                [pointer, &plan_file::suggested_name(pointer)].iter().find_map(|name| self.find(name).ok()?)
            })
        })
    }

    pub(in crate::ops) fn live(&self) -> impl Iterator<Item = &LoadedPlan> {
        self.plans.iter().filter(|loaded| !loaded.is_archived())
    }

    /// Plans at work come before archived ones, and names before branches and folders. A record's id comes
    /// first, since a run names its plan by that, whatever folders or branches its agent makes.
    pub(in crate::ops) fn find(&self, wanted: &str) -> Result<Option<&LoadedPlan>> {
        if let Some(found) =
            self.live().find(|loaded| loaded.plan.id == wanted && loaded.recorded_state.is_some())
        {
            return Ok(Some(found));
        }
        let branch = wanted.strip_prefix(HEADS).unwrap_or(wanted);
        let by_name = |loaded: &&LoadedPlan| loaded.plan.name == wanted;
        let by_other = |loaded: &&LoadedPlan| {
            let folder =
                loaded.plan.plan_file.as_ref().and_then(|file| paths::folder_of_status_file(&file.path));
            // A salvaged plan keeps the folder, but the name is still the original's.
            let is_its_folder = folder
                .is_some_and(|folder| folder == wanted || folder.rsplit('/').next() == Some(wanted))
                && !loaded.plan.former_names.iter().any(|name| name == wanted);
            loaded.plan.git_branch.as_deref() == Some(branch) || loaded.plan.id == wanted || is_its_folder
        };
        let mut matching: Vec<&LoadedPlan> = self.live().filter(by_name).collect();
        if matching.is_empty() {
            matching = self.live().filter(by_other).collect();
        }
        match matching[..] {
            [] => {
                let archived = self.plans.iter().filter(|loaded| by_name(loaded) || by_other(loaded));
                Ok(archived.max_by_key(|loaded| loaded.plan.state_changed_at))
            }
            [only] => Ok(Some(only)),
            _ => Err(ambiguous(wanted, &matching)),
        }
    }

    /// The error of a damaged record that may be that of the plan `name`.
    pub(in crate::ops) fn damage(&self, name: &str) -> Option<Error> {
        self.damaged
            .iter()
            .find(|(id, _)| id == name || creation::id_belongs_to(id, name))
            .map(|(_, error)| error.clone())
    }

    fn damage_here(&self, session: &Session<'_>) -> Option<Error> {
        self.damage(branches::plan_name(&session.policy, session.current_branch()?))
    }

    fn not_found(&self, session: &Session<'_>, name: &str) -> Error {
        if let Some(error) =
            self.damage(name).or_else(|| branches::check_unprotected(&session.policy, name).err())
        {
            return error;
        }
        let hint = match session.refs.branch(name) {
            Some(_) => format!(
                "That branch is not a plan. To treat it as one, add --branches {}.",
                shell_quote(name)
            ),
            None => "`planward status` lists the plans, and `planward recover --list` the archives.".into(),
        };
        Error::new(ErrorCode::PlanNotFound, format!("there is no plan {name}"), hint)
    }

    fn no_default(&self, session: &Session<'_>) -> Error {
        let place = session
            .current_branch()
            .map_or("a detached HEAD".into(), |branch| format!("the branch {branch}"));
        let hint = match self.live().next() {
            Some(loaded) => format!(
                "Name one, as in --plan={}. `planward status` lists them.",
                shell_quote(&loaded.plan.name)
            ),
            None => "`planward add FILE` makes one from a plan file.".into(),
        };
        let message = format!("no plan was named, and {place} belongs to none");
        self.damage_here(session).unwrap_or_else(|| Error::new(ErrorCode::PlanNotFound, message, hint))
    }
}

fn ambiguous(name: &str, plans: &[&LoadedPlan]) -> Error {
    let spell_out = |loaded: &&LoadedPlan| match &loaded.plan.git_branch {
        Some(branch) => format!("{HEADS}{branch}"),
        None => loaded.plan.id.clone(),
    };
    Error::new(
        ErrorCode::AmbiguousName,
        format!("{} plans go by {name}", plans.len()),
        format!("Name one of them in full: {}.", plans.iter().map(spell_out).collect::<Vec<_>>().join(", ")),
    )
}
