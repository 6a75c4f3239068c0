//! What `status` sees besides plans, and what `init` makes of it.

use planward_core::{BranchPrefix, Candidate, FoundFile, IdleWorktree, InitReport, StatusReport};

use super::words;
use crate::terminal::style::{COMMAND, FAINT, PLAIN, STRONG, line};
use crate::terminal::table::{Table, cell};

/// Of plan files, and of worktrees.
const MAX_ROWS: usize = 5;

/// A paragraph for each kind of thing that there is.
pub fn paragraphs(status: &StatusReport) -> Vec<String> {
    let is_summed_up =
        |other: &&BranchPrefix| status.candidates.iter().any(|agent| agent.pattern == other.pattern);
    let others: Vec<_> = status.other_branches.iter().filter(|other| !is_summed_up(other)).collect();
    let paragraphs = [
        (!status.candidates.is_empty()).then(|| candidates(&status.candidates)),
        (!others.is_empty()).then(|| other_branches(&others)),
        (!status.plan_files.is_empty()).then(|| plan_files(&status.plan_files)),
        (!status.idle_worktrees.is_empty()).then(|| worktrees(&status.idle_worktrees)),
    ];
    paragraphs.into_iter().flatten().collect()
}

fn candidates(candidates: &[Candidate]) -> String {
    let mut table = Table::indented();
    for Candidate { pattern, branches: all, merged, stale, command, .. } in candidates {
        let counts = format!("{}: {merged} merged, {stale} stale", branches(*all));
        table.row([pattern.into(), counts.into(), cell(COMMAND, command)]);
    }
    line(STRONG, "Agents' branches, which a cleanup leaves alone unless it is asked:") + &table.render()
}

fn other_branches(others: &[&BranchPrefix]) -> String {
    let mut table = Table::indented();
    for BranchPrefix { pattern, count, command, .. } in others {
        table.row([pattern.into(), branches(*count).into(), cell(COMMAND, command)]);
    }
    line(STRONG, "To list other branches as plans:") + &table.render()
}

fn plan_files(files: &[FoundFile]) -> String {
    let mut table = Table::indented();
    for FoundFile { command, format, summary, .. } in files.iter().take(MAX_ROWS) {
        table.row([cell(COMMAND, command), format.to_string().into(), words::progress(*summary).into()]);
    }
    line(STRONG, "Plan files that can be added:") + &table.render() + &more(files.len(), "planward add")
}

fn worktrees(worktrees: &[IdleWorktree]) -> String {
    const LIST: &str = "planward cleanup --worktrees";
    let mut table = Table::indented();
    for IdleWorktree { path, idle_days, merged, missing, .. } in worktrees.iter().take(MAX_ROWS) {
        let notes = [(*merged, ", merged"), (*missing, ", its folder is gone")];
        let notes: String = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect();
        table.row([path.into(), format!("idle for {}{notes}", words::days(*idle_days)).into()]);
    }
    let next = format!("To see which are due: {}", line(COMMAND, LIST));
    line(STRONG, "Idle worktrees:") + &table.render() + &more(worktrees.len(), LIST) + &next
}

fn branches(count: u32) -> String {
    if count == 1 { "1 branch".into() } else { format!("{count} branches") }
}

fn more(all: usize, command: &str) -> String {
    match all.saturating_sub(MAX_ROWS) {
        0 => String::new(),
        more => line(FAINT, format!("  and {more} more; `{command}` lists all")),
    }
}

pub fn init(init: &InitReport, is_dry_run: bool) -> String {
    let contents: String = init.contents.lines().map(|text| line(PLAIN, text)).collect();
    match (init.is_written, is_dry_run) {
        (true, _) => {
            let next = format!("Commit it. To see what is due: {}", line(COMMAND, "planward cleanup"));
            format!("{}\n{contents}\n{next}", line(STRONG, format!("Wrote {}:", init.path)))
        }
        (false, true) => format!("{}\n{contents}", line(STRONG, format!("Would write {}:", init.path))),
        (false, false) => line(PLAIN, "Nothing was written."),
    }
}
