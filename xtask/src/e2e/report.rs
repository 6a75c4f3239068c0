//! The report's page in Chromium, and a run whose disk fills up.

use anyhow::Result;

use crate::bindings::{build, checks};
use crate::demo;
use crate::shell::{Run, cargo, command, root, target};

/// Leaves `report-light.png` and `report-dark.png` in `target`.
pub fn page() -> Result<()> {
    build::npm_install(&root())?;
    let page = demo::report_page()?;
    command("node", ["cli/tests/browser/report.js"]).arg(checks::chromium()?).arg(page).arg(target()).run()
}

pub fn full_disk() -> Result<()> {
    cargo(["test", "--test", "cli", "--", "--ignored", "run::full_disk::"]).run()
}
