use planward_core::{CleanupRequest, Error, ErrorCode, Prompt, ReportBody, Result};

use crate::exit::Exit;
use crate::render;
use crate::render::cleanup::{self, Length};
use crate::session::Session;
use crate::terminal::{self, prompt};

/// List what is merged, stale or expired, and put it away
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward cleanup
  planward cleanup --auto --dry-run --branches 'claude/*'
  planward cleanup --auto --confirm --require-warning --remote
  planward cleanup --merged --older-than 14days --confirm
  planward cleanup --worktrees
  planward cleanup login --archive")]
pub struct Cleanup {
    /// Look at this plan alone
    #[arg(value_name = "PLAN")]
    name: Option<String>,
    /// List every item, and change nothing
    #[arg(long, conflicts_with_all = ["auto", "confirm", "archive"])]
    list: bool,
    /// Do what is due, after asking
    #[arg(long)]
    auto: bool,
    /// Do what is due, without asking
    #[arg(long)]
    confirm: bool,
    /// Archive the named plan now
    #[arg(long, conflicts_with_all = ["merged", "older_than", "require_warning"])]
    archive: bool,
    /// Archive merged and empty branches now, and no others
    #[arg(long)]
    merged: bool,
    /// Archive the branches that have been idle this long, such as 14days, and no others
    #[arg(long, value_name = "PERIOD", value_parser = super::values::days)]
    older_than: Option<u32>,
    /// Archive unmerged work only 15 days after its final warning was delivered
    #[arg(long)]
    require_warning: bool,
    /// Include the remote's branches and archives, and share pins and warnings there
    #[arg(long)]
    remote: bool,
    /// Also act on the branches that only a pattern with ? or [...] matches
    #[arg(long)]
    wildcards: bool,
    /// Include linked worktrees: those that are merged or idle go to the trash, whole
    #[arg(long)]
    worktrees: bool,
    /// Afterwards, expire reflog entries older than 180 days and run git gc
    #[arg(long)]
    gc: bool,
    /// Exit with 1 if git, the remote or a notice channel refused something
    #[arg(long)]
    strict: bool,
    /// How to print the report; see also --json
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Markdown,
}

impl Cleanup {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let mut request = self.request(session)?;
        let asks = self.auto && !request.confirm && !session.global.dry_run;
        if asks && !self.ask(session, &mut request)? {
            return Ok(if request.only.is_some() { Exit::Aborted } else { Exit::Done });
        }
        // Only JSON shows a dry run's program, and a listing has the same items for less.
        if session.global.dry_run {
            request.confirm = session.global.json && (request.confirm || self.auto);
        }
        let report = session.host.cleanup(request)?;
        let ReportBody::Cleanup(found) = &report.body else { return session.conclude(&report) };
        if session.global.json {
            terminal::print_json(&report)?;
        } else {
            terminal::print(&self.text(session, found))?;
            terminal::eprint(&render::warnings(&report.warnings));
        }
        let is_delivered = session.deliver(&report, &[])?;
        if self.strict && (found.was_refused || !is_delivered) {
            terminal::eprint("Something was refused: see the holds and warnings above.\n");
            return Ok(Exit::Failed);
        }
        Ok(Exit::Done)
    }

    fn text(&self, session: &Session, found: &planward_core::CleanupReport) -> String {
        match self.format {
            Format::Markdown => cleanup::markdown(found),
            Format::Text if self.list => {
                cleanup::text(found, Length::Everything) + &self.next(session, found)
            }
            Format::Text => cleanup::text(found, Length::Short) + &self.next(session, found),
        }
    }

    fn request(&self, session: &Session) -> Result<CleanupRequest> {
        let mut request = CleanupRequest::default();
        // Not PLANWARD_PLAN: a cleanup that an agent starts is still about the whole repository.
        if self.name.is_some() || session.global.plan.is_some() {
            request.plan = session.plan(self.name.clone())?;
        } else if self.archive {
            let hint = "Name one, as in `planward cleanup login --archive`.";
            return Err(Error::new(ErrorCode::Usage, "--archive needs a plan", hint));
        }
        request.confirm = self.confirm || self.archive;
        request.options.all = self.archive;
        request.options.merged = self.merged;
        request.options.older_than_days = self.older_than;
        request.options.require_warning = self.require_warning;
        request.remote = self.remote;
        request.worktrees = self.worktrees;
        request.gc = self.gc;
        request.wildcards = self.wildcards;
        session.host.add_pull_requests(&mut request)?;
        Ok(request)
    }

    /// Shows all that is due and asks about it. With a yes, the request is for that and no more.
    fn ask(&self, session: &Session, request: &mut CleanupRequest) -> Result<bool> {
        if !session.is_interactive() {
            return Err(Error::new(
                ErrorCode::ConfirmationRequired,
                "a cleanup must be confirmed, and there is no terminal to ask at",
                "Add --dry-run to see what it would do, or --confirm to do it.",
            ));
        }
        let report = session.host.cleanup(request.clone())?;
        let ReportBody::Cleanup(found) = report.body else { return Ok(false) };
        terminal::print(&cleanup::text(&found, Length::AllThatIsDue))?;
        terminal::eprint(&render::warnings(&report.warnings));
        let due: Vec<_> = found.items.into_iter().filter(|item| item.action.changes_something()).collect();
        if due.is_empty() && !self.gc {
            return Ok(false);
        }
        let answer = prompt::answer(&Prompt::Text { question: "Go ahead? [y/N]".into() }).unwrap_or_default();
        request.only = Some(due);
        request.confirm = ["y", "yes"].contains(&answer.trim().to_lowercase().as_str());
        if !request.confirm {
            terminal::print("Nothing was changed.\n")?;
        }
        Ok(request.confirm)
    }

    /// What to type next: for a listing, the same command, confirmed.
    fn next(&self, session: &Session, found: &planward_core::CleanupReport) -> String {
        let global = &session.global;
        let mut words = vec!["planward cleanup --auto --confirm".to_owned()];
        let option = |name: &str, value: &str| format!("--{name}={}", planward_core::shell_quote(value));
        words.extend(self.name.as_ref().or(global.plan.as_ref()).map(|name| option("plan", name)));
        words.extend(global.branches.iter().map(|pattern| option("branches", pattern)));
        words.extend(self.older_than.map(|days| format!("--older-than {days}days")));
        let flags = [
            (self.merged, "--merged"),
            (self.require_warning, "--require-warning"),
            (self.remote, "--remote"),
            (global.local, "--local"),
            (global.detach, "--detach"),
            (self.wildcards, "--wildcards"),
            (self.worktrees, "--worktrees"),
            (self.gc, "--gc"),
        ];
        words.extend(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag.into()));
        if self.archive {
            words.splice(..1, ["planward cleanup --archive".into()]);
        }
        cleanup::next(found, &words.join(" "))
    }
}
