//! What a cleanup needs that the core cannot ask for: open pull requests, and the sizes of folders.

use planward_core::{CleanupRequest, Command, Report, ReportBody, Result};

use super::Host;
use super::driver::folder_size;
use super::forge::Forge;

impl Host {
    /// Adds the open pull requests of the configured forge, which hold their branches.
    pub fn add_pull_requests(&self, request: &mut CleanupRequest) -> Result<()> {
        let Some(forge) = Forge::configured(self)? else { return Ok(()) };
        let open = forge.open_pull_requests()?;
        let bases = open.iter().filter_map(|pull| Some((pull.base.clone()?, pull.number)));
        request.pull_request_bases = Some(bases.collect());
        let own = open.into_iter().filter(|pull| pull.is_ours);
        request.pull_requests = own.map(|pull| (pull.branch, pull.number)).collect();
        Ok(())
    }

    /// Runs a cleanup, and gives each worktree in its report a size.
    pub fn cleanup(&self, request: CleanupRequest) -> Result<Report> {
        let mut report = self.run(Command::Cleanup(request))?;
        if let ReportBody::Cleanup(found) = &mut report.body {
            folder_size::add_to(found);
        }
        Ok(report)
    }
}
