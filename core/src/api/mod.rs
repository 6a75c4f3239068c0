//! The one boundary that every binding forwards to.

pub use crate::host::{
    Bytes, Call, Failure, FileKind, GitCall, Outcome, Prompt, PromptOption, Reply, Request,
};
pub use crate::model::*;
