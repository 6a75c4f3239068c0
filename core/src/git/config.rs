//! The `branch.*` settings, which deleting a branch through `update-ref` leaves behind.

use std::collections::BTreeMap;

use super::{Repository, config_file, fields};
use crate::model::Result;

/// Each branch's keys and values, such as `("remote", "origin")`.
pub(crate) type BranchSettings = BTreeMap<String, Vec<(String, String)>>;

pub(crate) async fn read(repository: &Repository) -> Result<BranchSettings> {
    let question = repository.git(["config", "--local", "-z", "--get-regexp", r"^branch\..+\."]);
    let [outcome] = repository.host.read_each([question.into()]).await?;
    let mut settings = BranchSettings::new();
    for entry in fields(&outcome.stdout_if_any()?.unwrap_or_default(), 0).map(String::from_utf8_lossy) {
        let (name, value) = entry.split_once('\n').unwrap_or((&entry, "true"));
        if let Some((branch, key)) = name.strip_prefix("branch.").and_then(|name| name.rsplit_once('.')) {
            settings.entry(branch.into()).or_default().push((key.into(), value.into()));
        }
    }
    Ok(settings)
}

pub(crate) async fn forget(repository: &Repository, branches: &[&str]) -> Result<()> {
    if branches.is_empty() {
        return Ok(());
    }
    let mut result = Ok(());
    for branch in config_file::remove_branches(repository, branches).await? {
        let remove = repository.git(["config", "--local", "--remove-section", &format!("branch.{branch}")]);
        result = result.and(repository.run(remove).await.map(drop));
    }
    result
}

pub(crate) async fn restore(
    repository: &Repository,
    branch: &str,
    settings: &[(String, String)],
) -> Result<()> {
    for (key, value) in settings {
        // This adds the value unless it is there, so it can be repeated.
        let add = repository.git(["config", "--local", "--fixed-value", "--replace-all", "--"]);
        repository.run(add.args([&format!("branch.{branch}.{key}"), value, value])).await?;
    }
    Ok(())
}
