//! What a person at a terminal is asked before a plan is given up.

pub(super) mod salvage;

use crate::host::{Prompt, PromptOption};
use crate::model::{Abandon, Disposition, Error, ErrorCode, EventKind, Result};
use crate::ops::Session;
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::LoadedPlan;

/// The answers go into `request`.
pub(super) async fn confirm(session: &Session<'_>, loaded: &LoadedPlan, request: &mut Abandon) -> Result<()> {
    let name = &loaded.plan.name;
    if request.disposition.is_none() {
        let ways = [
            ("A", "Archive it: keep a tag, and delete the branch", Disposition::Archive),
            ("K", "Keep the branch, marked as abandoned", Disposition::Keep),
            ("D", "Delete it, with only a short-lived backup", Disposition::Delete),
            ("S", "Salvage its completed tasks to a new branch, and archive it", Disposition::Salvage),
        ];
        let can_salvage = loaded.tip.is_some() && loaded.plan.summary.completed > 0;
        let ways: Vec<_> =
            ways.into_iter().filter(|way| can_salvage || way.2 != Disposition::Salvage).collect();
        let options =
            ways.iter().map(|(key, label, _)| PromptOption { key: (*key).into(), label: (*label).into() });
        let question = format!("What should become of plan {name}?");
        let answer = session
            .host()
            .ask(Prompt::Choose { question, options: options.collect() })
            .await?
            .unwrap_or_default();
        let chosen = ways.iter().find(|(key, ..)| key.eq_ignore_ascii_case(&answer)).ok_or_else(|| {
            let message = format!("nothing was chosen, so plan {name} stays as it is");
            Error::new(
                ErrorCode::ConfirmationRequired,
                message,
                "Answer the prompt, or add --archive, --keep or --delete.",
            )
        })?;
        request.disposition = Some(chosen.2);
    }
    if request.disposition == Some(Disposition::Salvage) && loaded.tip.is_some() {
        salvage::confirm(session, &loaded.plan, request).await?;
    }
    let trial =
        PlanChange::new(session, loaded.clone()).apply(session, &EventKind::Abandon(request.clone()).into());
    if let Err(Error { code: ErrorCode::ConfirmationRequired, message, .. }) = trial
        && request.confirm_name.is_none()
    {
        let question = format!("Warning: {message}. Type its name to delete it");
        request.confirm_name = session.host().ask(Prompt::Text { question }).await?;
    }
    Ok(())
}
