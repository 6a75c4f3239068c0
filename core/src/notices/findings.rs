//! What a run says of an agent's work: to the person who reads the report, and to the next agent.

use super::text::{capitalised, count, listed, plain_text, shorten};
use crate::model::{Finding, FindingKind, RunOptions, shell_quote};

const MAX_ITEMS: usize = 100;
const WHY_CHARS: usize = 300;

pub(crate) const CHANGES_GONE: &str =
    "The agent's changes were gone before they were committed. A check, a hook or a person took them away.";
pub(crate) const CUT_OFF: &str = "The agent's turn was cut off before its end.";
pub(crate) const FAILED_WITHOUT_REASON: &str = "The agent said that it failed.";
/// Marks a stash entry in `Changes::elsewhere`, where it is followed by the entry's commit.
pub(crate) const STASH: &str = "stash ";
pub(crate) const TICKED: &str = "The agent marked it as done.";

/// What an agent did to a task that was not its to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tampering {
    Ticked,
    Unticked,
    Skipped,
    Rewritten,
    Deleted,
}

/// Whose doing a change is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Author {
    Agent,
    Script,
}

impl Author {
    fn name(self) -> &'static str {
        match self {
            Self::Agent => "The agent",
            Self::Script => "A check or a git hook",
        }
    }
}

pub(crate) fn no_change(subject: &str, why: &str) -> Finding {
    let why = shorten(why, WHY_CHARS);
    finding(FindingKind::NoChange, subject, Vec::new(), format!("It was completed with no change. {why}"))
}

pub(crate) fn no_check(options: &RunOptions) -> Finding {
    let suggested = options.suggested_check.as_deref();
    let command = suggested.map_or("COMMAND".into(), shell_quote);
    let advice = match options.self_driven {
        true => "Run the project's tests yourself".into(),
        false => format!("Add --check-phase {command}"),
    };
    let text = format!("The run had no check, so nothing has tested the agents' work. {advice}.");
    Finding {
        text: plain_text(&text),
        ..finding(FindingKind::NoCheck, "run", suggested.map(Into::into).into_iter().collect(), String::new())
    }
}

pub(crate) fn tests_removed(subject: &str, paths: Vec<String>) -> Finding {
    let text = format!("The agent removed the test {}.", listed("file", &paths));
    finding(FindingKind::TestsRemoved, subject, paths, text)
}

pub(crate) fn tests_skipped(subject: &str, paths: Vec<String>) -> Finding {
    let text = format!("The agent marked tests as skipped in the {}.", listed("file", &paths));
    finding(FindingKind::TestsSkipped, subject, paths, text)
}

pub(crate) fn protected_changed(author: Author, subject: &str, paths: Vec<String>) -> Finding {
    let text =
        format!("{} changed the {}, which run.protect forbids.", author.name(), listed("file", &paths));
    finding(FindingKind::ProtectedChanged, subject, paths, text)
}

pub(crate) fn commits_dropped(author: Author, subject: &str) -> Finding {
    finding(
        FindingKind::CommitsDropped,
        subject,
        Vec::new(),
        format!("{} dropped or rewrote earlier commits.", author.name()),
    )
}

pub(crate) fn commits_kept(subject: &str, name: &str) -> Finding {
    let text = format!("The branch is put back. The tip that it had is kept in {name}.");
    finding(FindingKind::CommitsKept, subject, vec![name.into()], text)
}

pub(crate) fn tasks_put_back(author: Author, subject: &str, tampering: &[(String, Tampering)]) -> Finding {
    let verbs = [
        (Tampering::Ticked, "ticked"),
        (Tampering::Unticked, "unticked"),
        (Tampering::Skipped, "skipped"),
        (Tampering::Rewritten, "rewrote"),
        (Tampering::Deleted, "deleted"),
    ];
    let parts = verbs.into_iter().filter_map(|(kind, verb)| {
        let ids: Vec<&String> =
            tampering.iter().filter(|(_, done)| *done == kind).map(|(id, _)| id).collect();
        (!ids.is_empty()).then(|| format!("{verb} {}", listed("task", &ids)))
    });
    let text = format!("{} {}. That is put back.", author.name(), parts.collect::<Vec<_>>().join("; "));
    finding(FindingKind::TasksPutBack, subject, tampering.iter().map(|(id, _)| id.clone()).collect(), text)
}

