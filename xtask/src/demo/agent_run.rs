//! The demo's run: a scripted agent works through a plan in a worktree, and leaves a report.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::{Demo, say};
use crate::shell::Run;

const PLAN: &str = "\
# Checkout

## Phase 1: Cart
- [ ] 1.1 Add up the cart
- [ ] 1.2 Apply discount codes
- [ ] 1.3 Round to cents

## Phase 2: Receipt
- [ ] 2.1 Escape product names
- [ ] 2.2 Send the receipt by e-mail
";

impl Demo {
    /// Returns the report's page.
    pub(super) fn run_a_plan(&self) -> Result<PathBuf> {
        fs::write(self.dir.join("checkout.md"), PLAN)?;
        fs::write(self.dir.join("agent.sh"), include_str!("agent.sh"))?;
        self.git(0, &["add", "checkout.md", "agent.sh"])?;
        self.git(0, &["commit", "--quiet", "--message", "Plan the checkout"])?;

        say(
            "An agent, scripted here, works through a plan in a worktree of its own, until it has a question.",
        );
        let check = "! grep -rn TODO src";
        self.show(&["run", "checkout.md", "--worktree", "--agent", "sh agent.sh", "--check-task", check], 3)?;

        say("In the morning: what needs you, what each task took, and any attempt's changes.");
        self.show(&["report", "checkout"], 0)?;
        self.show(&["attempt", "1.2", "1", "--diff", "--plan", "checkout"], 0)?;
        let page = self.dir.with_extension("html");
        fs::write(
            &page,
            self.command(&self.program).args(["report", "checkout", "--format", "html"]).read()?,
        )?;
        say(&format!("With --format html it is a page, with every transcript: {}", page.display()));
        Ok(page)
    }
}
