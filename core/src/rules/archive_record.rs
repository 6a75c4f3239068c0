//! What archiving, expiry and recovery write into a plan's record.

use super::transition::Transition;
use super::{idle, lifecycle, retention, salvage};
use crate::formats::{names, redact};
use crate::model::{
    Abandon, Abandonment, Action, Archive, ArchiveCause, ArchiveInfo, ArchiveKind, ArchiveRequest,
    Disposition, Plan, PlanState, Policy, Retention, RetentionClass, Timestamp,
};
use crate::notices;

pub(crate) const TAG_PREFIX: &str = "archive/";

pub(super) fn abandon(change: &mut Transition<'_>, request: &Abandon) {
    let (policy, now) = (change.policy, change.now);
    let disposition = request.disposition.unwrap_or_default();
    let earlier_reason = change.plan.abandonment.take().and_then(|earlier| earlier.reason);
    change.reason = request.reason.as_deref().map(redact::error_text).or(earlier_reason);
    change.plan.abandonment = Some(Abandonment {
        abandoned_at: now,
        abandoned_by: change.actor.into(),
        reason: change.reason.clone(),
        salvage_action: disposition,
        archive_tag: None,
    });
    change.enter(PlanState::Abandoned, change.reason.clone());
    if let (Disposition::Salvage, Some(branch)) = (disposition, change.plan.git_branch.clone()) {
        let (into, tasks) = (salvage::next_branch(&branch, |_| false), salvage::chosen(change.plan, request));
        change.act(Action::SalvageTasks { branch, into, tasks, tasks_only: request.tasks_only });
    }
    let retention = match disposition {
        Disposition::Keep => return,
        Disposition::Archive | Disposition::Salvage => {
            retention::of(change.plan, policy, ArchiveCause::Requested, request.commits, now)
        }
        Disposition::Delete => {
            retention::lasting(ArchiveKind::Abandoned, RetentionClass::Backup, policy, now)
        }
    };
    put_away(change, retention, request.retention_days);
}

pub(super) fn archive(change: &mut Transition<'_>, request: &ArchiveRequest) {
    let retention = retention::of(change.plan, change.policy, request.cause, request.commits, change.now);
    let abandoned_for = change.plan.abandonment.as_ref().and_then(|abandonment| abandonment.reason.clone());
    change.reason = request.reason.as_deref().map(redact::error_text).or(abandoned_for);
    let expires_at = put_away(change, retention, request.retention_days).expires_at;
    if request.cause == ArchiveCause::Idle {
        change.notify(notices::archived(change.plan, expires_at, change.now));
    }
}

fn put_away(change: &mut Transition<'_>, mut retention: Retention, chosen_days: Option<u32>) -> Retention {
    if let Some(days) = chosen_days {
        retention.days = days;
        retention.expires_at = change.now.plus_days(days);
    }
    idle::withdraw_notices(change.plan);
    change.enter(PlanState::Archived, change.reason.clone());
    let key = format!("{}-{}", key_prefix(retention.kind), names::slug(&change.plan.name));
    change.plan.archive = Some(ArchiveInfo {
        key: key.clone(),
        archived_at: change.now,
        retention,
        branch_settings: Vec::new(),
    });
    set_key(change.plan, &key);
    if let Some(branch) = change.plan.git_branch.clone() {
        change.act(match change.plan.git_archive_tag.clone() {
            Some(tag) => Action::ArchiveBranch { branch, tag, expires_at: retention.expires_at },
            None => Action::DeleteBranch { branch, backup_expires_at: retention.expires_at },
        });
    }
    retention
}

fn key_prefix(kind: ArchiveKind) -> &'static str {
    match kind {
        ArchiveKind::Completed => "plan",
        ArchiveKind::Abandoned => "abandoned",
        ArchiveKind::Failed => "failed",
        ArchiveKind::Stale => "stale",
    }
}

/// Names an archived plan's archive. A repository command calls this again if git has that name already.
pub(crate) fn set_key(plan: &mut Plan, key: &str) {
    let Some(archive) = &mut plan.archive else { return };
    archive.key = key.into();
    let has_tag = plan.git_branch.is_some() && archive.retention.class != RetentionClass::Backup;
    plan.git_archive_tag = has_tag.then(|| format!("{TAG_PREFIX}{key}"));
    if let Some(abandonment) = &mut plan.abandonment {
        abandonment.archive_tag.clone_from(&plan.git_archive_tag);
    }
}

/// The plan's archive has expired, and the backup `key` is what is left of it.
pub(crate) fn expire(plan: &mut Plan, policy: &Policy, key: &str, now: Timestamp) {
    let Some(archive) = &mut plan.archive else { return };
    archive.retention = retention::lasting(archive.retention.kind, RetentionClass::Backup, policy, now);
    plan.revise();
    set_key(plan, key);
}

pub(super) fn recover(change: &mut Transition<'_>) {
    change.plan.archive = None;
    let tag = change.plan.git_archive_tag.take();
    lifecycle::reopen(change);
    if let Some(branch) = change.plan.git_branch.clone() {
        change.act(Action::RestoreBranch { branch, tag });
    }
}

/// What `recover` could bring back of an archived plan. A record without a branch never expires.
pub(crate) fn describe(plan: &Plan) -> Archive {
    let retention = plan.archive.as_ref().map(|info| info.retention);
    let of_branch = retention.filter(|_| plan.git_branch.is_some());
    Archive {
        plan: plan.name.clone(),
        tag: plan.git_archive_tag.clone(),
        branch: plan.git_branch.clone(),
        kind: retention.map(|retention| retention.kind),
        archived_at: plan.state_changed_at,
        expires_at: of_branch.map(|retention| retention.expires_at),
        backup: of_branch.is_some_and(|retention| retention.class == RetentionClass::Backup),
        reason: plan.state_reason.clone(),
        summary: plan.summary,
        ..Archive::default()
    }
}

/// A tag under `archive/` that planward did not make. It is recoverable, and never expires.
pub(crate) fn describe_foreign(key: &str, made_at: Timestamp) -> Archive {
    let kinds = [ArchiveKind::Completed, ArchiveKind::Abandoned, ArchiveKind::Failed, ArchiveKind::Stale];
    let name = kinds.into_iter().find_map(|kind| key.strip_prefix(key_prefix(kind))?.strip_prefix('-'));
    Archive {
        plan: name.filter(|name| !name.is_empty()).unwrap_or(key).into(),
        archived_at: made_at,
        ..Archive::default()
    }
}
