//! Reading the archives in git: tags, their anchors and backups, here or on the remote.

use std::collections::BTreeMap;

use super::Session;
use crate::formats::tag_message::{self, Contents};
use crate::git::objects::{self, Object};
use crate::git::refs::{ANCHORS, ARCHIVE_TAGS, BACKUPS, SAVED_WORK, TAGS};
use crate::git::remote::Listing;
use crate::model::{Archive, Error, Result};
use crate::order::Gather;
use crate::rules::archive_record;

/// Tells archives apart. Two may share a key, if the remote's is another than the one here.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ArchiveId {
    key: String,
    object: String,
}

/// An archive in git.
pub(super) struct Stored {
    pub id: ArchiveId,
    pub key: String,
    pub archive: Archive,
    /// Absent for a tag that planward did not make, or cannot read.
    pub contents: Option<Contents>,
    /// The refs that hold it here, each with its object.
    pub refs: Vec<(String, String)>,
    /// The refs that hold it on the remote, if that was asked.
    pub remote_refs: Vec<(String, String)>,
    /// The ref of the uncommitted work that was saved with it.
    pub saved_work: Option<String>,
    pub warning: Option<String>,
}

/// The archives here and on the remote. If that does not answer, those here and the reason.
pub(super) async fn read_everywhere(session: &Session<'_>) -> Result<(Vec<Stored>, Option<Error>)> {
    let (listing, outage) = match fetch(session).await {
        Ok(listing) => (listing, None),
        Err(error) => (None, Some(error)),
    };
    Ok((read(session, listing).await?, outage))
}

/// Lists the remote, and brings in its archives. A plain fetch misses them, since no branch leads there.
pub(super) async fn fetch<'a>(session: &'a Session<'_>) -> Result<Option<&'a Listing>> {
    let Some(remote) = session.remote().await? else { return Ok(None) };
    let listing = session.listing(remote).await?;
    let missing = [ARCHIVE_TAGS, BACKUPS].into_iter().flat_map(|prefix| {
        let here = move |key| session.refs.get(&format!("{prefix}{key}")).map(|found| found.object.as_str());
        listing
            .under(prefix)
            .filter(move |(key, object)| here(*key) != Some(*object))
            .map(|(_, object)| object)
    });
    remote.fetch(missing.gather()).await?;
    Ok(Some(listing))
}

/// The refs of one archive, here and on the remote.
#[derive(Default)]
struct Holders {
    here: Vec<(String, String)>,
    there: Vec<(String, String)>,
}

/// The archives here, and those of a `listing` that was fetched.
pub(super) async fn read(session: &Session<'_>, listing: Option<&Listing>) -> Result<Vec<Stored>> {
    // A tag, its anchor and its copy on the remote are one archive for as long as they hold the same object.
    let mut holders: BTreeMap<(&str, &str), Holders> = BTreeMap::new();
    for prefix in [ARCHIVE_TAGS, ANCHORS, BACKUPS] {
        for (key, found) in session.refs.under(prefix) {
            let held = (format!("{prefix}{key}"), found.object.clone());
            holders.entry((key, &found.object)).or_default().here.push(held);
        }
        for (key, object) in listing.iter().filter(|_| prefix != ANCHORS).flat_map(|refs| refs.under(prefix))
        {
            holders.entry((key, object)).or_default().there.push((format!("{prefix}{key}"), object.into()));
        }
    }
    let ids: Vec<String> = holders.keys().map(|(_, object)| (*object).into()).collect();
    let objects = objects::read(session.repository, &ids).await?;
    let stored = holders
        .into_iter()
        .zip(objects)
        .filter_map(|(((key, _), holders), object)| interpret(session, key, holders, object?));
    Ok(stored.collect())
}

fn interpret(session: &Session<'_>, key: &str, holders: Holders, object: Object) -> Option<Stored> {
    let Holders { here: refs, there: remote_refs } = holders;
    let (name, _) = refs.first().or(remote_refs.first())?;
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
        None => archive_record::describe_foreign(key, object.dated()),
    };
    if archive.tag.as_ref() != Some(&tag) {
        // A person made this copy of an archive, so it is theirs to delete.
        archive.expires_at = None;
    }
    let saved_work = Some(format!("{SAVED_WORK}{key}"))
        .filter(|name| archive.has_uncommitted_work && !refs.is_empty() && session.refs.get(name).is_some());
    let archive = Archive {
        tag: Some(tag),
        commit: Some(commit.into()),
        backup,
        has_uncommitted_work: saved_work.is_some(),
        ..archive
    };
    let id = ArchiveId { key: key.into(), object: object.id };
    Some(Stored { id, key: key.into(), archive, contents, refs, remote_refs, saved_work, warning })
}
