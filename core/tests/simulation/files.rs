//! The calls that reach a worktree's files without the index: the host's own, and the tools that git runs.

use planward_core::{Call, Failure, FileKind, Outcome};

use crate::git::Answer;
use crate::world::World;

const USUAL_PERMISSIONS: u32 = 0o644;

impl World {
    /// `None` unless the call is about one of the files that people work on.
    pub fn file_call(&mut self, call: &Call) -> Option<Outcome> {
        let (Call::Stat { path } | Call::ReadFile { path, .. } | Call::Remove { path, .. }) = call else {
            return None;
        };
        let path = path.to_string();
        let name =
            path.strip_prefix("/repo/").filter(|name| name.starts_with("file-") || *name == "draft")?;
        Some(match (call, self.files.get(name)) {
            (Call::Remove { .. }, _) => {
                self.files.remove(name);
                self.permissions.remove(name);
                Outcome::Done
            }
            (_, None) => Outcome::Failed { failure: Failure::NotFound, message: "no such file".into() },
            (Call::Stat { .. }, _) => {
                let modified_at = self.edited_at.get(name).copied().unwrap_or_default();
                Outcome::Info { kind: FileKind::File, modified_at }
            }
            (_, Some(id)) => Outcome::Contents { contents: self.objects.show(id).1.into() },
        })
    }

    /// `None` if the command is none of these.
    pub fn file_command(&mut self, args: &[&str], input: &str) -> Option<Answer> {
        let absolute = || input.split_terminator('\0').map(|path| path.strip_prefix("/repo/").unwrap());
        Some(Ok(match *args {
            ["planward-stat"] => {
                let line = |name| {
                    let permissions = self.permissions.get(name).unwrap_or(&USUAL_PERMISSIONS);
                    format!("{permissions:o} {}\n", self.objects.show(&self.files[name]).1.len())
                };
                absolute().map(line).collect()
            }
            ["planward-chmod", permissions] => {
                let permissions = u32::from_str_radix(permissions, 8).unwrap();
                self.permissions.extend(absolute().map(|name| (name.into(), permissions)));
                self.permissions.retain(|_, permissions| *permissions != USUAL_PERMISSIONS);
                String::new()
            }
            ["hash-object", .., "--stdin-paths"] if !args.contains(&"tag") => input
                .lines()
                .map(|name| format!("{}\n", self.files[name.trim_matches('"').trim_start_matches("/repo/")]))
                .collect(),
            _ => return None,
        }))
    }
}
