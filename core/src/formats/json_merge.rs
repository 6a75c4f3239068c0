//! Saves a changed value over the JSON that it was loaded from, keeping unknown keys, their order and their spelling.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::json;
use crate::from_json;
use crate::order::Gather;
use crate::table::Table;

/// A three-way merge: applies to `loaded` the difference between `before` and `after`, which are how
/// planward writes the value as it was loaded and as it is now.
pub(super) fn merge(loaded: &str, before: &str, after: &str) -> String {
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

/// Like [`merge`], key by key. `None` unless all three are objects, and `type` is unchanged.
pub(super) fn merge_objects(loaded: &str, before: &str, after: &str) -> Option<String> {
    let (loaded, before, after) = (Members::of(loaded)?, Members::of(before)?, Members::of(after)?);
    // The unknown keys of one variant of an enum do not belong to another.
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
