//! Level 2's functions. They have a list of their own, so that a build for browsers can leave them out.

use super::declare::{classes, functions};
use super::objects::{Kept, New};
use crate::api::{Command, Context, Operation, Reply, Turn};

classes!(Operation);

functions! {
    /// A repository command in progress, for a driver of your own. `Repository` is the usual way.
    fn "Operation.new"(command: Command, context: Context) -> New<Operation> {
        New(Operation::new(command, context))
    }

    /// Runs the command up to its first request.
    fn "Operation.start"(this: Kept<Operation>) -> Turn { this.start()? }

    /// Continues with the reply to the last request.
    fn "Operation.resume"(this: Kept<Operation>, reply: Reply) -> Turn { this.resume(reply)? }
}
