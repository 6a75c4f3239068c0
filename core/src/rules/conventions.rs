//! The names that agents give their branches, and that people give those which live long.

use super::branches;
use crate::formats::pattern;
use crate::model::Policy;

const AGENTS: [&str; 17] = [
    "claude/*",
    "codex/*",
    "cursor/*",
    "copilot/*",
    "ralph/*",
    "worktree-*",
    "devin/*",
    "jules/*",
    "jules-*",
    "gemini/*",
    "opencode/*",
    "openhands/*",
    "openhands-*",
    "kiro/*",
    "gsd/*",
    "auto-claude/*",
    "vk/*",
];
/// How Spec Kit numbers the branches of its features.
const SPEC_KIT: &str = "[0-9][0-9][0-9]-*";
/// For a repository without Spec Kit. People number branches after issues, but not with a zero in front.
const LEADING_ZERO: &str = "0[0-9][0-9]-*";

/// How many of the first in [`LONG_LIVED`] are usual names for a base.
const USUAL_BASES: usize = 4;

const LONG_LIVED: [&str; 15] = [
    "trunk",
    "develop",
    "development",
    "dev",
    "next",
    "beta",
    "canary",
    "staging",
    "stable",
    "production",
    "prod",
    "release",
    "release/*",
    "releases/*",
    "gh-pages",
];

pub(crate) fn agent_patterns(uses_spec_kit: bool) -> Vec<&'static str> {
    AGENTS.into_iter().chain([if uses_spec_kit { SPEC_KIT } else { LEADING_ZERO }]).collect()
}

/// The patterns of long-lived branches that some of `branches` match, and that nothing protects yet.
pub(crate) fn to_protect(policy: &Policy, branches: &[&str]) -> Vec<&'static str> {
    let unprotected = || branches.iter().filter(|branch| !branches::is_protected(policy, branch));
    LONG_LIVED
        .into_iter()
        .filter(|pattern| unprotected().any(|branch| pattern::matches(pattern, branch)))
        .collect()
}

/// The likeliest base of a repository in which none is detected.
pub(crate) fn likely_base<'a>(branches: &[&'a str], current: Option<&'a str>) -> Option<&'a str> {
    LONG_LIVED
        .into_iter()
        .take(USUAL_BASES)
        .find(|name| branches.contains(name))
        .or(current.filter(|name| branches.contains(name)))
}
