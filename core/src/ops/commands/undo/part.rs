//! One group's way back, checked against how things stand now.
//!
//! Each ref and record is as the command left it, and goes back; or is back already, and is passed over;
//! or has changed since, and then nothing of the group is touched.

use super::facts::{Facts, object_wanted};
use super::{changed, worktrees};
use crate::formats::record;
use crate::git::log;
use crate::git::refs::{HEADS, head, tracking};
use crate::model::{AuditEntry, Error, Group, Plan, PlanState, RecordChange, Result, Reversal, Step};
use crate::ops::{Session, archives, holds};
use crate::rules::branches;
use crate::rules::undo::records;

pub(super) enum Verdict {
    Due(Box<Part>),
    Refused(Error),
    /// There is nothing to do, but perhaps something to say.
    Lasting(Vec<String>),
}

#[derive(Default)]
pub(super) struct Part {
    pub group: Group,
    pub outcome: Vec<String>,
    pub left: Vec<String>,
}

/// `what` names the command.
pub(super) async fn plan(session: &Session<'_>, facts: &Facts, way: &Reversal, what: &str) -> Verdict {
    if let Some(object) =
        way.steps.iter().filter_map(object_wanted).find(|object| facts.gone.contains(*object))
    {
        let sentence = format!("Git has since removed {object:.8}, which plan {} would need.", way.plan);
        return Verdict::Lasting(vec![sentence]);
    }
    let entry = AuditEntry {
        time: session.now,
        actor: session.context.actor.clone(),
        plan: way.plan.clone(),
        plan_id: way.plan_id.clone(),
        event: "undo".into(),
        subject: Some(way.event.clone()),
        reason: Some(format!("Took back {what}")),
        ..AuditEntry::default()
    };
    let group = Group { plan: way.plan.clone(), steps: Vec::new(), audit: vec![entry] };
    let mut planner =
        Planner { session, facts, way, part: Part { group, left: way.lasting.clone(), ..Part::default() } };
    match planner.fill().await {
        Err(error) => Verdict::Refused(error),
        Ok(()) if planner.part.group.steps.is_empty() => Verdict::Lasting(planner.part.left),
        Ok(()) => Verdict::Due(Box::new(planner.part)),
    }
}

struct Planner<'a> {
    session: &'a Session<'a>,
    facts: &'a Facts,
    way: &'a Reversal,
    part: Part,
}

