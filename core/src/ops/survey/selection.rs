//! Which plan a command means.

use super::{Known, Survey};
use crate::formats::{paths, plan_file};
use crate::git::refs::HEADS;
use crate::model::{Error, ErrorCode, Result, shell_quote};
use crate::ops::Session;
use crate::rules::{branches, creation};

impl Survey {
    /// The plan that `name` stands for; with no name, the current branch's or the pointer file's.
    pub(in crate::ops) fn select(&self, session: &Session<'_>, name: Option<&str>) -> Result<Known> {
        let known = match name {
            Some(name) => self.find(name)?.ok_or_else(|| self.not_found(session, name))?,
            None => self.current(session).ok_or_else(|| self.no_default(session))?,
        };
        known.problem.clone().map_or_else(|| Ok(known.clone()), Err)
    }

    pub(in crate::ops) fn current(&self, session: &Session<'_>) -> Option<&Known> {
        let here = session.here();
        let on_branch = self.live().find(|known| {
            known.plan.git_branch.as_deref().is_some_and(|branch| here.is_some_and(|here| here.uses(branch)))
        });
        on_branch.or_else(|| {
            // A damaged record may be this branch's, and then the pointer would name the wrong plan.
            let pointer = self.pointer.as_deref().filter(|_| self.damage_here(session).is_none())?;
            let by_file = self
                .live()
                .find(|known| known.plan.plan_file.as_ref().is_some_and(|file| file.path == pointer));
            by_file.or_else(|| {
                [pointer, &plan_file::suggested_name(pointer)].iter().find_map(|name| self.find(name).ok()?)
            })
        })
    }

    pub(in crate::ops) fn live(&self) -> impl Iterator<Item = &Known> {
        self.plans.iter().filter(|known| !known.is_archived())
    }

    /// Plans at work come before archived ones, and names before branches, ids and folders.
    pub(in crate::ops) fn find(&self, wanted: &str) -> Result<Option<&Known>> {
        let branch = wanted.strip_prefix(HEADS).unwrap_or(wanted);
        let by_name = |known: &&Known| known.plan.name == wanted;
        let by_other = |known: &&Known| {
            let folder =
                known.plan.plan_file.as_ref().and_then(|file| paths::folder_of_status_file(&file.path));
            // A salvaged plan keeps the folder, but the name is still the original's.
            let is_its_folder = folder
                .is_some_and(|folder| folder == wanted || folder.rsplit('/').next() == Some(wanted))
                && !known.plan.former_names.iter().any(|name| name == wanted);
            known.plan.git_branch.as_deref() == Some(branch) || known.plan.id == wanted || is_its_folder
        };
        let mut matching: Vec<&Known> = self.live().filter(by_name).collect();
        if matching.is_empty() {
            matching = self.live().filter(by_other).collect();
        }
        match matching[..] {
            [] => {
                let archived = self.plans.iter().filter(|known| by_name(known) || by_other(known));
                Ok(archived.max_by_key(|known| known.plan.state_changed_at))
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
            Some(known) => format!(
                "Name one, as in --plan={}. `planward status` lists them.",
                shell_quote(&known.plan.name)
            ),
            None => "`planward add FILE` makes one from a plan file.".into(),
        };
        let message = format!("no plan was named, and {place} belongs to none");
        self.damage_here(session).unwrap_or_else(|| Error::new(ErrorCode::PlanNotFound, message, hint))
    }
}

fn ambiguous(name: &str, plans: &[&Known]) -> Error {
    let spell_out = |known: &&Known| match &known.plan.git_branch {
        Some(branch) => format!("{HEADS}{branch}"),
        None => known.plan.id.clone(),
    };
    Error::new(
        ErrorCode::AmbiguousName,
        format!("{} plans go by {name}", plans.len()),
        format!("Name one of them in full: {}.", plans.iter().map(spell_out).collect::<Vec<_>>().join(", ")),
    )
}
