//! What commands learn from the remote, and what they share through it.

pub(super) mod published;
pub(super) mod shared;
pub(super) mod view;
