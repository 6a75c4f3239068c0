//! Copying an abandoned plan's good work to a new branch from the base. All or nothing.

use crate::git::replay::Applied;
use crate::host::{Prompt, PromptOption};
use crate::model::{Abandon, Action, AuditEntry, Error, ErrorCode, Plan, Result};
use crate::notices::text::{listed, shorten};
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::{LoadedPlan, Survey};
use crate::ops::{Session, history, replace_branch};
use crate::rules::ownership::{self, Work};
use crate::rules::{branches, salvage};

const DONE_KEY: &str = "ok";
const MAX_TITLE_CHARS: usize = 70;

/// Asks which tasks to keep, and with none, whether a salvage is meant at all.
pub(super) async fn confirm(session: &Session<'_>, plan: &Plan, request: &mut Abandon) -> Result<()> {
    if request.tasks.is_none() {
        pick(session, plan, request).await?;
    }
    if !salvage::chosen(plan, request).is_empty() {
        return Ok(());
    }
    let question = format!("No task of plan {} would be kept. Salvage it all the same?", plan.name);
    let option = |key: &str, label: &str| PromptOption { key: key.into(), label: label.into() };
    let options = vec![
        option("n", "No, leave it as it is"),
        option("y", "Yes: copy its other commits to a new branch, and archive it"),
    ];
    match session.host().ask(Prompt::Choose { question, options }).await?.as_deref() {
        Some("y") => Ok(()),
        _ => Err(nothing_chosen(plan)),
    }
}

fn nothing_chosen(plan: &Plan) -> Error {
    let message = format!("no tasks were chosen, so plan {} stays as it is", plan.name);
    Error::new(ErrorCode::ConfirmationRequired, message, "Answer the prompt, or add --tasks.")
}

/// Lets a person take tasks off the list of completed ones, and put them back.
async fn pick(session: &Session<'_>, plan: &Plan, request: &mut Abandon) -> Result<()> {
    let offered = salvage::chosen(plan, request);
    let mut kept = offered.clone();
    while !offered.is_empty() {
        let done = PromptOption { key: DONE_KEY.into(), label: format!("Salvage {}", listed("task", &kept)) };
        let option = |id: &String| {
            let title = shorten(plan.task(id).map_or("", |task| &task.title), MAX_TITLE_CHARS);
            let state = if kept.contains(id) { "kept" } else { "left" };
            PromptOption { key: id.clone(), label: format!("({state}) {title}") }
        };
        let options = std::iter::once(done).chain(offered.iter().map(option)).collect();
        let question = "Which tasks should be kept? Type an id to leave it out, or to keep it again.".into();
        match session.host().ask(Prompt::Choose { question, options }).await? {
            Some(id) if kept.contains(&id) => kept.retain(|other| *other != id),
            Some(id) if offered.contains(&id) => kept.push(id),
            Some(key) if key.eq_ignore_ascii_case(DONE_KEY) => break,
            _ => return Err(nothing_chosen(plan)),
        }
    }
    request.tasks = Some(kept);
    Ok(())
}

/// `before` is the plan as it was before it was abandoned.
pub(crate) async fn plan_steps(
    session: &Session<'_>,
    survey: &mut Survey,
    change: &mut PlanChange,
    before: &Plan,
    chosen: &[String],
    tasks_only: bool,
) -> Result<()> {
    let history = history::read(session, &change.loaded).await?;
    let work = ownership::standing(before, &history);
    let picked = salvage::to_pick(before, &work, chosen, tasks_only)?;
    let mut line = replace_branch::begin(session, before).await?;
    for one in &picked {
        if let Applied::Conflict(paths) = line.pick(one.commit).await? {
            let earlier = work.iter().take_while(|other| other.commit.id != one.commit.id);
            let left =
                earlier.filter(|other| !other.is_of(chosen) && (tasks_only || !other.tasks.is_empty()));
            let conflict = history::conflict(session, &history, one, &paths, left.collect()).await?;
            let hint = match (conflict.tasks.is_empty(), tasks_only) {
                (false, _) => format!(
                    "Keep that work too, with {}.",
                    salvage::option_with(before, chosen, &conflict.tasks)
                ),
                (true, true) => {
                    "Leave out --tasks-only, choose fewer --tasks, or rebase the branch first.".into()
                }
                (true, false) => "Choose fewer --tasks, add --tasks-only, or rebase the branch first.".into(),
            };
            return Err(Error::new(ErrorCode::Conflict, format!("salvaging {}", conflict.description), hint));
        }
    }

    let Some(old_branch) = &before.git_branch else { return Ok(()) };
    let mut next = PlanChange::new(
        session,
        LoadedPlan::new(successor(session, survey, before, old_branch, chosen, &line.tip), None),
    );
    replace_branch::carry_plan_file(session, &change.loaded, &mut next.loaded, &mut line).await?;
    line.commit_staged(&format!("Carry the plan over from {}\n", before.name)).await?;
    for action in &mut change.decision.actions {
        if let (Action::SalvageTasks { into, .. }, Some(free)) = (action, &next.loaded.plan.git_branch) {
            into.clone_from(free);
        }
    }
    describe(change, &next.loaded.plan, &work, &picked, chosen);
    replace_branch::hand_over(session, survey, change, &mut next.loaded, line.tip).await?;

    next.audit.push(AuditEntry { subject: Some(before.name.clone()), ..next.entry(session, "salvage") });
    let group = next.group();
    change.steps.extend(group.steps);
    change.audit.splice(0..0, group.audit);
    Ok(())
}

fn successor(
    session: &Session<'_>,
    survey: &mut Survey,
    before: &Plan,
    old_branch: &str,
    chosen: &[String],
    tip: &str,
) -> Plan {
    let branch = salvage::next_branch(old_branch, |branch| {
        let name = branches::plan_name(&session.policy, branch);
        replace_branch::is_taken(session, branch) || survey.live().any(|loaded| loaded.plan.name == name)
    });
    let name = branches::plan_name(&session.policy, &branch).to_owned();
    salvage::successor(before, chosen, survey.new_id(&name, tip), name, branch, session.now)
}

fn describe(
    change: &mut PlanChange,
    next: &Plan,
    work: &[Work<'_>],
    picked: &[&Work<'_>],
    chosen: &[String],
) {
    let Some(branch) = &next.git_branch else { return };
    change.outcome.push(format!(
        "Salvaged {} as plan {}, on the branch {branch}.",
        listed("task", chosen),
        next.name
    ));
    let is_copied = picked.iter().any(|work| work.tasks.is_empty());
    for other in work.iter().filter(|work| work.tasks.is_empty() && !work.is_on_base) {
        change.outcome.push(format!(
            "{} other work: {}.",
            if is_copied { "Kept" } else { "Left" },
            other.commit
        ));
    }
    let bare: Vec<&String> =
        chosen.iter().filter(|id| !picked.iter().any(|work| work.tasks.contains(id))).collect();
    if !bare.is_empty() {
        change.loaded.warnings.push(format!("The branch has no commit of {}.", listed("task", &bare)));
    }
}
