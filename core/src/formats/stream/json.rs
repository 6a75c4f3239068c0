//! JSON that is parsed only as deep as it is read. Most of an event is of no interest, and a field
//! of an unexpected type must cost only that field.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

/// The text of one value. A missing value is `null`.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(&'a str);

#[derive(Default)]
pub(super) struct Object<'a>(BTreeMap<&'a str, &'a RawValue>);

impl<'a> Json<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(text)
    }

    pub(super) fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// Empty if this is no object.
    pub(super) fn object(self) -> Object<'a> {
        self.parse_if('{').map(Object).unwrap_or_default()
    }

    /// Empty if this is no list.
    pub(super) fn items(self) -> Vec<Self> {
        let items: Vec<&RawValue> = self.parse_if('[').unwrap_or_default();
        items.into_iter().map(|item| Self(item.get())).collect()
    }

    /// The items of this message's `content`, as objects. Tools' results are in there, so the usual shape
    /// takes one pass, not one for each level.
    pub(super) fn content_blocks(self) -> Vec<Object<'a>> {
        #[derive(Deserialize)]
        struct Message<'a> {
            #[serde(borrow)]
            content: Vec<BTreeMap<&'a str, &'a RawValue>>,
        }
        match self.parse_if('{') {
            Some(Message { content }) => content.into_iter().map(Object).collect(),
            None => self.object().get("content").items().into_iter().map(Self::object).collect(),
        }
    }

    /// A name or an id, which needs no unescaping. Empty if this is no string.
    pub(super) fn word(self) -> &'a str {
        self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or_default()
    }

    pub(super) fn string(self) -> Option<String> {
        let mut parser = serde_json::Deserializer::from_str(self.0);
        self.0.starts_with('"').then(|| parser.deserialize_bytes(LossyString).ok())?
    }

    /// A string's contents, nothing for `null`, and any other value as it was written.
    pub(super) fn to_text(self) -> String {
        self.string().unwrap_or_else(|| if self.is_null() { String::new() } else { self.0.to_owned() })
    }

    pub(super) fn flag(self) -> Option<bool> {
        self.0.parse().ok()
    }

    /// Without any fraction.
    pub(super) fn integer<T: std::str::FromStr>(self) -> Option<T> {
        self.0.split('.').next()?.parse().ok()
    }

    fn parse_if<T: Deserialize<'a>>(self, opener: char) -> Option<T> {
        self.0.starts_with(opener).then(|| serde_json::from_str(self.0).ok())?
    }
}

impl<'a> Object<'a> {
    pub(super) fn get(&self, key: &str) -> Json<'a> {
        Json(self.0.get(key).map_or("null", |value| value.get()))
    }

    pub(super) fn has(&self, key: &str) -> bool {
        !self.get(key).is_null()
    }

    pub(super) fn is_true(&self, key: &str) -> bool {
        self.get(key).flag() == Some(true)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = Json<'a>> {
        self.0.values().map(|value| Json(value.get()))
    }

    /// The first of these keys that holds a string.
    pub(super) fn first_string(&self, keys: &[&str]) -> Option<String> {
        keys.iter().find_map(|key| self.get(key).string())
    }
}

/// JavaScript may cut text between the halves of a surrogate pair, which serde_json accepts only as bytes.
struct LossyString;

impl Visitor<'_> for LossyString {
    type Value = String;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into_owned(), str::to_owned))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_odd_block_costs_only_that_block() {
        let types = |message| -> Vec<&str> {
            Json::new(message).content_blocks().iter().map(|block| block.get("type").word()).collect()
        };
        assert_eq!(types(r#"{"role": "user", "content": [{"type": "a"}, {"type": "b"}]}"#), ["a", "b"]);
        assert_eq!(types(r#"{"content": [7, {"type": "b"}]}"#), ["", "b"]);
        assert!(types(r#"{"content": "go on"}"#).is_empty());
    }
}
