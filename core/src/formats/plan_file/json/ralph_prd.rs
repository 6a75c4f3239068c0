//! A prd.json, as Ralph and its many forks write it: stories, each done when it `passes`.

use super::object::{Object, Value};
use super::{
    declare_dependencies, declare_mark, read_status, task_details, task_id, task_objects, task_priority,
    task_title,
};
use crate::formats::plan_file::dependencies::Dependency;
use crate::formats::plan_file::draft::{Draft, one_line};
use crate::formats::plan_file::{File, status_word};
use crate::model::{Result, Task, TaskStatus};

const STORY_LISTS: [&str; 3] = ["userStories", "user_stories", "stories"];
const OTHER_LISTS: [&str; 4] = ["tasks", "features", "items", "requirements"];
const GROUP_LISTS: [&str; 4] = ["phases", "epics", "milestones", "sprints"];
/// The flags that say that a story is done. The first that it has counts.
const DONE_KEYS: [&str; 6] = ["passes", "complete", "completed", "done", "passed", "implemented"];

pub(super) enum Stories<'a> {
    Flat(Value<'a>),
    /// Phases or epics, each with a list of its own.
    Grouped(Value<'a>),
}

/// Where the stories are, if the file is a prd.json. A list that is not named as stories is recognised by its
/// done flags, or by the file's name.
pub(super) fn stories<'a>(file: &File, document: Value<'a>, root: &Object<'a>) -> Option<Stories<'a>> {
    let first = |list: &Value<'a>| list.items()?.first()?.object();
    let has_flag = |list: &Value<'a>| {
        let is_flagged = |story: Object| {
            story.has_any(&["passes"])
                || done_key(&story).is_some() && !story.has_any(&["status"]) && own_list(&story).is_none()
        };
        DONE_KEYS.iter().any(|key| list.raw.contains(&format!("\"{key}\"")))
            && first(list).is_some_and(is_flagged)
    };
    let lists = || root.members.iter().map(|member| member.value).chain([document]);
    let named = STORY_LISTS.iter().find_map(|key| root.get(key));
    if let Some(list) = named.or_else(|| lists().find(has_flag)) {
        return Some(Stories::Flat(list));
    }
    // A list of `tasks` without flags belongs to a status.json or to Task Master.
    if root.has_any(&["tasks"]) {
        return None;
    }
    let is_prd = file.name().to_ascii_lowercase().contains("prd");
    let candidates =
        |keys: [&'static str; 4]| keys.into_iter().filter_map(|key| root.get(key)).chain([document]);
    let has_lists = |list: &Value<'a>| first(list).is_some_and(|group| own_list(&group).is_some());
    let grouped = candidates(GROUP_LISTS).chain(root.get("features")).find(has_lists).map(Stories::Grouped);
    grouped
        .or_else(|| candidates(OTHER_LISTS).find(|list| is_prd && first(list).is_some()).map(Stories::Flat))
}

fn own_list<'a>(group: &Object<'a>) -> Option<Value<'a>> {
    let mut lists = STORY_LISTS.iter().chain(&OTHER_LISTS).filter_map(|key| group.get(key));
    lists.find(|list| list.raw.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with('{')))
}

fn done_key(story: &Object) -> Option<&'static str> {
    let is_flag = |value: Value| ["true", "false"].contains(&value.raw);
    DONE_KEYS.into_iter().find(|key| story.get(key).is_some_and(|value| *key == "passes" || is_flag(value)))
}

