//! Decides what happens to failed, stuck and abandoned coding-agent plans.
//!
//! The core takes facts and the time, and returns data. It has no clock, files, processes or
//! randomness, so every host gets the same answer.
//!
//! - Level 1 is policy, for a host with its own storage: [`Plan::apply`].
//! - Level 2 is whole repository commands, for a host that can run git: [`Operation`].
//!
//! A failed task is tried again, and its third failure needs a person:
//!
//! ```
//! use planward_core::{Event, EventKind, NewPlan, Plan, Policy, Task, Verdict};
//!
//! let (policy, now) = (Policy::default(), "2026-03-01T09:00:00Z".parse()?);
//! let mut plan = Plan::new(NewPlan::new("login", vec![Task::new("1", "Add the form")]), now)?;
//! let failed = Event::from(EventKind::TaskFailed { task: "1".into(), error: "type errors".into() });
//!
//! let decision = plan.apply(&policy, &failed, now)?;
//! assert_eq!(decision.verdict, Verdict::Retry { task: "1".into(), attempt: 2 });
//!
//! // The text is all that a host needs to store.
//! let mut plan = Plan::from_json(&plan.to_json())?;
//! plan.apply(&policy, &failed, now)?;
//! let decision = plan.apply(&policy, &failed, now)?;
//! assert!(matches!(decision.verdict, Verdict::AskPerson { .. }));
//! # Ok::<(), planward_core::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// No input may make the core panic: in WebAssembly a panic poisons the module.
#![deny(
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::string_slice,
    clippy::unwrap_used
)]

// Each module imports only from the rows below its own; `cargo xtask lint` checks that.
mod api;

mod ops;

mod git;
mod store;

mod host;
mod rules;

mod formats;
mod notices;

mod model;

mod from_json;
mod order;
mod table;

pub use api::*;
