//! A run's `git` steps, as programs for the executor.

use std::collections::BTreeSet;

use super::files;
use super::state::State;
use crate::formats::names;
use crate::git::changes::{self, FileChange};
use crate::git::refs::{LEFTOVERS, head};
use crate::git::worktrees::Worktree;
use crate::git::{SIGNALLED, commit};
use crate::model::{
    AuditEntry, Changes, Chore, Error, ErrorCode, EventKind, Group, JobEnd, Plan, ReportBody, Result, Step,
};
use crate::notices::text::{capitalised, listed};
use crate::ops::commands::apply;
use crate::ops::{Session, executor, holds};
use crate::order::Gather;
use crate::rules::lifecycle;
use crate::rules::run::files as whose;

/// Each round of clearing may bring to light what a `.gitignore` that it took away had hidden.
const MAX_CLEARINGS: usize = 4;

/// What came of a chore, for the run and for a person.
#[derive(Default)]
pub(super) struct Done {
    pub end: JobEnd,
    pub outcome: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether a signal ended the work's commit, as Ctrl-C does during a hook.
    pub was_interrupted: bool,
}

/// A chore's failure is the run's to deal with.
pub(super) async fn perform(session: &Session<'_>, plan: &Plan, state: &State, chore: &Chore) -> Done {
    let mut done = match try_to_perform(session, plan, state, chore).await {
        Ok(done) => done,
        Err(error) => {
            let mut done = Done::default();
            // Work that cannot be cleared can still be saved.
            if let Chore::SaveWork { subject, clear: true } = chore {
                let save = Chore::SaveWork { subject: subject.clone(), clear: false };
                done = Box::pin(try_to_perform(session, plan, state, &save)).await.unwrap_or_default();
            }
            done.was_interrupted =
                matches!(chore, Chore::CommitWork { .. }) && error.message.ends_with(SIGNALLED);
            done.end.error = Some(sentences(error));
            return done;
        }
    };
    if let Chore::SaveWork { subject, clear: true } = chore
        && done.end.saved.is_some()
    {
        let cleared = Box::pin(clear_the_rest(session, plan, state, subject, &mut done)).await;
        done.end.error = cleared.err().map(sentences);
    }
    done
}

fn sentences(Error { message, hint, .. }: Error) -> String {
    format!("{}. {hint}", capitalised(message.trim_end_matches('.')))
}

/// Saved work lacks the files that the agent made git ignore, so they outlast its clearing.
async fn clear_the_rest(
    session: &Session<'_>,
    plan: &Plan,
    state: &State,
    subject: &str,
    done: &mut Done,
) -> Result<()> {
    let Some(worktree) = session.worktree_on(plan.git_branch.as_deref().unwrap_or_default()) else {
        return Ok(());
    };
    let mut round = 1;
    loop {
        let (changes, left_out) = read_changes(session, worktree, state, &mut done.end).await?;
        let name = free_ref(session, plan, &format!("hidden {round} {subject}"));
        let Some(steps) = save(plan, worktree, &changes, left_out, &name, true)? else { return Ok(()) };
        if round == MAX_CLEARINGS {
            let paths: Vec<String> = unsaved(plan, &changes).map(|change| change.path.to_string()).collect();
            let message = format!("the {} could not be put back", listed("file", &paths));
            return Err(Error::new(ErrorCode::Held, message, "Restore that yourself, then resume."));
        }
        let program = group(session, plan, "work_saved", Some(subject), steps);
        done.warnings.extend(executor::execute(session, "run", program).await?.into_result()?);
        done.outcome.push(format!("The files that the agent had hidden from git are saved in {name}."));
        round += 1;
    }
}

fn group(
    session: &Session<'_>,
    plan: &Plan,
    event: &str,
    subject: Option<&str>,
    steps: Vec<Step>,
) -> Vec<Group> {
    let entry = lifecycle::audit(plan, event, &session.context.actor, session.now);
    vec![Group {
        plan: plan.name.clone(),
        steps,
        audit: vec![AuditEntry { subject: subject.map(Into::into), ..entry }],
    }]
}

fn free_ref(session: &Session<'_>, plan: &Plan, subject: &str) -> String {
    let name = format!("{LEFTOVERS}{}/{}", plan.id, names::slug(subject));
    names::first_free(&name, |name| session.refs.get(name).is_some())
}