pub(super) fn read<'a>(file: &'a File, root: &Object, stories: Stories<'a>) -> Result<Draft<'a>> {
    let mut draft = Draft::new(file);
    draft.set_rule("each story");
    draft.set_title(root.text(&["title", "name", "project", "description"]).as_deref());
    draft.outline.branch = root.text(&["branchName"]);
    let mut blockers = Vec::new();
    match stories {
        Stories::Flat(list) => {
            for (position, story) in task_objects(file, Some(list))?.iter().enumerate() {
                let mut task = Task::new(task_id(story, position), task_title(story));
                task.priority = task_priority(story);
                push(&mut draft, story, task, &mut blockers)?;
            }
        }
        Stories::Grouped(groups) => {
            for (position, group) in task_objects(file, Some(groups))?.iter().enumerate() {
                read_group(&mut draft, position, group, &mut blockers)?;
            }
        }
    }
    // What blocks a story may be no story, and then only a person can say that it is over.
    for blocker in blockers {
        if draft.index_of(&blocker.on).is_some() {
            draft.depend(blocker)?;
        } else if let Some(task) =
            draft.outline.tasks.get_mut(blocker.task).filter(|task| task.status.is_open())
        {
            task.hold.get_or_insert_with(|| format!("blocked by {}", blocker.on));
        }
    }
    Ok(draft)
}

/// Reads one phase or epic. Its stories' priorities are ignored, since the phases give the order.
fn read_group<'a>(
    draft: &mut Draft<'a>,
    position: usize,
    group: &Object<'a>,
    blockers: &mut Vec<Dependency>,
) -> Result<()> {
    let hold = group.text(&["status"]).and_then(|word| status_word::hold_below(&word));
    let phase = draft.phase(&task_id(group, position), &task_title(group));
    let stories = task_objects(draft.file, own_list(group))?;
    if stories.is_empty() {
        draft.left_out.push((draft.file.offset(group.raw), format!("phase {phase}, which lists no stories")));
    }
    for (position, story) in stories.iter().enumerate() {
        let id = task_id(story, position);
        let id = if id.bytes().all(|byte| byte.is_ascii_digit())
            && (!story.has_any(&["id"]) || draft.index_of(&id).is_some())
        {
            format!("{phase}.{id}")
        } else {
            id
        };
        let task =
            Task { phase: Some(phase.clone()), hold: hold.clone(), ..Task::new(id, task_title(story)) };
        push(draft, story, task, blockers)?;
    }
    Ok(())
}

fn push(draft: &mut Draft, story: &Object, mut task: Task, blockers: &mut Vec<Dependency>) -> Result<()> {
    let inherited = task.hold.take();
    let is_true = |key| story.get(key).is_some_and(|flag| ["true", "\"true\""].contains(&flag.raw));
    let flag = done_key(story);
    task.details = task_details(story, &task.title);
    task.optional = is_true("optional");
    // Some forks keep a status in place of a flag, and some beside it.
    read_status(draft, &mut task, story);
    match flag {
        Some(flag) if is_true(flag) => (task.status, task.hold) = (TaskStatus::Completed, None),
        Some(_) if task.status == TaskStatus::Completed => task.status = TaskStatus::Pending,
        _ => {}
    }
    if task.status.is_open() && ["skipped", "skip", "cancelled", "canceled"].into_iter().any(is_true) {
        (task.status, task.hold) = (TaskStatus::Skipped, None);
    }
    let held = ["blocked", "deferred"].into_iter().find(|key| is_true(key) && task.status.is_open());
    task.hold = task.hold.or(held.map(Into::into)).or(inherited.filter(|_| task.status.is_open()));
    let index = draft.push(draft.file.offset(story.raw), task)?;
    declare_dependencies(draft, index, story, |id| id)?;
    let named = ["blockedBy", "blocked_by"].into_iter().filter_map(|key| story.get(key));
    for value in named.flat_map(|value| value.items().unwrap_or_else(|| vec![value])) {
        let on = value.id().map(|id| one_line(&id)).filter(|id| !id.is_empty());
        let at = draft.file.offset(value.raw);
        blockers.extend(on.map(|on| Dependency { task: index, at, on, through: None }));
    }
    match flag {
        None if story.has_any(&["status"]) => {
            declare_mark(draft, index, story, "status", [r#""done""#, r#""open""#])
        }
        _ => declare_mark(draft, index, story, flag.unwrap_or("passes"), ["true", "false"]),
    }
    Ok(())
}
