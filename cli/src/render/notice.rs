//! Notices, for a terminal or a log file.

use planward_core::{Choice, Notice, Severity};

use crate::terminal::style::{BAD, PLAIN, STRONG, WARNING, line};

/// More notices than these get a line each.
const MAX_IN_FULL: usize = 5;

/// A notice's commands are left out when they are `shown_next`.
pub fn notices(notices: &[Notice], shown_next: &[Choice]) -> String {
    if notices.len() > MAX_IN_FULL {
        let headlines: String =
            notices.iter().map(|notice| line(PLAIN, format!("  {}", notice.headline))).collect();
        let heading = line(STRONG, format!("Notices ({})", notices.len()));
        return format!("\n{heading}{headlines}`planward status` has the next command for each plan.\n");
    }
    notices.iter().map(|notice| render(notice, notice.choices != shown_next)).collect()
}

fn render(notice: &Notice, with_commands: bool) -> String {
    let style = match notice.severity {
        Severity::Error => BAD.bold(),
        Severity::Warning => WARNING.bold(),
        _ => STRONG,
    };
    let details: String = notice.details.iter().map(|detail| line(PLAIN, detail)).collect();
    let commands = if with_commands { super::commands(&notice.choices) } else { String::new() };
    format!("\n{}{details}{commands}", line(style, &notice.headline))
}
