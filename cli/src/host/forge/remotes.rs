//! Which repositories a clone's remotes name.

use planward_core::{Command, ReportBody, Result};

use super::address::{Remote, output_of};
use crate::host::Host;

#[derive(Default)]
pub(super) struct Remotes {
    /// The one that plans are pushed to.
    pub own: Option<Remote>,
    /// The others on its host, such as a fork's `upstream`.
    pub others: Vec<Remote>,
}

impl Remotes {
    pub fn read(host: &Host) -> Result<Self> {
        let ReportBody::Config { policy, .. } = host.run(Command::Config {})?.body else {
            return Ok(Self::default());
        };
        let dir = host.dir()?;
        let git = |args: &[&str]| {
            output_of(
                std::process::Command::new("git")
                    .args(["-C", &dir, "remote"])
                    .args(args)
                    .env_remove("GIT_DIR"),
            )
        };
        let named = |name: &str| Remote::parse(&git(&["get-url", "--", name])?);
        let Some(own) = named(&policy.remote) else { return Ok(Self::default()) };
        let names = git(&[]).unwrap_or_default();
        let others = names.lines().filter_map(named).filter(|other| other.is_beside(&own)).collect();
        Ok(Self { own: Some(own), others })
    }
}
