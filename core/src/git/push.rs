//! One push, in which every ref is leased on the value that it is expected to have.

use super::fields;
use super::ids::{RefName, RefUpdate};
use super::remote::{Remote, with_hooks_words};
use crate::formats::redact;
use crate::host::{Failure, Outcome};
use crate::model::Error;
use crate::notices::text::last_lines;

pub(crate) enum Pushed {
    All,
    /// The remote cannot take an atomic push, so nothing was sent.
    NotAtomic,
    /// An atomic push changed nothing; another may have changed the refs that are not named.
    Refused(Vec<Refusal>),
    /// No verdict came back, so the push may or may not have happened.
    Unknown(Error),
}

pub(crate) struct Refusal {
    pub name: RefName,
    /// Whether the ref was refused only for the sake of another.
    pub is_bystander: bool,
    /// Whether the ref no longer has the expected value.
    pub is_stale: bool,
    pub error: Error,
}

impl Remote {
    pub(crate) async fn push(&self, changes: &[&RefUpdate], atomic: bool) -> Pushed {
        let leases = changes.iter().map(|RefUpdate { name, before, .. }| {
            format!("--force-with-lease={name}:{}", before.as_deref().unwrap_or_default())
        });
        let refspecs = (changes.iter())
            .map(|RefUpdate { name, after, .. }| format!("{}:{name}", after.as_deref().unwrap_or_default()));
        let push = (self.git(["push", "--porcelain", "--no-follow-tags", "--no-recurse-submodules"]))
            .args(atomic.then_some("--atomic"))
            .args(leases)
            .args(["--", &self.name])
            .args(refspecs);
        let outcome = match self.repository.host.try_write(vec![push.into()]).await {
            Ok(outcome) => outcome,
            Err(error) => return Pushed::Unknown(error),
        };
        if let Outcome::Exited { status: Some(1..), stdout, stderr } = &outcome {
            let said = stderr.text();
            if said.contains("does not support --atomic") {
                return Pushed::NotAtomic;
            }
            let said = words_of_the_remote(&said);
            let lines = fields(&stdout.0, b'\n').map(String::from_utf8_lossy);
            let refusals: Vec<Refusal> = lines.filter_map(|line| self.refusal(&line, &said)).collect();
            if !refusals.is_empty() {
                return Pushed::Refused(refusals);
            }
        }
        let way_on = match outcome {
            Outcome::Failed { failure: Failure::TimedOut, .. } => {
                "Raise `publish.timeout_seconds` and try again"
            }
            _ => "Deal with what git says and try again",
        };
        let Err(Error { message, .. }) = with_hooks_words(outcome).stdout() else { return Pushed::All };
        let cause = message.trim_start_matches("git failed: ").trim_end_matches('.');
        Pushed::Unknown(self.error(format!("the push to {} failed: {cause}", self.name), way_on))
    }

    /// Reads a line such as `!<tab>:refs/heads/x<tab>[rejected] (stale info)`.
    fn refusal(&self, line: &str, said: &str) -> Option<Refusal> {
        let (refspec, verdict) = line.strip_prefix("!\t")?.split_once('\t')?;
        let name = refspec.rsplit_once(':')?.1;
        // With "[remote failure]", the remote hung up without a verdict.
        let reason = verdict.split_once("rejected] (")?.1.trim_end_matches(')');
        let is_stale = reason == "stale info";
        let error = match is_stale {
            true => self.error(format!("{name} changed on {} meanwhile", self.name), "Run the command again"),
            false => self.error(
                format!("{} refused {name}: {reason}{said}", self.name),
                "Ask for the right to change it there",
            ),
        };
        Some(Refusal {
            name: RefName::new(name),
            is_bystander: reason.starts_with("atomic "),
            is_stale,
            error,
        })
    }
}

/// What the remote's hooks printed, in brackets.
fn words_of_the_remote(stderr: &str) -> String {
    let lines: Vec<&str> = stderr.lines().filter_map(|line| line.strip_prefix("remote: ")).collect();
    let last = last_lines(&redact::error_text(&lines.join("\n")), 4);
    let words = last.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ");
    if words.is_empty() { words } else { format!(" ({words})") }
}
