//! Records, tag messages, shared state and settings.

use proptest::collection::btree_map;
use serde_json::{Value, json};

use super::*;
use crate::formats::{json, policy_files, record, shared_state, tag_message};
use crate::model::{Archive, ErrorCode, Pin, SharedFacts};

fn branches() -> impl Strategy<Value = shared_state::Branches> {
    let facts = (time(), option::of((time(), option::of(time())))).prop_map(|(last_activity_at, pin)| {
        let pin = pin.map(|(pinned_at, until)| Pin { pinned_at, until });
        SharedFacts { last_activity_at, pin, ..SharedFacts::default() }
    });
    btree_map(awkward_text(), facts, 0..4)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_record_is_read_as_it_was_written_and_never_in_part(plan in plan(), cut: Index) {
        let text = record::write(&plan);
        prop_assert_eq!(data(record::read("r", &text).unwrap()), plan);
        prop_assert_eq!(record::read("r", cut_short(&text, cut)).unwrap_err().code, ErrorCode::DamagedRecord);
    }

    #[test]
    fn any_change_of_a_record_is_saved_and_keeps_unknown_keys(before in plan(), after in plan(), extra in awkward_text()) {
        let mut stored = json!(before);
        stored["extra"] = json!(extra);
        stored["tasks"].as_array_mut().unwrap().iter_mut().for_each(|task| task["owner"] = json!(extra));
        let loaded_from = record::read("r", &format!("{stored:#}")).unwrap().loaded_from;

        let text = record::write(&Plan { loaded_from, ..after.clone() });
        let saved: Value = json::parse(&text).unwrap();
        prop_assert_eq!(&saved["extra"], &extra);
        for task in saved["tasks"].as_array().unwrap().iter().take(before.tasks.len()) {
            prop_assert_eq!(&task["owner"], &extra);
        }
        prop_assert_eq!(data(record::read("r", &text).unwrap()), after);
    }

    #[test]
    fn no_name_or_reason_changes_what_a_tag_says(plan in plan(), reason in awkward_text(), expires_at in option::of(time())) {
        let archive = Archive { plan: plan.name.clone(), reason: Some(reason), expires_at, ..Archive::default() };
        // As an editor may have saved it, on many lines.
        let loaded = record::read("r", &format!("{:#}", json!(plan))).unwrap();
        let message = tag_message::write(&tag_message::Contents::new(archive.clone(), &loaded));
        let contents = tag_message::read("t", &message).unwrap().unwrap();
        prop_assert_eq!(data(contents.plan("t").unwrap()), plan);
        prop_assert_eq!(contents.archive, archive);
        prop_assert_eq!(message.lines().filter(|line| line.starts_with("Planward-")).count(), 1);
    }

    #[test]
    fn no_other_tag_is_taken_for_an_archive(message in awkward_text()) {
        prop_assert!(tag_message::read("t", &message).is_none_or(|contents| contents.is_err()));
    }

    #[test]
    fn shared_state_is_read_as_it_was_written_and_never_in_part(branches in branches(), cut: Index) {
        let text = shared_state::write(&branches);
        prop_assert_eq!(text.lines().count(), branches.len() + 2);
        prop_assert_eq!(shared_state::read("s", &text).unwrap(), branches);
        prop_assert!(shared_state::read("s", cut_short(text.trim_end(), cut)).is_err());
    }

    #[test]
    fn the_shared_log_has_each_entry_once(entries in audit_entries(), known: Index) {
        let earlier = shared_state::extend_audit("", &entries[..known.index(entries.len() + 1)]);
        let log = shared_state::extend_audit(&earlier, &entries);
        let read: Vec<AuditEntry> = log.lines().map(|line| json::parse(line).unwrap()).collect();
        prop_assert_eq!(read, entries);
    }

    #[test]
    fn a_setting_is_read_with_its_line(number: i64, text in "[ -~é]{0,12}", blank_lines in 0..4_usize) {
        let file = format!("{}[a.b]\nnumber = {number}\nlist = [{}]", "\r\n".repeat(blank_lines), json!(text));
        let entries = policy_files::read(policy_files::OWN_FILE, &file).unwrap();
        let read: Vec<_> = entries.iter().map(|entry| json!([entry.key, entry.value, entry.place])).collect();
        let line = |line: usize| format!("planward.toml, line {}", blank_lines + line);
        prop_assert_eq!(read, [json!(["a.b.list", [text], line(3)]), json!(["a.b.number", number, line(2)])]);
    }

    #[test]
    fn settings_that_cannot_be_read_name_their_file(file in select(&policy_files::FILES), text in awkward_text()) {
        if let Err(error) = policy_files::read(file, &text) {
            prop_assert!(error.code == ErrorCode::InvalidPolicy && error.message.starts_with(file));
        }
    }
}
