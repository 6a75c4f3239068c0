//! Where a symbolic link points. A host has no call for that, but to git it is the link's contents.

use super::Repository;
use crate::host::Outcome;
use crate::model::Result;

pub(crate) async fn target(repository: &Repository, link: &str) -> Result<String> {
    let diff = [
        "diff",
        "--no-index",
        "--no-color",
        "--no-ext-diff",
        "--no-textconv",
        "--text",
        "--",
        "/dev/null",
        link,
    ];
    let output = match repository.host.read_each([repository.git(diff).into()]).await? {
        // It exits with 1 because the two differ.
        [Outcome::Exited { status: Some(1), stdout, .. }] => stdout.0,
        [other] => other.stdout()?,
    };
    let output = String::from_utf8_lossy(&output);
    Ok(output.lines().rev().find_map(|line| line.strip_prefix('+')).unwrap_or_default().into())
}
