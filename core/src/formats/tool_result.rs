//! A tool's result as a framework holds it, which may be any value.

use serde_json::Value;

use super::stream::wording::is_any;
use crate::order::Order;

/// Strings stay as they are, so that a command's lines are still lines. Members come in the order of their keys.
pub(crate) fn text(result: &Value) -> String {
    match result {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join("\n"),
        Value::Object(members) => match (members.get("type"), members.get("text")) {
            (Some(_), Some(Value::String(text))) => text.clone(),
            _ => {
                let mut members: Vec<_> = members.iter().map(|(key, value)| (key, text(value))).collect();
                members.order();
                let told = members.iter().filter(|(_, value)| !value.is_empty());
                told.map(|(key, value)| format!("{key}: {value}")).collect::<Vec<_>>().join("\n")
            }
        },
        other => other.to_string(),
    }
}

/// Whether the result says that the call failed. `None` if it has none of the usual fields for that.
pub(crate) fn failed(result: &Value) -> Option<bool> {
    let says = |(key, value): (&String, &Value)| match value {
        Value::Bool(flag) if is_any(key, &["error", "is_error", "isError", "failed"]) => Some(*flag),
        Value::Bool(flag) if is_any(key, &["ok", "success"]) => Some(!flag),
        Value::Number(code) if is_any(key, &["exit_code", "exitCode", "returncode", "return_code"]) => {
            Some(code.as_i64() != Some(0))
        }
        _ if key == "error" && !text(value).is_empty() => Some(true),
        _ => None,
    };
    result.as_object()?.iter().filter_map(says).max()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_result_tells_of_its_failure_in_any_usual_field() {
        for result in [json!({"error": "no"}), json!({"isError": true}), json!({"ok": true, "exitCode": 2})] {
            assert_eq!(failed(&result), Some(true), "{result}");
        }
        assert_eq!(failed(&json!({"error": null, "success": true})), Some(false));
        assert_eq!(failed(&json!({"rows": []})), None);
    }
}
