//! Nothing that a host can send or receive is without a case or a scenario.

use std::collections::BTreeSet;
use std::fs;

use planward_conformance::interface::{Interface, Shape};
use planward_conformance::root;
use serde_json::Value;

/// A type, the key under which it appears in a snapshot (empty for any), and the key of its tag.
const COVERED: &[(&str, &str, &str)] = &[
    ("Action", "actions", "type"),
    ("Command", "command", "type"),
    ("ErrorCode", "error", "code"),
    ("Event", "event", "type"),
    ("NoticeKind", "notices", "kind"),
    ("RetentionClass", "", "class"),
    ("Verdict", "verdict", "type"),
];

/// What no snapshot can hold.
const EXEMPT: &[&str] = &[
    "Command acknowledge", // `planward` has no such subcommand: every driver runs it after a report with notices.
    "ErrorCode locked",    // It comes after waiting for two minutes.
    "ErrorCode usage",     // It takes a misuse of the bridge, which each binding's own tests make.
];

#[test]
fn every_variant_and_function_is_in_a_snapshot() {
    let interface = Interface::of_core().unwrap();
    let mut seen = BTreeSet::new();
    for folder in fs::read_dir(root().join("conformance/snapshots")).unwrap() {
        for file in fs::read_dir(folder.unwrap().path()).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            gather("", &text.split_once("\n---\n").unwrap().1.parse().unwrap(), &mut seen);
        }
    }

    let is_seen = |end: String| seen.iter().any(|entry| entry.ends_with(&end));
    let mut missing = Vec::new();
    for (name, place, key) in COVERED {
        let values = match &interface.definitions()[name].shape {
            Shape::Literals(values) => values.clone(),
            Shape::Union { variants, .. } => variants.iter().map(|variant| variant.tag.clone()).collect(),
            _ => panic!("{name} has no variants"),
        };
        let is_unseen = |value: &String| !is_seen(format!("{place}.{key}={value}"));
        missing.extend(values.into_iter().filter(is_unseen).map(|value| format!("{name} {value}")));
    }
    let is_called = |name| is_seen(format!(".call={name}"));
    missing.extend(
        interface
            .functions
            .iter()
            .map(|function| function.name)
            .filter(|name| !is_called(*name))
            .map(String::from),
    );
    missing.retain(|name| !EXEMPT.contains(&name.as_str()));
    assert!(
        missing.is_empty(),
        "these need a case or a scenario, as conformance/README.md shows: {missing:#?}"
    );
}

/// Notes each string as `PLACE.KEY=VALUE`. A choice's event is only offered, so it does not count.
fn gather(place: &str, value: &Value, seen: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| gather(place, item, seen)),
        Value::Object(members) if !["choices", "next"].contains(&place) => {
            for (key, member) in members {
                seen.extend(member.as_str().map(|text| format!("{place}.{key}={text}")));
                gather(if key == "notice" { "notices" } else { key }, member, seen);
            }
        }
        _ => {}
    }
}
