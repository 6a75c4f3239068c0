//! The files that hold settings, each read as a list of keys and values.

use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::json;
use crate::model::{Error, ErrorCode, Result};

pub(crate) const OWN_FILE: &str = "planward.toml";
/// Weakest first.
pub(crate) const FILES: [&str; 3] = [".claude/git-workflow.json", ".planning/config.json", OWN_FILE];

/// Other tools' settings that planward honours: the file, the place in it, and planward's key.
const BORROWED: [(&str, &str, &str); 2] = [
    (FILES[0], "/branch_prefix", "branch_prefix"),
    (FILES[1], "/recovery/maxAttempts", "failures.repair_attempts"),
];

/// One setting as a file gives it.
pub(crate) struct Entry {
    /// Dotted, in snake_case.
    pub key: String,
    pub value: Value,
    pub file: &'static str,
    /// The file with the line or key, for errors.
    pub place: String,
}

pub(crate) fn read(file: &'static str, text: &str) -> Result<Vec<Entry>> {
    let invalid = |cause: String| {
        Error::new(ErrorCode::InvalidPolicy, format!("{file} cannot be read: {cause}"), "Correct it there.")
    };
    if file == OWN_FILE {
        let table = DeTable::parse(text).map_err(|error| {
            invalid(format!(
                "line {}: {}",
                line_at(text, error.span().unwrap_or_default().start),
                error.message()
            ))
        })?;
        return Ok(flatten(text, "", table.get_ref()));
    }
    let document: Value =
        if text.trim().is_empty() { Value::Null } else { json::parse(text).map_err(invalid)? };
    let entries = BORROWED.iter().filter(|(owner, ..)| *owner == file).filter_map(|(_, pointer, key)| {
        let value = document.pointer(pointer).filter(|value| !value.is_null())?.clone();
        let place = format!("{file} ({})", pointer.trim_start_matches('/').replace('/', "."));
        Some(Entry { key: (*key).into(), value, file, place })
    });
    Ok(entries.collect())
}

fn flatten(text: &str, prefix: &str, table: &DeTable<'_>) -> Vec<Entry> {
    let entries = table.iter().flat_map(|(name, value)| {
        let key = format!("{prefix}{}", name.get_ref());
        if let DeValue::Table(inner) = value.get_ref() {
            return flatten(text, &format!("{key}."), inner);
        }
        let place = format!("{OWN_FILE}, line {}", line_at(text, name.span().start));
        vec![Entry { key, value: to_json(value.get_ref()), file: OWN_FILE, place }]
    });
    entries.collect()
}

fn to_json(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.as_str().into(), Value::from),
        DeValue::Float(number) => number.as_str().parse().unwrap_or_else(|_| number.as_str().into()),
        DeValue::Array(items) => items.iter().map(|item| to_json(item.get_ref())).collect(),
        // No setting takes either, so any value of a wrong type will do.
        DeValue::Datetime(_) | DeValue::Table(_) => Value::Object(serde_json::Map::new()),
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
