use planward_core::{Command, Error, ErrorCode, ReportBody, Result};

use crate::exit::Exit;
use crate::session::Session;
use crate::{render, terminal};

/// Show one attempt of an agent: its prompt, what it said and did, and its checks
#[derive(clap::Args)]
#[command(
    override_usage = "planward attempt [OPTIONS] TASK [N]\n       planward attempt [OPTIONS] phase PHASE [N]",
    after_help = "\
Examples:
  planward attempt 1.2
  planward attempt 1.2 1 --diff
  planward attempt phase 3 --raw --plan login"
)]
pub struct Attempt {
    /// A task's id, `phase PHASE` for its repairs, `message` or `planning`; then which attempt [default: the latest]
    #[arg(required = true, value_name = "TARGET")]
    words: Vec<String>,
    /// Show its changes, also if they were thrown away
    #[arg(long, conflicts_with = "raw")]
    diff: bool,
    /// Show the agent's output as it came, but for secrets
    #[arg(long)]
    raw: bool,
}

impl Attempt {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let (task, number) = self.target()?;
        let report = session.host.run(Command::Attempt { plan: session.plan(None)?, task, number })?;
        let (ReportBody::Attempt(attempt), false) = (&report.body, session.global.json) else {
            return session.conclude(&report);
        };
        match (self.diff, self.raw) {
            (true, _) if attempt.diff.is_empty() => terminal::eprint("No change is kept for this attempt.\n"),
            (true, _) => drop(terminal::print(&render::work::diff(&attempt.diff))?),
            (_, true) => drop(terminal::print(&render::work::verbatim(&attempt.raw))?),
            _ => drop(terminal::print(&render::work::attempt(attempt))?),
        }
        terminal::eprint(&render::warnings(&report.warnings));
        Ok(Exit::Done)
    }

    fn target(&self) -> Result<(String, Option<u32>)> {
        let (task, rest) = match &self.words[..] {
            [kind, id, rest @ ..] if kind == "task" || kind == "phase" => (format!("{kind} {id}"), rest),
            words => (words[0].clone(), &words[1..]),
        };
        match (rest, rest.first().and_then(|number| number.parse().ok())) {
            ([], number) | ([_], number @ Some(_)) => Ok((task, number)),
            _ => Err(Error::new(
                ErrorCode::Usage,
                format!("`{}` does not name one attempt", self.words.join(" ")),
                "Write a task's id and then a number, as in `1.2 3`. Name the plan with --plan.",
            )),
        }
    }
}
