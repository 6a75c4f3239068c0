//! What can be recovered.

use planward_core::Archive;

use super::words;
use crate::terminal::style::{COMMAND, PLAIN, WARNING, line};
use crate::terminal::table::{Table, cell};

pub fn render(archives: &[Archive]) -> String {
    if archives.is_empty() {
        return "No archives here.\n".into();
    }
    let mut table = Table::new(&["PLAN", "TAG", "TASKS", "ARCHIVED", "EXPIRES", "NOTES"]).align_right(&[2]);
    for archive in archives {
        let notes = [
            archive.backup.then_some("backup"),
            archive.worktree.is_some().then_some("a worktree in the trash"),
            archive.is_remote_tip.then_some("the remote's commits"),
            archive.has_uncommitted_work.then_some("has uncommitted work"),
            archive.reason.as_deref(),
        ];
        let expires = archive.expires_at.map_or_else(|| "never".into(), |time| time.date());
        table.row([
            (&archive.plan).into(),
            archive.tag.as_deref().or(archive.worktree.as_deref()).unwrap_or("(no branch)").into(),
            words::progress(archive.summary).into(),
            archive.archived_at.date().into(),
            cell(if archive.backup { WARNING } else { PLAIN }, expires),
            notes.into_iter().flatten().collect::<Vec<_>>().join("; ").into(),
        ]);
    }
    format!("{}\nTo bring one back: {}", table.render(), line(COMMAND, "planward recover PLAN"))
}
