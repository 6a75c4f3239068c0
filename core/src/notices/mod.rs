//! The words that people and agents get to read.

pub(crate) mod choices;
mod messages;
pub(crate) mod outcomes;
mod prompts;
mod steps;
pub(crate) mod text;

pub(crate) use messages::*;
pub(crate) use prompts::*;
