//! A call's arguments, read with errors that name the parameter.

use std::any::TypeId;
use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};

use super::objects::Objects;
use crate::from_json::{self, FromJson};
use crate::model::{Error, ErrorCode, Policy, Result, Timestamp};

pub(super) struct Arguments<'a>(Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Arguments<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self> {
        let unreadable = |cause| wrong_argument(ErrorCode::InvalidInput, "arguments", &format!("{cause}"));
        from_json::members(text).map(Self).map_err(unreadable)
    }

    /// A misspelt option must not pass for one that was left out.
    pub(super) fn check_known(&self, identifiers: &[&str]) -> Result<()> {
        match self.0.iter().find(|(key, _)| !identifiers.iter().any(|identifier| is_key_for(identifier, key)))
        {
            Some((key, _)) => Err(wrong_argument(ErrorCode::InvalidInput, key, "there is no such parameter")),
            None => Ok(()),
        }
    }

    pub(super) fn get<'o, T: Parameter<'o>>(&self, identifier: &str, objects: &'o Objects) -> Result<T> {
        match self.0.iter().rfind(|(key, _)| is_key_for(identifier, key)) {
            Some((key, value)) => T::read(key, value, objects),
            None => T::read(identifier, "null", objects).map_err(|error| {
                wrong_argument(error.code, &key_for(identifier), "this argument is required")
            }),
        }
    }
}

/// The key of the parameter that Rust calls `identifier`.
pub(super) fn key_for(identifier: &str) -> String {
    key_bytes(identifier).map(char::from).collect()
}

fn is_key_for(identifier: &str, key: &str) -> bool {
    key_bytes(identifier).eq(key.bytes())
}

/// The identifier in camelCase. `this` stands for `self`, which a macro cannot bind.
fn key_bytes(identifier: &str) -> impl Iterator<Item = u8> {
    let mut bytes = if identifier == "this" { "self" } else { identifier }.bytes();
    std::iter::from_fn(move || match bytes.next()? {
        b'_' => bytes.next().map(|letter| letter.to_ascii_uppercase()),
        letter => Some(letter),
    })
}

/// What a function takes: data, or a `Kept` object.
pub(super) trait Parameter<'a>: Sized {
    fn read(name: &str, text: &str, objects: &'a Objects) -> Result<Self>;
    fn schema(generator: &mut SchemaGenerator) -> Schema;
}

impl<T: FromJson + JsonSchema + 'static> Parameter<'_> for T {
    fn read(name: &str, text: &str, _: &Objects) -> Result<Self> {
        let code = match TypeId::of::<T>() {
            id if id == TypeId::of::<Timestamp>() => ErrorCode::InvalidTime,
            id if id == TypeId::of::<Policy>() => ErrorCode::InvalidPolicy,
            _ => ErrorCode::InvalidInput,
        };
        from_json::read(text).map_err(|cause| wrong_argument(code, name, &cause))
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

pub(super) fn wrong_argument(code: ErrorCode, name: &str, cause: &str) -> Error {
    // The line and column are in JSON that the caller never saw.
    let cause = cause.rsplit_once(" at line ").map_or(cause, |(cause, _)| cause);
    let hint = match code {
        ErrorCode::InvalidTime => "Pass a Date, an aware datetime, or text such as 2026-12-25T09:30:00Z.",
        _ => "Compare the value with the parameter's type.",
    };
    Error::new(code, format!("`{name}`: {cause}"), hint)
}

/// JavaScript and Python strings can hold half a character, as when an error's text is cut short.
/// It becomes U+FFFD, so that the event still counts.
pub(super) fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    const ESCAPE: usize = r"\ud800".len();
    let unit_at = |at: usize| u16::from_str_radix(json.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok();
    let mut repaired = Cow::Borrowed(json);
    let mut next = 0;
    for (at, _) in json.match_indices('\\') {
        if at < next {
            continue;
        }
        next = match (unit_at(at), unit_at(at + ESCAPE)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at + 2 * ESCAPE,
            (Some(0xD800..=0xDFFF), _) => {
                repaired.to_mut().replace_range(at..at + ESCAPE, r"\ufffd");
                at + ESCAPE
            }
            _ => at + 2,
        };
    }
    repaired
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lone_surrogates_are_replaced() {
        assert_eq!(
            without_lone_surrogates(r#""\ud83d \ud83d\ude00 \ude00\ud83d \\ud83d \n""#),
            r#""\ufffd \ud83d\ude00 \ufffd\ufffd \\ud83d \n""#
        );
    }

    #[test]
    fn keys_are_in_camel_case() {
        assert_eq!(["this", "now", "open_pull_requests"].map(key_for), ["self", "now", "openPullRequests"]);
    }
}
