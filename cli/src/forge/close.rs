//! Closing superseded pull requests, from the outbox. Each step can be repeated.

use planward_core::{Action, ClosePullRequest, Report, ReportBody, Result};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::{Forge, Pull};
use crate::channels::Sent;
use crate::session::Session;
use crate::terminal;
use crate::terminal::style::{PLAIN, line};

/// How far the forge's clock may be behind this machine's.
const CLOCK_SLACK_MILLIS: i64 = 10 * 60 * 1000;

#[derive(Deserialize)]
struct Comment {
    body: Option<String>,
}

/// Works off the report's outward actions. What fails stays in the outbox, with a warning.
pub fn close_superseded(session: &Session, report: &Report, sent: &mut Sent) -> Result<()> {
    let mut forge = None;
    for action in report.deliver.iter().filter_map(|item| item.action.as_ref()) {
        let Action::ClosePullRequest(request) = action else { continue };
        let number = request.number;
        let closed = match forge.get_or_insert_with(|| Forge::find(session)) {
            Ok(Some(forge)) => forge.close(request),
            Err(error) => Err(error.clone()),
            Ok(None) => {
                // Said once: someone who uses no forge should not hear it after every command.
                if matches!(&report.body, ReportBody::Change(change) if change.decision.actions.contains(action))
                {
                    let way_on = "Close it yourself, or set forge.url and the plan's next command will.";
                    sent.warnings.push(format!(
                        "no forge is configured, so pull request #{number} is still open. {way_on}"
                    ));
                }
                continue;
            }
        };
        match closed {
            Ok(outcome) => {
                if !session.global.json {
                    terminal::print(&line(PLAIN, format!("Pull request #{number} {outcome}.")))?;
                }
                sent.receipts.push(request.id.clone());
            }
            Err(error) => sent.warnings.push(format!(
                "pull request #{number} was not closed: {error}. {} The plan's next command tries again.",
                error.hint
            )),
        }
    }
    Ok(())
}

impl Forge {
    /// Returns what became of the pull request, as the rest of a sentence.
    fn close(&self, request: &ClosePullRequest) -> Result<String> {
        let number = request.number;
        let pull: Pull = self.api.get(&format!("pulls/{number}"))?;
        if pull.merged {
            return Ok("was merged, and is left as it is".into());
        }
        let branch = self.branch_of(&pull);
        if let Some(expected) = request.branch.as_deref().filter(|name| !branch.is_empty() && *name != branch)
        {
            return Ok(format!("is for {branch}, not {expected}, and is left as it is"));
        }
        // Archiving deletes the remote branch, at which a forge closes its pull request without a word.
        let is_open = pull.state == "open";
        let since = request.superseded_at.unix_millis() - CLOCK_SLACK_MILLIS;
        if !is_open && pull.closed_at.is_none_or(|at| at.unix_millis() < since) {
            return Ok("was closed already".into());
        }

        let (path, mark) = (format!("issues/{number}/comments"), format!("<!-- planward {} -->", request.id));
        let comments: Vec<Comment> = self.api.list(&format!("{path}?"))?;
        if !comments.iter().filter_map(|comment| comment.body.as_ref()).any(|body| body.contains(&mark)) {
            let body = format!("{}\n\n{mark}", request.comment);
            self.api.send::<IgnoredAny>("POST", &path, &json!({ "body": body }))?;
        }
        if is_open {
            self.api.send::<IgnoredAny>(
                "PATCH",
                &format!("pulls/{number}"),
                &json!({ "state": "closed" }),
            )?;
        }
        Ok("is closed as superseded".into())
    }
}
