//! Taking a command back: its receipt has the opposite steps, and those that still fit are the program.

mod facts;
mod part;
mod worktrees;

use facts::Facts;
use part::{Part, Verdict};

use crate::formats::names;
use crate::model::{Error, ErrorCode, Receipt, Report, ReportBody, Result, UndoReport, UndoRequest};
use crate::notices::text::{count, listed};
use crate::ops::{Prepared, Session, executor};
use crate::store::{RECEIPTS_KEPT, ReceiptName};

/// How many changes a refusal spells out.
const NAMED_CHANGES: usize = 8;

/// The command that is found goes into `request`, so that planning again finds the same.
pub(super) async fn prepare(session: &Session<'_>, request: &mut UndoRequest) -> Result<Prepared> {
    let receipt = find(session, request).await?;
    request.operation = Some(receipt.operation.clone());
    let command = names::snake_case(&receipt.command);
    let what = format!("`{command}` of {}", receipt.at);
    let facts = Facts::read(session, &receipt).await?;

    let (mut parts, mut refusals, mut left) = (Vec::new(), Vec::new(), Vec::new());
    for way in receipt.parts.iter().rev() {
        match part::plan(session, &facts, way, &what).await {
            Verdict::Due(part) => parts.push(*part),
            Verdict::Refused(error) => refusals.push((&way.plan, error)),
            Verdict::Lasting(sentences) => left.extend(sentences),
        }
    }
    if !refusals.is_empty() && (!request.partial || parts.is_empty()) {
        return Err(refusal(&what, refusals, !parts.is_empty()));
    }
    if parts.is_empty() {
        return Err(match left.is_empty() {
            true => nothing(format!("{what} has been taken back already")),
            false => {
                nothing(format!("{what} cannot be taken back. {}", left.join(" ").trim_end_matches('.')))
            }
        });
    }
    left.extend(refusals.iter().map(|(plan, error)| format!("Plan {plan} stays as it is: {error}.")));

    // The parts run last first, but the report lists them in the order of the original command.
    let mut plans: Vec<String> = parts.iter().rev().map(|part| part.group.plan.clone()).collect();
    plans.dedup();
    let mut outcome = vec![format!("Took back {what}, for {}.", listed("plan", &plans))];
    for part in parts.iter_mut().rev() {
        outcome.append(&mut part.outcome);
        left.append(&mut part.left);
    }
    let report =
        UndoReport { operation: receipt.operation.clone(), command, at: receipt.at, plans, outcome, left };
    let program = parts.into_iter().map(|Part { group, .. }| group).collect();
    Ok(Prepared { report: ReportBody::Undo(report).into(), program })
}

/// Plans anew and executes. Each plan is taken back whole or not at all, whatever becomes of the others.
pub(crate) async fn carry_out(session: &Session<'_>, request: &mut UndoRequest) -> Result<Report> {
    let Prepared { mut report, program } = prepare(session, request).await?;
    let groups = program.len();
    let execution = executor::execute(session, "undo", program).await?;
    if let Some(first) = execution.failures.first().filter(|_| execution.failures.len() < groups) {
        let failed: Vec<&String> = execution.failures.iter().map(|failure| &failure.plan).collect();
        let Error { code, message, hint } = &first.error;
        let operation = request.operation.as_deref().unwrap_or_default();
        return Err(Error::new(
            *code,
            format!("all was taken back but {}: {message}", listed("plan", &failed)),
            format!("{hint} `planward undo {operation}` does the rest."),
        ));
    }
    report.warnings.extend(execution.into_result()?);
    Ok(report)
}

/// The receipt of the command to undo, with only the parts that were asked for.
async fn find(session: &Session<'_>, request: &UndoRequest) -> Result<Receipt> {
    let all = session.store.receipts().await?;
    let candidates: Vec<&ReceiptName> = match (&request.operation, &request.plan) {
        (Some(operation), _) => vec![by_id(&all, operation)?],
        (None, Some(_)) => all.iter().rev().filter(|name| !name.is_run()).collect(),
        (None, None) if all.last().is_some_and(ReceiptName::is_run) => {
            let hint = "`planward rollback` reverts a task's commits. To undo an earlier command, give its id from `planward log`.";
            return Err(Error::new(
                ErrorCode::NothingToUndo,
                "the last command was a run, which undo does not take back",
                hint,
            ));
        }
        (None, None) => all.last().into_iter().collect(),
    };
    for name in candidates {
        let mut receipt = session.store.receipt(name).await?;
        receipt
            .parts
            .retain(|way| request.plan.as_ref().is_none_or(|plan| *plan == way.plan || *plan == way.plan_id));
        if !receipt.parts.is_empty() {
            return Ok(receipt);
        }
        if request.plan.is_none() {
            return Err(nothing(format!(
                "`{}` was interrupted, and its way back was not kept",
                receipt.command
            )));
        }
    }
    Err(nothing(match (&request.plan, &request.operation) {
        (Some(plan), Some(_)) => format!("that command did not change plan {plan}"),
        (Some(plan), None) => format!("there is no command to undo for plan {plan}"),
        (None, _) => "there is no command to undo".into(),
    }))
}

fn by_id<'a>(all: &'a [ReceiptName], id: &str) -> Result<&'a ReceiptName> {
    let exact = all.iter().rfind(|name| name.is_of(id));
    match (exact, &all.iter().filter(|name| name.starts_with(id)).collect::<Vec<_>>()[..]) {
        (Some(only), _) | (None, &[only]) => Ok(only),
        (None, []) => Err(Error::new(
            ErrorCode::NothingToUndo,
            format!("no command that can be undone has the id {id:?}"),
            format!(
                "`planward log` has the ids. The last {RECEIPTS_KEPT} commands can be undone, but not a run."
            ),
        )),
        (None, many) => Err(Error::new(
            ErrorCode::AmbiguousName,
            format!("the ids of {} commands start with {id}", many.len()),
            "Give more of the id. `planward log --json` has it in full, as `operation`.",
        )),
    }
}

fn nothing(message: String) -> Error {
    Error::new(ErrorCode::NothingToUndo, message, "`planward log` shows what was done.")
}

/// One error for all the `refusals`, with the code and the hint of the first.
fn refusal(what: &str, refusals: Vec<(&String, Error)>, others_could: bool) -> Error {
    let mut causes: Vec<&str> =
        refusals.iter().map(|(_, error)| error.message.trim_end_matches('.')).collect();
    causes.dedup();
    let more = u32::try_from(causes.len().saturating_sub(NAMED_CHANGES)).unwrap_or(u32::MAX);
    causes.truncate(NAMED_CHANGES);
    let more = if more > 0 { format!("; and {}", count(more, "other change")) } else { String::new() };
    let (code, hint) = refusals
        .first()
        .map_or((ErrorCode::ChangedSince, ""), |(_, first)| (first.code, first.hint.as_str()));
    let partial = if others_could { " --partial takes back the other plans." } else { "" };
    Error::new(
        code,
        format!("{what} cannot be taken back: {}{more}", causes.join("; ")),
        format!("{hint}{partial}"),
    )
}

fn changed(what: String) -> Error {
    let hint =
        "Take that change back first: with `planward undo ID` if `planward log` lists it, or else with git.";
    Error::new(ErrorCode::ChangedSince, what, hint)
}
