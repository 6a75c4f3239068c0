//! Everything that can be recovered: archive tags, their anchors, backups, and records alone.

use std::collections::BTreeMap;

use super::Session;
use super::survey::{self, Survey};
use crate::formats::tag_message::{self, Contents};
use crate::git::objects::{self, Object};
use crate::git::refs::{ANCHORS, ARCHIVE_TAGS, BACKUPS, Ref, SAVED_WORK, TAGS};
use crate::model::{Archive, Report, ReportBody, Result};
use crate::rules::archiving;

/// An archive in git.
pub(super) struct Stored {
    pub key: String,
    pub archive: Archive,
    /// Absent for a tag that planward did not make, or cannot read.
    pub contents: Option<Contents>,
    /// The refs that hold it, each with its object.
    pub refs: Vec<(String, String)>,
    /// The ref of the uncommitted work that was saved with it.
    pub saved_work: Option<String>,
    pub warning: Option<String>,
}

pub(super) async fn list(session: &Session<'_>) -> Result<Report> {
    let mut survey = Survey::take(session).await?;
    survey.plans.retain(|known| known.is_archived() && known.plan.git_branch.is_none());
    survey::load(session, &mut survey.plans).await?;
    let stored = read(session).await?;
    let warnings = stored.iter().filter_map(|stored| stored.warning.clone()).collect();
    let records = survey.plans.iter().map(|known| archiving::describe(&known.plan));
    let mut archives: Vec<Archive> = stored.into_iter().map(|stored| stored.archive).chain(records).collect();
    archives.sort_by(|one, other| (&one.plan, other.archived_at).cmp(&(&other.plan, one.archived_at)));
    Ok(Report { warnings, ..ReportBody::Archives { archives }.into() })
}

pub(super) async fn read(session: &Session<'_>) -> Result<Vec<Stored>> {
    // A tag and its anchor are one archive for as long as they hold the same object.
    let mut holders: BTreeMap<(&str, &str), Vec<(String, &Ref)>> = BTreeMap::new();
    for prefix in [ARCHIVE_TAGS, ANCHORS, BACKUPS] {
        for (key, found) in session.refs.under(prefix) {
            holders.entry((key, &found.object)).or_default().push((format!("{prefix}{key}"), found));
        }
    }
    let ids: Vec<String> = holders.keys().map(|(_, object)| (*object).into()).collect();
    let objects = objects::read(session.repository, &ids).await?;
    let stored = holders
        .into_iter()
        .zip(objects)
        .filter_map(|(((key, _), refs), object)| interpret(session, key, &refs, object?));
    Ok(stored.collect())
}

fn interpret(session: &Session<'_>, key: &str, refs: &[(String, &Ref)], object: Object) -> Option<Stored> {
    let (name, first) = refs.first()?;
    let backup = name.starts_with(BACKUPS);
    let tag = if backup { name.clone() } else { format!("{}{key}", ARCHIVE_TAGS.trim_start_matches(TAGS)) };
    let text = String::from_utf8_lossy(&object.contents);
    let commit = match object.kind.as_str() {
        "commit" => object.id.as_str(),
        "tag" => text.strip_prefix("object ")?.split_once("\ntype commit\n")?.0,
        _ => return None,
    };
    let read = tag_message::read(&tag, &text).filter(|_| object.kind == "tag").transpose();
    let warning = read
        .as_ref()
        .err()
        .map(|error| format!("{error}. It can be recovered without its tasks, and never expires."));
    let contents = read.ok().flatten();

    let mut archive = match &contents {
        Some(contents) => contents.archive.clone(),
        None => archiving::describe_foreign(key, first.dated),
    };
    if archive.tag.as_ref() != Some(&tag) {
        // A person made this copy of an archive, so it is theirs to delete.
        archive.expires_at = None;
    }
    let saved_work = Some(format!("{SAVED_WORK}{key}"))
        .filter(|name| archive.has_uncommitted_work && session.refs.get(name).is_some());
    let archive = Archive {
        tag: Some(tag),
        commit: Some(commit.into()),
        backup,
        has_uncommitted_work: saved_work.is_some(),
        ..archive
    };
    let refs = refs.iter().map(|(name, found)| (name.clone(), found.object.clone())).collect();
    Some(Stored { key: key.into(), archive, contents, refs, saved_work, warning })
}
