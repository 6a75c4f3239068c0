//! A Cursor plan: the `todos` of its front matter.

use super::declare_mark;
use super::tree::{Node, Tree};
use crate::formats::plan_file::File;
use crate::formats::plan_file::dependencies::Dependency;
use crate::formats::plan_file::draft::{Draft, one_line};
use crate::model::{ErrorCode, Result, Task};

/// `None` if the front matter has no todos, so that the text must have the tasks.
pub(in crate::formats::plan_file) fn read<'a>(
    file: &'a File,
    front_matter: &'a str,
) -> Result<Option<Draft<'a>>> {
    if !front_matter.split(['\n', '\r']).any(|line| line.trim_start().starts_with("todos:")) {
        return Ok(None);
    }
    let tree = Tree::parse(file, front_matter)?;
    let mut draft = Draft::new(file);
    draft.set_rule("each of the front matter's todos");
    draft.set_title(tree.get("name").and_then(Node::text));
    read_todos(&mut draft, tree.get("todos"), None)?;
    for (number, phase) in (1..).zip(tree.get("phases").and_then(Node::items).into_iter().flatten()) {
        let id =
            draft.phase(&format!("{number}"), phase.get("name").and_then(Node::text).unwrap_or_default());
        read_todos(&mut draft, phase.get("todos"), Some(&id))?;
    }
    Ok((!draft.outline.tasks.is_empty()).then_some(draft))
}

fn read_todos(draft: &mut Draft, list: Option<Node>, phase: Option<&str>) -> Result<()> {
    let Some(list) = list.filter(|list| !list.is_null()) else { return Ok(()) };
    let hint = "Give each todo an id, a content and a status.";
    let not_a_list =
        || draft.file.error(ErrorCode::InvalidPlanFile, list.at(), "the todos are not a list", hint);
    for todo in list.items().ok_or_else(not_a_list)? {
        let text = |key| todo.get(key).and_then(Node::text);
        let id = text("id").map(one_line).filter(|id| !id.is_empty());
        let id = id.unwrap_or_else(|| (draft.outline.tasks.len() + 1).to_string());
        let mut task = Task::new(id, text("content").or(text("title")).or(todo.text()).unwrap_or_default());
        task.phase = phase.map(Into::into);
        let status = todo.get("status");
        if let Some((status, word)) = status.zip(text("status")) {
            draft.read_status(status.at(), &mut task, word);
        }
        let task = draft.push(todo.at(), task)?;
        if let Some(status) = status {
            declare_mark(draft, task, status, ["completed", "pending"]);
        }
        for on in todo.get("dependencies").and_then(Node::items).into_iter().flatten() {
            draft.depend(Dependency {
                task,
                at: on.at(),
                on: on.text().unwrap_or_default().into(),
                through: None,
            })?;
        }
    }
    Ok(())
}
