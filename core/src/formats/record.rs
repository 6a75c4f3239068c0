//! A plan's record as text. What planward does not know or did not change is saved as it was loaded.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::json;
use crate::from_json::{self, FromJson};
use crate::model::{Error, ErrorCode, Plan, PlanState, Result, SCHEMA_VERSION, Summary};
use crate::order::Gather;
use crate::table::Table;

/// `source` names the record in errors.
pub(crate) fn read(source: &str, text: &str) -> Result<Plan> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let parsed = json::parse::<Plan>(text);
    // A newer record may not parse at all, and is still not damaged.
    let version = match &parsed {
        Ok(plan) => plan.schema_version,
        Err(_) => version_of(text),
    };
    check_version(source, version, SCHEMA_VERSION)?;
    let mut plan = parsed.map_err(|cause| damaged(source, &cause))?;
    plan.summary = Summary::of(&plan.tasks);
    plan.loaded_from = Some(text.into());
    Ok(plan)
}

/// 0 if the text has none.
pub(super) fn version_of(text: &str) -> u32 {
    json::parse::<Versioned>(text).map_or(0, |record| record.schema_version)
}

pub(super) fn check_version(source: &str, version: u32, newest: u32) -> Result<()> {
    if version <= newest {
        return Ok(());
    }
    let message = format!("{source} has schema version {version}; this planward reads up to {newest}");
    Err(Error::new(ErrorCode::NewerSchema, message, "Upgrade planward."))
}

/// Without reading the rest of it.
pub(crate) fn is_archived(text: &str) -> bool {
    #[derive(FromJson)]
    #[serde(rename_all = "camelCase")]
    struct State {
        plan_state: PlanState,
    }
    from_json::read::<State>(text).is_ok_and(|record| record.plan_state == PlanState::Archived)
}

pub(crate) fn damaged(source: &str, cause: &str) -> Error {
    Error::new(
        ErrorCode::DamagedRecord,
        format!("{source} is damaged: {cause}"),
        "It was left as it is. Repair it, or move it away to start the plan's record afresh.",
    )
}

#[derive(FromJson)]
#[serde(rename_all = "camelCase")]
struct Versioned {
    schema_version: u32,
}

/// One line of JSON, unless the loaded text had more.
pub(crate) fn write(plan: &Plan) -> String {
    let changed = json::compact(plan);
    let merged = plan
        .loaded_from
        .as_deref()
        .and_then(|loaded| Some(merge(loaded, &json::compact(&json::parse::<Plan>(loaded).ok()?), &changed)));
    without_nul(merged.unwrap_or(changed))
}

/// Postgres refuses JSON that has a NUL, so that becomes U+FFFD.
pub(super) fn without_nul(json: String) -> String {
    if !json.contains(r"\u0000") {
        return json;
    }
    // An escaped backslash begins no escape.
    json.split(r"\\").map(|part| part.replace(r"\u0000", "\u{fffd}")).collect::<Vec<_>>().join(r"\\")
}

/// A three-way merge: applies to `loaded` the difference between `before` and `after`, which are how
/// planward writes the value as it was loaded and as it is now.
fn merge(loaded: &str, before: &str, after: &str) -> String {
    if before == after {
        return loaded.into();
    }
    if loaded == before {
        return after.into();
    }
    merge_objects(loaded, before, after)
        .or_else(|| merge_lists(loaded, before, after))
        .unwrap_or_else(|| after.into())
}

pub(super) fn merge_objects(loaded: &str, before: &str, after: &str) -> Option<String> {
    let (loaded, before, after) = (Members::of(loaded)?, Members::of(before)?, Members::of(after)?);
    // What one variant had does not belong to another.
    if before.get("type") != after.get("type") {
        return None;
    }
    let kept = loaded.0.iter().filter_map(|(key, value)| match (before.get(key), after.get(key)) {
        (Some(before), Some(after)) => Some((key, merge(value, before, after))),
        (Some(_), None) => None,
        (None, after) => Some((key, after.unwrap_or(value).to_owned())),
    });
    let added = after.0.iter().filter(|(key, _)| loaded.get(key).is_none());
    let members: Vec<String> = kept
        .chain(added.map(|(key, value)| (key, (*value).to_owned())))
        .map(|(key, value)| format!("{}:{value}", json::compact(key)))
        .collect();
    Some(format!("{{{}}}", members.join(",")))
}

/// Entries are matched by their `id`, or else their `phase`.
fn merge_lists(loaded: &str, before: &str, after: &str) -> Option<String> {
    fn entries(list: &str) -> Option<Vec<&str>> {
        Some(serde_json::from_str::<Vec<&RawValue>>(list).ok()?.into_iter().map(RawValue::get).collect())
    }
    fn identity(entry: &str) -> &str {
        Members::of(entry).and_then(|entry| entry.get("id").or(entry.get("phase"))).unwrap_or(entry)
    }
    let pairs = entries(loaded)?.into_iter().zip(entries(before)?);
    let known: Table<_, _> = pairs.map(|(loaded, before)| (identity(before), (loaded, before))).gather();
    let merged = entries(after)?.into_iter().map(|after| match known.get(identity(after)) {
        Some((loaded, before)) => merge(loaded, before, after),
        None => after.into(),
    });
    Some(format!("[{}]", merged.collect::<Vec<_>>().join(",")))
}

/// An object's keys in order, each with its value's text.
struct Members<'a>(Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Members<'a> {
    fn of(object: &'a str) -> Option<Self> {
        from_json::members(object).ok().map(Self)
    }

    fn get(&self, wanted: &str) -> Option<&'a str> {
        self.0.iter().find(|(key, _)| key == wanted).map(|(_, value)| *value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::TaskStatus;

    const RECORD: &str = r#"{"zebra":123456789012345678901234567890,"schemaVersion":1,"id":"p-1","name":"p",
        "revision":1,"planState":"active","planStateChangedAt":"2026-01-01T01:00:00+01:00","attempt":1,
        "lastActivityAt":"2026-01-01","tasks":[{"owner":{"b":1.50,"a":2},"id":"1"},{"id":"2"}]}"#;

    #[test]
    fn a_change_keeps_unknown_keys_their_order_and_their_spelling() {
        let mut plan = read("the record", RECORD).unwrap();
        plan.tasks[0].status = TaskStatus::Completed;
        let saved = write(&plan);
        assert!(saved.starts_with(r#"{"zebra":123456789012345678901234567890,"schemaVersion":1"#), "{saved}");
        assert!(saved.contains(r#""2026-01-01T01:00:00+01:00""#), "{saved}");
        assert!(saved.contains(r#"[{"owner":{"b":1.50,"a":2},"id":"1","#), "{saved}");
        assert_eq!(read("the record", &saved).unwrap().tasks, plan.tasks);
    }

    #[test]
    fn a_newer_record_is_refused_even_if_it_does_not_parse() {
        assert_eq!(read("r", r#"{"schemaVersion":2}"#).unwrap_err().code, ErrorCode::NewerSchema);
    }

    #[test]
    fn damage_is_named_with_its_place() {
        let error = read("r", &RECORD.replace(r#""id":"2""#, r#""id":2"#)).unwrap_err();
        assert_eq!(error.code, ErrorCode::DamagedRecord);
        assert!(error.message.contains("tasks[1].id"), "{error}");
    }
}
