//! JSON for people to review: what fits on a line stays on one, and keys have a fixed order.

use serde_json::Value;

const WIDTH: usize = 130;
/// These come first, in this order; other keys follow by name.
const LEADING_KEYS: &[&str] =
    &["given", "steps", "call", "command", "times", "args", "type", "id", "name", "code", "message"];

pub fn pretty(value: &Value) -> String {
    indented(value, 0, 0)
}

fn indented(value: &Value, depth: usize, label_width: usize) -> String {
    let line = one_line(value);
    let Some((open, members, close)) = members(value) else { return line };
    if 2 * depth + label_width + line.len() <= WIDTH {
        return line;
    }
    let margin = "  ".repeat(depth);
    let lines: Vec<String> = members
        .iter()
        .map(|(label, value)| format!("{margin}  {label}{}", indented(value, depth + 1, label.len())))
        .collect();
    format!("{open}\n{}\n{margin}{close}", lines.join(",\n"))
}

fn one_line(value: &Value) -> String {
    let Some((open, members, close)) = members(value) else { return value.to_string() };
    let members: Vec<String> =
        members.iter().map(|(label, value)| format!("{label}{}", one_line(value))).collect();
    format!("{open}{}{close}", members.join(", "))
}

type Members<'a> = Vec<(String, &'a Value)>;

fn members(value: &Value) -> Option<(char, Members<'_>, char)> {
    match value {
        Value::Array(items) => Some(('[', items.iter().map(|item| (String::new(), item)).collect(), ']')),
        Value::Object(object) => {
            let rank =
                |key: &str| LEADING_KEYS.iter().position(|leading| *leading == key).unwrap_or(usize::MAX);
            let mut entries: Vec<_> = object.iter().collect();
            entries.sort_by_key(|(key, _)| (rank(key), *key));
            let label = |key: &str| format!("{}: ", Value::from(key));
            Some(('{', entries.into_iter().map(|(key, value)| (label(key), value)).collect(), '}'))
        }
        _ => None,
    }
}