impl Planner<'_> {
    async fn fill(&mut self) -> Result<()> {
        let way = self.way;
        for step in &way.steps {
            if self.is_due_here(step).await? {
                self.part.group.steps.push(step.clone());
            }
        }
        let mut restored = None;
        for change in &way.records {
            restored = self.restore(change)?.filter(|plan| plan.id == way.plan_id).or(restored);
        }
        let is_about_files = way.records.is_empty() && way.positions.is_empty();
        let is_due_here = !self.part.group.steps.is_empty();
        if is_due_here || is_about_files {
            worktrees::plan(self.session, way, &mut self.part).await?;
        }
        for step in &way.steps {
            if self.is_due_on_remote(step)? {
                self.part.group.steps.push(step.clone());
            }
        }
        if self.part.group.steps.is_empty() {
            return Ok(());
        }
        let (has_remote, now) = (self.facts.listing.is_some(), self.session.now);
        for step in &way.steps {
            self.part.group.steps.push(match step {
                Step::ForgetSettings { .. } | Step::RestoreSettings { .. } if is_due_here => step.clone(),
                Step::ShareAudit { .. } if has_remote => step.clone(),
                Step::SharePlan { remote, branch, facts, required } if has_remote => {
                    let facts = records::shared_again(restored.as_ref(), facts, now);
                    Step::SharePlan {
                        remote: remote.clone(),
                        branch: branch.clone(),
                        facts,
                        required: *required,
                    }
                }
                Step::SharePlan { remote, branch, .. } => {
                    self.part.left.push(format!("The pin of {branch} stays as it is on {remote}."));
                    continue;
                }
                _ => continue,
            });
        }
        Ok(())
    }

    async fn is_due_here(&mut self, step: &Step) -> Result<bool> {
        let session = self.session;
        let (name, from, to) = match step {
            Step::CreateRef { name, object } => (name.clone(), None, Some(object.as_str())),
            Step::DeleteRef { name, expected } => (name.clone(), Some(expected.as_str()), None),
            Step::MoveBranch { branch, from, to } => (head(branch), Some(from.as_str()), Some(to.as_str())),
            _ => return Ok(false),
        };
        let found = session.refs.get(&name).map(|found| found.object.as_str());
        if !is_due(&name, "", found, from, to)? {
            return Ok(false);
        }
        let Some(branch) = name.strip_prefix(HEADS) else { return Ok(true) };
        match (from, to) {
            (None, _) => holds::check_branch_is_free(session, branch, "Rename that branch first.")?,
            (Some(tip), None) => self.check_held_elsewhere(branch, tip).await?,
            (Some(tip), Some(_)) => self.check_unpublished(branch, tip).await?,
        }
        from.map_or(Ok(()), |_| branches::check_unprotected(&session.policy, branch))?;
        self.part.outcome.push(match to {
            Some(tip) => format!("The branch {branch} is back at {tip:.8}."),
            None => format!("The branch {branch} is gone again."),
        });
        Ok(true)
    }

    fn is_due_on_remote(&mut self, step: &Step) -> Result<bool> {
        let (remote, name, from, to) = match step {
            Step::CreateRemoteRef { remote, name, object } => (remote, name, None, Some(object.as_str())),
            Step::DeleteRemoteRef { remote, name, expected } => (remote, name, Some(expected.as_str()), None),
            _ => return Ok(false),
        };
        let Some(listing) = &self.facts.listing else {
            self.part.left.push(format!("{} stays as it is on {remote}.", called(name)));
            return Ok(false);
        };
        let found = listing.as_ref().map_err(Error::clone)?.get(name);
        let is_due = is_due(name, &format!(" on {remote}"), found, from, to)?;
        if let Some(branch) = name.strip_prefix(HEADS).filter(|_| is_due) {
            from.map_or(Ok(()), |_| branches::check_unprotected(&self.session.policy, branch))?;
            let state = if to.is_some() { "back on" } else { "gone again from" };
            self.part.outcome.push(format!("The branch {branch} is {state} {remote}."));
        }
        Ok(is_due)
    }

    /// Before a branch is deleted with no new ref in its place: the ref that it was made from may have gone
    /// since, so something else must hold its commit.
    async fn check_held_elsewhere(&self, branch: &str, tip: &str) -> Result<()> {
        if self.way.steps.iter().any(|step| matches!(step, Step::CreateRef { .. }))
            || log::is_held_apart_from(self.session.repository, tip, &head(branch)).await?
        {
            return Ok(());
        }
        let (archives, _) = archives::read_everywhere(self.session).await?;
        match archives.iter().any(|stored| stored.archive.commit.as_deref() == Some(tip)) {
            true => Ok(()),
            false => Err(changed(format!("the branch {branch} is by now all that holds commit {tip:.8}"))),
        }
    }

    /// Commits that others may have are not taken off a branch.
    async fn check_unpublished(&self, branch: &str, tip: &str) -> Result<()> {
        let (session, remote) = (self.session, &self.session.policy.remote);
        let Some(there) = session.refs.get(&tracking(remote, branch)) else { return Ok(()) };
        let moves_to = self.way.steps.iter().find_map(|step| match step {
            Step::MoveBranch { to, .. } => Some(to.as_str()),
            _ => None,
        });
        let is_published = log::is_ancestor(session.repository, tip, &there.object).await?;
        if is_published && !log::is_ancestor(session.repository, tip, moves_to.unwrap_or(tip)).await? {
            let error = changed(format!("the branch {branch} was pushed to {remote} since"));
            return Err(Error { hint: "Revert the commits that it got, with `git revert`.".into(), ..error });
        }
        Ok(())
    }

    /// Returns the plan that is stored again, if any is.
    fn restore(&mut self, change: &RecordChange) -> Result<Option<Plan>> {
        let (id, session) = (&change.id, self.session);
        let read = |text: &Option<String>| text.as_ref().map(|text| record::read(id, text)).transpose();
        let (before, after) = (read(&change.before)?, read(&change.after)?);
        let current =
            self.facts.records.get(id).map(|plan| plan.as_ref().map_err(Error::clone)).transpose()?;
        let (before, after) = (before.as_ref(), after.as_ref());
        let name = current.or(after).or(before).map_or(id, |plan| &plan.name);
        if !records::is_same(current, after) {
            return match records::is_same(current, before) {
                true => Ok(None),
                false => Err(changed(format!("plan {name} has changed since"))),
            };
        }
        holds::check_plan_is_not_run(session, id)?;
        self.part.left.extend(records::sent(before, after, current));
        self.log_states(id, name, current.map(|plan| plan.state), before.map(|plan| plan.state));
        let Some(before) = before else {
            self.part.group.steps.push(Step::RemoveRecord { id: id.clone() });
            return Ok(None);
        };
        let comes_back = before.state != PlanState::Archived
            && current.is_none_or(|current| current.state == PlanState::Archived);
        let is_another = |other: &String| self.way.records.iter().all(|change| change.id != *other);
        if comes_back && self.facts.names.get(&before.name).is_some_and(|ids| ids.iter().any(is_another)) {
            return Err(changed(format!("there is another plan {} by now", before.name)));
        }
        let plan = records::restored(before, after, current);
        self.part.group.steps.push(Step::SaveRecord { id: id.clone(), record: record::write(&plan) });
        Ok(Some(plan))
    }

    /// A command may have saved another plan too, such as the one whose branch it left.
    fn log_states(&mut self, id: &str, name: &str, from: Option<PlanState>, to: Option<PlanState>) {
        let audit = &mut self.part.group.audit;
        let Some(own) = audit.last_mut() else { return };
        if own.plan_id == id {
            (own.from, own.to) = (from, to);
        } else if from != to {
            let other = AuditEntry { plan: name.into(), plan_id: id.into(), from, to, ..own.clone() };
            audit.insert(0, other);
        }
    }
}

/// Whether a ref that is to go `from` one value `to` another has yet to.
fn is_due(
    name: &str,
    place: &str,
    found: Option<&str>,
    from: Option<&str>,
    to: Option<&str>,
) -> Result<bool> {
    if found == from || found == to {
        return Ok(found == from);
    }
    let since = match (from, found) {
        (_, None) => "was deleted since".into(),
        (None, Some(object)) => format!("was made anew since, at {object:.8}"),
        (Some(from), Some(object)) => format!("has moved since, from {from:.8} to {object:.8}"),
    };
    Err(changed(format!("{}{place} {since}", called(name))))
}

fn called(name: &str) -> &str {
    name.strip_prefix(HEADS).or(name.strip_prefix("refs/tags/")).unwrap_or(name)
}
