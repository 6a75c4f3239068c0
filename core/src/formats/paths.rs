//! Paths as text, with `/` between their parts.

pub(crate) const OUTPUTS: &str = "docs/plan-outputs";

pub(crate) fn output_folder(plan: &str) -> String {
    format!("{OUTPUTS}/{plan}")
}

pub(crate) fn status_file(plan: &str) -> String {
    format!("{OUTPUTS}/{plan}/status.json")
}

/// The folder, under [`OUTPUTS`], of a status.json.
pub(crate) fn folder_of_status_file(path: &str) -> Option<&str> {
    inside(OUTPUTS, path)?.strip_suffix("/status.json")
}

/// The rest of `path`, if it is below `folder`.
pub(crate) fn inside<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/')
}

pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || has_drive(path)
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic())
}

/// Whether a relative path names a worktree's own file, and nothing outside it or in `.git`.
pub(crate) fn stays_inside(path: &str) -> bool {
    !is_absolute(path)
        && path.split(['/', '\\']).all(|part| !["", "..", ".git"].contains(&&*part.to_lowercase()))
}

/// `path` as seen from the absolute `folder`, without `.` and `..`.
pub(crate) fn resolve(folder: &str, path: &str) -> String {
    let joined = if is_absolute(path) { path.to_owned() } else { format!("{folder}/{path}") };
    let joined = if has_drive(&joined) { joined.replace('\\', "/") } else { joined };
    let mut parts = Vec::new();
    for part in joined.split('/') {
        match part {
            ".." if parts.len() > 1 => drop(parts.pop()),
            "" | "." | ".." if !parts.is_empty() => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_are_resolved() {
        assert_eq!(resolve("/repo/docs", "../a/./b.md"), "/repo/a/b.md");
        assert_eq!(resolve("/repo", "/../other//b.md"), "/other/b.md");
        assert_eq!(resolve("C:/repo", "docs\\b.md"), "C:/repo/docs/b.md");
    }

    #[test]
    fn a_path_from_an_archive_cannot_leave_the_worktree() {
        assert!(stays_inside("docs/plan.md"));
        assert!(["../x", "/etc/x", "a/.GIT/config", "C:\\x"].iter().all(|path| !stays_inside(path)));
    }
}
