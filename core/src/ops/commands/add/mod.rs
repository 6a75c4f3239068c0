//! Making a plan from a plan file, or from the current branch.

pub(super) mod find;
mod spec_branch;

use super::inspect;
use crate::formats::{paths, plan_file};
use crate::model::{AuditEntry, Error, ErrorCode, PlanDocument, PlanFile, PlanFormat, PlanState, Result};
use crate::notices::text::count;
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::{self, LoadedPlan, Survey};
use crate::ops::{Prepared, Session, plan_contents};
use crate::rules::{branches, creation, idle, lifecycle};

pub(super) async fn prepare(
    session: &Session<'_>,
    file: Option<&str>,
    name: Option<&str>,
) -> Result<Prepared> {
    let mut survey = Survey::take(session).await?;
    let mut warnings = Vec::new();
    let mut document = None;
    if let Some(file) = file {
        document = Some((file, inspect::read(session.host(), session.context, file).await?));
    }
    let current = session.current_branch().filter(|branch| !branches::is_protected(&session.policy, branch));
    let of_spec =
        (document.as_ref().filter(|_| name.is_none() || current.is_none())).and_then(|(file, document)| {
            spec_branch::find(session, file, document.format, current, &mut warnings)
        });
    let branch = of_spec.as_deref().or(current);
    let branch = branch.and_then(|branch| Some((branch, session.refs.branch(branch)?.object.clone())));
    let branch_name = branch.as_ref().map(|(branch, _)| branches::plan_name(&session.policy, branch));

    let mut link = None;
    if let Some((file, mut document)) = document {
        warnings.append(&mut document.warnings);
        document.check_readable(name.or(branch_name))?;
        link = Some(link_to(session, file, &document, name.or(branch_name), &mut warnings));
    }
    let suggested = link.as_ref().map(|link| plan_file::suggested_name(&link.path));
    // Git keeps a symbolic link's text, so only the file behind it can be followed through commits.
    if let Some(link) = &mut link {
        let root = &session.repository.root;
        let real = plan_contents::follow_links(session.repository, &paths::resolve(root, &link.path)).await?;
        link.path = paths::inside(root, &real).unwrap_or(&real).into();
    }
    let new_name = name.or(branch_name).or(suggested.as_deref()).unwrap_or_default();
    creation::check_name(new_name)?;

    let mut loaded =
        match existing(&survey, branch.as_ref().map(|(branch, _)| *branch), new_name, link.as_ref())? {
            Some(loaded) => loaded.clone(),
            None => LoadedPlan::new(
                creation::blank(survey.new_id(new_name, "added"), new_name.into(), None, session.now),
                None,
            ),
        };
    if let Some(error) =
        loaded.problem.take().or_else(|| survey.damage(new_name).filter(|_| loaded.recorded_state.is_none()))
    {
        return Err(error);
    }
    if name.is_some() || loaded.tip.is_none() && branch.is_some() {
        creation::rename(&mut loaded.plan, new_name);
    }
    if let Some((branch, tip)) = branch {
        (loaded.plan.git_branch, loaded.tip) = (Some(branch.into()), Some(tip));
    }
    loaded.warnings = warnings;
    attach(session, loaded, link, suggested.as_deref()).await
}

/// The plan that this command is about, if there is one already.
fn existing<'a>(
    survey: &'a Survey,
    branch: Option<&str>,
    name: &str,
    link: Option<&PlanFile>,
) -> Result<Option<&'a LoadedPlan>> {
    let has_file = |loaded: &LoadedPlan| {
        loaded
            .plan
            .plan_file
            .as_ref()
            .zip(link)
            .is_some_and(|(has, link)| (&has.path, &has.key) == (&link.path, &link.key))
    };
    let on_branch =
        survey.live().find(|loaded| branch.is_some() && loaded.plan.git_branch.as_deref() == branch);
    let named = survey.live().find(|loaded| loaded.plan.name == name);
    let found =
        on_branch.or(named).or_else(|| survey.live().find(|loaded| loaded.tip.is_none() && has_file(loaded)));
    let is_another = named.zip(found).is_some_and(|(named, found)| {
        named.plan.id != found.plan.id || (branch.is_some() && on_branch.is_none() && named.tip.is_some())
    });
    if is_another {
        return Err(Error::new(
            ErrorCode::NameTaken,
            format!("there is a plan {name} already"),
            "Choose another name with --name.",
        ));
    }
    Ok(found)
}

