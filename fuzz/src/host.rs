//! What must hold of every command whatever it reads.

use planward_core::{Call, Context, Error, ErrorCode, Operation, Outcome, Report, Result, Timestamp};
use serde_json::{Value, from_value, json};
pub use std::process::id as nonce;

use crate::model::driver;
use crate::world::World;

pub fn context(dir: &str, clock: Timestamp) -> Context {
    let context = json!({"dir": dir, "clock": clock, "actor": "ada", "pid": u32::MAX, "hostName": "here", "nonce": "1"});
    from_value(context).unwrap()
}

/// `None` if `perform` killed the command, which it does by giving no outcome.
pub fn drive(
    command: &Value,
    context: &Context,
    mut perform: impl FnMut(&Call) -> Option<Outcome>,
) -> Option<Result<Report>> {
    let operation = Operation::new(from_value(command.clone()).unwrap(), context.clone());
    let ended = driver::drive(operation, |call, is_write| {
        assert!(!(is_write && context.dry_run), "a dry run wrote: {call:?}");
        perform(call)
    })?;
    match &ended {
        Ok(report) => drop(serde_json::to_string(report).expect("a report must reach every binding")),
        Err(error) => check_error(error),
    }
    Some(ended)
}

pub fn run_on_model(world: &mut World, command: &Value) -> Result<Report> {
    drive(command, &context("/repo", world.now()), |call| Some(world.perform(call, usize::MAX))).unwrap()
}

pub fn check_error(error: &Error) {
    assert!(!error.message.is_empty() && !error.hint.is_empty(), "{error:?} lacks a cause or a way on");
    assert_ne!(error.code, ErrorCode::Protocol, "the driver is blamed for the input");
}
