use std::env;

use planward_core::{Error, ErrorCode, Result, plain_text, shell_quote};

use crate::exit::Exit;
use crate::session::Session;

/// Sundays at 03:00.
const WEEKLY: &str = "0 3 * * 0";
const CLEANUP: &str = "cleanup --auto --confirm --require-warning";
const WORKFLOW: &str = include_str!("schedule.yml");

/// Print a weekly cleanup job: a cron line or a GitHub Actions workflow
///
/// The job archives no unmerged work until its final warning has been delivered. This installs nothing.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  (crontab -l; planward schedule) | crontab -
  mkdir -p .github/workflows
  planward schedule github --branches 'claude/*' > .github/workflows/planward.yml")]
pub struct Schedule {
    #[arg(value_enum, default_value_t = Scheduler::Cron)]
    scheduler: Scheduler,
    /// Have the cron job clean up the remote too; a workflow always does
    #[arg(long)]
    remote: bool,
    /// Have the cron job run `git gc` too
    #[arg(long)]
    gc: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scheduler {
    /// A line for this repository on this machine
    Cron,
    /// A workflow that works from a fresh clone
    #[value(alias = "github-actions")]
    Github,
}

impl Schedule {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let branches =
            session.global.branches.iter().map(|pattern| Ok(format!(" --branches={}", word(pattern)?)));
        let branches = branches.collect::<Result<String>>()?;
        let text = match self.scheduler {
            Scheduler::Cron => self.cron_line(&session.dir()?, &branches)?,
            Scheduler::Github if branches.contains("${{") => return Err(unfit(&branches)),
            Scheduler::Github => WORKFLOW
                .replace("$WEEKLY", WEEKLY)
                .replace("$CLEANUP", &format!("{CLEANUP} --remote{branches}")),
        };
        session.print_text("schedule", &text)
    }

    fn cron_line(&self, dir: &str, branches: &str) -> Result<String> {
        // Cron's PATH is short, so the line names this very program.
        let program = env::current_exe().unwrap_or_else(|_| "planward".into());
        let flags = [(self.remote, " --remote"), (self.gc, " --gc")];
        let flags: String = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
        let command =
            format!("{} -C {} {CLEANUP}{flags}{branches}", word(&program.to_string_lossy())?, word(dir)?);
        // To cron, a bare % is a line break.
        Ok(format!("{WEEKLY} {}\n", command.replace('%', r"\%")))
    }
}

fn word(text: &str) -> Result<String> {
    if plain_text(text) != text || text.contains(r"\%") { Err(unfit(text)) } else { Ok(shell_quote(text)) }
}

fn unfit(text: &str) -> Error {
    let message = format!("{text:?} cannot be written safely into a schedule");
    Error::new(ErrorCode::InvalidInput, message, "Use a path and patterns without such characters.")
}
