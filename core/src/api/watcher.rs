//! Level 1: watching one agent.

use crate::formats::saved;
use crate::model::Result;
pub use crate::rules::thrashing::Watcher;

impl Watcher {
    /// Goes on from where [`to_json`](Self::to_json) left off.
    pub fn from_json(text: &str) -> Result<Self> {
        let (mut watcher, loaded) = saved::read::<Self>("watcher", text)?;
        watcher.loaded = loaded;
        Ok(watcher)
    }

    /// All of its state, settings included. That holds the end of the output, secrets and all.
    pub fn to_json(&self) -> String {
        saved::write(self, &self.loaded)
    }
}
