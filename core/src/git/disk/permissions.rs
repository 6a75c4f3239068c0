//! Permissions, sizes and the targets of links, which neither git nor a host's file calls report.
//!
//! Git runs the system's own tools for these, as aliases, so every host that runs git has them. The
//! scripts are fixed. Paths reach them only on standard input, and are absolute, so none can be an option.

use std::collections::BTreeMap;

use super::Disk;
use crate::git::index::nul_separated;
use crate::git::{fields, line, unexpected};
use crate::host::{Bytes, GitCall, Path};
use crate::model::Result;

/// GNU's `stat`, or else BSD's.
const STAT: &str = "if stat -c %a / >/dev/null 2>&1; then xargs -0 stat -c '%a %s'; \
    else xargs -0 stat -f '%Lp %z'; fi";
/// The caller adds the mode as an argument.
const CHMOD: &str = "xargs -0 chmod";
/// `git hash-object` would follow the link.
const STORE_LINKS: &str = "xargs -0 -n 1 sh -c 'readlink -n \"$0\" | git hash-object -w --stdin'";

#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub permissions: u32,
    pub bytes: u64,
}

impl Disk<'_> {
    /// One for each path, which must exist. A link is not followed.
    pub(super) async fn measure(&self, paths: &[&Bytes]) -> Result<Vec<Measure>> {
        let parse = |answer: &str| {
            let (permissions, bytes) = answer.split_once(' ')?;
            let permissions = u32::from_str_radix(permissions, 8).ok()? & 0o777;
            Some(Measure { permissions, bytes: bytes.parse().ok()? })
        };
        let answers = self.lines_for(self.tool("stat", STAT, paths), paths.len()).await?;
        answers.iter().map(|answer| parse(answer).ok_or_else(|| unexpected("stat", answer))).collect()
    }

    /// Stores the target of each link as a blob, and returns the ids.
    pub(super) async fn store_links(&self, paths: &[&Bytes]) -> Result<Vec<String>> {
        self.lines_for(self.tool("links", STORE_LINKS, paths), paths.len()).await
    }

    pub(super) async fn set_permissions(&self, wanted: Vec<(&Bytes, u32)>) -> Result<()> {
        let mut by_permissions: BTreeMap<u32, Vec<&Bytes>> = BTreeMap::new();
        for (path, permissions) in wanted {
            by_permissions.entry(permissions).or_default().push(path);
        }
        for (permissions, paths) in by_permissions {
            self.repository.run(self.tool("chmod", CHMOD, &paths).args([format!("{permissions:o}")])).await?;
        }
        Ok(())
    }

    fn tool(&self, name: &str, script: &str, paths: &[&Bytes]) -> GitCall {
        let (name, paths): (_, Vec<Path>) =
            (format!("planward-{name}"), paths.iter().map(|path| self.path(path)).collect());
        self.repository.git(["-c", &format!("alias.{name}=!{script}"), &name]).input(nul_separated(&paths))
    }

    /// The answer of a call that gives one line for each of `count` paths.
    pub(super) async fn lines_for(&self, call: GitCall, count: usize) -> Result<Vec<String>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let output = self.repository.ask(call).await?;
        let lines: Vec<String> = fields(&output, b'\n').map(|answer| line(answer.into())).collect();
        if lines.len() != count {
            return Err(unexpected("", &format!("{} lines for {count} files", lines.len())));
        }
        Ok(lines)
    }
}
