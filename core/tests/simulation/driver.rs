//! The host's loop, for a host that may be killed.

use planward_core::{Call, Operation, Outcome, Reply, Report, Request, Result, Turn};

/// A command with more turns is taken never to end. Waiting for a lock takes about half as many.
const MOST_TURNS: usize = 30_000;

/// `perform` is told whether a call writes, and kills the command by giving no outcome. Then this is `None`.
pub fn drive(
    mut operation: Operation,
    mut perform: impl FnMut(&Call, bool) -> Option<Outcome>,
) -> Option<Result<Report>> {
    let mut turn = operation.start();
    for _ in 0..MOST_TURNS {
        let (calls, is_write) = match turn {
            Ok(Turn::Need(Request::Read { calls })) => (calls, false),
            Ok(Turn::Need(Request::Write { calls })) => (calls, true),
            Ok(Turn::Need(_)) => {
                turn = operation.resume(Reply::Continue);
                continue;
            }
            Ok(Turn::Done(report)) => return Some(Ok(*report)),
            Err(error) => return Some(Err(error)),
        };
        let mut outcomes = Vec::new();
        for call in &calls {
            outcomes.push(perform(call, is_write)?);
            if is_write && matches!(outcomes.last(), Some(Outcome::Failed { .. })) {
                break;
            }
        }
        turn = operation.resume(Reply::Outcomes { outcomes });
    }
    panic!("the command does not end");
}
