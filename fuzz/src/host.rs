//! The host's loop, with what must hold of every command whatever it reads.

use planward_core::{
    Call, Context, Error, ErrorCode, Operation, Outcome, Reply, Report, Request, Result, Timestamp, Turn,
};
use serde_json::{Value, from_value, json};

use crate::world::World;

/// Waiting for a lock takes about half as many.
const MOST_TURNS: usize = 30_000;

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
    let mut operation = Operation::new(from_value(command.clone()).unwrap(), context.clone());
    let mut turn = operation.start();
    for _ in 0..MOST_TURNS {
        let (calls, is_write) = match turn {
            Ok(Turn::Need(Request::Read { calls })) => (calls, false),
            Ok(Turn::Need(Request::Write { calls })) => (calls, true),
            Ok(Turn::Need(_)) => {
                turn = operation.resume(Reply::Continue);
                continue;
            }
            Ok(Turn::Done(report)) => {
                serde_json::to_string(&report).expect("a report must reach every binding");
                return Some(Ok(*report));
            }
            Err(error) => {
                check_error(&error);
                return Some(Err(error));
            }
        };
        assert!(!(is_write && context.dry_run), "a dry run wrote: {calls:?}");
        let mut outcomes = Vec::new();
        for call in &calls {
            outcomes.push(perform(call)?);
            if is_write && matches!(outcomes.last(), Some(Outcome::Failed { .. })) {
                break;
            }
        }
        turn = operation.resume(Reply::Outcomes { outcomes });
    }
    panic!("{command} does not end");
}

pub fn run_on_model(world: &mut World, command: &Value) -> Result<Report> {
    drive(command, &context("/repo", world.now()), |call| Some(world.perform(call, usize::MAX))).unwrap()
}

pub fn check_error(error: &Error) {
    assert!(!error.message.is_empty() && !error.hint.is_empty(), "{error:?} lacks a cause or a way on");
    assert_ne!(error.code, ErrorCode::Protocol, "the driver is blamed for the input");
}
