//! A plan's record as text. What planward does not know or did not change is saved as it was loaded.

use super::json;
use super::json_merge::merge;
use crate::from_json::{self, FromJson};
use crate::model::{Error, ErrorCode, Plan, PlanState, Result, SCHEMA_VERSION, Summary};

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

/// The text's `schemaVersion`, or 0 if it has none.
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

/// Reads only the record's state, which is faster than loading it.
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
