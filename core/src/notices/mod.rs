//! The words that people and agents get to read.

pub(crate) mod agents;
pub(crate) mod analysis;
pub(crate) mod budget;
pub(crate) mod choices;
pub(crate) mod digest;
pub(crate) mod findings;
mod messages;
pub(crate) mod outcomes;
pub(crate) mod plan_files;
mod prompts;
pub(crate) mod questions;
pub(crate) mod report;
pub(crate) mod run;
pub(crate) mod sms;
mod steps;
pub(crate) mod text;
pub(crate) mod waiting;

pub(crate) use messages::*;
pub(crate) use prompts::*;
