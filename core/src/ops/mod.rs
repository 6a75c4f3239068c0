//! Repository commands.

use crate::host::Host;
use crate::model::{Command, Context, Error, ErrorCode, Report, Result};

pub(crate) async fn run(_: Host, _: Command, _: Context) -> Result<Report> {
    Err(Error::new(ErrorCode::Usage, "repository commands are not available", "Use `Plan::apply`."))
}
