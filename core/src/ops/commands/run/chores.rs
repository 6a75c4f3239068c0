//! A run's `git` steps, as programs for the executor.

use super::files;
use crate::formats::names;
use crate::git::changes;
use crate::git::refs::LEFTOVERS;
use crate::git::worktrees::Worktree;
use crate::model::{
    AuditEntry, Chore, Error, ErrorCode, EventKind, Group, JobEnd, Plan, ReportBody, Result, Step,
};
use crate::ops::commands::apply;
use crate::ops::{Session, executor, holds};
use crate::rules::lifecycle;

/// What came of a chore, for the run and for a person.
#[derive(Default)]
pub(super) struct Done {
    pub end: JobEnd,
    pub outcome: Vec<String>,
    pub warnings: Vec<String>,
}

/// A chore's failure is the run's to deal with.
pub(super) async fn perform(session: &Session<'_>, plan: &Plan, chore: &Chore) -> Done {
    try_to_perform(session, plan, chore).await.unwrap_or_else(|Error { message, hint, .. }| {
        let mut characters = message.trim_end_matches('.').chars();
        let first: String = characters.next().into_iter().flat_map(char::to_uppercase).collect();
        let error = Some(format!("{first}{}. {hint}", characters.as_str()));
        Done { end: JobEnd { error, ..JobEnd::default() }, ..Done::default() }
    })
}

async fn try_to_perform(session: &Session<'_>, plan: &Plan, chore: &Chore) -> Result<Done> {
    let mut done = Done::default();
    let branch = plan.git_branch.as_deref().unwrap_or_default();
    let group = |event: &str, subject: Option<&str>, steps| {
        let entry = lifecycle::audit(plan, event, &session.context.actor, session.now);
        vec![Group {
            plan: plan.name.clone(),
            steps,
            audit: vec![AuditEntry { subject: subject.map(Into::into), ..entry }],
        }]
    };
    let program = match (chore, session.worktree_on(branch)) {
        (Chore::Apply { event }, _) => {
            let prepared =
                apply::prepare(session, &mut Some(plan.id.clone()), &mut event.clone().into()).await?;
            if let ReportBody::Change(change) = prepared.report.body
                && !(*event == EventKind::Start {} && session.current_branch() == Some(branch))
            {
                done.outcome = change.outcome;
            }
            done.warnings = prepared.report.warnings;
            prepared.program
        }
        (Chore::Push, _) => group(
            "push",
            Some(branch),
            vec![Step::PushBranch { remote: session.policy.remote.clone(), branch: branch.into() }],
        ),
        (Chore::CommitWork { .. }, None) => {
            let message = format!("the branch {branch} is no longer checked out");
            return Err(Error::new(ErrorCode::Held, message, "Switch back to it."));
        }
        // Whatever is in the worktree now belongs to another branch, and stays where it is.
        (_, None) => Vec::new(),
        (Chore::CommitWork { message } | Chore::CommitPlanFiles { message }, Some(worktree)) => {
            let only = matches!(chore, Chore::CommitPlanFiles { .. });
            let step = commit(session, plan, worktree, message, only).await?;
            step.map(|step| group("commit", message.lines().next(), vec![step])).unwrap_or_default()
        }
        (Chore::SaveWork { subject, clear }, Some(worktree)) => {
            let name = format!("{LEFTOVERS}{}/{}", plan.id, names::slug(subject));
            let name = names::first_free(&name, |name| session.refs.get(name).is_some());
            let steps = save(session, plan, worktree, &name, *clear).await?;
            done.end.saved = steps.is_some().then_some(name);
            steps.map(|steps| group("work_saved", Some(subject), steps)).unwrap_or_default()
        }
    };
    done.warnings.extend(executor::execute(session, "run", program).await?.into_result()?);
    Ok(done)
}

async fn commit(
    session: &Session<'_>,
    plan: &Plan,
    worktree: &Worktree,
    message: &str,
    only: bool,
) -> Result<Option<Step>> {
    holds::check_idle(worktree)?;
    let changes = changes::read(session.repository, &worktree.path).await?;
    let named = if only { files::own(plan) } else { files::bookkeeping(plan) };
    let (among, others): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.is_among(&named));
    let has_changes = !if only { &among } else { &others }.is_empty();
    Ok(has_changes.then(|| Step::Commit {
        worktree: worktree.path.clone(),
        branch: worktree.branch.clone().unwrap_or_default(),
        message: message.into(),
        paths: among.iter().map(|change| change.path.to_string()).collect(),
        only,
    }))
}

async fn save(
    session: &Session<'_>,
    plan: &Plan,
    worktree: &Worktree,
    into: &str,
    clear: bool,
) -> Result<Option<Vec<Step>>> {
    let keep = files::bookkeeping(plan);
    let changes = changes::read(session.repository, &worktree.path).await?;
    if changes.iter().all(|change| change.is_among(&keep) || (change.is_nested && !change.is_staged)) {
        return Ok(None);
    }
    holds::check_idle(worktree)?;
    let (path, branch) = (&worktree.path, worktree.branch.clone().unwrap_or_default());
    let save =
        Step::SaveLeftovers { worktree: path.clone(), head: worktree.head.clone(), into: into.into(), keep };
    // Leaving the branch for itself takes the saved work away, and nothing else.
    let (saved, to) = (Some(into.into()), branch.clone());
    let take_away = Step::LeaveBranch { worktree: path.clone(), branch, saved, to, detached: false };
    Ok(Some([save].into_iter().chain(clear.then_some(take_away)).collect()))
}
