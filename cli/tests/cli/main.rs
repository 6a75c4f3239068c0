//! The command, as a user runs it, on real repositories.

mod harness;

mod usage;
