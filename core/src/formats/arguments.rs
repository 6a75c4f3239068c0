//! A tool call's arguments, whatever the tool calls them and in whatever order they come.

use serde_json::Value;

use super::clip;
use super::stream::wording::{digest, is_any};

const FILE_KEYS: &[&str] =
    &["file_path", "filepath", "path", "file", "filename", "file_name", "target_file", "notebook_path"];
const COMMAND_KEYS: &[&str] = &["command", "cmd", "commands", "command_line", "commandline", "script"];
/// What a model says about a call is worded anew each time, so it is no part of the call.
const REMARK_KEYS: &[&str] = &["explanation", "justification", "instruction", "rationale"];
const STRING_BYTES: usize = 256;

/// `object` is absent unless the text is a JSON object.
pub(crate) struct Arguments<'a> {
    text: &'a str,
    object: Option<Value>,
}

impl<'a> Arguments<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let text = text.trim();
        let mut object = text.starts_with('{').then(|| serde_json::from_str::<Value>(text).ok()).flatten();
        if let Some(object) = &mut object {
            object.sort_all_objects();
        }
        Self { text, object }
    }

    pub(crate) fn is_object(&self) -> bool {
        self.object.is_some()
    }

    pub(crate) fn get(&self, keys: &[&str]) -> Option<&Value> {
        let mut members = self.object.as_ref()?.as_object()?.iter();
        members.find(|(key, value)| is_any(key, keys) && !value.is_null()).map(|(_, value)| value)
    }

    /// The file that is named, or else the first that a patch changes.
    pub(crate) fn file(&self) -> Option<&str> {
        let patch = || self.get(&["patch", "input", "diff"]).map_or(Some(self.text), Value::as_str);
        self.get(FILE_KEYS).and_then(Value::as_str).or_else(|| {
            let (_, rest) = patch()?.strip_prefix("*** Begin Patch")?.split_once(" File: ")?;
            rest.lines().next()
        })
    }

    /// A command line, also from a list of words.
    pub(crate) fn command(&self) -> Option<String> {
        match self.get(COMMAND_KEYS)? {
            Value::String(line) => Some(line.clone()),
            Value::Array(words) => Some(words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")),
            _ => None,
        }
    }

    /// Whether it holds more than a file's name.
    pub(crate) fn has_content(&self) -> bool {
        let members = self.object.as_ref().and_then(Value::as_object);
        members.map_or(self.text.starts_with("*** Begin Patch"), |members| {
            members.keys().any(|key| !is_any(key, FILE_KEYS))
        })
    }

    /// Equal for the same arguments in any order and spacing.
    pub(crate) fn digest(mut self) -> u32 {
        let Some(Value::Object(members)) = &mut self.object else { return digest(self.text.as_bytes()) };
        if members.keys().any(|key| !is_any(key, REMARK_KEYS)) {
            members.retain(|key, _| !is_any(key, REMARK_KEYS));
        }
        digest(super::json::compact(members).as_bytes())
    }

    /// At most about `bytes` long, and still JSON where that fits. A digest marks each cut, so that different
    /// arguments stay different.
    pub(crate) fn shortened(mut self, bytes: usize) -> String {
        let Some(object) = &mut self.object else { return cut(self.text, bytes) };
        cut_strings(object);
        cut(&object.to_string(), bytes)
    }
}

/// The parser's limit on nesting bounds the recursion.
fn cut_strings(value: &mut Value) {
    match value {
        Value::String(text) if text.len() > STRING_BYTES => *text = cut(text, STRING_BYTES),
        Value::Array(items) => items.iter_mut().for_each(cut_strings),
        Value::Object(members) => members.values_mut().for_each(cut_strings),
        _ => {}
    }
}

fn cut(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.into();
    }
    format!("{} [cut_{:08x}]", clip::head(text, bytes), digest(text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_order_nor_spacing_nor_a_remark_makes_another_call() {
        let digest = |text| Arguments::new(text).digest();
        let call = digest(r#"{"a":1,"b":{"c":2,"d":3}}"#);
        assert_eq!(call, digest(r#"{"b": {"d": 3, "c": 2}, "explanation": "once more", "a": 1}"#));
        assert_ne!(call, digest(r#"{"a":1,"b":{"c":3,"d":2}}"#));
    }

    #[test]
    fn long_arguments_keep_their_file_and_their_difference() {
        let short = |end| {
            let text = format!(r#"{{"content": "{}{end}", "path": "a.py"}}"#, "x".repeat(5000));
            Arguments::new(&text).shortened(1024)
        };
        assert_eq!(Arguments::new(&short(1)).file(), Some("a.py"));
        assert_ne!(short(1), short(2));
    }
}
