//! Changing refs, all or none, each only if it still has the expected value.

use super::Repository;
use super::ids::RefUpdate;
use super::refs::encode_name;
use crate::model::{Error, Result};

pub(crate) async fn commit(repository: &Repository, reason: &str, changes: &[&RefUpdate]) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    // Without the closing `commit` git changes nothing, so input that is cut short is harmless.
    let mut input = b"start\0".to_vec();
    for RefUpdate { name, before, after } in changes {
        let (verb, values) = match (before, after) {
            (None, Some(after)) => ("create", format!("{after}\0")),
            (Some(before), Some(after)) => ("update", format!("{after}\0{before}\0")),
            (Some(before), None) => ("delete", format!("{before}\0")),
            (None, None) => continue,
        };
        input.extend([verb.as_bytes(), b" ", &encode_name(name), b"\0", values.as_bytes()].concat());
    }
    input.extend(b"commit\0");
    let reason = format!("planward: {reason}");
    let update = repository.git(["update-ref", "--no-deref", "-m", &reason, "-z", "--stdin"]);
    repository.run(update.input(input)).await.map(drop)
}

/// Whether git gave this change as the reason for refusing a transaction.
pub(crate) fn blames(error: &Error, change: &RefUpdate) -> bool {
    error.message.contains(&format!("ref '{}'", change.name))
}
