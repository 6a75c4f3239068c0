//! Where the plans stand. Nothing is written but the cache of merges.

use std::collections::{BTreeMap, BTreeSet};

use super::add::find;
use crate::formats::{paths, pattern};
use crate::git::refs::{HEADS, tracking};
use crate::model::{
    BranchPrefix, FoundFile, IdleWorktree, PlanReport, PlanRow, PlanState, Report, ReportBody, Result,
    RunStatus, Standing, StatusReport, shell_quote,
};
use crate::notices;
use crate::ops::survey::worktrees::{self, LoadedWorktree};
use crate::ops::survey::{self, LoadedPlan, Proof, Survey, candidates};
use crate::ops::{Session, kept_attempts};
use crate::order::{Gather, Order};
use crate::rules::{branches, next, sync};

pub(super) async fn list(session: &Session<'_>) -> Result<Report> {
    let mut survey = Survey::take(session).await?;
    let current = survey.current(session).map(|loaded| loaded.plan.id.clone());
    let plan_files = plan_files(session, &survey).await;
    survey.narrow_to_requested_branches(session);
    let (patterns, plan_count) = (candidates::patterns(session).await?, survey.plans.len());
    survey.plans.extend(candidates::stand_ins(session, &patterns, &survey.plans));
    let mut linked = worktrees::linked(session);
    linked.retain(|worktree| !worktree.is_current && session.context.branches.is_empty());
    let heads = worktrees::heads(&linked);
    let verdicts = survey::load_with_merges(session, &mut survey.plans, heads, Proof::Remembered).await?;
    let linked = worktrees::load(session, &linked, &verdicts, &survey.plans).await?;
    let stand_ins = survey.plans.split_off(plan_count);

    let mut report = StatusReport {
        base: session.policy.base.clone(),
        candidates: candidates::sum_up(session, &patterns, &stand_ins),
        plan_files,
        idle_worktrees: idle_worktrees(session, &linked),
        ..StatusReport::default()
    };
    report.problems = survey.damaged.into_iter().map(|(_, error)| error).collect();
    match session.store.pending(&session.context.host_name).await {
        Ok(pending) => report.pending = pending,
        Err(error) => report.problems.push(error),
    }
    let mut warnings = Vec::new();
    for mut loaded in survey.plans {
        let mut standing = standing(session, &loaded, current.as_deref());
        standing.progress = kept_attempts::progress(session, &loaded.plan).await;
        report.problems.extend(loaded.problem.filter(|problem| !report.problems.contains(problem)));
        warnings.append(&mut loaded.warnings);
        let plan = loaded.plan;
        report.plans.push(PlanRow {
            name: plan.name,
            plan_state: plan.state,
            git_branch: plan.git_branch,
            git_archive_tag: plan.git_archive_tag,
            summary: plan.summary,
            standing,
        });
    }
    if report.plans.is_empty() {
        report.other_branches = other_branches(session, &patterns);
    }
    Ok(Report { warnings, ..ReportBody::Status(report).into() })
}

pub(super) async fn show(session: &Session<'_>, name: Option<&str>) -> Result<Report> {
    let survey = Survey::take_for(session, name).await?;
    let mut loaded = survey::load_one(session, survey.select(session, name)?).await?;
    survey::detect_merges(session, std::slice::from_mut(&mut loaded), Proof::Remembered).await;
    let mut standing =
        standing(session, &loaded, survey.current(session).map(|current| current.plan.id.as_str()));
    standing.progress = kept_attempts::progress(session, &loaded.plan).await;
    let LoadedPlan { plan, problem, mut warnings, .. } = loaded;
    warnings.extend(sync::unmarked(&plan));
    problem.map_or(Ok(()), Err)?;
    let pending = session.store.pending(&session.context.host_name).await?;
    Ok(Report { warnings, ..ReportBody::Plan(Box::new(PlanReport { plan, standing, pending })).into() })
}

