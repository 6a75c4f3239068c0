//! A task's own lines, as an agent's prompt shows them.

use crate::formats::ansi;
use crate::formats::clip;

/// Details are cut to this, since they are stored in the plan's record. An agent can read the rest in the file.
const MAX_BYTES: usize = 4000;

/// The lines without their common indentation or control characters. `None` if they are blank.
pub(super) fn of(text: &str) -> Option<String> {
    let text = text.trim_end();
    let kept = clip::head(text, MAX_BYTES);
    let lines = || kept.lines().flat_map(|line| line.split('\r')).map(str::trim_end);
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = lines().filter(|line| !line.is_empty()).map(indent).min()?;
    let mut details = String::with_capacity(kept.len());
    for line in lines().skip_while(|line| line.is_empty()) {
        let line = ansi::strip(line.get(common..).unwrap_or_default());
        details.extend(line.chars().filter(|&one| one == '\t' || !one.is_control()));
        details.push('\n');
    }
    details.truncate(details.trim_end().len());
    details.extend((kept.len() < text.len()).then_some('…'));
    Some(details).filter(|details| !details.is_empty())
}
