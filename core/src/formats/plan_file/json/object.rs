//! JSON that is read where it lies, so that one value can be edited and nothing else respelled.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::text::{Edit, span_of};

/// A valid value, as a slice of the file.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub raw: &'a str,
}

impl<'a> Value<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text).map(Self::new)
    }

    fn new(raw: &'a RawValue) -> Self {
        Self { raw: raw.get() }
    }

    pub fn is_null(self) -> bool {
        self.raw == "null"
    }

    pub fn is_number(self) -> bool {
        self.raw.starts_with(|first: char| first == '-' || first.is_ascii_digit())
    }

    /// A string's text, or a number as it is spelled: the id 1.10 is not 1.1.
    pub fn text(self) -> Option<String> {
        if self.is_number() { Some(self.raw.to_owned()) } else { self.string().map(Cow::into_owned) }
    }

    /// As an id, the 3.0 that some programs write is 3.
    pub fn id(self) -> Option<String> {
        let whole = self.raw.strip_suffix(".0").filter(|_| self.is_number());
        whole.map(str::to_owned).or_else(|| self.text())
    }

    fn string(self) -> Option<Cow<'a, str>> {
        let inner = self.raw.strip_prefix('"')?.strip_suffix('"')?;
        // Half of a surrogate pair, which JavaScript leaves when it cuts a string, stays an escape.
        let unescaped = inner.contains('\\').then(|| serde_json::from_str(self.raw).ok()).flatten();
        Some(unescaped.map_or(Cow::Borrowed(inner), Cow::Owned))
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.raw).ok()?;
        Some(items.into_iter().map(Self::new).collect())
    }

    pub fn object(self) -> Option<Object<'a>> {
        let members = serde_json::Deserializer::from_str(self.raw).deserialize_map(Members).ok()?;
        Some(Object { raw: self.raw, members })
    }
}

#[derive(Default)]
pub(super) struct Object<'a> {
    pub raw: &'a str,
    pub members: Vec<Member<'a>>,
}

pub(super) struct Member<'a> {
    pub key: Cow<'a, str>,
    raw_key: &'a str,
    pub value: Value<'a>,
}

/// A key and its new JSON, or `None` to remove it.
pub(super) type KeyChange<'a> = (&'a str, Option<String>);

impl<'a> Object<'a> {
    /// Of a repeated key the last counts, as it does for the tools that write these files.
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.members.iter().rfind(|member| member.key == key).map(|member| member.value)
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.get(key).is_some())
    }

    /// The text of the first of these keys that has some.
    pub fn text(&self, keys: &[&str]) -> Option<String> {
        keys.iter().find_map(|key| self.get(key)?.text().filter(|text| !text.is_empty()))
    }

    /// The white space before the last key, and what lies between that key and its value.
    pub fn layout(&self, text: &'a str) -> (&'a str, &'a str) {
        let of_last = |last: &Member| {
            let key = span_of(text, last.raw_key);
            let before = text.get(..key.start)?;
            let colon = text.get(key.end..span_of(text, last.value.raw).start)?;
            Some((before.get(before.trim_end().len()..)?, colon))
        };
        self.members.last().and_then(of_last).unwrap_or(("", ": "))
    }

    /// The edits of `text` that make these changes. New keys go last, laid out like the others.
    pub fn edits(&self, text: &'a str, changes: &[KeyChange]) -> Vec<Edit> {
        let is_removed =
            |member: &Member| changes.iter().any(|(key, json)| member.key == *key && json.is_none());
        let mut edits = Vec::new();
        let mut end = span_of(text, self.raw).start + 1;
        let mut has_members = false;
        for (index, member) in self.members.iter().enumerate() {
            let value = span_of(text, member.value.raw);
            if is_removed(member) {
                // A member goes with the comma before it or, at the front, the one after it.
                let next =
                    self.members.get(index + 1).map_or(value.end, |next| span_of(text, next.raw_key).start);
                let span =
                    if has_members { end..value.end } else { span_of(text, member.raw_key).start..next };
                edits.push(Edit { span, text: String::new() });
            } else {
                has_members = true;
            }
            end = value.end;
        }

        let (lead, colon) = self.layout(text);
        let mut added = String::new();
        for (key, json) in changes {
            match (self.get(key), json) {
                (Some(old), Some(json)) if old.raw != json => {
                    edits.push(Edit { span: span_of(text, old.raw), text: json.clone() });
                }
                (None, Some(json)) => {
                    let comma = if has_members || !added.is_empty() { "," } else { "" };
                    added += &format!("{comma}{lead}\"{key}\"{colon}{json}");
                }
                _ => {}
            }
        }
        edits.extend((!added.is_empty()).then_some(Edit { span: end..end, text: added }));
        edits
    }
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry()? {
            let (key, value) = (Value::new(key), Value::new(value));
            members.push(Member { key: key.string().unwrap_or_default(), raw_key: key.raw, value });
        }
        Ok(members)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::text::splice;

    fn edited(text: &str, changes: &[KeyChange]) -> String {
        let edits = Value::parse(text).unwrap().object().unwrap().edits(text, changes);
        String::from_utf8(splice(text.as_bytes(), edits)).unwrap()
    }

    #[test]
    fn any_members_can_go_while_another_is_added() {
        let keys = ["a", "b", "c"];
        for removed in 0..8 {
            let (gone, kept): (Vec<_>, Vec<_>) = (0..3).partition(|bit| removed >> bit & 1 == 1);
            let mut changes: Vec<KeyChange> = gone.iter().map(|&bit| (keys[bit], None)).collect();
            changes.push(("d", Some("1".into())));
            let kept: String = kept.iter().map(|&bit| format!("\"{}\":0,", keys[bit])).collect();
            assert_eq!(edited(r#"{"a":0,"b":0,"c":0}"#, &changes), format!("{{{kept}\"d\":1}}"));
        }
    }

    #[test]
    fn a_new_key_is_laid_out_like_the_last() {
        assert_eq!(
            edited("{\r\n\t\"a\" :  1e0\r\n}", &[("b", Some("2".into()))]),
            "{\r\n\t\"a\" :  1e0,\r\n\t\"b\" :  2\r\n}"
        );
    }
}
