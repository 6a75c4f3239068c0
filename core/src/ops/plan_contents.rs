//! Getting a plan file off the disk, with the file in which its tool keeps the progress.

use crate::formats::paths;
use crate::formats::plan_file::{self, Source};
use crate::git::{Repository, links};
use crate::host::{Call, FileKind, Host, Path};
use crate::model::{Error, ErrorCode, Result};

const MAX_LINKS: usize = 8;

pub(crate) struct Contents {
    pub bytes: Vec<u8>,
    pub companion: Option<Vec<u8>>,
}

impl Contents {
    pub(crate) fn source<'a>(&'a self, path: &'a str) -> Source<'a> {
        Source { path, bytes: &self.bytes, companion: self.companion.as_deref() }
    }
}

/// Reads the files at these absolute paths in one batch. One that cannot be read is its own problem alone.
pub(crate) async fn read_each(
    host: &Host,
    paths: &[Option<String>],
) -> Result<Vec<Result<Option<Contents>>>> {
    let calls_for = |path: &String| {
        let all = std::iter::once(path.clone()).chain(plan_file::companions(path));
        all.map(|path| Call::ReadFile { path: Path::from(&*path), limit: plan_file::MAX_BYTES + 1 }).collect()
    };
    let calls: Vec<Vec<Call>> =
        paths.iter().map(|path| path.as_ref().map(calls_for).unwrap_or_default()).collect();
    let mut outcomes = host.read(calls.concat()).await?.into_iter();
    let found = calls.iter().map(|calls| {
        let own: Vec<_> = outcomes.by_ref().take(calls.len()).map(|outcome| outcome.contents()).collect();
        let mut own = own.into_iter();
        let Some(bytes) = own.next().transpose()?.flatten() else { return Ok(None) };
        Ok(Some(Contents { bytes, companion: own.find_map(Result::transpose).transpose()? }))
    });
    Ok(found.collect())
}

pub(crate) async fn read(host: &Host, absolute: &str) -> Result<Option<Contents>> {
    read_each(host, &[Some(absolute.into())]).await?.pop().unwrap_or(Ok(None))
}

/// The path itself or, for a symbolic link, the absolute path of the file that it leads to.
pub(crate) async fn follow_links(repository: &Repository, absolute: &str) -> Result<String> {
    let (host, mut path) = (&repository.host, absolute.to_owned());
    for _ in 0..MAX_LINKS {
        if host.stat_one(Path::from(&*path)).await?.is_none_or(|info| info.kind != FileKind::Link) {
            break;
        }
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        path = paths::resolve(folder, &links::target(repository, &path).await?);
    }
    // A `..` under a linked folder leads elsewhere than its text says.
    let bytes = async |path: &str| Ok::<_, Error>(read(host, path).await?.map(|contents| contents.bytes));
    if path != absolute && bytes(&path).await? != bytes(absolute).await? {
        let message = format!("{absolute} is a symbolic link that planward cannot follow");
        return Err(Error::new(ErrorCode::Io, message, "Add the file that it points at."));
    }
    Ok(path)
}
