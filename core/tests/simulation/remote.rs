//! The git commands that reach the remote.

use planward_core::Outcome;

use crate::world::{MAIN, World};

impl World {
    pub fn ls_remote(&self) -> String {
        let refs = self.remote.iter().map(|(name, id)| format!("{id}\t{name}\n"));
        format!("ref: {MAIN}\tHEAD\n{}\tHEAD\n{}", self.remote[MAIN], refs.collect::<String>())
    }

    /// Atomic. A ref with no lease is simply overwritten, so that a missing lease shows as lost work.
    pub fn push(&mut self, args: &[&str]) -> Outcome {
        let leases = args.iter().filter_map(|arg| arg.strip_prefix("--force-with-lease=")?.split_once(':'));
        let updates = args.iter().filter(|arg| !arg.starts_with("--")).filter_map(|arg| arg.split_once(':'));
        let is_stale =
            |(name, expected): &(&str, &str)| self.remote.get(*name).map_or("", String::as_str) != *expected;
        let stale: Vec<&str> = leases.filter(is_stale).map(|(name, _)| name).collect();
        let mut report = String::new();
        for (id, name) in updates {
            let tracking =
                name.strip_prefix("refs/heads/").map(|branch| format!("refs/remotes/origin/{branch}"));
            if !stale.is_empty() {
                let reason = if stale.contains(&name) { "stale info" } else { "atomic push failed" };
                report += &format!("!\t{id}:{name}\t[rejected] ({reason})\n");
            } else if id.is_empty() {
                self.remote.remove(name);
                tracking.and_then(|tracking| self.refs.remove(&tracking));
            } else {
                self.remote.insert(name.into(), id.into());
                self.refs.extend(tracking.map(|tracking| (tracking, id.into())));
            }
        }
        Outcome::Exited {
            status: Some(i32::from(!stale.is_empty())),
            stdout: report.into(),
            stderr: "".into(),
        }
    }
}