fn link_to(
    session: &Session<'_>,
    file: &str,
    document: &PlanDocument,
    name: Option<&str>,
    warnings: &mut Vec<String>,
) -> PlanFile {
    let root = &session.repository.root;
    let absolute = paths::resolve(&format!("{root}/{}", session.repository.prefix), file);
    let mut link = PlanFile::new(paths::inside(root, &absolute).unwrap_or(&absolute), document.format);
    let keys: Vec<&str> = document.plans.iter().filter_map(|outline| outline.key.as_deref()).collect();
    link.key = name.filter(|name| keys.contains(name)).or(keys.first().copied()).map(String::from);
    if let (Some(key), true) = (&link.key, keys.len() > 1) {
        warnings.push(format!(
            "{file} holds the plans {}. This is {key}; --name picks another.",
            keys.join(", ")
        ));
    }
    link
}

async fn attach(
    session: &Session<'_>,
    loaded: LoadedPlan,
    link: Option<PlanFile>,
    suggested: Option<&str>,
) -> Result<Prepared> {
    let mut loaded = survey::load_one(session, loaded).await?;
    match (&loaded.plan.plan_file, link) {
        (_, None) => {}
        (Some(has), Some(link)) if (&has.path, &has.key) == (&link.path, &link.key) => {}
        (Some(has), Some(link))
            if has.format == PlanFormat::StatusJson && suggested == Some(&loaded.plan.name) =>
        {
            loaded
                .warnings
                .push(format!("{} outranks {}, so the tasks come from there.", has.path, link.path));
        }
        (Some(has), Some(_))
            if loaded.plan.summary.pending < loaded.plan.summary.total && loaded.file.is_some() =>
        {
            let message = format!("plan {} has made progress on the tasks of {}", loaded.plan.name, has.path);
            return Err(Error::new(
                ErrorCode::NameTaken,
                message,
                "Add this file from another branch, or on the base with --name.",
            ));
        }
        (Some(has), Some(_))
            if loaded.file.is_some() && loaded.plan.git_branch.as_deref() != session.current_branch() =>
        {
            let message =
                format!("there is a plan {} already, with the tasks of {}", loaded.plan.name, has.path);
            return Err(Error::new(ErrorCode::NameTaken, message, "Choose another name with --name."));
        }
        (_, link) => {
            (loaded.plan.plan_file, loaded.problem, loaded.file) = (link, None, None);
            loaded = survey::load_one(session, loaded).await?;
        }
    }
    if let Some(problem) = loaded.problem.take() {
        return Err(problem);
    }

    let mut change = PlanChange::new(session, loaded);
    // Adding reads a file; only what happens to the plan from here on is written back.
    change.loaded.file = None;
    let plan = &mut change.loaded.plan;
    plan.revise();
    // The file may say that an earlier plan was archived. The plan that is added is a new one.
    if plan.state == PlanState::Archived {
        plan.state = PlanState::Created;
    }
    idle::wake(plan, session.now);
    lifecycle::settle(plan, session.now);
    let source = plan.plan_file.as_ref().map(|file| file.path.clone());
    let from = source.as_ref().map(|path| format!(" from {path}")).unwrap_or_default();
    let on = plan.git_branch.as_ref().map(|branch| format!(", on the branch {branch}")).unwrap_or_default();
    change.outcome.push(format!(
        "Added plan {} with {}{from}{on}.",
        plan.name,
        count(plan.summary.total, "task")
    ));
    (change.decision.state, change.decision.revision) = (plan.state, plan.revision);
    change.audit.push(AuditEntry { subject: source, ..change.entry(session, "add") });
    Ok(change.finish())
}
