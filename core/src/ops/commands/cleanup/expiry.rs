//! An expired archive becomes a backup, and an expired backup goes, here and on the remote.

use std::collections::BTreeSet;

use super::item::{Item, ItemGroup, Key};
use crate::formats::{names, record, tag_message};
use crate::git::refs::{BACKUPS, SAVED_WORK};
use crate::git::remote::Listing;
use crate::model::{Archive, AuditEntry, CleanupAction, Group, Result, Step, Timestamp};
use crate::ops::Session;
use crate::ops::archives::Stored;
use crate::ops::survey::LoadedPlan;
use crate::order::Gather;
use crate::rules::archive_record;
use crate::table::{Keys, Table};

fn with_items<'a, 'b>(archives: &'a [Stored], items: &'b mut [Item]) -> Vec<(&'a Stored, &'b mut Item)> {
    let by_id: Table<_, _> = archives.iter().map(|stored| (&stored.id, stored)).gather();
    let pairs = items.iter_mut().filter_map(|item| {
        let Key::Archive(id) = &item.key else { return None };
        Some((*by_id.get(id)?, item))
    });
    pairs.collect()
}

/// `archived` are the plans whose records may speak of `archives`.
pub(super) fn groups(
    session: &Session<'_>,
    archives: &[Stored],
    archived: &mut [LoadedPlan],
    listing: Option<&Listing>,
    items: &mut [Item],
) -> Vec<ItemGroup> {
    let all = with_items(archives, items);
    let staying =
        || all.iter().filter(|(_, item)| !item.does(CleanupAction::Delete)).map(|(stored, _)| *stored);
    // A teammate's `push --tags` brings an expired tag back, and then its backup is there already.
    let backups = || staying().filter(|stored| stored.archive.backup);
    let backed_up: Keys<_> = backups().filter(|stored| !stored.refs.is_empty()).map(identity).gather();
    let backed_up_there: Keys<_> =
        backups().filter(|stored| !on_remote(stored, listing).is_empty()).map(identity).gather();
    let mut work_in_use: BTreeSet<&str> =
        staying().filter(|stored| !stored.refs.is_empty()).map(|stored| stored.key.as_str()).gather();
    let keys_there = listing.iter().flat_map(|listing| listing.under(BACKUPS)).map(|(key, _)| key);
    let mut taken: BTreeSet<String> =
        session.refs.under(BACKUPS).map(|(key, _)| key).chain(keys_there).map(str::to_lowercase).gather();
    let mut records: Table<String, _> =
        archived.iter_mut().map(|loaded| (loaded.plan.id.clone(), &mut loaded.plan)).gather();

    let mut groups = Vec::new();
    for (stored, item) in all.iter().filter(|(_, item)| item.is_due()) {
        let tag = stored.archive.tag.clone();
        let id = stored.contents.as_ref().and_then(|contents| contents.plan("").ok()).map(|plan| plan.id);
        let deletions =
            stored.refs.iter().cloned().map(|(name, expected)| Step::DeleteRef { name, expected });
        let mut steps: Vec<Step> = deletions.collect();
        let work = saved_work(session, stored).map(|(name, expected)| Step::DeleteRef { name, expected });
        let there = on_remote(stored, listing);
        let sides = Sides {
            here: !stored.refs.is_empty() && !backed_up.contains(&identity(stored)),
            remote: !there.is_empty() && !backed_up_there.contains(&identity(stored)),
        };
        steps.extend(there.into_iter().cloned().map(|(name, expected)| Step::DeleteRemoteRef {
            remote: session.policy.remote.clone(),
            name,
            expected,
        }));
        if item.does(CleanupAction::Delete) {
            steps.extend(work.filter(|_| work_in_use.insert(&stored.key)));
            // An older backup of a plan that was recovered or begun anew is not the end of that plan.
            let record = id.as_ref().and_then(|id| records.get(id));
            let ended = record.filter(|plan| plan.archive.as_ref().is_some_and(|own| own.key == stored.key));
            steps.extend(ended.map(|plan| Step::ForgetAttempts { id: plan.id.clone() }));
        } else if sides.here || sides.remote {
            let key = names::first_free(&stored.key, |key| taken.contains(&key.to_lowercase()));
            taken.insert(key.to_lowercase());
            steps.splice(0..0, backup(session, stored, &key, sides));
            let is_alone =
                || staying().filter(|other| other.key == stored.key && !other.refs.is_empty()).count() == 1;
            steps.extend(work.filter(|_| sides.here && key != stored.key && is_alone()));
            let record = id.as_ref().and_then(|id| records.get_mut(id));
            if let Some(plan) = record.filter(|plan| plan.git_archive_tag == tag) {
                archive_record::expire(plan, &session.policy, &key, session.now);
                steps.push(Step::SaveRecord { id: plan.id.clone(), record: record::write(plan) });
            }
        }
        let entry = AuditEntry {
            time: session.now,
            actor: session.context.actor.clone(),
            plan: item.shown.plan.clone(),
            plan_id: id.unwrap_or_default(),
            event: if item.does(CleanupAction::Delete) { "delete_backup" } else { "expire" }.into(),
            subject: tag,
            reason: Some(item.shown.reason.clone()),
            ..AuditEntry::default()
        };
        groups.push(item.carried_out_by(Group { plan: item.shown.plan.clone(), steps, audit: vec![entry] }));
    }
    groups
}

