//! What a plan's report says: what needs a person, what deserves a look, and what each task took.

use std::collections::{BTreeMap, BTreeSet};

use super::breaker::gist;
use crate::model::{
    Awaited, Choice, Finding, FindingKind, KeptAttempt, Plan, PlanState, Remark, RunOutcome, RunProgress,
    RunReport, RunStatus, TaskStatus, TaskWork, Usage, WorkReport, WorkTotals,
};
use crate::notices::text::count;
use crate::order::Gather;
use crate::table::{Keys, Table};

const RUN: &str = "run";
/// The subject of all the attempts before a replan or a restart, whose task ids meant other things.
const EARLIER: &str = "earlier";

/// What is known of a plan's run.
#[derive(Default)]
pub(crate) struct RunFacts<'a> {
    pub status: Option<RunStatus>,
    /// Absent unless it has finished.
    pub report: Option<&'a RunReport>,
    pub progress: Option<RunProgress>,
    /// The ways on that the plan's state calls for.
    pub next: Vec<Choice>,
}

pub(crate) fn report(plan: &Plan, attempts: Vec<KeptAttempt>, run: RunFacts<'_>) -> WorkReport {
    let is_open =
        !matches!(plan.working_state(), PlanState::Completed | PlanState::Abandoned | PlanState::Archived);
    // Once a person has moved the plan on, the run's last words no longer say what to do.
    let standing = run.report.filter(|report| is_open && report.summary == plan.summary);
    let current: Vec<&KeptAttempt> =
        attempts.iter().filter(|attempt| attempt.plan_attempt == plan.attempt).collect();
    WorkReport {
        plan: plan.name.clone(),
        title: plan.title.clone(),
        plan_state: plan.state,
        git_branch: plan.git_branch.clone(),
        summary: plan.summary,
        headline: headline(plan, &run, attempts.is_empty()),
        run: run.status,
        outcome: run.report.map(|report| report.outcome),
        needs_person: if is_open { needs_person(plan, &run, standing) } else { Vec::new() },
        deserves_look: deserves_look(&current, run.report),
        totals: totals(&attempts),
        tasks: by_task(plan, &attempts),
        next: standing.map_or(run.next, |report| report.choices.clone()),
        progress: run.progress.filter(|_| run.status == Some(RunStatus::Running)),
        attempts,
        ..WorkReport::default()
    }
}

fn headline(plan: &Plan, run: &RunFacts<'_>, has_no_attempts: bool) -> String {
    let of_run = match (run.status, run.report.map(|report| report.outcome)) {
        (Some(RunStatus::Running), _) => "Its run is going on.",
        (_, Some(RunOutcome::Completed)) => "Its last run has finished.",
        (_, Some(RunOutcome::Stuck)) => "Its last run could not go on.",
        (_, Some(RunOutcome::Aborted)) => "Its last run was stopped.",
        (_, Some(RunOutcome::Failed)) => "Its last run has failed.",
        (Some(RunStatus::Interrupted), _) | (_, Some(RunOutcome::Interrupted)) => {
            "Its last run was interrupted."
        }
        (None, None) if has_no_attempts => "No attempt of an agent is kept.",
        (None, None) => "No run is in progress.",
    };
    let state =
        if plan.state == PlanState::Failed { "has failed".into() } else { format!("is {}", plan.state) };
    format!("Plan {} {state}. {of_run}", plan.name)
}

fn needs_person(plan: &Plan, run: &RunFacts<'_>, standing: Option<&RunReport>) -> Vec<Remark> {
    let questions = run.report.iter().flat_map(|report| &report.questions);
    let questions: Vec<_> = questions.filter(|question| question.is_open(plan)).collect();
    let of_run = match (run.status, standing) {
        (Some(RunStatus::Running), _) => {
            let asking = run.progress.as_ref().filter(|progress| progress.waits_for == Some(Awaited::Answer));
            return asking.map(|progress| remark(RUN, &progress.activity)).into_iter().collect();
        }
        (_, Some(report)) if matches!(report.outcome, RunOutcome::Completed | RunOutcome::Aborted) => None,
        (_, Some(report)) => Some(&*report.reason)
            .filter(|reason| !questions.iter().any(|question| reason.contains(&question.text))),
        (Some(RunStatus::Interrupted), None) if run.report.is_none() => Some("The run's process is gone."),
        _ => None,
    };
    let asked = questions
        .iter()
        .map(|question| remark(&question.subject, &format!("The agent asks: {}", question.text)));
    let failed = plan.tasks.iter().filter(|task| task.status == TaskStatus::Failed).map(|task| {
        let error = gist(task.last_error.as_deref().unwrap_or_default());
        remark(
            &format!("task {}", task.id),
            &format!("It failed {}. {error}", count(task.failure_count, "time")),
        )
    });
    of_run.map(|reason| remark(RUN, reason)).into_iter().chain(asked).chain(failed).collect()
}

