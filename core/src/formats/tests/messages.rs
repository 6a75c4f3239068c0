//! Lists of commits, typed replies and hook events.

use serde_json::json;

use super::*;
use crate::formats::commit_log::{self, Author, Commit};
use crate::formats::reply::{self, Reply};
use crate::formats::stream::hook::{self, HookKind};
use crate::model::EventKind;

fn commit() -> impl Strategy<Value = Commit> {
    let id = "[0-9a-f]{8}";
    (id, vec(id, 0..3), id, awkward_text(), awkward_text()).prop_map(|(id, parents, tree, name, message)| {
        let author = Author { name, email: String::new(), date: "1 +0000".into() };
        Commit { id, parents, tree, author, message }
    })
}

/// What git prints for `commit_log::FORMAT`.
fn listed(Commit { id, parents, tree, author, message }: &Commit) -> String {
    let fields = [id, &parents.join(" "), tree, &author.name, &author.email, &author.date, message];
    fields.map(|field| format!("{field}\0")).concat() + "\n"
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_message_or_name_confuses_a_list_of_commits(commits in vec(commit(), 0..4)) {
        prop_assert_eq!(commit_log::parse(&commits.iter().map(listed).collect::<String>()), Some(commits));
    }

    #[test]
    fn a_revert_quotes_its_commit(commit in commit()) {
        let revert = Commit { message: commit.revert_message(), ..Commit::default() };
        prop_assert!(revert.quotes(&commit) && !commit.quotes(&revert));
    }

    #[test]
    fn a_typed_command_keeps_its_task_and_reason_in_any_case(command in "(?i-u)/plan:skip +t1", reason in "[a-zA-Zé]{1,9}") {
        let plan = Plan { tasks: vec![Task::new("T1", "")], ..Plan::default() };
        let typed = format!(" {command} --Reason \"{reason}\"\n");
        let skip = EventKind::SkipTask { task: "T1".into(), reason: Some(reason) };
        prop_assert_eq!(reply::parse(&typed, &plan, None, &[]), Ok(Reply::Apply(skip)));
    }

    #[test]
    fn a_message_is_work_word_for_word_and_a_command_never_is(text in awkward_text()) {
        let (work, command) = (format!("Fix {text}"), format!("/plan:{text}"));
        prop_assert_eq!(reply::parse(&work, &Plan::default(), None, &[]), Ok(Reply::Work(work.trim())));
        prop_assert!(!matches!(reply::parse(&command, &Plan::default(), None, &[]), Ok(Reply::Work(_))));
    }

    #[test]
    fn a_hook_event_is_read_whole_or_refused(session in awkward_text(), command in awkward_text(), error in awkward_text(), cut: Index) {
        let text = json!({
            "session_id": session, "hook_event_name": "PostToolUseFailure", "tool_name": "Bash",
            "tool_input": {"command": command}, "error": error,
        }).to_string();
        let event = hook::read(&text).unwrap();
        let HookKind::Step(step) = event.kind else { panic!("it has no step") };
        prop_assert_eq!([&event.session, &step.input, &step.output], [&session, &command, &error]);
        prop_assert!(hook::read(cut_short(&text, cut)).is_err());
    }
}
