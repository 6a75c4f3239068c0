//! BMAD's sprint-status.yaml: under `development_status`, stories are tasks and epics are phases.

use super::declare_mark;
use super::tree::{Node, Tree};
use crate::formats::plan_file::draft::{Draft, one_line};
use crate::formats::plan_file::{File, status_word};
use crate::model::{Result, Task};

pub(in crate::formats::plan_file) fn read<'a>(file: &'a File) -> Result<Draft<'a>> {
    let tree = Tree::parse(file, &file.text)?;
    let mut draft = Draft::new(file);
    draft.set_rule("each story under development_status");
    draft.set_title(tree.get("project").and_then(Node::text));
    // The latest epic's id as a phase, and why it is on hold.
    let mut epic: Option<(String, Option<String>)> = None;
    for (key, value) in tree.get("development_status").and_then(Node::entries).into_iter().flatten() {
        let (name, status) = (one_line(key.text().unwrap_or_default()), value.get("status").unwrap_or(value));
        let word = status.text().unwrap_or_default();
        if name.is_empty() || name.ends_with("retrospective") {
            draft.left_out.push((key.at(), format!("{name}, which is no story")));
        } else if let Some(number) = name.strip_prefix("epic-") {
            epic = Some((draft.phase(number, ""), status_word::hold_below(word)));
        } else {
            let mut task = story(&name);
            draft.read_status(status.at(), &mut task, word);
            if let Some((phase, hold)) = epic.clone() {
                task.phase = Some(phase);
                task.hold = task.hold.or(hold.filter(|_| task.status.is_open()));
            }
            let index = draft.push(key.at(), task)?;
            declare_mark(&mut draft, index, status, ["done", "backlog"]);
        }
    }
    Ok(draft)
}

/// `1-2-account-page` is story 1.2, "account page".
fn story(key: &str) -> Task {
    let is_number = |part: &str| part.starts_with(|first: char| first.is_ascii_digit());
    match key.trim_start_matches("story-").splitn(3, '-').collect::<Vec<_>>()[..] {
        [epic, story, title] if is_number(epic) && is_number(story) => {
            Task::new(format!("{epic}.{story}"), title.replace('-', " "))
        }
        _ => Task::new(key, key.replace('-', " ")),
    }
}
