//! The file calls, on a map of paths. A folder exists while it has a file.

use std::collections::BTreeMap;

use planward_core::{Call, Failure, FileKind, Outcome, Timestamp};

#[derive(Default)]
pub struct Disk(BTreeMap<String, (Vec<u8>, Timestamp)>);

impl Disk {
    pub fn read(&self, path: &str) -> Option<&str> {
        self.0.get(path).map(|(contents, _)| str::from_utf8(contents).unwrap())
    }

    pub fn write(&mut self, path: &str, contents: impl Into<Vec<u8>>, now: Timestamp) {
        self.0.insert(path.into(), (contents.into(), now));
    }

    /// The files below `folder`, each by the rest of its path.
    pub fn below(&self, folder: &str) -> Vec<String> {
        let prefix = format!("{folder}/");
        self.0
            .range(prefix.clone()..)
            .map_while(|(path, _)| path.strip_prefix(&prefix))
            .map(String::from)
            .collect()
    }

    pub fn perform(&mut self, call: &Call, now: Timestamp) -> Outcome {
        self.try_perform(call, now)
            .unwrap_or_else(|failure| Outcome::Failed { failure, message: format!("{failure:?}") })
    }

    fn try_perform(&mut self, call: &Call, now: Timestamp) -> Result<Outcome, Failure> {
        match call {
            Call::ReadFile { path, .. } => {
                let (contents, _) = self.0.get(&path.to_string()).ok_or(Failure::NotFound)?;
                return Ok(Outcome::Contents { contents: contents.clone().into() });
            }
            Call::List { path } => {
                let below = self.below(&path.to_string());
                let mut names: Vec<_> =
                    below.iter().map(|rest| rest.split('/').next().unwrap().into()).collect();
                names.dedup();
                return Ok(Outcome::Names { names });
            }
            Call::Stat { path } => {
                return match self.0.get(&path.to_string()) {
                    Some((_, modified_at)) => {
                        Ok(Outcome::Info { kind: FileKind::File, modified_at: *modified_at })
                    }
                    None if self.below(&path.to_string()).is_empty() => Err(Failure::NotFound),
                    None => Ok(Outcome::Info { kind: FileKind::Folder, modified_at: now }),
                };
            }
            Call::WriteFile { path, contents, .. } => self.write(&path.to_string(), contents.0.clone(), now),
            Call::Append { path, contents } => {
                self.0.entry(path.to_string()).or_default().0.extend(&contents.0)
            }
            Call::Move { to, .. } if !self.below(&to.to_string()).is_empty() => return Err(Failure::Exists),
            Call::Move { from, to } => {
                for rest in self.below(&from.to_string()) {
                    let file = self.0.remove(&format!("{from}/{rest}")).unwrap();
                    self.0.insert(format!("{to}/{rest}"), file);
                }
            }
            Call::Remove { path, recursive } => {
                let below = self.below(&path.to_string());
                if !below.is_empty() && !recursive {
                    return Err(Failure::Exists);
                }
                self.0.remove(&path.to_string());
                below.iter().for_each(|rest| drop(self.0.remove(&format!("{path}/{rest}"))));
            }
            // Commands run one after the other, so every other process is dead.
            Call::IsAlive { .. } => return Ok(Outcome::Alive { alive: false }),
            Call::MakeDir { .. } | Call::Sleep { .. } | Call::Git(_) => {}
        }
        Ok(Outcome::Done)
    }
}
