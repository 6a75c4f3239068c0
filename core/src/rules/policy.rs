//! Layers settings over the defaults, and refuses those that cannot hold.

use serde_json::Value;

use crate::formats::policy_files::{Entry, OWN_FILE};
use crate::formats::{json, names, pattern};
use crate::model::{Error, ErrorCode, Policy, Result, Setting};

/// The policy that `entries`, weakest first, make, and where each of its values came from.
pub(crate) fn layer(entries: &[Entry]) -> Result<(Policy, Vec<Setting>)> {
    let mut policy = Policy::default();
    let mut tree = serde_json::to_value(&policy).unwrap_or_default();
    let known = leaves("", "", &tree);
    for Entry { key, value, place, .. } in entries {
        let pointer = known.iter().find(|(known, _)| known == key).map(|(_, pointer)| pointer);
        let slot = pointer.and_then(|pointer| tree.pointer_mut(pointer));
        *slot.ok_or_else(|| invalid(format!("{place}: there is no setting `{key}`")))? = value.clone();
        policy = json::parse(&tree.to_string()).map_err(|cause| {
            invalid(format!("{place}: `{key}` cannot be {value}: {}", expectation(&cause)))
        })?;
    }
    let last_entry = |key: &str| entries.iter().rfind(|entry| entry.key == key);
    if let Some((key, cause)) = fault(&policy) {
        let place = last_entry(key).map_or(OWN_FILE, |entry| &entry.place);
        return Err(invalid(format!("{place}: `{key}` {cause}")));
    }
    let settings = known.into_iter().map(|(key, pointer)| Setting {
        value: tree.pointer(&pointer).cloned().unwrap_or_default(),
        source: last_entry(&key).map_or("default", |entry| entry.file).into(),
        key,
    });
    Ok((policy, settings.collect()))
}

pub(crate) fn validate(policy: &Policy) -> Result<()> {
    fault(policy).map_or(Ok(()), |(key, cause)| Err(invalid(format!("`{key}` {cause}"))))
}

pub(crate) fn invalid(message: String) -> Error {
    Error::new(ErrorCode::InvalidPolicy, message, "Correct or remove it. docs/policy.md lists every setting.")
}

/// The first setting that cannot hold, and why.
fn fault(policy: &Policy) -> Option<(&'static str, String)> {
    let Policy { failures, idle, retention, .. } = policy;
    let minimums = [
        ("failures.task_attempts", failures.task_attempts, 1),
        ("failures.breaker_failures", failures.breaker_failures, 2),
        ("run.silence_seconds", policy.run.silence_seconds, 1),
        ("run.attempt_seconds", policy.run.attempt_seconds, 1),
        ("run.max_wait_seconds", policy.run.max_wait_seconds, 1),
        ("run.retry_seconds", policy.run.retry_seconds, 1),
        ("run.ping_seconds", policy.run.ping_seconds, 1),
        ("run.ping_misses", policy.run.ping_misses, 1),
        ("idle.notice_days", idle.notice_days, 1),
        ("idle.orphan_days", idle.orphan_days, 1),
        ("retention.trash_days", retention.trash_days, 1),
        ("retention.reflog_days", retention.reflog_days, 1),
        ("publish.timeout_seconds", policy.publish.timeout_seconds, 1),
        ("retention.completed_days", retention.completed_days, 1),
        ("retention.substantial_days", retention.substantial_days, 1),
        ("retention.minimal_days", retention.minimal_days, 1),
        ("retention.failed_days", retention.failed_days, 1),
        ("retention.stale_days", retention.stale_days, 1),
        ("retention.backup_days", retention.backup_days, 1),
    ];
    if let Some((key, value, least)) = minimums.into_iter().find(|(_, value, least)| value < least) {
        return Some((key, format!("is {value}, but must be at least {least}")));
    }
    let stages = [
        ("idle.notice_days", idle.notice_days),
        ("idle.stale_days", idle.stale_days),
        ("idle.final_warning_days", idle.final_warning_days),
        ("idle.archive_days", idle.archive_days),
    ];
    if let Some([(key, days), (next, later)]) = stages.array_windows().find(|[first, next]| first.1 > next.1)
    {
        return Some((key, format!("is {days}, but must not be after `{next}`, which is {later}")));
    }
    if let Some(cause) = policy.run.protect.patterns().find_map(pattern::fault) {
        return Some(("run.protect", cause));
    }
    if retention.substantial_percent > 100 {
        return Some(("retention.substantial_percent", "must be at most 100".into()));
    }
    for (key, patterns) in [("branches", &policy.branches), ("protected", &policy.protected)] {
        if let Some(cause) = patterns.iter().find_map(|pattern| pattern::fault(pattern)) {
            return Some((key, cause));
        }
    }
    let ref_names = [
        ("base", policy.base.clone()),
        ("remote", Some(policy.remote.clone())),
        ("branch_prefix", Some(format!("{}name", policy.branch_prefix))),
    ];
    let unusable = ref_names
        .into_iter()
        .find(|(_, name)| name.as_deref().is_some_and(|name| !names::is_valid_branch(name)));
    unusable.map(|(key, _)| (key, "is not a name that git accepts".into()))
}

/// Every setting's dotted key in snake_case, with its JSON pointer.
fn leaves(key: &str, pointer: &str, value: &Value) -> Vec<(String, String)> {
    let Value::Object(members) = value else {
        return vec![(key.trim_start_matches('.').into(), pointer.into())];
    };
    let inner = members.iter().flat_map(|(name, value)| {
        leaves(&format!("{key}.{}", names::snake_case(name)), &format!("{pointer}/{name}"), value)
    });
    inner.collect()
}

/// serde's complaint without its place, which is in JSON that the user never wrote.
fn expectation(cause: &str) -> String {
    let expected = cause.split_once("expected ").map_or(cause, |(_, expected)| expected);
    let expected = expected.split(" at line ").next().unwrap_or(expected);
    format!("expected {}", expected.replace("u32", "a whole number").replace("a sequence", "a list"))
}
