//! Which branches are plans, what they are called, and which are never touched.

use crate::formats::{clip, names, pattern};
use crate::model::{Error, ErrorCode, Policy, Result};

pub(crate) fn is_plan(policy: &Policy, branch: &str) -> bool {
    let is_listed = match policy.branches.as_slice() {
        [] => branch.starts_with(&policy.branch_prefix),
        patterns => patterns.iter().any(|pattern| pattern::matches(pattern, branch)),
    };
    is_listed && policy.base.as_deref() != Some(branch)
}

/// Whether only a pattern with `?` or `[…]` makes the branch a plan. A cleanup takes those only when told to,
/// since an earlier version took those signs literally, and a scheduled job with such a pattern must not
/// begin to archive unasked.
pub(crate) fn is_plan_by_wildcard(policy: &Policy, branch: &str) -> bool {
    let matching = || policy.branches.iter().filter(|pattern| pattern::matches(pattern, branch));
    let has_wildcards = policy.branches.iter().any(|pattern| !pattern::is_plain(pattern));
    has_wildcards && matching().next().is_some() && matching().all(|pattern| !pattern::is_plain(pattern))
}

pub(crate) fn plan_name<'a>(policy: &Policy, branch: &'a str) -> &'a str {
    branch.strip_prefix(&policy.branch_prefix).filter(|name| !name.is_empty()).unwrap_or(branch)
}

/// The branch for a plan that has none yet.
pub(crate) fn for_plan(policy: &Policy, name: &str) -> String {
    let branch = format!("{}{name}", policy.branch_prefix);
    if names::is_valid_branch(&branch) {
        branch
    } else {
        format!("{}{}", policy.branch_prefix, names::slug(name))
    }
}

/// A ref's last part is a file's name, so a long one is cut short to make room for the suffix.
pub(super) fn with_suffix(branch: &str, suffix: &str) -> String {
    const MAX_PART_BYTES: usize = 230;
    let start = branch.rfind('/').map_or(0, |slash| slash + 1);
    format!("{}{suffix}", clip::head(branch, start + MAX_PART_BYTES))
}

pub(crate) fn is_protected(policy: &Policy, branch: &str) -> bool {
    policy.base.as_deref() == Some(branch)
        || policy.protected.iter().any(|pattern| pattern::matches(pattern, branch))
}

pub(crate) fn check_unprotected(policy: &Policy, branch: &str) -> Result<()> {
    if !is_protected(policy, branch) {
        return Ok(());
    }
    Err(Error::new(
        ErrorCode::Protected,
        format!("the branch {branch} is protected"),
        "planward never moves or deletes the base branch, or one that matches `protected` in planward.toml.",
    ))
}
