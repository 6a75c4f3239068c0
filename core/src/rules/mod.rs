//! Every decision, as pure functions of a plan, the policy and the time.

mod admission;
pub(crate) mod archive_record;
pub(crate) mod branches;
mod breaker;
mod checks;
pub(crate) mod closing;
pub(crate) mod creation;
pub(crate) mod idle;
pub(crate) mod lifecycle;
pub(crate) mod next;
pub(crate) mod outbox;
pub(crate) mod ownership;
pub(crate) mod policy;
mod ready;
pub(crate) mod replan;
pub(crate) mod retention;
pub(crate) mod routing;
pub(crate) mod run;
pub(crate) mod salvage;
pub(crate) mod sharing;
pub(crate) mod sweep;
pub(crate) mod sync;
mod tasks;
pub(crate) mod thrashing;
mod transition;
mod waits;