async fn try_to_perform(session: &Session<'_>, plan: &Plan, state: &State, chore: &Chore) -> Result<Done> {
    let mut done = Done::default();
    let branch = plan.git_branch.as_deref().unwrap_or_default();
    let group = |event: &str, subject: Option<&str>, steps| group(session, plan, event, subject, steps);
    let free_ref = |subject: &str| free_ref(session, plan, subject);
    let program = match (chore, session.worktree_on(branch)) {
        (Chore::Apply { event }, _) => {
            // The others may fetch, and then ask again.
            if *event != (EventKind::Start {}) {
                session.host().forget_answers();
            }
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
        (Chore::ResetBranch { subject }, _) => {
            let (name, tip) = (free_ref(&format!("{subject} commits")), session.refs.branch(branch));
            match (
                state.baseline.as_ref().map(|baseline| baseline.head.clone()),
                tip.map(|tip| tip.object.clone()),
            ) {
                (Some(to), Some(from)) if from != to => {
                    let keep =
                        Step::CreateRef { name: done.end.saved.insert(name).clone(), object: from.clone() };
                    group(
                        "branch_put_back",
                        Some(subject),
                        vec![keep, Step::ResetBranch { branch: branch.into(), from, to }],
                    )
                }
                (Some(object), None) => group(
                    "branch_put_back",
                    Some(subject),
                    vec![Step::CreateRef { name: head(branch), object }],
                ),
                _ => Vec::new(),
            }
        }
        (Chore::CommitWork { .. }, None) => return Err(commit::not_checked_out(plan.git_branch.as_deref())),
        // Whatever is in the worktree now belongs to another branch, and stays where it is.
        (_, None) => Vec::new(),
        (Chore::CommitWork { message } | Chore::CommitPlanFiles { message }, Some(worktree)) => {
            let is_plan_files_only = matches!(chore, Chore::CommitPlanFiles { .. });
            let (changes, left_out) = read_changes(session, worktree, state, &mut done.end).await?;
            // What a check or the setup made must not be committed in the task's name.
            if let Some(baseline) = &state.baseline
                && !is_plan_files_only
                && state.run.owes_changes()
                && baseline.is_work_gone(session, &changes).await
            {
                return Ok(done);
            }
            let step = commit(plan, worktree, &changes, left_out, message, is_plan_files_only)?;
            step.map(|step| group("commit", message.lines().next(), vec![step])).unwrap_or_default()
        }
        (Chore::SaveWork { subject, clear }, Some(worktree)) => {
            let (changes, left_out) = read_changes(session, worktree, state, &mut done.end).await?;
            let name = free_ref(subject);
            let steps = save(plan, worktree, &changes, left_out, &name, *clear)?;
            done.end.saved = steps.is_some().then_some(name);
            steps.map(|steps| group("work_saved", Some(subject), steps)).unwrap_or_default()
        }
    };
    done.warnings.extend(executor::execute(session, "run", program).await?.into_result()?);
    Ok(done)
}

/// The changes that a chore may touch, and the paths that it leaves out, which `end` tells the run of.
/// A check may have made more of those since the agent ended.
async fn read_changes(
    session: &Session<'_>,
    worktree: &Worktree,
    state: &State,
    end: &mut JobEnd,
) -> Result<(Vec<FileChange>, Vec<String>)> {
    let mut changes = changes::read(session.repository, &worktree.path).await?;
    let files = files::take_left_out(&mut changes, state.ignored());
    let paths: BTreeSet<String> = files.iter().filter_map(whose::left_out).map(Into::into).gather();
    end.changes = Some(Changes { files, ..Changes::default() });
    Ok((changes, paths.into_iter().collect()))
}

fn commit(
    plan: &Plan,
    worktree: &Worktree,
    changes: &[FileChange],
    left_out: Vec<String>,
    message: &str,
    is_plan_files_only: bool,
) -> Result<Option<Step>> {
    holds::check_idle(worktree)?;
    let named = if is_plan_files_only { whose::own(plan) } else { whose::bookkeeping(plan) };
    let (among, others): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.is_among(&named));
    let among = among.iter().map(|change| change.path.to_string());
    let paths: Vec<String> =
        if is_plan_files_only { among.collect() } else { among.chain(left_out).collect() };
    let has_nothing = if is_plan_files_only { paths.is_empty() } else { others.is_empty() };
    Ok((!has_nothing).then(|| Step::Commit {
        worktree: worktree.path.clone(),
        branch: worktree.branch.clone().unwrap_or_default(),
        message: message.into(),
        paths,
        only: is_plan_files_only,
    }))
}

/// The changes that saving takes.
fn unsaved<'a>(plan: &Plan, changes: &'a [FileChange]) -> impl Iterator<Item = &'a FileChange> {
    let keep = whose::bookkeeping(plan);
    changes.iter().filter(move |change| !change.is_among(&keep) && (change.is_staged || !change.is_nested))
}

fn save(
    plan: &Plan,
    worktree: &Worktree,
    changes: &[FileChange],
    left_out: Vec<String>,
    into: &str,
    clear: bool,
) -> Result<Option<Vec<Step>>> {
    if unsaved(plan, changes).next().is_none() {
        return Ok(None);
    }
    holds::check_idle(worktree)?;
    let keep = [whose::bookkeeping(plan), left_out].concat();
    let (path, branch) = (&worktree.path, worktree.branch.clone().unwrap_or_default());
    let save =
        Step::SaveLeftovers { worktree: path.clone(), head: worktree.head.clone(), into: into.into(), keep };
    // Leaving the branch for itself takes the saved work away, and nothing else.
    let (saved, to) = (Some(into.into()), branch.clone());
    let take_away = Step::LeaveBranch { worktree: path.clone(), branch, saved, to, detached: false };
    Ok(Some([save].into_iter().chain(clear.then_some(take_away)).collect()))
}
