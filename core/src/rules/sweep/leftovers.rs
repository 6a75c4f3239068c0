//! When uncommitted work is saved, and when archives, backups, output folders and trash go.

use crate::model::{
    Archive, CleanupAction, CleanupItem, CleanupKind, OutputFacts, PlanFacts, Policy, Timestamp, TrashFacts,
};
use crate::notices::text::count;

const HOUR_SECONDS: i64 = 3_600;

/// `plan` is the plan's own item. `None` if it has no uncommitted work that a cleanup looks after.
pub(crate) fn work(
    policy: &Policy,
    facts: &PlanFacts,
    plan: &CleanupItem,
    now: Timestamp,
) -> Option<CleanupItem> {
    let is_pinned = facts.pin.as_ref().is_some_and(|pin| pin.holds_at(now));
    let is_looked_after = !is_pinned && facts.problem.is_none() && plan.action != CleanupAction::Archive;
    let edited_at = facts.edited_at.filter(|_| is_looked_after)?;
    let remind_at = edited_at.plus_seconds(i64::from(policy.idle.reminder_hours) * HOUR_SECONDS);
    let stash_at = edited_at.plus_days(policy.idle.stash_days);
    let action = match facts.idle_work.filter(|done| done.edited_at == edited_at) {
        Some(done) if done.is_stashed => CleanupAction::None,
        _ if now >= stash_at => CleanupAction::Stash,
        None if now >= remind_at => CleanupAction::Remind,
        _ => CleanupAction::None,
    };
    let outlook = match action {
        CleanupAction::Stash => "its files stay".into(),
        _ if now >= stash_at => "it is in the stash".into(),
        _ => format!("stashed from {}", stash_at.date()),
    };
    Some(CleanupItem {
        kind: CleanupKind::Work,
        plan: facts.plan.clone(),
        action,
        reason: format!("Uncommitted work, last edited on {}; {outlook}.", edited_at.date()),
        idle_days: Some(now.days_since(edited_at)),
        commit: facts.commit.clone(),
        ..CleanupItem::default()
    })
}

pub(crate) fn archive(policy: &Policy, archive: &Archive, now: Timestamp) -> CleanupItem {
    let (action, reason) = match archive.expires_at {
        None if archive.tag.is_none() => (CleanupAction::None, "A record alone never expires.".into()),
        None => (CleanupAction::None, "Not planward's own tag, so it never expires.".into()),
        Some(end) if now < end => (CleanupAction::None, format!("Kept until {}.", end.date())),
        Some(end) if archive.backup => {
            (CleanupAction::Delete, format!("The backup expired on {}.", end.date()))
        }
        Some(end) => {
            let days = count(policy.retention.backup_days, "day");
            (CleanupAction::Expire, format!("Expired on {}; a backup stays for {days}.", end.date()))
        }
    };
    CleanupItem {
        kind: if archive.backup { CleanupKind::Backup } else { CleanupKind::Archive },
        plan: archive.plan.clone(),
        branch: archive.branch.clone(),
        action,
        reason,
        commit: archive.commit.clone(),
        tag: archive.tag.clone(),
        ..CleanupItem::default()
    }
}

pub(crate) fn output(policy: &Policy, output: &OutputFacts, now: Timestamp) -> CleanupItem {
    let orphaned_at = output.changed_at.plus_days(policy.idle.orphan_days);
    let orphaned =
        format!("Belongs to no plan, and unchanged for {} or more", count(policy.idle.orphan_days, "day"));
    let (action, reason) = match output.is_tracked {
        _ if now < orphaned_at => {
            (CleanupAction::None, format!("Belongs to no plan; orphaned from {}.", orphaned_at.date()))
        }
        true => (CleanupAction::Report, format!("{orphaned}. Git tracks it, so remove it yourself.")),
        false => {
            let days = count(policy.retention.trash_days, "day");
            (CleanupAction::Trash, format!("{orphaned}; the trash keeps it for {days}."))
        }
    };
    folder(CleanupKind::Output, &output.path, action, reason)
}

pub(crate) fn trash(policy: &Policy, entry: &TrashFacts, now: Timestamp) -> CleanupItem {
    let end = trash_ends_at(policy, entry);
    let (action, reason) = match now < end {
        true => (CleanupAction::None, format!("In the trash until {}.", end.date())),
        false => (CleanupAction::Delete, format!("In the trash since {}.", entry.trashed_at.date())),
    };
    folder(CleanupKind::Trash, &entry.path, action, reason)
}

/// Work that is nowhere else is kept as long as an idle branch's archive and its backup.
pub(crate) fn trash_ends_at(policy: &Policy, entry: &TrashFacts) -> Timestamp {
    let kept = &policy.retention;
    let for_work = if entry.holds_work { kept.stale_days.saturating_add(kept.backup_days) } else { 0 };
    entry.trashed_at.plus_days(kept.trash_days.max(for_work))
}

fn folder(kind: CleanupKind, path: &str, action: CleanupAction, reason: String) -> CleanupItem {
    let plan = path.rsplit('/').next().unwrap_or(path).into();
    CleanupItem { kind, plan, action, reason, path: Some(path.into()), ..CleanupItem::default() }
}
