//! Plain data: what the rules read and what they return.

mod archive;
mod attempt;
mod audit;
mod cleanup;
pub(crate) mod clip;
mod command;
mod decision;
mod delivery;
mod document;
mod error;
mod event;
mod guard;
mod notice;
mod overview;
mod plan;
mod policy;
mod program;
mod protected_paths;
mod provider;
mod pull_request;
mod report;
mod run;
mod run_options;
mod run_report;
mod shared;
mod shell;
mod task;
mod time;
mod undo;
mod usage;
mod watch;
mod work;
mod worktree;

pub use archive::*;
pub use attempt::*;
pub use audit::*;
pub use cleanup::*;
pub use command::*;
pub use decision::*;
pub use delivery::*;
pub use document::*;
pub use error::*;
pub use event::*;
pub use guard::*;
pub use notice::*;
pub use overview::*;
pub use plan::*;
pub use policy::*;
pub use program::*;
pub use protected_paths::*;
pub use provider::*;
pub use pull_request::*;
pub use report::*;
pub use run::*;
pub use run_options::*;
pub use run_report::*;
pub use shared::*;
pub use shell::shell_quote;
pub use task::*;
pub use time::*;
pub use undo::*;
pub use usage::*;
pub use watch::*;
pub use work::*;
pub use worktree::*;

/// For `skip_serializing_if`: records leave out what has its default value.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
