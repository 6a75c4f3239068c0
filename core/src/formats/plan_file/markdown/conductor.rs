//! A Conductor track's plan.md: `- [ ] Task: Title` and its subtasks. Conductor appends commit ids to both tasks and phases.

use super::collect::collect;
use super::label;
use super::page::Page;
use crate::formats::plan_file::draft::Draft;
use crate::formats::plan_file::places::is_under;
use crate::model::Result;

pub(super) fn claims(page: &Page, is_free: bool) -> bool {
    let top = || page.items().filter(|item| item.indent == 0);
    let tasks = top().filter(|item| label::skip_decoration(item.text).starts_with("Task:")).count();
    let is_track = is_under(page.file.path, &["conductor"]) && page.file.name() == "plan.md";
    is_track && top().next().is_some() || is_free && tasks * 2 > top().count()
}

pub(super) fn read<'a>(page: &Page<'a>) -> Result<Draft<'a>> {
    let mut draft = collect(page, "each checkbox", |line| line.is_item().then(|| label::any(line.text)))?;
    for task in &mut draft.outline.tasks {
        let title = without_commit(&task.title);
        let title = title.strip_prefix("**Task:**").or(title.strip_prefix("Task:")).unwrap_or(title);
        task.title = title.trim_start().into();
        task.gate = is_checkpoint(&task.title).then(|| task.title.clone());
    }
    for phase in &mut draft.outline.phases {
        phase.title = without_commit(&phase.title).into();
    }
    Ok(draft)
}

/// The task with which Conductor ends each phase, and at which it asks the user. Its versions word it differently.
fn is_checkpoint(title: &str) -> bool {
    let title = title.to_ascii_lowercase();
    title.contains("user manual verification")
        || ["phase", "verification", "checkpoint"].iter().all(|word| title.contains(word))
}

/// Without a last `a1b2c3d`, `(a1b2c3d)` or `[checkpoint: a1b2c3d]`.
fn without_commit(title: &str) -> &str {
    let Some((before, last)) = title.trim_end_matches(" -->").rsplit_once(' ') else { return title };
    let id = last.trim_matches(['[', ']', '(', ')', '`']);
    let is_commit = matches!(id.len(), 7..=12 | 40)
        && id.bytes().all(|byte| byte.is_ascii_hexdigit())
        && id.contains(char::is_numeric);
    let before = ["[checkpoint:", "[commit:", "(commit:", "<!--", " -"]
        .iter()
        .find_map(|lead| before.strip_suffix(lead))
        .unwrap_or(before);
    if is_commit { before.trim_end() } else { title }
}
