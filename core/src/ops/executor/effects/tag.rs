//! The tag object of an archive or a backup. Its refs are ordinary new refs.

use crate::git::ids::{ObjectId, RefName};
use crate::git::{Repository, objects, unexpected};
use crate::model::Result;
use crate::ops::executor::Executor;

pub(crate) struct Tag<'a> {
    pub name: &'a str,
    pub commit: ObjectId,
    pub message: &'a str,
    /// The refs here that are to hold it.
    pub refs: Vec<RefName>,
}

/// Stores the objects in one process, dated as `repository` is, and returns an id for each.
pub(in crate::ops::executor) async fn write_all(
    executor: &Executor<'_>,
    repository: &Repository,
    tags: &[&Tag<'_>],
) -> Result<Vec<ObjectId>> {
    let text = |tag: &&Tag<'_>| {
        objects::tag_text(repository, &executor.identity, tag.name, &tag.commit, tag.message)
    };
    let scratch = executor.session.store.scratch();
    let ids = objects::write_tags(repository, &scratch, tags.iter().map(text).collect()).await?;
    if ids.len() != tags.len() {
        return Err(unexpected("hash-object", "not one id for each tag"));
    }
    Ok(ids.into_iter().map(ObjectId::new).collect())
}