fn deserves_look(attempts: &[&KeptAttempt], report: Option<&RunReport>) -> Vec<Remark> {
    let latest: Table<&str, u32> =
        attempts.iter().map(|attempt| (&*attempt.subject, attempt.number)).gather();
    let mut remarks = Vec::new();
    for attempt in attempts {
        // That an attempt changed nothing matters only if no later attempt followed it.
        let is_latest = latest.get(&*attempt.subject) == Some(&attempt.number);
        let findings =
            attempt.findings.iter().filter(|finding| is_latest || finding.kind != FindingKind::NoChange);
        remarks.extend(findings.map(of_finding));
    }
    let of_run = report.iter().flat_map(|report| &report.findings);
    let of_run = of_run
        .filter(|finding| finding.kind != FindingKind::NoChange || !latest.contains_key(&*finding.subject));
    remarks.extend(of_run.map(of_finding));
    let mut seen = Keys::default();
    remarks.retain(|remark| seen.insert((remark.subject.clone(), remark.text.clone())));
    remarks
}

/// A finding's sentence begins with its subject. That is cut off, since a remark has a field for it.
fn of_finding(finding: &Finding) -> Remark {
    let parts =
        finding.text.split_once(": ").filter(|(start, _)| start.eq_ignore_ascii_case(&finding.subject));
    remark(&finding.subject, parts.map_or(&finding.text, |(_, rest)| rest))
}

fn remark(subject: &str, text: &str) -> Remark {
    Remark { subject: subject.into(), text: text.trim().into() }
}

fn by_task(plan: &Plan, attempts: &[KeptAttempt]) -> Vec<TaskWork> {
    let mut by_subject: BTreeMap<&str, Vec<&KeptAttempt>> = BTreeMap::new();
    for attempt in attempts {
        let subject = if attempt.plan_attempt == plan.attempt { &attempt.subject } else { EARLIER };
        by_subject.entry(subject).or_default().push(attempt);
    }
    let mut rows = Vec::new();
    for task in &plan.tasks {
        let subject = format!("task {}", task.id);
        let own = work(&subject, &by_subject.remove(&*subject).unwrap_or_default());
        rows.push(TaskWork {
            task: Some(task.id.clone()),
            title: task.title.clone(),
            status: Some(task.status),
            ..own
        });
    }
    rows.extend(by_subject.iter().map(|(subject, attempts)| work(subject, attempts)));
    rows
}

fn work(subject: &str, attempts: &[&KeptAttempt]) -> TaskWork {
    let title = match subject.split(' ').next() {
        Some("phase") => "Repairs after its check",
        Some("message") => "Work that was sent to the run",
        Some("planning") => "Planning afresh",
        Some(EARLIER) => "Before the plan was begun anew",
        _ => "No longer in the plan",
    };
    let files: BTreeSet<&String> =
        attempts.iter().flat_map(|attempt| &attempt.files).map(|file| &file.path).gather();
    TaskWork {
        subject: subject.into(),
        title: title.into(),
        totals: totals(attempts.iter().copied()),
        files: files.into_iter().cloned().collect(),
        ..TaskWork::default()
    }
}

pub(crate) fn usage<'a>(attempts: impl IntoIterator<Item = &'a KeptAttempt>) -> Option<Usage> {
    attempts.into_iter().filter_map(KeptAttempt::usage).reduce(Usage::plus)
}

fn totals<'a>(attempts: impl IntoIterator<Item = &'a KeptAttempt> + Clone) -> WorkTotals {
    let used = usage(attempts.clone());
    let mut totals = WorkTotals {
        cost_usd: used.and_then(|used| used.cost_usd),
        input_tokens: used.map(|used| used.input_tokens),
        output_tokens: used.map(|used| used.output_tokens),
        ..WorkTotals::default()
    };
    for attempt in attempts {
        totals.attempt_count += 1;
        totals.seconds = totals.seconds.saturating_add(attempt.seconds);
        totals.attempts_without_cost += u32::from(attempt.cost_usd.is_none());
    }
    totals
}
