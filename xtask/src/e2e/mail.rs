//! Notices by e-mail, against mailpit.

use anyhow::Result;

use crate::shell::{Run, cargo};
use crate::tools;

pub fn run() -> Result<()> {
    let programs = tools::conda("mail", &["mailpit=1.30.1", "openssl=3"])?;
    cargo(["test", "--test", "cli", "--", "--ignored", "mail::"]).env("PLANWARD_MAIL_TOOLS", programs).run()
}
