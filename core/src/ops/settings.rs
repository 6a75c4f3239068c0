//! Reading the policy from the repository's files.

use crate::formats::policy_files::{self, Entry, OWN_FILE};
use crate::formats::{pattern, text};
use crate::git::refs::{Reach, Refs};
use crate::git::{Repository, objects};
use crate::host::{Call, Host, Path};
use crate::model::{Context, Error, ErrorCode, Policy, Result, Setting};
use crate::rules::policy;

const MAX_SETTINGS_BYTES: u32 = 1 << 20;

/// From the worktree alone, without git.
pub(super) async fn read_policy(
    host: &Host,
    root: &str,
    context: &Context,
) -> Result<(Policy, Vec<Setting>)> {
    layer(&in_worktree(host, root).await?, context)
}

/// A plan's branch may be older than the settings. So the base's `planward.toml` stands in for a missing one,
/// and what it protects is protected from every branch. Also returns the refs, which were read to find the
/// base.
pub(super) async fn read_with_base(
    reach: Reach,
    repository: &Repository,
    context: &Context,
) -> Result<(Policy, Vec<Setting>, Refs)> {
    let mut entries = in_worktree(&repository.host, &repository.root).await?;
    let (mut policy, mut settings) = layer(&entries, context)?;
    let mut refs = Refs::read_within(reach, repository, &policy.remote).await?;

    let is_here = |branch: &str| !repository.is_bare && refs.checked_out.as_deref() == Some(branch);
    let base = refs.base(&policy).filter(|base| !is_here(&base.name));
    let name = base.and_then(|base| Some(format!("{}:{OWN_FILE}", base.tips().next()?)));
    let Some(file) = objects::read(repository, name.as_slice()).await?.pop().flatten() else {
        return Ok((policy, settings, refs));
    };
    let on_base =
        parse(OWN_FILE, &file.contents).and_then(|of_base| Ok((policy::layer(&of_base)?.0, of_base)));
    match (on_base, entries.iter().any(|entry| entry.file == OWN_FILE)) {
        (Ok((of_base, _)), true) => {
            let more: Vec<String> =
                of_base.protected.into_iter().filter(|name| !policy.protected.contains(name)).collect();
            policy.protected.extend(more);
        }
        (Ok((_, of_base)), false) => {
            let remote = policy.remote;
            entries.extend(of_base);
            (policy, settings) = layer(&entries, context)?;
            if policy.remote != remote {
                refs = Refs::read_within(reach, repository, &policy.remote).await?;
            }
        }
        // This worktree's file may be the repair. What the base's still says to protect stays protected.
        (Err(_), true) => {
            let of_base = parse(OWN_FILE, &file.contents).unwrap_or_default();
            let lists = of_base.iter().filter(|entry| entry.key == "protected");
            let patterns = lists.filter_map(|entry| entry.value.as_array()).flatten();
            policy.protected.extend(patterns.filter_map(|pattern| pattern.as_str().map(String::from)));
        }
        (Err(error), false) => {
            return Err(Error { message: format!("on the base branch, {error}"), ..error });
        }
    }
    Ok((policy, settings, refs))
}

async fn in_worktree(host: &Host, root: &str) -> Result<Vec<Entry>> {
    let read = |file| Call::ReadFile { path: Path::from(root).join(file), limit: MAX_SETTINGS_BYTES + 1 };
    let outcomes = host.read_each(policy_files::FILES.map(read)).await?;
    let mut entries = Vec::new();
    for (file, outcome) in policy_files::FILES.into_iter().zip(outcomes) {
        if let Some(bytes) = outcome.contents()? {
            entries.extend(parse(file, &bytes)?);
        }
    }
    Ok(entries)
}

fn parse(file: &'static str, bytes: &[u8]) -> Result<Vec<Entry>> {
    if bytes.len() > MAX_SETTINGS_BYTES as usize {
        let message = format!("{file} is larger than 1 MiB");
        return Err(Error::new(ErrorCode::LimitExceeded, message, "Check that it is the right file."));
    }
    policy_files::read(file, &text::decode(file, bytes).map_err(|error| policy::invalid(error.message))?)
}

fn layer(entries: &[Entry], context: &Context) -> Result<(Policy, Vec<Setting>)> {
    let (mut policy, settings) = policy::layer(entries)?;
    if let Some(cause) = context.branches.iter().find_map(|pattern| pattern::fault(pattern)) {
        return Err(Error::new(ErrorCode::Usage, format!("--branches {cause}"), "Correct the pattern."));
    }
    if !context.branches.is_empty() {
        policy.branches.clone_from(&context.branches);
    }
    Ok((policy, settings))
}
