use std::io::{self, ErrorKind, IsTerminal, Read};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use planward_core::{Command, Error, ErrorCode, Policy, ReportBody, Result, StreamFormat, Watcher};

use crate::exit::Exit;
use crate::session::Session;
use crate::{render, terminal};

const FORMATS: [&str; 7] = ["auto", "steps", "claude", "codex", "gemini", "opencode", "text"];
const CHUNK_BYTES: usize = 64 * 1024;

/// Read an agent's output on standard input, and exit with 3 when the agent is stuck
///
/// It needs no repository. In one, it uses the `watch` section of planward.toml.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  claude -p 'Fix the tests' --output-format stream-json --verbose | planward watch
  codex exec --json 'Fix the tests' | planward watch --json")]
pub struct Watch {
    /// What the output looks like
    #[arg(long, default_value = "auto")]
    #[arg(value_parser = PossibleValuesParser::new(FORMATS).try_map(|name| name.parse::<StreamFormat>()))]
    format: StreamFormat,
    /// Also raise the alarm on similar errors, repeated edits of a file, and "attempt 3"
    #[arg(long)]
    strict: bool,
}

impl Watch {
    pub fn run(self, session: &Session) -> Result<Exit> {
        if io::stdin().is_terminal() {
            let hint = "Pipe an agent into it, or redirect a file: planward watch < run.jsonl";
            return Err(Error::new(ErrorCode::Usage, "`watch` has no output to read", hint));
        }
        let mut policy = policy(session)?;
        policy.watch.strict |= self.strict;
        let mut watcher = Watcher::new(&policy, self.format);
        read_until_alarm(&mut watcher)?;

        let report = watcher.report();
        session.print_either(&render::watch::render(&report), &report)?;
        terminal::eprint(&render::warnings(render::watch::warning(&report, self.format).as_slice()));
        Ok(if report.stuck { Exit::Stuck } else { Exit::Done })
    }
}

fn policy(session: &Session) -> Result<Policy> {
    match session.host.run(Command::Config {}).map(|report| report.body) {
        Ok(ReportBody::Config { policy, .. }) => Ok(*policy),
        Err(error) if error.code != ErrorCode::NotARepository => Err(error),
        _ => Ok(Policy::default()),
    }
}

fn read_until_alarm(watcher: &mut Watcher) -> Result<()> {
    let (mut input, mut chunk) = (io::stdin().lock(), vec![0; CHUNK_BYTES]);
    loop {
        let length = match input.read(&mut chunk) {
            Ok(length) => length,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
            Err(cause) => return Err(unreadable_input(&cause)),
        };
        if length == 0 {
            watcher.finish();
            return Ok(());
        }
        // By lines, so that the report ends at the alarm wherever the pipe cut the output.
        let mut start = 0;
        for last in memchr::memchr_iter(b'\n', &chunk[..length - 1]).chain([length - 1]) {
            if watcher.feed(&chunk[start..=last]).is_some() {
                return Ok(());
            }
            start = last + 1;
        }
    }
}

pub(super) fn unreadable_input(cause: &io::Error) -> Error {
    Error::new(ErrorCode::Io, format!("cannot read standard input: {cause}"), "Give it a pipe or a file.")
}
