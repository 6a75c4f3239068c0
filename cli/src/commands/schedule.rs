use std::env;
use std::path::Path;

use planward_core::{Error, ErrorCode, Result, plain_text, shell_quote};

use crate::exit::Exit;
use crate::host::variable;
use crate::session::Session;

/// Sundays at 03:00.
const WEEKLY: &str = "0 3 * * 0";
const CLEANUP: &str = "cleanup --auto --confirm --require-warning --strict";
/// Cron takes commands of up to 1,000 bytes.
const MAX_PATH_BYTES: usize = 600;
/// What a cleanup starts, itself or through git.
const PROGRAMS: [&str; 5] = ["git", "git-lfs", "gh", "ssh", "sh"];
const WORKFLOW: &str = include_str!("schedule.yml");
const INSTALL_FROM_SOURCE: &str = r#"cargo install --locked --git "${PLANWARD_SOURCE:?set this repository variable}" planward
        env:
          PLANWARD_SOURCE: ${{ vars.PLANWARD_SOURCE }} # The git address of planward's source."#;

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
    /// Have a workflow install this version's package from a registry, and not build it from source
    #[arg(long, value_enum, value_name = "REGISTRY")]
    package: Option<Registry>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scheduler {
    /// A line for this repository on this machine
    Cron,
    /// A workflow that works from a fresh clone
    #[value(alias = "github-actions")]
    Github,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Registry {
    Pypi,
    Npm,
}

impl Schedule {
    pub fn run(self, session: &Session) -> Result<Exit> {
        if matches!(self.scheduler, Scheduler::Cron) && self.package.is_some() {
            let hint = "Use `planward schedule github --package`, or leave the option out.";
            return Err(Error::new(ErrorCode::Usage, "a cron job installs no package", hint));
        }
        let branches =
            session.global.branches.iter().map(|pattern| Ok(format!(" --branches={}", word(pattern)?)));
        let branches = branches.collect::<Result<String>>()?;
        let text = match self.scheduler {
            Scheduler::Cron => self.cron_line(&session.host.dir()?, &branches)?,
            Scheduler::Github if branches.contains("${{") => return Err(unfit(&branches)),
            Scheduler::Github => WORKFLOW
                .replace("$WEEKLY", WEEKLY)
                .replace("$INSTALL", self.install())
                .replace("$CLEANUP", &format!("{CLEANUP} --remote{branches}")),
        };
        session.print_text("schedule", &text)
    }

    /// A job that may write runs the version that printed it, and no later one.
    fn install(&self) -> &'static str {
        match self.package {
            None => INSTALL_FROM_SOURCE,
            Some(Registry::Pypi) => concat!("pipx install planward-cli==", env!("CARGO_PKG_VERSION")),
            Some(Registry::Npm) => concat!("npm install --global planward-cli@", env!("CARGO_PKG_VERSION")),
        }
    }

    fn cron_line(&self, dir: &str, branches: &str) -> Result<String> {
        let program = env::current_exe().unwrap_or_else(|_| "planward".into());
        let flags = [(self.remote, " --remote"), (self.gc, " --gc")];
        let flags: String = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
        let (path, program) = (word(&search_path())?, word(&program.to_string_lossy())?);
        let command = format!("PATH={path} {program} -C {} {CLEANUP}{flags}{branches}", word(dir)?);
        // To cron, a bare % is a line break.
        Ok(format!("{WEEKLY} {}\n", command.replace('%', r"\%")))
    }
}

/// Cron's own PATH is short, so the job gets today's. Of a long one, the last folders go that it can do without.
fn search_path() -> String {
    let mut folders: Vec<&str> = Vec::new();
    let path = variable("PATH").unwrap_or_default();
    for folder in path.split(':').filter(|folder| folder.starts_with('/') && Path::new(folder).is_dir()) {
        if !folders.contains(&folder) && word(folder).is_ok() {
            folders.push(folder);
        }
    }
    let is_spare = |folder: &&str| !PROGRAMS.iter().any(|name| Path::new(folder).join(name).exists());
    while folders.join(":").len() > MAX_PATH_BYTES
        && let Some(last) = folders.iter().rposition(is_spare)
    {
        folders.remove(last);
    }
    folders.join(":")
}

fn word(text: &str) -> Result<String> {
    if plain_text(text) != text || text.contains(r"\%") { Err(unfit(text)) } else { Ok(shell_quote(text)) }
}

fn unfit(text: &str) -> Error {
    let message = format!("{text:?} cannot be written safely into a schedule");
    Error::new(ErrorCode::InvalidInput, message, "Use a path and patterns without such characters.")
}
