//! The lower floor: all that acts for the core. It takes its options as values, and never prints.
//!
//! The front ends above it are the command line and the MCP server.

pub mod channels;
mod cleanup;
mod driver;
pub mod excerpt;
pub mod forge;
pub mod http;
mod plan_file;
pub mod settings;
pub mod supervisor;

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use planward_core::{Command, Context, Error, ErrorCode, Prompt, Report, Result, Timestamp};

use self::channels::{Channels, Sent};
pub use self::driver::interruption::Signals;
pub use self::driver::timestamp;
use self::settings::Settings;
use crate::os;

/// Where, when and for whom commands run.
#[derive(Clone, Default)]
pub struct Options {
    pub dir: Option<PathBuf>,
    pub branches: Vec<String>,
    /// Each is `KEY=VALUE`, and overrides one of the user's settings.
    pub settings: Vec<String>,
    pub now: Option<Timestamp>,
    pub dry_run: bool,
    pub detach: bool,
    pub local: bool,
    /// Whether a person can answer prompts.
    pub interactive: bool,
    /// Who the audit log names in place of the user's login name.
    pub actor: Option<String>,
}

/// What a command may need of a person while it is under way. Without one, none of it does anything.
pub trait Console {
    fn answer(&self, _prompt: &Prompt) -> Option<String> {
        None
    }

    /// With a `total` of 0, the label tells of a wait.
    fn show_progress(&self, _label: &str, _done: u32, _total: u32) {}

    fn clear_progress(&self) {}

    /// A signal is about to end the process, now that the command has ended so.
    fn interrupted(&self, _ended: Result<(), &Error>) {}
}

pub struct Host {
    pub options: Options,
    console: Box<dyn Console>,
    settings: OnceLock<Result<Settings>>,
    channels: OnceLock<Result<Channels>>,
}

impl Host {
    pub fn new(options: Options, console: impl Console + 'static) -> Self {
        Self { options, console: Box::new(console), settings: OnceLock::new(), channels: OnceLock::new() }
    }

    /// The user's own settings.
    pub fn settings(&self) -> Result<&Settings> {
        self.settings.get_or_init(|| Settings::load(&self.options.settings)).as_ref().map_err(Error::clone)
    }

    fn channels(&self) -> Result<&Channels> {
        let open = || Channels::new(self.settings()?, Path::new(&self.dir()?));
        self.channels.get_or_init(open).as_ref().map_err(Error::clone)
    }

    /// The absolute path of the folder that commands run in.
    pub fn dir(&self) -> Result<String> {
        absolute(self.options.dir.as_deref().unwrap_or(Path::new(".")))
    }

    /// A context for one operation.
    pub fn context(&self) -> Result<Context> {
        // A wrong setting is refused before anything changes, not when a notice is due.
        self.channels()?;
        let mut context = Context::default();
        context.dir = self.dir()?;
        context.clock = timestamp(SystemTime::now());
        context.now = self.options.now;
        context.actor = self.actor();
        context.pid = std::process::id();
        context.host_name = os::host_name();
        context.nonce = nonce();
        context.interactive = self.options.interactive;
        context.dry_run = self.options.dry_run;
        context.branches = self.options.branches.clone();
        context.detach = self.options.detach;
        context.local = self.options.local;
        Ok(context)
    }

    fn actor(&self) -> String {
        // A check has no role, but it runs what the agent wrote.
        let job = variable("PLANWARD_ROLE").or_else(|| variable("PLANWARD_ATTEMPT"));
        let of_run = job.and(variable("PLANWARD_PLAN")).map(|plan| format!("agent of {plan}"));
        of_run
            .or_else(|| variable("PLANWARD_ACTOR"))
            .or_else(|| self.options.actor.clone())
            .or_else(|| ["LOGNAME", "USER"].into_iter().find_map(variable))
            .unwrap_or_else(os::user_name)
    }

    pub fn run(&self, command: Command) -> Result<Report> {
        self.run_in(self.context()?, command)
    }

    pub fn run_in(&self, context: Context, command: Command) -> Result<Report> {
        driver::run(command, context, &*self.console)
    }

    /// Runs a command as a dry run, whatever the options say.
    pub fn try_out(&self, command: Command) -> Result<Report> {
        let mut context = self.context()?;
        context.dry_run = true;
        self.run_in(context, command)
    }

    /// Takes what was sent out of its outboxes, and returns every warning.
    pub fn acknowledge(&self, Sent { receipts, mut warnings }: Sent) -> Vec<String> {
        if receipts.is_empty() {
            return warnings;
        }
        // The command has done its work by now, so a failure here only means a repeated notice.
        match self.run(Command::Acknowledge { ids: receipts }) {
            Ok(report) => warnings.extend(report.warnings),
            Err(error) => warnings.push(format!("these notices will be sent again: {error}")),
        }
        warnings
    }
}

/// An environment variable, unless it is empty.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// Different on every call, in every process.
fn nonce() -> String {
    format!("{:016x}", RandomState::new().hash_one(std::process::id()))
}

fn absolute(dir: &Path) -> Result<String> {
    let unusable = |cause: &dyn std::fmt::Display| {
        let message = format!("cannot work in {}: {cause}", dir.display());
        Error::new(ErrorCode::InvalidInput, message, "Name a folder of the repository with -C.")
    };
    let path = os::canonical(dir).map_err(|cause| unusable(&cause))?;
    if !path.is_dir() {
        return Err(unusable(&"it is not a folder"));
    }
    path.into_os_string().into_string().map_err(|_| unusable(&"its path is not UTF-8"))
}
