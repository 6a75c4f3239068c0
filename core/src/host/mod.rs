//! The requests that a host answers, and the mailbox through which commands await them.

mod answers;
mod bytes;
mod files;
mod mailbox;
mod processes;
mod request;
mod working_folders;

pub use bytes::Bytes;
pub(crate) use bytes::Path;
pub(crate) use mailbox::{Host, side_by_side};
pub(crate) use processes::{Liveness, ProcessStart};
pub use request::*;