fn standing(session: &Session<'_>, loaded: &LoadedPlan, current_id: Option<&str>) -> Standing {
    let plan = &loaded.plan;
    let mut next = next::suggestions(plan, loaded.merge);
    let is_put_away = matches!(plan.working_state(), PlanState::Abandoned | PlanState::Archived);
    let run = session.lease(&plan.id).filter(|_| !is_put_away).map(|lease| lease.status());
    if run == Some(RunStatus::Interrupted) {
        next.insert(0, notices::run::resume_from(plan, loaded.tip.as_deref()));
    }
    if let Some(branch) = plan
        .git_branch
        .as_ref()
        .filter(|_| loaded.recorded_state.is_none() && !session.context.branches.is_empty())
    {
        // Without the option, the suggested command would not take this branch for a plan.
        for command in next.iter_mut().filter_map(|choice| choice.command.as_mut()) {
            *command =
                command.replacen("planward", &format!("planward --branches={}", shell_quote(branch)), 1);
        }
    }
    Standing {
        idle_days: session.now.days_since(plan.last_activity_at),
        merged: loaded.merge.is_merged(),
        merge_state: loaded.merge,
        run,
        progress: None,
        paused: plan.breaker.open && plan.state != PlanState::Archived,
        pinned: plan.is_pinned(session.now),
        current: current_id == Some(&plan.id),
        next,
    }
}

/// The plan files that no plan has yet. They are only an aside here, so one that cannot be read is left to
/// `add` to explain.
async fn plan_files(session: &Session<'_>, survey: &Survey) -> Vec<FoundFile> {
    if !session.context.branches.is_empty() {
        return Vec::new();
    }
    let files = survey.plans.iter().filter_map(|loaded| loaded.plan.plan_file.as_ref());
    let taken: BTreeSet<&str> = files.map(|file| file.path.as_str()).gather();
    // Each status.json in the output folder is a plan as it is.
    let is_free = |path: &str| !taken.contains(path) && paths::folder_of_status_file(path).is_none();
    find::files(session, is_free).await.map(|(files, _)| files).unwrap_or_default()
}

fn idle_worktrees(session: &Session<'_>, linked: &[LoadedWorktree]) -> Vec<IdleWorktree> {
    let all = linked.iter().map(|LoadedWorktree { worktree, active_at, merge, .. }| IdleWorktree {
        path: worktree.path.clone(),
        branch: worktree.branch.clone(),
        idle_days: session.now.days_since(*active_at),
        merged: merge.is_merged(),
        missing: worktree.is_missing,
    });
    let mut idle: Vec<_> =
        all.filter(|found| found.missing || found.idle_days >= session.policy.idle.notice_days).collect();
    idle.order_by_key(|found| std::cmp::Reverse(found.idle_days));
    idle
}

fn other_branches(session: &Session<'_>, agents: &[String]) -> Vec<BranchPrefix> {
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for (branch, _) in
        session.refs.under(HEADS).filter(|(branch, _)| !branches::is_protected(&session.policy, branch))
    {
        let of_agent = || agents.iter().find(|pattern| pattern::matches(pattern, branch)).cloned();
        let pattern = branch.split_once('/').map(|(prefix, _)| format!("{prefix}/*")).or_else(of_agent);
        let pattern = pattern.unwrap_or_else(|| "*".into());
        *counts.entry(pattern).or_default() += 1;
    }
    let prefixes = counts.into_iter().map(|(pattern, count)| BranchPrefix {
        command: format!("planward status --branches {}", shell_quote(&pattern)),
        pattern,
        count,
    });
    let mut prefixes: Vec<BranchPrefix> = prefixes.collect();
    prefixes.order_by_key(|prefix| (prefix.pattern == "*", std::cmp::Reverse(prefix.count)));

    let (remote, tracked) = (&session.policy.remote, tracking(&session.policy.remote, ""));
    let published =
        session.refs.under(&tracked).filter(|(branch, _)| branches::is_plan(&session.policy, branch));
    // With `--branches`, the remote's branches are listed among the candidates instead.
    if let (Ok(count @ 1..), []) = (u32::try_from(published.count()), &session.context.branches[..]) {
        let (pattern, command) = (format!("{remote}/*"), "planward cleanup --remote".into());
        prefixes.insert(0, BranchPrefix { pattern, count, command });
    }
    prefixes
}
