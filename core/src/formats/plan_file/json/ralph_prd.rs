//! Ralph's prd.json: user stories, each done when it `passes`.

use super::object::{Object, Value};
use super::{
    declare_dependencies, declare_mark, read_status, task_details, task_id, task_objects, task_priority,
    task_title,
};
use crate::formats::plan_file::File;
use crate::formats::plan_file::draft::Draft;
use crate::model::{Result, Task, TaskStatus};

/// The list of stories. Under another name, or as the whole file, it is known by `passes`.
pub(super) fn stories<'a>(document: Value<'a>, root: &Object<'a>) -> Option<Value<'a>> {
    let has_passes = |list: &Value| {
        list.raw.contains("\"passes\"")
            && list.items().and_then(|items| items.first()?.object()?.get("passes")).is_some()
    };
    let named = ["userStories", "user_stories", "stories"].iter().find_map(|key| root.get(key));
    named.or_else(|| root.members.iter().map(|member| member.value).chain([document]).find(has_passes))
}

pub(super) fn read<'a>(file: &'a File, root: &Object, stories: Value<'a>) -> Result<Draft<'a>> {
    let mut draft = Draft::new(file);
    draft.set_title(root.text(&["title", "name", "project", "description"]).as_deref());
    draft.outline.branch = root.text(&["branchName"]);
    for (index, story) in task_objects(file, Some(stories))?.iter().enumerate() {
        let mut task = Task::new(task_id(story, index), task_title(story));
        (task.priority, task.details) = (task_priority(story), task_details(story, &task.title));
        // Some forks keep a status in place of `passes`.
        let has_status = story.get("passes").is_none() && story.get("status").is_some();
        if has_status {
            read_status(&mut draft, &mut task, story);
        } else if story.get("passes").is_some_and(|passes| passes.raw == "true") {
            task.status = TaskStatus::Completed;
        }
        draft.push(file.offset(story.raw), task)?;
        declare_dependencies(&mut draft, index, story, |id| id)?;
        if has_status {
            declare_mark(&mut draft, index, story, "status", [r#""done""#, r#""open""#]);
        } else {
            declare_mark(&mut draft, index, story, "passes", ["true", "false"]);
        }
    }
    Ok(draft)
}
