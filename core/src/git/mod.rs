//! Git's questions, answers and commands. The host runs them.

pub(crate) mod changes;
pub(crate) mod checkout;
pub(crate) mod config;
pub(crate) mod head;
pub(crate) mod objects;
pub(crate) mod reflog;
pub(crate) mod refs;
mod repository;
pub(crate) mod snapshot;
pub(crate) mod stale_locks;
pub(crate) mod transaction;
pub(crate) mod worktrees;

pub(crate) use repository::{Repository, fields, line};