/// Where an archive needs a backup.
#[derive(Clone, Copy)]
struct Sides {
    here: bool,
    remote: bool,
}

/// The remote's refs, if it was included or a published archive is due. If it does not answer, those archives
/// are held.
pub(super) async fn ask_remote<'a>(
    session: &'a Session<'_>,
    archives: &[Stored],
    items: &mut [Item],
) -> Option<&'a Listing> {
    let due = with_items(archives, items).into_iter().filter(|(_, item)| item.is_due());
    let published: Vec<_> = due.filter(|(stored, _)| stored.archive.is_published).collect();
    if published.is_empty() && !session.sees_remote {
        return None;
    }
    let listing: Result<_> = match session.remote().await.transpose()? {
        Ok(remote) => session.listing(remote).await,
        Err(error) => Err(error),
    };
    listing.inspect_err(|error| published.into_iter().for_each(|(_, item)| item.hold(error.clone()))).ok()
}

/// The remote's refs that hold this very archive.
fn on_remote<'a>(stored: &'a Stored, listing: Option<&Listing>) -> BTreeSet<&'a (String, String)> {
    let refs = stored.refs.iter().chain(&stored.remote_refs);
    refs.filter(|(name, object)| listing.is_some_and(|listing| listing.get(name) == Some(object))).gather()
}

fn identity(stored: &Stored) -> (&str, &Option<String>, Timestamp) {
    (&stored.archive.plan, &stored.archive.commit, stored.archive.archived_at)
}

/// The same archive with a new expiry. Its saved work goes by its key, so a new key needs that as well.
fn backup(session: &Session<'_>, stored: &Stored, key: &str, sides: Sides) -> Vec<Step> {
    let (Some(mut contents), Some(commit)) = (stored.contents.clone(), stored.archive.commit.clone()) else {
        return Vec::new();
    };
    let tag = format!("{BACKUPS}{key}");
    let expires_at = Some(session.now.plus_days(session.policy.retention.backup_days));
    contents.archive = Archive {
        tag: Some(tag.clone()),
        backup: true,
        expires_at,
        is_published: sides.remote,
        ..stored.archive.clone()
    };
    let mut steps = vec![Step::CreateTag {
        refs: sides.here.then(|| tag.clone()).into_iter().collect(),
        tag: tag.clone(),
        commit,
        message: tag_message::write(&contents),
    }];
    if sides.remote {
        steps.push(Step::PushTag { remote: session.policy.remote.clone(), name: tag.clone(), tag });
    }
    if let Some((_, object)) = saved_work(session, stored).filter(|_| sides.here && key != stored.key) {
        steps.push(Step::CreateRef { name: format!("{SAVED_WORK}{key}"), object });
    }
    steps
}

/// The ref and its object.
fn saved_work(session: &Session<'_>, stored: &Stored) -> Option<(String, String)> {
    let name = stored.saved_work.as_ref()?;
    Some((name.clone(), session.refs.get(name)?.object.clone()))
}