pub(crate) fn plan_file_put_back(author: Author, subject: &str, path: &str, copy: Option<&str>) -> Finding {
    let whose = if author == Author::Agent { "agent's" } else { "changed" };
    let copy = copy.map(|copy| format!(" The {whose} version is kept in {copy}.")).unwrap_or_default();
    finding(FindingKind::TasksPutBack, subject, Vec::new(), format!("{path} has all its tasks again.{copy}"))
}

pub(crate) fn tasks_added(author: Author, subject: &str, ids: Vec<String>) -> Finding {
    let text = format!("{} added {} to the plan.", author.name(), listed("task", &ids));
    finding(FindingKind::TasksAdded, subject, ids, text)
}

pub(crate) fn files_left_out(subject: &str, paths: Vec<String>) -> Finding {
    let with_noun = listed("path", &paths);
    let list = with_noun.split_once(' ').map_or("", |(_, list)| list);
    let text = format!("Not committed, as ignored before or likely to be secret or installed: {list}.");
    finding(FindingKind::FilesLeftOut, subject, paths, text)
}

pub(crate) fn repositories_left_out(subject: &str, paths: Vec<String>) -> Finding {
    let text = format!("Not committed, as a git repository of its own: the {}.", listed("folder", &paths));
    finding(FindingKind::FilesLeftOut, subject, paths, text)
}

pub(crate) fn work_stashed(subject: &str, stashes: Vec<String>) -> Finding {
    let text = format!(
        "The agent left {}, which may hold your untracked or ignored files. `git stash apply ID` gives them back.",
        stashes.join(", ")
    );
    finding(FindingKind::WorkElsewhere, subject, stashes, text)
}

pub(crate) fn work_elsewhere(subject: &str, paths: Vec<String>) -> Finding {
    let text = format!(
        "Work appeared meanwhile in the {}. It is not on the plan's branch.",
        listed("worktree", &paths)
    );
    finding(FindingKind::WorkElsewhere, subject, paths, text)
}

/// Its text is the subject and then `phrase`, so that it can be shown alone.
pub(super) fn finding(kind: FindingKind, subject: &str, mut items: Vec<String>, phrase: String) -> Finding {
    items.truncate(MAX_ITEMS);
    let text = plain_text(format!("{}: {phrase}", capitalised(subject)).trim_end());
    Finding { kind, subject: subject.into(), items, text }
}

/// The error of an attempt that is taken back.
pub(crate) fn refused(causes: &[Finding]) -> String {
    let causes =
        causes.iter().map(|cause| cause.text.split_once(": ").map_or(&*cause.text, |(_, phrase)| phrase));
    format!("{} Its work is taken back.", causes.collect::<Vec<_>>().join(" "))
}

/// Errors are read from their end, so the agent's words come last.
pub(crate) fn nothing_changed(last_words: &str, left_out: &[String], elsewhere: &[String]) -> String {
    let mut error =
        String::from("The agent changed nothing, and did not report that nothing needed changing.");
    if !left_out.is_empty() {
        error +=
            &format!(" What is in the {} is never committed, and does not count.", listed("path", left_out));
    }
    if !last_words.trim().is_empty() {
        error += &format!(" Its last words:\n{}", last_words.trim());
    }
    let (stashes, worktrees): (Vec<&String>, Vec<&String>) =
        elsewhere.iter().partition(|place| place.starts_with(STASH));
    if !worktrees.is_empty() {
        error += &format!("\nWork in the {} does not count.", listed("worktree", &worktrees));
    }
    if !stashes.is_empty() {
        error += "\nWork in the stash does not count.";
    }
    error
}

pub(crate) fn too_many_agents(subject: &str, started: u32) -> String {
    format!(
        "{} were started for {subject}, the most that one run starts. Look at why, then resume.",
        count(started, "agent")
    )
}

pub(crate) fn too_many_tasks(added: u32, limit: u32) -> String {
    format!(
        "Agents have added {} to the plan, and run.added_tasks is {limit}. Look at them, then resume.",
        count(added, "task")
    )
}
