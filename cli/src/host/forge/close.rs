//! Closing superseded pull requests, from the outbox. Each step can be repeated.

use planward_core::{Action, ClosePullRequest, Closing, PullRequestFacts, Report, ReportBody, Result};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::{Forge, Pull};
use crate::host::Host;
use crate::host::channels::Sent;

#[derive(Deserialize)]
struct Comment {
    body: Option<String>,
}

/// Works off the report's outward actions. What fails stays in the outbox, with a warning.
/// Returns a sentence for each of the others.
pub fn close_superseded(host: &Host, report: &Report, sent: &mut Sent) -> Vec<String> {
    let (mut forge, mut sentences) = (None, Vec::new());
    for action in report.deliver.iter().filter_map(|item| item.action.as_ref()) {
        let Action::ClosePullRequest(request) = action else { continue };
        let number = request.number;
        let closed = match forge.get_or_insert_with(|| Forge::find(host)) {
            Ok(Some(forge)) => forge.close(action, request),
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
                sentences.push(format!("Pull request #{number} {outcome}."));
                sent.receipts.push(request.id.clone());
            }
            Err(error) => sent.warnings.push(format!(
                "pull request #{number} was not closed: {error}. {} The plan's next command tries again.",
                error.hint
            )),
        }
    }
    sentences
}

impl Forge {
    /// Returns what became of the pull request, as the rest of a sentence.
    fn close(&self, action: &Action, request: &ClosePullRequest) -> Result<String> {
        let (number, target) = (request.number, self.target()?);
        let pull: Pull = self.api.get(&format!("{target}/pulls/{number}"))?;
        let branch = self.branch_of(&pull);
        let mut facts = PullRequestFacts::default();
        facts.branch = Some(branch.into()).filter(|_| !branch.is_empty());
        (facts.is_open, facts.is_merged, facts.closed_at) =
            (pull.state == "open", pull.merged, pull.closed_at);
        let closing = action.closing(&facts);
        match closing {
            Some(Closing::CommentAndClose | Closing::Comment) => {}
            Some(Closing::Merged) => return Ok("was merged, and is left as it is".into()),
            Some(Closing::OtherBranch) => return Ok(format!("is for {branch}, and is left as it is")),
            Some(Closing::ClosedEarlier) | None => return Ok("was closed already".into()),
        }

        let (path, mark) =
            (format!("{target}/issues/{number}/comments"), format!("<!-- planward {} -->", request.id));
        let comments: Vec<Comment> = self.api.list(&format!("{path}?"))?;
        if !comments.iter().filter_map(|comment| comment.body.as_ref()).any(|body| body.contains(&mark)) {
            let body = format!("{}\n\n{mark}", request.comment);
            self.api.send::<IgnoredAny>("POST", &path, &json!({ "body": body }))?;
        }
        if closing == Some(Closing::CommentAndClose) {
            self.api.send::<IgnoredAny>(
                "PATCH",
                &format!("{target}/pulls/{number}"),
                &json!({ "state": "closed" }),
            )?;
        }
        Ok("is closed as superseded".into())
    }
}
