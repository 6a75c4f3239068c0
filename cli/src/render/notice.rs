//! Notices, for a terminal or a log file.

use planward_core::{Choice, Notice, Severity};

use crate::terminal::style::{BAD, PLAIN, STRONG, WARNING, line};

/// A notice's commands are left out when they are `shown_next`.
pub fn notices(notices: &[Notice], shown_next: &[Choice]) -> String {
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
