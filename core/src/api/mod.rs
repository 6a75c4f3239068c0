//! The crate's public surface. Bindings reach it through `bridge`.

mod audience;
mod bridge;
mod guard;
mod log;
mod operation;
mod plan;
mod plan_file;
mod policy;
mod pull_request;
mod run;
mod sweep;
mod watcher;

pub use crate::formats::reply::pick_choice;
pub use crate::formats::stream::recording::Recorder;
pub use crate::host::{
    Bytes, Call, Failure, FileKind, GitCall, Outcome, Prompt, PromptOption, Reply, Request,
};
pub use crate::model::*;
pub use crate::notices::text::plain_text;
pub use bridge::{Bridge, Signature};
pub use guard::Guard;
pub use operation::{Operation, Turn};
pub use plan_file::read_plan_file;
pub use run::Run;
pub use sweep::sweep;
pub use watcher::Watcher;
