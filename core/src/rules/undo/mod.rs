//! Taking a command back: the opposite of each step, and what becomes of a record.

pub(crate) mod opposite;
pub(crate) mod records;
