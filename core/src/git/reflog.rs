//! Local branches' reflogs, read from their files: git would need a process for each.

use super::refs::{encode_name, head};
use super::{Repository, fields};
use crate::host::Call;
use crate::model::{Result, Timestamp};

/// When each branch last moved, if it has a reflog.
pub(crate) async fn last_entries(
    repository: &Repository,
    branches: &[&str],
) -> Result<Vec<Option<Timestamp>>> {
    let logs =
        branches.iter().map(|branch| Call::read(repository.common("logs").join(encode_name(&head(branch)))));
    let logs = repository.host.read(logs.collect()).await?;
    logs.into_iter()
        .map(|log| Ok(log.contents()?.and_then(|log| time_of(fields(&log, b'\n').last()?))))
        .collect()
}

/// An entry is `<old> <new> <name> <<address>> <time> <zone>`, then a tab and a message.
fn time_of(entry: &[u8]) -> Option<Timestamp> {
    let header = String::from_utf8_lossy(entry.split(|byte| *byte == b'\t').next()?);
    header.rsplit(' ').nth(1)?.parse().ok().map(Timestamp::from_unix_seconds)
}
