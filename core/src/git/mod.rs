//! Git's questions, answers and commands. The host runs them.

pub(crate) mod ancestry;
pub(crate) mod authors;
pub(crate) mod changes;
pub(crate) mod checkout;
pub(crate) mod commit;
pub(crate) mod config;
mod config_file;
pub(crate) mod disk;
pub(crate) mod garbage;
pub(crate) mod head;
pub(crate) mod hidden_work;
pub(crate) mod identity;
pub(crate) mod ids;
pub(crate) mod index;
pub(crate) mod lfs;
pub(crate) mod links;
pub(crate) mod log;
pub(crate) mod merged;
pub(crate) mod objects;
pub(crate) mod private_file;
pub(crate) mod push;
pub(crate) mod reflog;
pub(crate) mod refs;
pub(crate) mod remote;
pub(crate) mod replay;
mod repository;
pub(crate) mod snapshot;
pub(crate) mod stale_locks;
pub(crate) mod transaction;
pub(crate) mod tree_diff;
pub(crate) mod trees;
pub(crate) mod worktrees;

pub(crate) use repository::{Repository, SIGNALLED, fields, line, unexpected};
